package dev.tactus

import android.net.Uri

/**
 * An audio file for [Library.scan]. Its title, artist, album, genre and year are used where its own tags have none.
 *
 * @property id the id that the track gets
 * @property uri a `content:` or `file:` URI, which becomes the track's location
 * @property version any text that changes when the file does, such as its size and time of change
 */
public data class AudioFile(
    val id: String,
    val uri: Uri,
    val version: String,
    val title: String? = null,
    val artist: String? = null,
    val album: String? = null,
    val genre: String? = null,
    val year: Int? = null,
)

/**
 * How far a scan has come.
 *
 * @property done the files dealt with, counting unchanged and skipped ones
 * @property skipped the files so far that could not be analysed, in this scan or an earlier one
 */
public data class ScanProgress(val done: Int, val total: Int, val skipped: List<SkippedFile>)

/** A file that could not be analysed, with the [cause] in a few English words. */
public data class SkippedFile(val id: String, val cause: String)
