package dev.tactus.media3

import android.os.Handler
import android.os.SystemClock
import android.util.Log
import androidx.media3.common.MediaItem
import androidx.media3.common.PlaybackException
import androidx.media3.common.Player
import androidx.media3.common.Timeline
import dev.tactus.Activity
import dev.tactus.Feedback
import dev.tactus.Goal
import dev.tactus.Group
import dev.tactus.ListeningContext
import dev.tactus.PlaybackTracker
import dev.tactus.Recommendation
import dev.tactus.Tactus
import dev.tactus.TactusException
import dev.tactus.media3.Playlist.Role
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Job
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.android.asCoroutineDispatcher
import kotlinx.coroutines.cancel
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.coroutines.isActive
import kotlinx.coroutines.launch
import java.lang.ref.WeakReference
import java.util.Collections
import java.util.WeakHashMap
import kotlin.properties.Delegates

private val attached = Collections.synchronizedMap(WeakHashMap<Player, WeakReference<TactusQueue>>())

/**
 * Reports a player's listens to Tactus, and keeps its playlist topped up behind whatever the listener queued.
 * Call it on the player's thread. It never prepares or starts the player. Attaching again closes the earlier queue.
 *
 * @param ahead how many items to keep after the current one; 0 only reports listens
 * @param trackId an item's id in the library, by default its `mediaId`. Items that are not in it give no feedback.
 * @param mediaItem makes a pick playable; by default from its location, title and artist. If it returns null or throws,
 * that pick is passed over.
 */
@JvmOverloads
public fun Tactus.attach(
    player: Player,
    ahead: Int = 2,
    trackId: (MediaItem) -> String? = { it.mediaId },
    mediaItem: (Recommendation) -> MediaItem? = Recommendation::toMediaItem,
): TactusQueue {
    require(ahead >= 0) { "ahead must not be negative" }
    attached[player]?.get()?.close()
    return TactusQueue(this, player, ahead, trackId, mediaItem).also { attached[player] = WeakReference(it) }
}

