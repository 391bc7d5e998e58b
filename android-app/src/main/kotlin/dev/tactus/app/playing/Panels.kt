package dev.tactus.app.playing

import androidx.compose.foundation.Canvas
import androidx.compose.foundation.background
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.FlowRow
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.material3.Icon
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.shapes
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.clip
import androidx.compose.ui.geometry.Offset
import androidx.compose.ui.graphics.Brush
import androidx.compose.ui.graphics.Path
import androidx.compose.ui.graphics.StrokeCap
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.clearAndSetSemantics
import androidx.compose.ui.semantics.contentDescription
import androidx.compose.ui.unit.dp
import dev.tactus.Goal
import dev.tactus.Mood
import dev.tactus.app.R
import dev.tactus.app.design.Caption
import dev.tactus.app.design.Choice
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Link
import dev.tactus.app.design.MoodPad
import dev.tactus.app.design.Note
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SongRow
import dev.tactus.app.design.artistLabel
import dev.tactus.app.playback.Queued

@Composable
fun UpNext(next: List<Queued>, onQueue: () -> Unit) {
    val song = next.firstOrNull()?.song ?: return
    val card = Modifier.clip(shapes.large).background(colorScheme.surfaceContainer).clickable(onClick = onQueue)
    SongRow(song, card.padding(14.dp, 5.dp), stringResource(R.string.next_by, song.artistLabel)) {
        Icon(Icons.Queue, stringResource(R.string.queue), Modifier.padding(horizontal = 8.dp))
    }
}

private val GoalLabels = mapOf(
    Goal.CALM to R.string.goal_calm,
    Goal.KEEP to R.string.goal_keep,
    Goal.LIFT to R.string.goal_lift,
    Goal.STRIDE to R.string.goal_stride,
)

@Composable
fun MoodPanel(listener: Listener, onGoal: (Goal?) -> Unit, onMood: (Mood) -> Unit) {
    Panel(stringResource(R.string.mood_question)) {
        Note(stringResource(R.string.mood_note))
        MoodPad(listener.window.mood, onMood)
        FlowRow(horizontalArrangement = Arrangement.spacedBy(8.dp)) {
            for ((goal, label) in GoalLabels) {
                Choice(label, goal == listener.goal) { onGoal(goal.takeIf { it != listener.goal }) }
            }
        }
    }
}

@Composable
fun PulsePanel(listener: Listener, onBand: () -> Unit) {
    val pulses = listener.window.minutes.map { it.heartRate } + listener.pulse
    Panel(stringResource(if (listener.simulated) R.string.pulse_simulated else R.string.pulse)) {
        if (listener.pulse != null) Text(stringResource(R.string.bpm, listener.pulse), style = typography.titleMedium)
        when {
            pulses.any { it != null } -> PulseChart(pulses)
            listener.hasBand -> Link(R.string.pulse_silent, onClick = onBand)
            else -> Link(R.string.pulse_no_band, stringResource(R.string.pulse_no_band_note), onBand)
        }
    }
}

/** One point a minute, ending now. A gap in the readings is a gap in the line. */
@Composable
private fun PulseChart(pulses: List<Int?>) {
    val known = pulses.filterNotNull()
    val low = (known.min() - 3) / 10 * 10
    val high = (known.max() + 12) / 10 * 10
    val ink = colorScheme.primary
    val rule = colorScheme.outlineVariant
    val description = stringResource(R.string.pulse_chart, known.min(), known.max())
    Row(Modifier.clearAndSetSemantics { contentDescription = description }, Arrangement.spacedBy(10.dp)) {
        Column(Modifier.weight(1f)) {
            Canvas(Modifier.fillMaxWidth().height(112.dp).padding(vertical = 8.dp)) {
                for (y in listOf(0f, center.y, size.height)) {
                    drawLine(rule, Offset(0f, y), Offset(size.width, y), 1.dp.toPx())
                }
                val points = pulses.mapIndexed { minute, pulse ->
                    pulse?.let {
                        Offset(size.width * minute / pulses.lastIndex, size.height * (high - it) / (high - low))
                    }
                }
                val lines = points.zipWithNext().mapNotNull { (from, to) -> from?.let { it to (to ?: it) } }
                val area = Path()
                for ((from, to) in lines) {
                    area.moveTo(from.x, size.height)
                    for (corner in listOf(from, to, Offset(to.x, size.height))) area.lineTo(corner.x, corner.y)
                    drawLine(ink, from, to, 2.5.dp.toPx(), StrokeCap.Round)
                }
                drawPath(area, Brush.verticalGradient(listOf(ink.copy(alpha = 0.25f), ink.copy(alpha = 0f))))
                points.last()?.let { drawCircle(ink, 4.5.dp.toPx(), it) }
            }
            Row(Modifier.fillMaxWidth(), Arrangement.SpaceBetween) {
                Caption(stringResource(R.string.half_hour_ago))
                Caption(stringResource(R.string.now))
            }
        }
        Column(Modifier.height(112.dp), Arrangement.SpaceBetween) {
            for (level in listOf(high, (high + low) / 2, low)) Caption(stringResource(R.string.number, level))
        }
    }
}
