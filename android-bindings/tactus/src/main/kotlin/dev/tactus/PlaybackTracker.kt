package dev.tactus

import android.util.Log
import kotlinx.coroutines.Job
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.flow.asSharedFlow
import kotlinx.coroutines.launch
import java.time.Duration
import java.time.Instant

/**
 * Turns any player's events into [Feedback], with how much was heard. Get one from [Tactus.playbackTracker], and call it
 * from the player's thread; it never blocks. What it has been told is stored even if Tactus is closed at once.
 *
 * | The listener | Feedback |
 * |---|---|
 * | hears half of a track or more, and reaches its last tenth | finish |
 * | presses Next before its last tenth | skip |
 * | plays another track of their choosing before its last tenth | left |
 * | goes back to the start after hearing half, or plays a finished track again, and listens on | replay, once |
 * | seeks, stops, meets an error, or moves on after a phone call or a long pause | none |
 */
public class PlaybackTracker internal constructor(private val tactus: Tactus) {
    /** Why a track is no longer the current one. */
    public enum class Ending {
        /** It played to its end. */
        COMPLETED,

        /** The listener moved on to whatever came next. */
        LEFT,

        /** Playback failed or was stopped, which says nothing of the listener's taste. */
        ABORTED,

        /** The listener started another track of their own choosing. */
        CHOSE_ANOTHER,

        /** The listener put it off for the moment. */
        NOT_NOW,
    }

    /** Feedback that the tracker has stored. */
    public data class Report(val trackId: String, val feedback: Feedback, val receipt: Receipt)

    private class Playing(val trackId: String, val chosen: Boolean, val began: Instant, val startMs: Long) {
        var markMs = startMs
        var heardMs = 0L
        var pausedAt: Instant? = null
        var interrupted = false

        /** What had been heard when it went back to its start, until it has played on for long enough to count. */
        var heardBeforeReturnMs: Long? = null
        var isReplay = false

        fun hearUntil(positionMs: Long) {
            heardMs += (positionMs - markMs).coerceAtLeast(0)
            markMs = positionMs
        }

        /** A track that resumes part of the way in was heard up to there. One that resumes at its end is over. */
        fun heardInAllMs(durationMs: Long?) = heardMs + if (isNearEnd(startMs, durationMs)) 0 else startMs

        fun heardHalfOf(durationMs: Long?) =
            durationMs != null && durationMs > 0 && heardInAllMs(durationMs) * 2 >= durationMs
    }

    private val clock = tactus.bridge.clock
    private val stored = MutableSharedFlow<Report>(0, 64, BufferOverflow.DROP_OLDEST)
    private var playing: Playing? = null
    private var justFinished: Playing? = null

    @Volatile private var lastDelivery: Job? = null

    /** Each report once it is on disk, for offering to undo it. It has no end. */
    public val reports: Flow<Report> = stored.asSharedFlow()

    /**
     * A track has become audible. Tracks that are not in the library are passed over.
     *
     * @param positionMs where it resumes, if the listener heard its beginning earlier
     * @param chosen whether the listener started this very track, rather than its turn having come
     */
    @JvmOverloads
    public fun onStart(trackId: String, positionMs: Long = 0, chosen: Boolean = false) {
        val before = justFinished?.takeIf { it.trackId == trackId }
        justFinished = null
        playing = Playing(trackId, chosen, clock.instant(), positionMs).apply {
            // A track left on repeat overnight counts once.
            isReplay = before?.isReplay == true
            if (before != null && !isReplay) heardBeforeReturnMs = 0
        }
    }

    /** Playback has reached this position. It is optional: without it, a replay is reported at the next event. */
    public fun onProgress(positionMs: Long) {
        val track = playing ?: return
        track.hearUntil(positionMs)
        val heardAgainMs = track.heardMs - (track.heardBeforeReturnMs ?: return)
        if (heardAgainMs <= START_MS) return
        track.heardBeforeReturnMs = null
        track.isReplay = true
        report(track, Feedback.Replay, track.heardMs)
    }

    /** The position jumped within the track. [durationMs] is null if it is unknown. */
    public fun onSeek(fromMs: Long, toMs: Long, durationMs: Long?) {
        val track = playing ?: return
        onProgress(fromMs)
        track.markMs = toMs
        if (toMs < START_MS && toMs < fromMs && track.heardHalfOf(durationMs) && !track.isReplay) {
            track.heardBeforeReturnMs = track.heardMs
        }
    }

    /** Playback paused: [byListener], or for a phone call, another app's sound or unplugged headphones. */
    public fun onPause(byListener: Boolean) {
        playing?.apply {
            pausedAt = pausedAt ?: clock.instant()
            interrupted = interrupted || !byListener
        }
    }

    /** Playback goes on after [onPause]. */
    public fun onResume() {
        playing?.apply {
            pausedAt = null
            interrupted = false
        }
    }

    /** The track is no longer the current one. [durationMs] is null if it is unknown. */
    public fun onEnd(ending: Ending, positionMs: Long, durationMs: Long?) {
        val track = playing ?: return
        onProgress(positionMs)
        playing = null
        val lengthMs = if (ending == Ending.COMPLETED) positionMs else durationMs
        val nearEnd = isNearEnd(positionMs, lengthMs)
        val finished = nearEnd && track.heardHalfOf(lengthMs)
        val wasAway = track.interrupted || track.pausedAt?.let { it + LONG_PAUSE < clock.instant() } == true
        if (finished) justFinished = track
        val feedback = when {
            ending == Ending.NOT_NOW -> Feedback.NotNow
            track.isReplay || track.heardBeforeReturnMs != null -> null
            finished -> Feedback.Finish
            nearEnd || wasAway -> null
            ending == Ending.LEFT -> Feedback.Skip
            ending == Ending.CHOSE_ANOTHER -> Feedback.Left
            else -> null
        }
        if (feedback != null) report(track, feedback, track.heardInAllMs(lengthMs))
    }

    /** Waits until everything so far is on disk. */
    public suspend fun flush() {
        lastDelivery?.join()
    }

    private fun report(track: Playing, feedback: Feedback, heardMs: Long) {
        // After a long pause, the listen belongs to the time at which it went on.
        val began = maxOf(track.began, clock.instant().minusMillis(heardMs))
        val earlier = lastDelivery
        lastDelivery = tactus.bridge.background.launch {
            earlier?.join()
            try {
                val heardSeconds = heardMs / MILLIS_PER_SECOND
                val receipt =
                    tactus.feedback(track.trackId, feedback, began, heardSeconds = heardSeconds, chosen = track.chosen)
                stored.emit(Report(track.trackId, feedback, receipt))
            } catch (failure: TactusException) {
                if (failure !is TactusException.NotFound) Log.w("Tactus", "A listen was not stored", failure)
            }
        }
    }
}

/** A seek to before this is a seek to the start. Within it, a second press of Previous reaches the track before. */
private const val START_MS = 3_000L
private const val MILLIS_PER_SECOND = 1_000f
private const val LAST_TENTH = 0.9

/** After this, choosing another track begins a new session rather than judging the old one. */
private val LONG_PAUSE: Duration = Duration.ofMinutes(5)

private fun isNearEnd(positionMs: Long, durationMs: Long?) = durationMs != null && positionMs >= durationMs * LAST_TENTH