/** Tactus, attached to a player by [attach]. Use it on the player's thread, and close it before the player's release. */
public class TactusQueue internal constructor(
    private val tactus: Tactus,
    private val player: Player,
    private val ahead: Int,
    private val trackId: (MediaItem) -> String?,
    private val mediaItem: (Recommendation) -> MediaItem?,
) : AutoCloseable {
    /** What the picks to come were made for. */
    private data class Occasion(val context: ListeningContext, val activity: Activity?)

    private val scope = CoroutineScope(SupervisorJob() + Handler(player.applicationLooper).asCoroutineDispatcher())
    private val tracker = tactus.playbackTracker()
    private val playlist = Playlist(player, trackId)
    private val events = PlayerEvents(player, tracker, trackId, ::isPickAt)
    private val wake = Channel<Unit>(Channel.CONFLATED)
    private val currentGoal = MutableStateFlow<Goal?>(null)
    private val unplayable = mutableSetOf<String>()
    private var savedPicks = emptyList<String>()
    private var occasion: Occasion? = null
    private var silentSinceMs = SystemClock.elapsedRealtime()
    private var watching: Job? = null

    /** The picks in the playlist are out of date while these two differ. */
    private var replacementsAsked = 0
    private var replacementsDone = 0

    private val changes = object : Player.Listener {
        /** Follows the events, since the host may already have moved the player on when we hear of an error. */
        private var current = player.currentMediaItem

        override fun onTimelineChanged(timeline: Timeline, reason: Int) = onPlaylistChanged()

        override fun onShuffleModeEnabledChanged(enabled: Boolean) = onPlaylistChanged()

        override fun onRepeatModeChanged(mode: Int) = onPlaylistChanged()

        override fun onMediaItemTransition(item: MediaItem?, reason: Int) {
            current = item
            onPlaylistChanged()
        }

        override fun onPlayerError(error: PlaybackException) {
            unplayable += listOfNotNull(current?.let(trackId))
        }

        override fun onIsPlayingChanged(isPlaying: Boolean) {
            if (isPlaying && SystemClock.elapsedRealtime() - silentSinceMs >= LISTENING_ENDS_MS) goal = null
            silentSinceMs = SystemClock.elapsedRealtime()
            watch()
        }
    }

    /**
     * What the music is for. Changing it replaces the picks to come.
     * It lapses, to null, once nothing has played for half an hour.
     */
    public var goal: Goal?
        get() = currentGoal.value
        set(value) {
            if (value != goal) replacePicks()
            currentGoal.value = value
            silentSinceMs = SystemClock.elapsedRealtime()
            watch()
        }

    /** The [goal], as it is set and as it lapses. */
    public val goals: StateFlow<Goal?> = currentGoal.asStateFlow()

    /** The only ids to pick from, such as a playlist's; null for the whole library. Changing it replaces the picks. */
    public var among: Collection<String>? by replacingPicks()

    /** The only album, artist, genre or folder to pick from, if any. Changing it replaces the picks to come. */
    public var within: Group? by replacingPicks()

    /** The id of a track that the picks start from, if any. Changing it replaces the picks to come. */
    public var like: String? by replacingPicks()

    /** While false, listens are reported and the playlist is left alone. Set it at once to fill the player yourself. */
    public var isToppingUp: Boolean = true
        set(value) {
            field = value
            wake.trySend(Unit)
        }

    /** Each listen once it is on disk, for offering to undo it. It has no end. */
    public val reports: Flow<PlaybackTracker.Report> = tracker.reports

    init {
        player.addListener(changes)
        player.addListener(events)
        scope.launch { reports.collect { if (it.feedback != Feedback.Finish) replacePicks() } }
        scope.launch {
            savedPicks = orLog { tactus.queuedPicks() }.orEmpty()
            playlist.expect(savedPicks)
            for (change in wake) if (isToppingUp && ahead > 0) orLog { topUp() }
        }
        wake.trySend(Unit)
        watch()
    }

    /** Whether the item at this index of the playlist is a pick. One that the listener has moved is their own. */
    public fun isPickAt(index: Int): Boolean = playlist.entries.getOrNull(index)?.let { it.role != Role.OWN } == true

    /** Why the item at this index was picked. It is null for the listener's own, and for picks of an earlier process. */
    public fun recommendationAt(index: Int): Recommendation? =
        if (isPickAt(index)) playlist.entries[index].pick else null

    /**
     * Replaces the picks to come, as a skip does by itself. Call it after a rating, a mood or a ban, and when tracks
     * have arrived. It also fills a playlist that was cleared, and gives tracks that would not play another chance.
     */
    public fun refresh() {
        unplayable.clear()
        if (playlist.entries.isEmpty()) playlist.wasCleared = false
        replacePicks()
    }

    /** Moves on from the current track, which rests for a while. It teaches no dislike. */
    public fun notNow() {
        events.putOff()
        player.seekToNextMediaItem()
    }

    /** Gives no feedback on the current listen. Call it before a move that is no skip, such as after a ban. */
    public fun discardListen(): Unit = events.discard()

    /** Detaches from the player, leaving its playlist as it is. A later queue takes up the listen that is under way. */
    override fun close() {
        if (!scope.isActive) return
        events.stop()
        player.removeListener(events)
        player.removeListener(changes)
        scope.cancel()
    }

    private fun onPlaylistChanged() {
        playlist.onChanged()
        wake.trySend(Unit)
    }

    private fun replacePicks() {
        replacementsAsked++
        wake.trySend(Unit)
    }

    private fun <T> replacingPicks() = Delegates.observable<T?>(null) { _, old, new -> if (new != old) replacePicks() }

    /** While music plays, follows what the listener is doing. In silence, waits for the goal to lapse. */
    private fun watch() {
        watching?.cancel()
        watching = scope.launch {
            while (player.isPlaying) {
                events.observe()
                if (player.cannotDecode) unplayable += listOfNotNull(playlist.current?.id)
                if (occasion != null && orLog { occasionNow() }?.equals(occasion) == false) replacePicks()
                delay(WATCH_EVERY_MS)
            }
            if (goal == null) return@launch
            delay(LISTENING_ENDS_MS)
            goal = null
        }
    }

    private suspend fun occasionNow() = with(tactus.window()) {
        Occasion(context, minutes.takeLast(RECENT_MINUTES).mapNotNull { it.activity }.lastOrNull())
    }

    private suspend fun topUp() {
        val repeatsOwn = player.repeatMode == Player.REPEAT_MODE_ALL && playlist.entries.any { it.role == Role.OWN }
        if (repeatsOwn) playlist.remove(playlist.waiting)
        playlist.tidy()
        if (!repeatsOwn && !playlist.wasCleared) pick()
        val waiting = playlist.waiting.mapNotNull { it.id }
        if (waiting != savedPicks && playlist.entries.isNotEmpty()) tactus.setQueuedPicks(waiting)
        savedPicks = waiting
    }

    private suspend fun pick() {
        val asked = replacementsAsked
        val outdated = if (asked == replacementsDone) emptyList() else playlist.waiting
        val before = fromCurrent()
        val staying = before - outdated.toSet()
        val missing = ahead + 1 - staying.size
        var picks = emptyList<Recommendation>()
        if (missing > 0 && unplayable.size < MOST_UNPLAYABLE) {
            tracker.flush()
            occasion = occasionNow()
            val exclude = unplayable.toList() + playlist.removedPicks + staying.mapNotNull { it.id }
            picks = tactus.recommend(missing, exclude, among?.toList(), goal, startingTrack(), within)
        }

        // If the playlist changed while Tactus was picking, that change has woken us again.
        if (fromCurrent() != before || !isToppingUp) return
        replacementsDone = asked
        playlist.remove(outdated)
        playlist.add(picks.mapNotNull { pick -> playable(pick)?.let { pick to it } })
        playlist.tidy()
    }

    /** One that has left the library must not stop the picks. */
    private suspend fun startingTrack() = like?.takeIf { tactus.library.track(it) != null }

    /** With picks that a player which cannot be told has shuffled to before the current item. */
    private fun fromCurrent() = (listOfNotNull(playlist.current) + playlist.upcoming + playlist.waiting).distinct()

    private fun playable(pick: Recommendation): MediaItem? {
        val item = try {
            mediaItem(pick)?.carrying(pick, trackId)
        } catch (failure: Exception) {
            Log.w(TAG, "A pick could not be made playable", failure)
            null
        }
        if (item == null) {
            unplayable += pick.trackId
            wake.trySend(Unit)
        }
        return item
    }

    private inline fun <T> orLog(call: () -> T): T? = try {
        call()
    } catch (failure: TactusException) {
        Log.w(TAG, "The queue was not topped up", failure)
        null
    }

    private companion object {
        const val TAG = "Tactus"

        /** Soon enough to confirm a replay while the listener remembers asking for it. */
        const val WATCH_EVERY_MS = 5_000L
        const val LISTENING_ENDS_MS = 30 * 60_000L

        /** A gap in the readings that is shorter than this is no change of activity. */
        const val RECENT_MINUTES = 3

        /** Past this the fault is not the tracks', and picking waits for [refresh]. */
        const val MOST_UNPLAYABLE = 1_000
    }
}
