package dev.tactus.app.music

import android.database.ContentObserver
import dev.tactus.AudioFile
import dev.tactus.Content
import dev.tactus.Library
import dev.tactus.LibraryEntry
import dev.tactus.Track
import dev.tactus.app.AppGraph
import dev.tactus.app.Permission
import dev.tactus.app.has
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.channels.awaitClose
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.callbackFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.distinctUntilChangedBy
import kotlinx.coroutines.flow.filterNotNull
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.mapLatest
import kotlinx.coroutines.launch
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import java.text.Collator

/** Analysis that is not done yet. Unless it is [running], it waits for the charger. */
data class Analysis(val done: Int, val total: Int, val running: Boolean)

/** Keeps the engine's library in step with MediaStore. Tracks go in by their tags at once, and are analysed later. */
class Catalog(private val graph: AppGraph) {
    private val settings = graph.preferences.settings
    private val current = MutableStateFlow<Music?>(null)
    private val progress = MutableStateFlow<Analysis?>(null)
    private val reading = Mutex()
    private val analysing = Mutex()

    val music: Flow<Music> = current.filterNotNull()

    val analysis: Flow<Analysis?> = combine(music, progress, settings) { music, running, settings ->
        val waiting = music.songs.isNotEmpty() && music.version != settings.analysed
        running ?: Analysis(music.analysed, music.songs.size, running = false).takeIf { waiting }
    }.distinctUntilChanged()

    init {
        graph.scope.launch {
            settings.distinctUntilChangedBy { listOf(it.welcomed, it.excludedFolders, it.includedFolders) }
                .collect { refresh() }
        }
        graph.scope.launch {
            mediaStoreChanges().collect {
                // Copying an album changes MediaStore once for each file.
                delay(2_000)
                refresh().join()
            }
        }
    }

    operator fun get(id: String?): Song? = current.value?.get(id)

    /** Reads the phone's music again, and schedules whatever analysis it needs. */
    fun refresh() = graph.scope.launch {
        val music = reload()
        when {
            isComplete(music) -> Unit

            music.version != settings.value.analysed -> AnalysisWorker.schedule(graph.context, music, isOutdated)

            // Old analyses are renewed, and files that could not be opened get another try.
            else -> AnalysisWorker.startOnCharger(graph.context)
        }
    }

    /** The listener may have granted the permission in Android's settings. */
    fun checkPermission() {
        if (current.value?.access == Access.REFUSED && graph.context.has(Permission.MUSIC)) refresh()
    }

    fun include(folder: Folder, included: Boolean) = graph.preferences.update {
        if (included) {
            copy(excludedFolders = excludedFolders - folder.path, includedFolders = includedFolders + folder.path)
        } else {
            copy(excludedFolders = excludedFolders + folder.path, includedFolders = includedFolders - folder.path)
        }
    }

    suspend fun setBanned(song: Song, banned: Boolean) {
        graph.tactus().library.setBanned(song.id, banned)
        graph.scope.launch { reload() }
    }

    /** Analyses every song, or a [sample] of them. It starts over, passing what is done, if the music changes. */
    @OptIn(ExperimentalCoroutinesApi::class)
    suspend fun analyse(sample: Int?) = analysing.withLock {
        try {
            music.distinctUntilChangedBy { it.version }.mapLatest { scan(it, sample) }.first()
        } finally {
            progress.value = null
            graph.scope.launch { reload() }
        }
    }

    /** Runs [action] once analysis and reading have come to rest, and holds both off until it is done. */
    suspend fun whileIdle(action: suspend () -> Unit) = analysing.withLock { reading.withLock { action() } }

    /** Whether an earlier release analysed the music. */
    private val isOutdated get() = with(settings.value) { analysed != null && analysedBy != Library.analysisVersion }

    private fun isComplete(music: Music) = music.songs.isEmpty() ||
        (music.version == settings.value.analysed && music.analysed == music.songs.size && !isOutdated)

