package dev.tactus.app.playing

import android.app.Application
import dev.tactus.Goal
import dev.tactus.Mood
import dev.tactus.Window
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.ScreenModel
import dev.tactus.app.band.Wristband
import dev.tactus.app.every
import dev.tactus.app.music.Analysis
import dev.tactus.app.music.AnalysisWorker
import dev.tactus.app.music.Catalog
import dev.tactus.app.music.Music
import dev.tactus.app.music.Song
import dev.tactus.app.playback.Playback
import dev.tactus.app.playback.Queue
import dev.tactus.app.playback.Transport
import dev.tactus.app.playback.Verdict
import dev.tactus.app.playback.transport
import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.merge
import kotlin.time.Duration.Companion.seconds

/** The listener as Tactus sees them. [pulse] is live. */
data class Listener(val window: Window, val pulse: Int?, val hasBand: Boolean, val simulated: Boolean, val goal: Goal?)

data class Deck(val queue: Queue, val transport: Transport, val verdict: Verdict?)

data class PlayingState(val music: Music, val analysis: Analysis?, val deck: Deck, val listener: Listener)

class PlayingModel(
    messages: Messages,
    private val context: Application,
    private val tactus: Engine,
    private val catalog: Catalog,
    private val playback: Playback,
    wristband: Wristband,
) : ScreenModel(messages) {
    private val moodReports = MutableSharedFlow<Unit>()
    private val window = merge(every(15.seconds), moodReports, playback.queue, wristband.status)
        .conflate()
        .map { tactus().window() }

    private val listener =
        combine(window, wristband.pulse, wristband.status, playback.goal) { window, pulse, band, goal ->
            Listener(window, pulse, band.device != null, band.device?.isSimulated == true, goal)
        }
    private val deck = combine(playback.queue, playback.player.transport(), playback.verdict, ::Deck)

    val state = combine(catalog.music, catalog.analysis, deck, listener, ::PlayingState).asState(null)

    fun playOrPause() = playback.playOrPause()

    fun skip() = playback.skip()

    fun notNow() = playback.notNow()

    fun seekTo(positionMs: Long) = playback.player.seekTo(positionMs)

    fun rate(song: Song, stars: Int) = act { playback.rate(song, stars) }

    fun ban(song: Song) = act { playback.setBanned(song, true) }

    fun undo() = act { playback.undo() }

    fun setGoal(goal: Goal?) = playback.setGoal(goal)

    fun reportMood(mood: Mood) = act {
        tactus().reportMood(mood)
        moodReports.emit(Unit)
        playback.pickAgain()
    }

    fun findMusic() {
        catalog.refresh()
    }

    fun analyseNow() = AnalysisWorker.start(context)
}

fun AppGraph.playingModel() = PlayingModel(messages, context, tactus, catalog, playback, wristband)
