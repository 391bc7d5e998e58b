package dev.tactus.app.music

import android.net.Uri
import androidx.compose.runtime.Immutable
import androidx.media3.common.MediaItem
import androidx.media3.common.MediaMetadata
import dev.tactus.Emotion
import java.text.Normalizer

/**
 * A file on the phone, with what the engine knows of it.
 *
 * @property type its MIME type
 * @property version changes when the file does
 */
@Immutable
data class Song(
    val uri: Uri,
    val title: String,
    val artist: String?,
    val album: String?,
    val genre: String?,
    val year: Int?,
    val type: String?,
    val albumId: Long,
    val trackNumber: Int,
    val durationMs: Long,
    val folder: String,
    val version: String,
    val emotion: Emotion? = null,
    val banned: Boolean = false,
) {
    /** Made of tags rather than a path or a row, so that the history follows a file that moves, or to a new phone. */
    val id = listOf(artist.orEmpty(), album.orEmpty(), title, durationMs / 1000).joinToString("/")

    private val searchText by lazy { fold(listOfNotNull(title, artist, album).joinToString(" ")) }

    fun matches(search: Search) = search.words.all { it in searchText }

    fun toMediaItem(): MediaItem = MediaItem.Builder()
        .setMediaId(id)
        .setUri(uri)
        .setMediaMetadata(MediaMetadata.Builder().setTitle(title).setArtist(artist).setAlbumTitle(album).build())
        .build()
}

/** Words to find in any order, whatever their case or accents. */
class Search(text: String) {
    val words = fold(text).split(' ').filter(String::isNotEmpty)
}

private val Accents = Regex("\\p{Mn}")

private fun fold(text: String) = Normalizer.normalize(text, Normalizer.Form.NFKD).replace(Accents, "").lowercase()

/** Its [songs] are in the order of the record. */
@Immutable
data class Album(val id: Long, val songs: List<Song>) {
    val title = songs.first().album
    val isCompilation = songs.any { it.artist != songs.first().artist }
}

data class Folder(val path: String, val songs: Int, val excluded: Boolean)

enum class Access { NOT_ASKED, REFUSED, GRANTED }

/** The music on the phone, in alphabetical order. [songs] and [albums] leave out the excluded folders. */
@Immutable
class Music(
    val access: Access,
    val songs: List<Song> = emptyList(),
    val albums: List<Album> = emptyList(),
    val folders: List<Folder> = emptyList(),
) {
    private val byId = songs.associateBy { it.id }

    /** Changes when a file is added, changed or taken away. */
    val version = songs.sumOf { (it.id + it.version).hashCode() }
    val analysed = songs.count { it.emotion != null }

    operator fun get(id: String?) = byId[id]
}