    private suspend fun scan(music: Music, sample: Int?) {
        if (isComplete(music)) return
        // In a random order, the songs that are done at any time are a fair sample of the library.
        val songs = music.songs.filter { sample == null || it.emotion == null }.shuffled().take(sample ?: Int.MAX_VALUE)
        val files = songs.map { with(it) { AudioFile(id, uri, version, title, artist, album, genre, year) } }
        val before = if (sample == null) 0 else music.analysed
        graph.tactus().library.scan(files).collect {
            progress.value = Analysis(before + it.done, music.songs.size, running = true)
        }
        if (sample != null) return
        withContext(Dispatchers.Main) {
            graph.preferences.update { copy(analysed = music.version, analysedBy = Library.analysisVersion) }
        }
    }

    private suspend fun reload(): Music = reading.withLock {
        val access = when {
            !settings.value.welcomed -> Access.NOT_ASKED
            graph.context.has(Permission.MUSIC) -> Access.GRANTED
            else -> Access.REFUSED
        }
        val music = withContext(Dispatchers.IO) {
            val found = if (access == Access.GRANTED) graph.context.contentResolver.songs() else null
            // Without an answer from MediaStore nothing is known to be gone, so the engine keeps its tracks.
            found?.let { reconcile(it) } ?: current.value?.takeIf { it.access == access } ?: Music(access)
        }
        music.also { current.value = it }
    }

    private suspend fun reconcile(found: List<Song>): Music {
        val folders = found.groupBy { it.folder }.map { (path, songs) -> Folder(path, songs.size, isOff(path, songs)) }
        val excluded = folders.filter { it.excluded }.map { it.path }.toSet()
        val library = graph.tactus().library
        val known = library.tracks().associateBy { it.track.id }
        val wanted = found.filter { it.folder !in excluded }.distinctBy { it.id }
        val gone = known.keys - wanted.map { it.id }.toSet()
        val arrived = wanted.mapNotNull { news(it, known[it.id]) }
        if (gone.isNotEmpty()) library.remove(gone)
        if (arrived.isNotEmpty()) library.add(arrived)

        // A track that returns brings its emotion and its ban back with it.
        val entries = if (arrived.isEmpty()) known else library.tracks().associateBy { it.track.id }
        val songs = wanted.map { it.copy(emotion = entries[it.id]?.emotion, banned = entries[it.id]?.banned == true) }
        val albums = songs.sortedBy { it.trackNumber }.groupBy { it.albumId }.map { Album(it.key, it.value) }
        return Music(
            Access.GRANTED,
            songs.alphabetical { it.title },
            albums.alphabetical { it.title.orEmpty() },
            folders.alphabetical { it.path },
        )
    }

    private fun isOff(folder: String, songs: List<Song>) = with(settings.value) {
        folder in excludedFolders || (folder !in includedFolders && holdsRecordings(folder, songs))
    }

    /** What MediaStore knows of a song and the engine does not, if anything. */
    private fun news(song: Song, entry: LibraryEntry?): Track? {
        val known = entry?.track
        val content = when {
            !song.mayBeSpeech -> null
            song.folder in settings.value.includedFolders -> Content.MUSIC.takeIf { entry?.emotion == null }
            else -> Content.SPEECH.takeIf { known?.content == null }
        }
        val isKnown = known != null && known.location == "${song.uri}" &&
            (song.genre == null || known.genre != null) && (song.year == null || known.year != null) &&
            (content == null || content == known.content)
        if (isKnown) return null
        return with(song) { Track(id, title, artist, album, "$uri", genre = genre, year = year, content = content) }
    }

    private fun mediaStoreChanges() = callbackFlow {
        val resolver = graph.context.contentResolver
        val observer = object : ContentObserver(null) {
            override fun onChange(selfChange: Boolean) {
                trySend(Unit)
            }
        }
        resolver.registerContentObserver(AudioCollection, true, observer)
        awaitClose { resolver.unregisterContentObserver(observer) }
    }.conflate()
}

private fun <T> List<T>.alphabetical(name: (T) -> String): List<T> {
    val collator = Collator.getInstance()
    return map { collator.getCollationKey(name(it)) to it }.sortedBy { it.first }.map { it.second }
}
