package dev.tactus.app.playing

import androidx.compose.foundation.background
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.heightIn
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.shape.CircleShape
import androidx.compose.material3.AlertDialog
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.material3.TextButton
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.pluralStringResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.unit.dp
import dev.tactus.Feedback
import dev.tactus.app.R
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Note
import dev.tactus.app.design.PlayButton
import dev.tactus.app.design.SeekBar
import dev.tactus.app.design.SongTitle
import dev.tactus.app.design.Stars
import dev.tactus.app.design.label
import dev.tactus.app.design.palette
import dev.tactus.app.music.Song
import dev.tactus.app.playback.Queued
import dev.tactus.app.playback.Verdict

@Composable
fun Controls(
    current: Queued,
    deck: Deck,
    onPlayOrPause: () -> Unit,
    onSkip: () -> Unit,
    onNotNow: () -> Unit,
    onSeek: (Long) -> Unit,
    onRate: (Song, Int) -> Unit,
    onBan: (Song) -> Unit,
) {
    val song = current.song
    val feedback = (deck.verdict as? Verdict.Listen)?.takeIf { it.song.id == song.id }?.feedback
    val stars = (feedback as? Feedback.Rating)?.stars
    // Holds its own song, as the next may begin while the listener thinks.
    var rating by remember { mutableStateOf<Song?>(null) }
    SongTitle(song, Modifier.fillMaxWidth())
    Why(current, onNotNow)
    SeekBar(deck.transport, song, onSeek)
    Row(Modifier.fillMaxWidth(), Arrangement.SpaceBetween, Alignment.CenterVertically) {
        IconAction(Icons.Ban, stringResource(R.string.ban)) { onBan(song) }
        IconAction(Icons.Replay, stringResource(R.string.replay), 30.dp) { onSeek(0) }
        PlayButton(deck.transport.playing, onClick = onPlayOrPause)
        IconAction(Icons.Skip, stringResource(R.string.skip), 30.dp, onSkip)
        IconAction(if (stars == null) Icons.Star else Icons.FullStar, stringResource(R.string.rate)) { rating = song }
    }
    rating?.let { rated ->
        AlertDialog(
            onDismissRequest = { rating = null },
            title = { Text(rated.title) },
            text = {
                Stars(stars) {
                    onRate(rated, it)
                    rating = null
                }
            },
            confirmButton = { TextButton({ rating = null }) { Text(stringResource(R.string.cancel)) } },
        )
    }
}

@Composable
private fun Why(current: Queued, onNotNow: () -> Unit) {
    Row(
        Modifier.fillMaxWidth().padding(top = 6.dp).heightIn(min = 40.dp).semantics(mergeDescendants = true) {},
        Arrangement.spacedBy(10.dp),
        Alignment.CenterVertically,
    ) {
        current.song.emotion?.let { emotion ->
            val pill = Modifier.background(emotion.palette.light, CircleShape).padding(12.dp, 5.dp)
            Text(emotion.label, pill, emotion.palette.deep, style = typography.labelLarge)
        }
        if (current.reason == null) return@Row
        Note(current.reason.replaceFirstChar(Char::titlecase), Modifier.weight(1f), maxLines = 3)
        TextButton(onNotNow) { Text(stringResource(R.string.not_now)) }
    }
}

/** Keeps its height when there is nothing to undo, so that the screen does not jump at a skip. */
@Composable
fun LastVerdict(verdict: Verdict?, onUndo: () -> Unit) {
    Row(Modifier.heightIn(min = 48.dp), verticalAlignment = Alignment.CenterVertically) {
        if (verdict == null) return@Row
        val title = verdict.song.title
        val text = when (val feedback = (verdict as? Verdict.Listen)?.feedback) {
            null -> stringResource(R.string.verdict_ban, title)
            Feedback.Finish, Feedback.Played -> stringResource(R.string.verdict_finish, title)
            Feedback.Replay -> stringResource(R.string.verdict_replay, title)
            Feedback.Skip -> stringResource(R.string.verdict_skip, title)
            Feedback.Left -> stringResource(R.string.verdict_left, title)
            Feedback.NotNow -> stringResource(R.string.verdict_not_now, title)
            is Feedback.Rating -> pluralStringResource(R.plurals.verdict_rating, feedback.stars, feedback.stars, title)
        }
        Note(text, Modifier.weight(1f, fill = false), maxLines = 1)
        TextButton(onUndo) { Text(stringResource(R.string.undo)) }
    }
}
