package dev.tactus.app.welcome

import dev.tactus.Feedback
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.ScreenModel
import dev.tactus.app.music.Catalog
import dev.tactus.app.music.Song
import dev.tactus.app.playback.Playback
import dev.tactus.app.playback.Transport
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.launch

sealed interface RatingRoundState {
    data object Loading : RatingRoundState

    data class Rating(val song: Song, val number: Int, val total: Int, val transport: Transport) : RatingRoundState

    data object Done : RatingRoundState
}

/** A few songs to rate, as different from each other as the library allows. */
class RatingRoundModel(
    messages: Messages,
    private val tactus: Engine,
    private val catalog: Catalog,
    private val playback: Playback,
    private val appScope: CoroutineScope,
) : ScreenModel(messages) {
    private val audition = playback.audition
    private val ids = MutableStateFlow<List<String>?>(null)
    private val done = MutableStateFlow(0)

    val state = combine(ids, done, audition.transport) { ids, done, transport ->
        val song = catalog[ids?.getOrNull(done)]
        when {
            ids == null -> RatingRoundState.Loading
            song == null -> RatingRoundState.Done
            else -> RatingRoundState.Rating(song, done + 1, ids.size, transport)
        }
    }.asState(RatingRoundState.Loading)

    init {
        act {
            ids.value = varied(catalog.music.first().songs).map { it.id }
            // A third of the way in, most songs are past their introduction.
            done.collect { current()?.run { audition.play(toMediaItem(), fromMs = durationMs / 3) } }
        }
    }

    fun rate(stars: Int) {
        val song = current() ?: return
        appScope.launch { tactus().feedback(song.id, Feedback.Rating(stars)) }
        pass()
    }

    fun pass() {
        done.value++
    }

    fun playOrPause() = audition.playOrPause()

    fun seekTo(positionMs: Long) = audition.seekTo(positionMs)

    override fun onCleared() {
        audition.end()
        playback.pickAgain()
    }

    private fun current() = catalog[ids.value?.getOrNull(done.value)]

    /** One song of each emotion in turn. Those not yet analysed come last, as their ratings teach less. */
    private fun varied(songs: List<Song>) = songs.filterNot { it.banned }.shuffled().groupBy { it.emotion }
        .flatMap { it.value.take(LENGTH).withIndex() }
        .sortedWith(compareBy({ it.value.emotion == null }, { it.index }))
        .take(LENGTH)
        .map { it.value }

    private companion object {
        const val LENGTH = 8
    }
}

fun AppGraph.ratingRoundModel() = RatingRoundModel(messages, tactus, catalog, playback, scope)
