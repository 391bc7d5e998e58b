package dev.tactus.app.phone

import android.content.ContentProvider
import android.content.ContentUris
import android.content.ContentValues
import android.database.Cursor
import android.database.MatrixCursor
import android.net.Uri
import android.os.ParcelFileDescriptor
import android.provider.MediaStore.Audio.Media
import dev.tactus.app.Permission
import dev.tactus.app.has
import java.io.FileNotFoundException

/** Stands in for MediaStore, which Robolectric lacks. */
class FakeMediaStore : ContentProvider() {
    @Volatile var tracks = MadeUpMusic
        set(value) {
            field = value
            context!!.contentResolver.notifyChange(Media.EXTERNAL_CONTENT_URI, null)
        }

    /** Tracks that are listed, but whose files cannot be opened. */
    @Volatile var unreadable = emptySet<MadeUpTrack>()

    override fun query(
        uri: Uri,
        columns: Array<String>?,
        where: String?,
        values: Array<String>?,
        order: String?,
    ): Cursor {
        check(context!!.has(Permission.MUSIC)) { "MediaStore was asked without the permission" }
        return MatrixCursor(columns).apply {
            for (track in tracks) {
                newRow().add(Media._ID, track.number).add(Media.TRACK, track.number)
                    .add(Media.TITLE, track.title).add(Media.ARTIST, track.artist)
                    .add(Media.ALBUM, track.album).add(Media.ALBUM_ID, track.album.hashCode())
                    .add(Media.DURATION, track.seconds * 1000).add(Media.RELATIVE_PATH, "${track.folder}/")
                    .add(Media.GENRE, track.genre).add(Media.YEAR, track.year)
                    .add(Media.SIZE, track.seconds).add(Media.DATE_MODIFIED, 0)
            }
        }
    }

    override fun openFile(uri: Uri, mode: String): ParcelFileDescriptor {
        val track = tracks.find { it.number.toLong() == ContentUris.parseId(uri) && it !in unreadable }
        return ParcelFileDescriptor.open(
            track?.file ?: throw FileNotFoundException(),
            ParcelFileDescriptor.MODE_READ_ONLY,
        )
    }

    override fun onCreate() = true

    override fun getType(uri: Uri) = "audio/x-wav"

    override fun insert(uri: Uri, values: ContentValues?) = error("the app only reads")

    override fun delete(uri: Uri, where: String?, values: Array<String>?) = error("the app only reads")

    override fun update(uri: Uri, row: ContentValues?, where: String?, values: Array<String>?) =
        error("the app only reads")
}
