package dev.tactus.app.music

import android.content.ContentResolver
import android.content.ContentUris
import android.database.Cursor
import android.net.Uri
import android.provider.MediaStore
import android.provider.MediaStore.Audio.Media

val AudioCollection: Uri = Media.EXTERNAL_CONTENT_URI

/** Keeps an id made of three tags within the engine's 8,192 bytes. */
private const val LONGEST_TAG = 500

/** Those that the engine accepts. Tags hold anything. */
private val Years = 1000..2199

private val ControlCharacters = Regex("\\p{Cntrl}")

private val Columns = arrayOf(
    Media._ID,
    Media.TITLE,
    Media.DISPLAY_NAME,
    Media.ARTIST,
    Media.ALBUM,
    Media.GENRE,
    Media.YEAR,
    Media.MIME_TYPE,
    Media.ALBUM_ID,
    Media.TRACK,
    Media.DURATION,
    Media.RELATIVE_PATH,
    Media.SIZE,
    Media.DATE_MODIFIED,
)

/** What Android calls music, on every mounted volume; null if it gave no answer. See [holdsRecordings]. */
fun ContentResolver.songs(): List<Song>? = try {
    query(AudioCollection, Columns, "${Media.IS_MUSIC} != 0", null, Media._ID)?.use { rows ->
        buildList { while (rows.moveToNext()) add(rows.song()) }
    }
} catch (_: IllegalStateException) {
    // A long cursor throws if rows are deleted while it is read. That deletion will be announced, and we read again.
    null
}

private fun Cursor.song() = Song(
    uri = ContentUris.withAppendedId(AudioCollection, number(Media._ID)),
    title = text(Media.TITLE) ?: text(Media.DISPLAY_NAME).orEmpty(),
    artist = text(Media.ARTIST),
    album = text(Media.ALBUM),
    genre = text(Media.GENRE),
    year = number(Media.YEAR).toInt().takeIf { it in Years },
    type = text(Media.MIME_TYPE),
    albumId = number(Media.ALBUM_ID),
    trackNumber = number(Media.TRACK).toInt(),
    durationMs = number(Media.DURATION),
    folder = text(Media.RELATIVE_PATH).orEmpty().trimEnd('/'),
    version = "${number(Media.SIZE)}:${number(Media.DATE_MODIFIED)}",
)

private fun Cursor.number(column: String) = getLong(Columns.indexOf(column))

private fun Cursor.text(column: String) = getString(Columns.indexOf(column))
    ?.takeUnless { it.isBlank() || it == MediaStore.UNKNOWN_STRING }
    ?.take(LONGEST_TAG)
    ?.replace(ControlCharacters, " ")
