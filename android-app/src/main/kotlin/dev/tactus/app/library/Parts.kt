package dev.tactus.app.library

import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.material3.DropdownMenu
import androidx.compose.material3.DropdownMenuItem
import androidx.compose.material3.Icon
import androidx.compose.material3.LinearProgressIndicator
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.Text
import androidx.compose.material3.TextButton
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.stringResource
import dev.tactus.app.Permission
import dev.tactus.app.PermissionAction
import dev.tactus.app.R
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.ListRow
import dev.tactus.app.design.Note
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SongRow
import dev.tactus.app.design.artistLabel
import dev.tactus.app.design.label
import dev.tactus.app.design.listRow
import dev.tactus.app.music.Access
import dev.tactus.app.music.Analysis
import dev.tactus.app.music.Music
import dev.tactus.app.music.Song

@Composable
fun LibraryRow(song: Song, onAction: (SongAction) -> Unit) {
    val note = song.emotion?.let { stringResource(R.string.pair_of, song.artistLabel, it.label) } ?: song.artistLabel
    SongRow(song, Modifier.listRow { onAction(SongAction.PLAY) }, note) {
        if (song.banned) Icon(Icons.Ban, stringResource(R.string.banned), tint = colorScheme.primary)
        val ban = if (song.banned) SongAction.UNBAN else SongAction.BAN
        SongMenu(song.title, listOf(SongAction.PLAY_SIMILAR, SongAction.PLAY_NEXT, SongAction.ENQUEUE, ban), onAction)
    }
}

@Composable
fun SongMenu(subject: String, actions: List<SongAction>, onAction: (SongAction) -> Unit) = Box {
    var open by remember { mutableStateOf(false) }
    IconAction(Icons.More, stringResource(R.string.more_for, subject)) { open = true }
    DropdownMenu(open, onDismissRequest = { open = false }) {
        for (action in actions) {
            val choose = {
                open = false
                onAction(action)
            }
            DropdownMenuItem({ Text(stringResource(action.label)) }, choose)
        }
    }
}

/** Why there is nothing to play, and what to do about it. */
@Composable
fun NoMusic(music: Music, onFind: () -> Unit) = when (music.access) {
    // The answer is on its way.
    Access.NOT_ASKED -> Panel(stringResource(R.string.finding_music)) {
        LinearProgressIndicator(Modifier.fillMaxWidth())
    }

    Access.REFUSED -> Panel(stringResource(R.string.music_hidden)) {
        Note(stringResource(R.string.music_reason))
        PermissionAction(R.string.find_music, Permission.MUSIC, onFind)
    }

    Access.GRANTED -> Panel(stringResource(R.string.no_music)) {
        Note(stringResource(if (music.folders.isEmpty()) R.string.no_music_note else R.string.all_excluded))
    }
}

@Composable
fun AnalysisPanel(analysis: Analysis, onStart: () -> Unit) = Panel {
    val (done, total, running) = analysis
    val title = stringResource(if (running) R.string.analysing else R.string.analysis_waiting)
    ListRow(title, stringResource(R.string.count_of, done, total)) {
        if (!running) TextButton(onStart) { Text(stringResource(R.string.analyse_now)) }
    }
    LinearProgressIndicator({ done.toFloat() / total }, Modifier.fillMaxWidth(), drawStopIndicator = {})
}
