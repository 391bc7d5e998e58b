package dev.tactus

import android.content.Context
import android.net.Uri
import dev.tactus.internal.Bridge
import dev.tactus.internal.withDocument
import java.time.Instant

/** Listening histories from other players, so that a listener does not start from nothing. */
public class Imports internal constructor(private val context: Context, private val bridge: Bridge) {
    /**
     * Reads a history of any [HistorySource], and stores what is new in it, all or none. Plays are matched to the
     * library by artist and title; those that match nothing pass to their songs when these are added. No address, device
     * or user name is stored.
     *
     * @param from a document or a file. A ZIP archive must be one in which the reader can seek.
     * @throws TactusException.InvalidHistory if it is no history, or holds nothing that can be used
     */
    public suspend fun add(from: Uri): ImportedHistory = context.withDocument(from, "r") { file ->
        bridge.callNow { now -> importHistory(file, now, bridge.clock.zone.id) }
    }

    /** The histories that were imported, oldest first. */
    public suspend fun list(): List<PastImport> = bridge.call { imports() }

    /** Deletes and unlearns all that an import brought. Its file can then be imported again. */
    public suspend fun undo(importId: String): Unit = bridge.call { undoImport(importId) }
}

/** The kinds of file that [Imports.add] reads. */
public enum class HistorySource {
    /** Spotify's extended streaming history: its ZIP, or one JSON file. */
    SPOTIFY,

    /** The history in Spotify's account data: its ZIP, or one JSON file. */
    SPOTIFY_ACCOUNT,

    /** A CSV of Last.fm's scrobbles, or any table of dated plays. */
    LASTFM,

    /** ListenBrainz's export. */
    LISTENBRAINZ,

    /** A portable player's `.scrobbler.log`. */
    ROCKBOX,

    /** The `Library.xml` of iTunes or Apple Music. */
    ITUNES,

    /** A table with play counts, skip counts or ratings. */
    TABLE,
}

/**
 * What came of a history.
 *
 * @property importId what [Imports.undo] takes; null if the store had everything already
 * @property imported the listens that were stored: one for each play, count or rating
 * @property unmatched how many of those are of songs that are not in the library
 * @property replaced how many of those took the place of another service's record of the same play, which said less
 * @property hasSkips whether any dated play was a skip, so that predictions can be scored on this history
 */
public data class ImportedHistory(
    val importId: String?,
    val source: HistorySource,
    val imported: Int,
    val unmatched: Int,
    val replaced: Int,
    val leftOut: List<LeftOut>,
    val hasSkips: Boolean,
)

/** How many [records] of a history gave no listen, for one [cause]. */
public data class LeftOut(val cause: LeftOutCause, val records: Int)

/** Why a record of a history gave no listen. */
public enum class LeftOutCause {
    /** The store already has it. */
    KNOWN,

    /** The file has it twice. */
    REPEATED,

    /** It ended for a reason that says nothing of taste, such as logging out. */
    NO_VERDICT,

    /** A track with no play, skip or rating. */
    NEVER_PLAYED,

    /** It was heard in a private session. */
    PRIVATE,

    /** A podcast, an audiobook or a video. */
    NOT_MUSIC,

    /** It lacks an artist or a title. */
    UNNAMED,

    /** Its time, its length or its cells could not be read. */
    UNREADABLE,
}

/**
 * A history that was imported at [time].
 *
 * @property listens how many of its listens the store holds
 * @property unmatched how many of those are of songs that are not in the library now
 */
public data class PastImport(
    val importId: String,
    val source: HistorySource,
    val time: Instant,
    val listens: Int,
    val unmatched: Int,
)
