package dev.tactus

import android.content.Context
import dev.tactus.internal.Bridge
import dev.tactus.internal.Scan
import dev.tactus.internal.sessionless
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.channelFlow

/** The tracks to pick from, under the host's own ids. It holds up to a million. */
public class Library internal constructor(private val context: Context, private val bridge: Bridge) {
    /**
     * Adds tracks and updates those whose ids are known, all or none. Returns how many were new.
     * What an update leaves null keeps its old value, so titles and features may come from different sources.
     */
    public suspend fun add(tracks: List<Track>): Int = bridge.call { addTracks(tracks) }

    /** Returns how many were in the library. A track that is added again regains its history. */
    public suspend fun remove(ids: Collection<String>): Int = bridge.call { removeTracks(ids.toList()) }

    /** A banned track is never picked. */
    public suspend fun setBanned(id: String, banned: Boolean): Unit = bridge.call { setBanned(id, banned) }

    /** Keeps a group's tracks from being picked, also those that are added later. They can still be played by hand. */
    public suspend fun setExcluded(group: Group, excluded: Boolean): Unit = bridge.call { setExcluded(group, excluded) }

    /** The groups that [setExcluded] keeps from being picked. */
    public suspend fun exclusions(): List<Group> = bridge.call { exclusions() }

    /** Every track, in the order in which they were added. */
    public suspend fun tracks(): List<LibraryEntry> = bridge.call { tracks() }

    /** The track with this id, if there is one. */
    public suspend fun track(id: String): LibraryEntry? = bridge.call { track(id) }

    /**
     * The tracks most like one by sound and tags, the nearest first, whatever the listener's taste. The track itself,
     * other versions of its song and banned tracks are left out.
     */
    public suspend fun similar(id: String, count: Int = 10): List<Track> = bridge.call { similar(id, count) }

    /**
     * Analyses audio files and adds them as tracks. Each can be picked as soon as it is done.
     *
     * The flow gives one item at once and one for each file analysed, and ends after the last. A file that cannot be
     * analysed is reported and does not stop it. Cancel it at any time: the next scan passes over what was done,
     * as it does over every file whose [AudioFile.version] is unchanged.
     *
     * @param removeOthers first removes the tracks that are not among [files], if they came from earlier scans or their
     * files have been deleted. A file that has moved to a new id then keeps its history.
     * @param parallelism how many files to analyse at once
     */
    public fun scan(files: List<AudioFile>, removeOthers: Boolean = false, parallelism: Int = 2): Flow<ScanProgress> =
        channelFlow { Scan(context, bridge, files).run(removeOthers, parallelism, ::send) }

    public companion object {
        /**
         * Changes when a release hears more in a file than the last did. Scan everything again then, at leisure:
         * a track is picked by its old analysis until its turn comes, and keeps its history.
         */
        public val analysisVersion: Int get() = sessionless.analysisVersion()
    }
}
