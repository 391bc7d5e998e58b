package dev.tactus.app.playing

import androidx.compose.animation.animateColorAsState
import androidx.compose.animation.core.tween
import androidx.compose.foundation.Canvas
import androidx.compose.foundation.ScrollState
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.BoxWithConstraints
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxHeight
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.heightIn
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.size
import androidx.compose.foundation.layout.statusBarsPadding
import androidx.compose.foundation.rememberScrollState
import androidx.compose.foundation.verticalScroll
import androidx.compose.material3.Icon
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.drawBehind
import androidx.compose.ui.graphics.Brush
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.graphics.StrokeCap
import androidx.compose.ui.graphics.drawscope.DrawScope
import androidx.compose.ui.graphics.drawscope.Stroke
import androidx.compose.ui.graphics.drawscope.scale
import androidx.compose.ui.res.pluralStringResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.text.style.TextAlign
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.Emotion
import dev.tactus.app.R
import dev.tactus.app.design.Cover
import dev.tactus.app.design.CoverSize
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Margin
import dev.tactus.app.design.Note
import dev.tactus.app.design.PlayButton
import dev.tactus.app.design.SideAction
import dev.tactus.app.design.Tag
import dev.tactus.app.design.isWide
import dev.tactus.app.design.label
import dev.tactus.app.design.palette
import dev.tactus.app.design.timeLabel
import dev.tactus.app.library.AnalysisPanel
import dev.tactus.app.library.NoMusic
import dev.tactus.app.music.Song
import dev.tactus.app.screenModel

@Composable
fun PlayingScreen(
    onQueue: () -> Unit,
    onRatingRound: () -> Unit,
    onBand: () -> Unit,
    model: PlayingModel = screenModel { playingModel() },
) {
    val state = model.state.collectAsStateWithLifecycle().value ?: return
    val (music, analysis, deck, listener) = state
    val current = deck.queue.current
    val wide = isWide()
    val scroll = rememberScrollState()
    BoxWithConstraints(Modifier.fillMaxSize().glow(current?.song, scroll).statusBarsPadding()) {
        // The controls and what is next stay in view; the cover takes what is left.
        val side = (maxHeight - 420.dp).coerceAtLeast(140.dp).coerceAtMost(maxWidth - Margin * 2)
        Row {
            if (wide && current != null) {
                Cover(current.song, CoverSize.LARGE, Modifier.weight(0.7f).fillMaxHeight().padding(Margin))
            }
            val page = Modifier.weight(1f).verticalScroll(scroll).padding(Margin, 0.dp, Margin, Margin)
            Column(page, Arrangement.spacedBy(14.dp)) {
                Column(horizontalAlignment = Alignment.CenterHorizontally) {
                    Moment(listener)
                    if (current != null) {
                        if (!wide) Cover(current.song, CoverSize.LARGE, Modifier.padding(bottom = 14.dp).size(side))
                        with(model) {
                            Controls(current, deck, ::playOrPause, ::skip, ::notNow, ::seekTo, ::rate, ::ban)
                        }
                        LastVerdict(deck.verdict, model::undo)
                        UpNext(deck.queue.next, onQueue)
                    } else if (music.songs.isEmpty()) {
                        NoMusic(music, model::findMusic)
                    } else {
                        Start(music.songs.size, deck.queue.playing, model::playOrPause, onRatingRound)
                    }
                }
                if (analysis != null) AnalysisPanel(analysis, model::analyseNow)
                if (music.songs.isNotEmpty()) MoodPanel(listener, model::setGoal, model::reportMood)
                PulsePanel(listener, onBand)
            }
        }
    }
}

/** The colour of the song's emotion, behind its cover. It scrolls away with it. */
@Composable
private fun Modifier.glow(song: Song?, scroll: ScrollState): Modifier {
    val color by animateColorAsState(song?.emotion.palette.main.copy(if (song == null) 0f else 0.3f), tween(600))
    return drawBehind {
        val top = -scroll.value.toFloat()
        drawRect(Brush.verticalGradient(listOf(color, color.copy(alpha = 0f)), top, top + size.height * 0.65f))
    }
}

/** What the picks are being made for. */
@Composable
private fun Moment(listener: Listener) {
    Row(
        Modifier.heightIn(min = 48.dp).semantics(mergeDescendants = true) {},
        Arrangement.spacedBy(6.dp),
        Alignment.CenterVertically,
    ) {
        // With no steps to go by, nothing is claimed about movement.
        val (context, _, _, minutes) = listener.window
        val moment = if (minutes.takeLast(3).any { it.steps != null }) context.label else context.timeLabel
        Text(moment, Modifier.weight(1f), style = typography.labelLarge)
        if (listener.pulse != null) {
            if (listener.simulated) Tag(stringResource(R.string.simulated))
            Icon(Icons.Heart, stringResource(R.string.pulse), Modifier.size(18.dp), colorScheme.primary)
            Text(stringResource(R.string.number, listener.pulse), style = typography.titleMedium)
        }
    }
}

@Composable
private fun Start(songs: Int, starting: Boolean, onPlay: () -> Unit, onRatingRound: () -> Unit) {
    Box(Modifier.padding(vertical = 16.dp), Alignment.Center) {
        Canvas(Modifier.size(250.dp)) {
            val inks = Emotion.entries.map { it.palette.main }
            for ((index, ink) in inks.withIndex()) {
                for (ring in 0..2) groove(ink.copy(alpha = 1f - ring * 0.33f), 0.6f + ring * 0.18f, -45f * index)
            }
        }
        PlayButton(starting, 108.dp, onPlay)
    }
    Text(stringResource(R.string.start_title), style = typography.headlineMedium, textAlign = TextAlign.Center)
    Note(pluralStringResource(R.plurals.start_note, songs, songs), Modifier.padding(top = 4.dp, bottom = 8.dp))
    SideAction(R.string.start_ratings, onRatingRound)
}

private fun DrawScope.groove(ink: Color, reach: Float, middleDegrees: Float) = scale(reach) {
    val pen = Stroke(9.dp.toPx() / reach, cap = StrokeCap.Round)
    val sweep = 45 - 8 / reach
    drawArc(ink, middleDegrees - sweep / 2, sweep, useCenter = false, style = pen)
}
