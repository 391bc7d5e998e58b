package dev.tactus.app.playback

import android.os.SystemClock
import androidx.media3.common.MediaItem
import androidx.media3.common.MediaMetadata
import androidx.media3.common.PlaybackException
import androidx.media3.common.Player
import androidx.media3.common.Tracks
import dev.tactus.Feedback
import dev.tactus.Goal
import dev.tactus.app.AppGraph
import dev.tactus.app.R
import dev.tactus.app.SavedQueue
import dev.tactus.app.SavedSong
import dev.tactus.app.music.Song
import dev.tactus.media3.TactusQueue
import dev.tactus.media3.attach
import dev.tactus.media3.cannotDecode
import dev.tactus.media3.toMediaItem
import kotlinx.coroutines.Job
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.coroutines.flow.collectIndexed
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.distinctUntilChangedBy
import kotlinx.coroutines.launch

/** A song in the player's playlist. Only Tactus's picks have a [reason]. */
data class Queued(val index: Int, val song: Song, val reason: String?)

data class Queue(val current: Queued? = null, val next: List<Queued> = emptyList(), val playing: Boolean = false)

/** The last thing that the engine was told, which can be taken back. */
sealed interface Verdict {
    val song: Song

    data class Listen(override val song: Song, val feedback: Feedback, val feedbackId: String) : Verdict

    data class Ban(override val song: Song) : Verdict
}

/** The endless queue. Use it on the main thread. */
class Playback(private val graph: AppGraph) {
    private val lastVerdict = MutableStateFlow<Verdict?>(null)
    private val currentGoal = MutableStateFlow<Goal?>(null)
    private val startingSong = MutableStateFlow<Song?>(null)
    private var picker: TactusQueue? = null
    private var attachment: Job? = null
    private var pausedAtMs = -STALE_AFTER_MS
    private var failuresInARow = 0

    val player = musicPlayer(graph.context)
    val audition = Audition(graph.context, player)
    val verdict = lastVerdict.asStateFlow()

    /** It lapses when the listening ends. */
    val goal = currentGoal.asStateFlow()

    val queue: Flow<Queue> = combine(player.changes(), graph.catalog.music) { _, music ->
        fun queued(index: Int) = music[player.getMediaItemAt(index).mediaId]?.let { song ->
            Queued(index, song, picker?.recommendationAt(index)?.reason)
        }
        val current = if (player.mediaItemCount == 0) null else queued(player.currentMediaItemIndex)
        Queue(current, player.upcoming.mapNotNull(::queued), player.isRunning)
    }.distinctUntilChanged()

    private val events = object : Player.Listener {
        override fun onEvents(player: Player, events: Player.Events) {
            // Not before there is something to follow, or the first pick would be made for a moment long past.
            if (player.playWhenReady || player.mediaItemCount > 0) attach()
            save()
            if (player.isPlaying && !player.cannotDecode) failuresInARow = 0
        }

        override fun onPlayWhenReadyChanged(playWhenReady: Boolean, reason: Int) {
            val now = SystemClock.elapsedRealtime()
            if (!playWhenReady) pausedAtMs = now
            if (playWhenReady && now - pausedAtMs >= STALE_AFTER_MS) pickAgain()
        }

        override fun onPlayerError(error: PlaybackException) = passOver()

        override fun onTracksChanged(tracks: Tracks) {
            if (player.cannotDecode) passOver()
        }
    }

    init {
        player.addListener(events)
        // At once, since a headset's button in a new process has only seconds to bring sound.
        val (songs, positionMs) = graph.preferences.queue
        if (songs.isNotEmpty()) player.setMediaItems(songs.map(SavedSong::toMediaItem), 0, positionMs)
    }

    fun playOrPause() = if (player.isRunning) player.pause() else start()

    /** Plays these now, ahead of whatever the listener queued before. Picks follow, [like] a song if one is given. */
    fun play(songs: List<Song>, like: Song? = null) {
        startingSong.value = like
        val wasEmpty = player.mediaItemCount == 0
        playNext(songs)
        if (!wasEmpty) player.seekToNextMediaItem()
        start()
    }

    fun playNext(songs: List<Song>) = player.addMediaItems(player.upcoming.first, songs.map(Song::toMediaItem))

    fun enqueue(songs: List<Song>) = player.addMediaItems(songs.map(Song::toMediaItem))

    fun jumpTo(queued: Queued) = ifUnmoved(queued) {
        player.removeMediaItem(queued.index)
        play(listOf(queued.song), startingSong.value)
    }

    fun remove(queued: Queued) = ifUnmoved(queued) { player.removeMediaItem(queued.index) }

    /** A pick that is moved becomes the listener's own choice, so that new picks do not replace it. */
    fun moveUp(queued: Queued) = ifUnmoved(queued) {
        player.moveMediaItem(queued.index, maxOf(queued.index - 1, player.upcoming.first))
    }

