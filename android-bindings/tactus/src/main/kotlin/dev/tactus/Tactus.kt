package dev.tactus

import android.content.Context
import dev.tactus.internal.Bridge
import dev.tactus.internal.Native
import dev.tactus.internal.NativeHost
import dev.tactus.internal.PhoneClock
import dev.tactus.study.Study
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext
import java.io.File
import java.time.Clock
import java.time.Instant
import java.util.UUID
import kotlin.random.Random

/**
 * Picks one listener's next tracks, on the phone. Get one from [open], and share it across the process.
 *
 * Every function may be called from any thread. Those that suspend do their work off the caller's thread, and throw
 * [TactusException]. Cancelling one withdraws it if it has not begun; a write that has begun is completed.
 */
public class Tactus private constructor(context: Context, internal val bridge: Bridge) : AutoCloseable {
    /** The tracks to pick from. */
    public val library: Library = Library(context, bridge)

    /** The wristband. Tactus works without one. */
    public val band: Band = Band(context, bridge)

    /** Readings and surroundings from sources other than the band. */
    public val sensors: Sensors = Sensors(bridge)

    /** What is kept on the phone: its size, backups, and erasing it. */
    public val store: Store = Store(context, bridge)

    /** Listening histories from other players. */
    public val imports: Imports = Imports(context, bridge)

    /** The listener's part in a field study, if they join one. */
    public val study: Study = Study(bridge)

    /**
     * The next tracks, in playing order; fewer than [count] if the library runs out. Asking records nothing.
     *
     * @param exclude ids not to pick, such as those already queued. The picks follow on from the last.
     * @param among the only ids to pick from, such as a playlist's
     * @param goal what the music is for
     * @param like the id of a track to start from, which is not itself picked
     * @param within the only album, artist, genre or folder to pick from
     */
    public suspend fun recommend(
        count: Int = 1,
        exclude: Collection<String> = emptyList(),
        among: Collection<String>? = null,
        goal: Goal? = null,
        like: String? = null,
        within: Group? = null,
    ): List<Recommendation> = bridge.callNow {
        recommend(it, count, exclude.toList(), among?.toList(), goal, like, within)
    }

    /** The chance that each track would be finished if it were played next, with no exploring or regard for variety. */
    public suspend fun predict(ids: List<String>, at: Instant = bridge.clock.instant()): List<Float> =
        bridge.call { predict(ids, bridge.local(at)) }

    /** How Tactus would have done on the listener's history, or null if that has too few skips to tell. */
    public suspend fun hindsight(): Hindsight? = bridge.call { hindsight() }

    /** How far picks stray from what the listener is known to like: from 0, familiar, to 1, adventurous. */
    public suspend fun adventure(): Float = bridge.call { adventure() }

    /** Stores the setting of [adventure], which begins at 0.5. */
    public suspend fun setAdventure(adventure: Float): Unit = bridge.call { setAdventure(adventure) }

    /**
     * Learns from one listen, which is on disk when this returns. A [PlaybackTracker] can make these calls for you.
     *
     * @param at when it began; it is filed under the context of that time, however late it is delivered
     * @param id names this report, in up to 256 bytes; delivering the same id again changes nothing
     * @param heardSeconds how much of the track was heard
     * @param chosen whether the listener picked the track themselves
     */
    public suspend fun feedback(
        trackId: String,
        feedback: Feedback,
        at: Instant = bridge.clock.instant(),
        id: String = UUID.randomUUID().toString(),
        heardSeconds: Float? = null,
        chosen: Boolean = false,
    ): Receipt = bridge.call { feedback(trackId, feedback, bridge.local(at), id, heardSeconds, chosen) }

    /** Deletes a listen and unlearns it. Undoing twice is harmless. */
    public suspend fun undo(feedbackId: String): Unit = bridge.call { undo(feedbackId) }

    /** Stores how the listener feels, which informs picks for an hour. */
    public suspend fun reportMood(mood: Mood, at: Instant = bridge.clock.instant()): Unit =
        bridge.call { reportMood(mood, bridge.local(at)) }

    /** While paused, listens enter the history but teach nothing. [StoreSummary.learningPaused] has the setting. */
    public suspend fun setLearningPaused(paused: Boolean): Unit = bridge.call { setLearningPaused(paused) }

    /** Past listens, oldest first: the newest [limit], or all. */
    public suspend fun history(limit: Int? = null): List<Listen> = bridge.call { history(limit) }

    /** The 30 whole minutes before [at], from which picks are made. */
    public suspend fun window(at: Instant = bridge.clock.instant()): Window = bridge.call { window(bridge.local(at)) }

    /** What has been learned of each of the eight emotions in each of the twelve contexts. */
    public suspend fun learned(): List<Preference> = bridge.call { learned() }

    /** A tracker for one player, which turns its events into [feedback]. */
    public fun playbackTracker(): PlaybackTracker = PlaybackTracker(this)

    /** The ids last given to [setQueuedPicks], by which a player knows the picks in a queue that it has restored. */
    public suspend fun queuedPicks(): List<String> = bridge.call { queuedPicks() }

    /** Stores which tracks in a player's queue are picks. It has no bearing on what is picked. */
    public suspend fun setQueuedPicks(ids: List<String>): Unit = bridge.call { setQueuedPicks(ids) }

    /**
     * Hangs up on the band and writes the last listens and live readings, which takes milliseconds, or two seconds if
     * Bluetooth is stuck.
     * Calls under way on other threads finish, and later ones throw [TactusException.Closed]. Closing twice is harmless.
     */
    override fun close() {
        bridge.close()
        band.onClosed()
    }

    /**
     * How to open Tactus.
     *
     * @property name names the store, so that an app can keep several listeners apart: up to 64 letters, digits, `-`, `_`
     * @property clock the time and the listener's time zone; by default the phone's, as they change
     * @property seed seeds exploration, so that a test can repeat its picks
     */
    public data class Options(
        val name: String = "tactus",
        val clock: Clock = PhoneClock,
        val seed: Long = Random.nextLong(),
    )

    public companion object {
        /** Opens the store in the app's no-backup folder, creating it if need be. */
        public suspend fun open(context: Context, options: Options = Options()): Tactus {
            if (!options.name.matches(Regex("[A-Za-z0-9_-]{1,64}"))) {
                throw TactusException.InvalidArgument("a store's name must be 1 to 64 letters, digits, - or _")
            }
            var opened: Tactus? = null
            try {
                return withContext(Dispatchers.IO) { openNow(context.applicationContext, options).also { opened = it } }
            } catch (cancelled: CancellationException) {
                opened?.close()
                throw cancelled
            }
        }

        private fun openNow(context: Context, options: Options): Tactus {
            val path = File(context.noBackupFilesDir, "tactus/${options.name}.db").path
            val host = NativeHost(context, options.clock)
            return Tactus(context, Bridge(Native.open(path, options.seed, host), options.clock, host))
        }
    }
}
