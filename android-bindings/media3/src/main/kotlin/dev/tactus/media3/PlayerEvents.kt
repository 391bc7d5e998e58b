package dev.tactus.media3

import androidx.media3.common.C
import androidx.media3.common.MediaItem
import androidx.media3.common.Player
import dev.tactus.PlaybackTracker
import dev.tactus.PlaybackTracker.Ending

/** Tells a [PlaybackTracker] what a Media3 player does. */
internal class PlayerEvents(
    private val player: Player,
    private val tracker: PlaybackTracker,
    private val trackId: (MediaItem) -> String?,
    private val isPick: (index: Int) -> Boolean,
) : Player.Listener {
    /** How an item came to be the current one. */
    private enum class Arrival { IN_TURN, BY_CHOICE, WITH_THE_PLAYLIST }

    /** The current item, as last seen: by the time a player tells of a move, it has already moved on. */
    private class Visit(val arrival: Arrival) {
        var id: String? = null
        var nextId: String? = null
        var durationMs: Long? = null

        /** Where it stood at first, before any seek. */
        var originMs: Long? = null

        /** Whether the tracker knows of it, which it does once it has been audible. */
        var started = false
        var chosen: Boolean? = null

        /** Where it was taken from the playlist. The host may be about to put it back. */
        var removedAtMs: Long? = null
    }

    private var visit = Visit(Arrival.WITH_THE_PLAYLIST)

    init {
        observe()
    }

    override fun onEvents(player: Player, events: Player.Events) = observe()

    override fun onPositionDiscontinuity(old: Player.PositionInfo, new: Player.PositionInfo, reason: Int) {
        when {
            visit.removedAtMs != null -> Unit
            reason == Player.DISCONTINUITY_REASON_REMOVE -> visit.removedAtMs = old.positionMs
            reason == Player.DISCONTINUITY_REASON_AUTO_TRANSITION -> moveOn(Ending.COMPLETED, old.positionMs, new)
            old.mediaItemIndex == new.mediaItemIndex -> tracker.onSeek(old.positionMs, new.positionMs, visit.durationMs)
            else -> moveOn(endingOfJump(old, new), old.positionMs, new)
        }
    }

    override fun onPlaybackStateChanged(state: Int) {
        if (visit.removedAtMs != null) return
        if (state == Player.STATE_ENDED) complete()
        if (state == Player.STATE_IDLE) stop()
    }

    override fun onPlayWhenReadyChanged(playWhenReady: Boolean, reason: Int) {
        if (playWhenReady) return
        when (reason) {
            Player.PLAY_WHEN_READY_CHANGE_REASON_END_OF_MEDIA_ITEM -> complete()
            Player.PLAY_WHEN_READY_CHANGE_REASON_USER_REQUEST -> tracker.onPause(byListener = true)
            Player.PLAY_WHEN_READY_CHANGE_REASON_REMOTE -> tracker.onPause(byListener = true)
            else -> tracker.onPause(byListener = false)
        }
    }

    override fun onPlaybackSuppressionReasonChanged(reason: Int) {
        if (reason == Player.PLAYBACK_SUPPRESSION_REASON_TRANSIENT_AUDIO_FOCUS_LOSS) tracker.onPause(byListener = false)
    }

    /** Looks at the player once it has come to rest. */
    fun observe() {
        visit.removedAtMs?.let(::settleRemoval)
        val id = idAt(player.currentMediaItemIndex)
        visit.id = id
        visit.nextId = idAt(player.nextMediaItemIndex)
        if (id == null) return
        val positionMs = player.currentPosition
        val originMs = visit.originMs ?: positionMs.also { visit.originMs = it }
        visit.durationMs = player.duration.takeIf { it != C.TIME_UNSET } ?: visit.durationMs
        if (!player.isPlaying || player.cannotDecode) return
        if (!visit.started) start(id, originMs, positionMs)
        tracker.onResume()
        tracker.onProgress(positionMs)
    }

    /** Ends the listen here. If playback goes on from here, that is another. */
    fun stop() {
        visit.removedAtMs?.let(::settleRemoval)
        end(Ending.ABORTED, player.currentPosition)
        visit.originMs = player.currentPosition
    }

    /** Ends the listen without a verdict, however far it had come. */
    fun discard() = tracker.onEnd(Ending.ABORTED, positionMs = 0, durationMs = null)

    fun putOff() {
        val id = idAt(player.currentMediaItemIndex) ?: return
        if (!visit.started) tracker.onStart(id)
        tracker.onEnd(Ending.NOT_NOW, player.currentPosition, visit.durationMs)
    }

    private fun start(id: String, originMs: Long, positionMs: Long) {
        val chosen = visit.chosen ?: when (visit.arrival) {
            Arrival.IN_TURN -> false
            Arrival.BY_CHOICE -> true
            Arrival.WITH_THE_PLAYLIST -> originMs < RESUMED_MS && !isPick(player.currentMediaItemIndex)
        }
        visit.chosen = chosen
        visit.started = true
        tracker.onStart(id, minOf(originMs, positionMs), chosen)
        if (positionMs - originMs > RESUMED_MS) tracker.onSeek(originMs, positionMs, visit.durationMs)
    }

    private fun endingOfJump(old: Player.PositionInfo, new: Player.PositionInfo): Ending {
        val from = old.mediaItemIndex.takeIf { it < player.mediaItemCount } ?: return Ending.ABORTED
        val to = new.mediaItemIndex
        // An item that was put there just now, in order to be played, was not next.
        val isNext = to == player.indexAfter(from) && (idAt(to) == visit.nextId || isPick(to))
        val isPrevious = to == player.indexBefore(from)
        return when {
            // Between two tracks that repeat, both buttons lead to the other, but Previous only from the start.
            isNext && !(isPrevious && old.positionMs <= player.maxSeekToPreviousPosition) -> Ending.LEFT

            // Going back for the track before is no verdict on this one.
            isPrevious -> Ending.ABORTED

            else -> Ending.CHOSE_ANOTHER
        }
    }

    private fun moveOn(ending: Ending, positionMs: Long, to: Player.PositionInfo) {
        end(ending, positionMs)
        visit = Visit(if (ending == Ending.COMPLETED || ending == Ending.LEFT) Arrival.IN_TURN else Arrival.BY_CHOICE)
        visit.originMs = to.positionMs
        if (to.mediaItemIndex < player.mediaItemCount) visit.nextId = idAt(player.indexAfter(to.mediaItemIndex))
    }

    private fun settleRemoval(positionMs: Long) {
        val id = idAt(player.currentMediaItemIndex)
        val isBack = id != null && id == visit.id && player.playbackState != Player.STATE_ENDED
        if (isBack) {
            // The same listen goes on, as one that has been resumed.
            discard()
            visit = Visit(visit.arrival).also { it.chosen = visit.chosen }
            return
        }
        val ending = when {
            player.mediaItemCount == 0 || player.playbackState == Player.STATE_ENDED -> Ending.ABORTED
            id != null && id == visit.nextId -> Ending.LEFT
            else -> Ending.CHOSE_ANOTHER
        }
        end(ending, positionMs)
        visit = Visit(if (ending == Ending.LEFT) Arrival.IN_TURN else Arrival.WITH_THE_PLAYLIST)
    }

    /** The player's own position is no guide, since a listener of the host's may already have rewound it. */
    private fun complete() {
        end(Ending.COMPLETED, visit.durationMs ?: player.currentPosition)
        visit.originMs = visit.durationMs
    }

    private fun end(ending: Ending, positionMs: Long) {
        tracker.onEnd(ending, positionMs, visit.durationMs)
        visit.started = false
    }

    private fun idAt(index: Int) = if (index in
        0..<player.mediaItemCount
    ) {
        trackId(player.getMediaItemAt(index))
    } else {
        null
    }

    private companion object {
        /** A track that stands further in than this is not being started from its beginning. */
        const val RESUMED_MS = 3_000L
    }
}

/** ExoPlayer raises no error for a format that the phone has no decoder for: it plays silence to the end. */
public val Player.cannotDecode: Boolean
    get() = with(currentTracks) { containsType(C.TRACK_TYPE_AUDIO) && !isTypeSelected(C.TRACK_TYPE_AUDIO) }
