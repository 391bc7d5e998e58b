package dev.tactus.app.library

import android.app.Application
import androidx.annotation.StringRes
import dev.tactus.app.AppGraph
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.music.Album
import dev.tactus.app.music.Analysis
import dev.tactus.app.music.AnalysisWorker
import dev.tactus.app.music.Catalog
import dev.tactus.app.music.Folder
import dev.tactus.app.music.Music
import dev.tactus.app.music.Search
import dev.tactus.app.music.Song
import dev.tactus.app.playback.Playback
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.flowOn

/** What a search finds in the [music]. It is compared by identity, which costs nothing however long its lists are. */
class Found(val music: Music, val songs: List<Song>, val albums: List<Album>, val folders: List<Folder>)

data class LibraryState(val found: Found, val analysis: Analysis?)

enum class SongAction(@param:StringRes val label: Int) {
    PLAY(R.string.play),
    PLAY_SIMILAR(R.string.play_similar),
    PLAY_NEXT(R.string.play_next),
    ENQUEUE(R.string.enqueue),
    BAN(R.string.ban),
    UNBAN(R.string.unban),
}

class LibraryModel(
    messages: Messages,
    private val context: Application,
    private val catalog: Catalog,
    private val playback: Playback,
) : ScreenModel(messages) {
    private val query = MutableStateFlow("")

    private val found = combine(catalog.music, query) { music, query ->
        val search = Search(query)
        Found(
            music,
            music.songs.filter { it.matches(search) },
            music.albums.filter { album -> album.songs.any { it.matches(search) } },
            music.folders.filter { it.path.contains(query.trim(), ignoreCase = true) },
        )
    }.flowOn(Dispatchers.Default)

    val state = combine(found, catalog.analysis, ::LibraryState).asState(null)

    fun search(text: String) {
        query.value = text
    }

    fun perform(action: SongAction, songs: List<Song>) = with(playback) {
        when (action) {
            SongAction.PLAY -> play(songs)
            SongAction.PLAY_SIMILAR -> play(songs, like = songs.first())
            SongAction.PLAY_NEXT -> playNext(songs).also { messages.say(R.string.queued) }
            SongAction.ENQUEUE -> enqueue(songs).also { messages.say(R.string.queued) }
            SongAction.BAN, SongAction.UNBAN -> act { songs.forEach { setBanned(it, action == SongAction.BAN) } }
        }
    }

    fun include(folder: Folder, included: Boolean) = catalog.include(folder, included)

    fun findMusic() {
        catalog.refresh()
    }

    fun analyseNow() = AnalysisWorker.start(context)
}

fun AppGraph.libraryModel() = LibraryModel(messages, context, catalog, playback)