    fun skip() = player.seekToNextMediaItem()

    fun notNow() {
        picker?.notNow()
    }

    fun setGoal(goal: Goal?) {
        currentGoal.value = goal
        picker?.goal = goal
    }

    /** Replaces the picks to come, after something that bears on them has changed. */
    fun pickAgain() {
        picker?.refresh()
    }

    /** Rating the same song again corrects the rating, rather than adding a second. */
    suspend fun rate(song: Song, stars: Int) {
        val last = verdict.value
        if (last is Verdict.Listen && last.song.id == song.id && last.feedback is Feedback.Rating) undo()
        val rating = Feedback.Rating(stars)
        lastVerdict.value = Verdict.Listen(song, rating, graph.tactus().feedback(song.id, rating).feedbackId)
        pickAgain()
    }

    suspend fun setBanned(song: Song, banned: Boolean) {
        graph.catalog.setBanned(song, banned)
        lastVerdict.value = Verdict.Ban(song).takeIf { banned }
        if (banned && player.currentMediaItem?.mediaId == song.id) {
            picker?.discardListen()
            if (player.hasNextMediaItem()) skip() else player.pause()
        }
        pickAgain()
    }

    suspend fun undo() {
        val undone = verdict.value ?: return
        when (undone) {
            is Verdict.Ban -> graph.catalog.setBanned(undone.song, false)
            is Verdict.Listen -> graph.tactus().undo(undone.feedbackId)
        }
        lastVerdict.compareAndSet(undone, null)
        pickAgain()
    }

    /** Stops, and forgets the queue. */
    fun reset() {
        attachment?.cancel()
        attachment = null
        picker?.discardListen()
        picker?.close()
        picker = null
        player.pause()
        player.stop()
        player.clearMediaItems()
        lastVerdict.value = null
        currentGoal.value = null
        startingSong.value = null
    }

    private fun passOver() {
        graph.messages.say(R.string.cannot_play, player.currentMediaItem?.mediaMetadata?.title ?: "")
        if (++failuresInARow >= MOST_FAILURES || !player.hasNextMediaItem()) return player.pause()
        player.seekToNextMediaItem()
        player.prepare()
    }

    private fun removeWhere(indices: IntRange, unwanted: (MediaItem) -> Boolean) =
        indices.filter { unwanted(player.getMediaItemAt(it)) }.reversed().forEach(player::removeMediaItem)

    private fun start() {
        audition.end()
        failuresInARow = 0
        PlaybackService.start(graph.context)
        player.resume()
    }

    private fun attach() {
        if (attachment != null) return
        attachment = graph.scope.launch {
            val queue = graph.tactus().attach(player, PICKS_AHEAD) { pick ->
                graph.catalog[pick.trackId]?.toMediaItem() ?: pick.toMediaItem()
            }
            picker = queue
            queue.goal = goal.value
            launch { startingSong.collect { queue.like = it?.id } }
            launch { queue.goals.collect(currentGoal) }
            launch {
                val libraries = graph.catalog.music.distinctUntilChangedBy { it.version to it.analysed }
                libraries.collectIndexed { change, music ->
                    if (music[player.currentMediaItem?.mediaId] == null) queue.discardListen()
                    removeWhere(0..<player.mediaItemCount) { music[it.mediaId] == null }
                    if (change > 0) queue.refresh()
                }
            }
            queue.reports.collect { (id, feedback, receipt) ->
                lastVerdict.value = graph.catalog[id]?.let { Verdict.Listen(it, feedback, receipt.feedbackId) }
            }
        }
    }

    private fun save() {
        val own = player.upcoming.filterNot { picker?.isPickAt(it) == true }.map(player::getMediaItemAt)
        val songs = (listOfNotNull(player.currentMediaItem) + own).map(MediaItem::toSavedSong)
        graph.preferences.queue = SavedQueue(songs, player.currentPosition)
    }

    /** The queue may have moved on since the listener saw it. */
    private fun ifUnmoved(queued: Queued, edit: () -> Unit) {
        if (queued.index in player.upcoming && player.getMediaItemAt(queued.index).mediaId == queued.song.id) edit()
    }

    private companion object {
        const val PICKS_AHEAD = 3

        /** After a pause this long, the picks were made for another moment. */
        const val STALE_AFTER_MS = 5 * 60_000L

        /** Past this, the fault is likelier the storage's than the files'. */
        const val MOST_FAILURES = 5
    }
}

private fun MediaItem.toSavedSong() =
    SavedSong(mediaId, "${localConfiguration?.uri}", "${mediaMetadata.title ?: ""}", "${mediaMetadata.artist ?: ""}")

private fun SavedSong.toMediaItem() = MediaItem.Builder()
    .setMediaId(id)
    .setUri(uri)
    .setMediaMetadata(MediaMetadata.Builder().setTitle(title).setArtist(artist).build())
    .build()
