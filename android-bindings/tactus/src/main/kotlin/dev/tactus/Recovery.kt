package dev.tactus

import java.io.File

/**
 * What was saved from a damaged store, and what was lost.
 *
 * @property keptAt the damaged file, which stays until the store is erased
 * @property tracks how many were saved, removed ones too
 * @property listens how many were saved
 * @property losses empty if nothing was lost
 * @property lostTracks their ids, as far as they are known. Each regains its listens when it is added again.
 * @property text the same in English
 */
public data class Recovery(
    val keptAt: File,
    val tracks: Int,
    val listens: Int,
    val losses: List<Loss>,
    val lostTracks: List<String>,
    val text: String,
)

/**
 * What one [part] of the store lost.
 *
 * @property rows how many are gone; null if the damage also hid how many there were, and then perhaps none are
 * @property altered how many more were saved with a text garbled or a value cleared
 */
public data class Loss(val part: StorePart, val rows: Int?, val altered: Int)

/** The kinds of thing that the store holds. */
public enum class StorePart {
    TRACKS,
    LISTENS,
    IMPORTS,

    /** The ids of listens that were undone. */
    UNDONE,
    EXCLUSIONS,

    /** With the band's pairing. */
    SETTINGS,
    MOODS,

    /** Minutes of readings. */
    MINUTES,

    /** Minutes of 1 Hz samples. */
    SAMPLES,

    /** A study's records, and the notes of scans. */
    RECORDS,
}
