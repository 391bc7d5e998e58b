package dev.tactus.app.playing

import androidx.annotation.StringRes
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.LazyListScope
import androidx.compose.foundation.lazy.items
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.heading
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.AppGraph
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.design.Header
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Margin
import dev.tactus.app.design.Note
import dev.tactus.app.design.SongRow
import dev.tactus.app.design.listRow
import dev.tactus.app.playback.Playback
import dev.tactus.app.playback.Queue
import dev.tactus.app.playback.Queued
import dev.tactus.app.screenModel

class QueueModel(messages: Messages, private val playback: Playback) : ScreenModel(messages) {
    val state = playback.queue.asState(Queue())

    fun play(queued: Queued) = playback.jumpTo(queued)

    fun moveUp(queued: Queued) = playback.moveUp(queued)

    fun remove(queued: Queued) = playback.remove(queued)
}

fun AppGraph.queueModel() = QueueModel(messages, playback)

@Composable
fun QueueScreen(onBack: () -> Unit, model: QueueModel = screenModel { queueModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    val (own, picks) = state.next.partition { it.reason == null }

    fun LazyListScope.section(@StringRes title: Int, songs: List<Queued>) {
        if (songs.isEmpty()) return
        item {
            val place = Modifier.padding(Margin, 8.dp).semantics { heading() }
            Text(stringResource(title), place, colorScheme.primary, style = typography.labelLarge)
        }
        items(songs) { queued ->
            val song = queued.song
            SongRow(song, Modifier.listRow { model.play(queued) }) {
                if (queued != own.firstOrNull()) {
                    IconAction(Icons.Up, stringResource(R.string.move_up, song.title)) { model.moveUp(queued) }
                }
                IconAction(Icons.Close, stringResource(R.string.remove, song.title)) { model.remove(queued) }
            }
        }
    }

    Column(Modifier.fillMaxSize()) {
        Header(stringResource(R.string.queue), onBack)
        LazyColumn {
            section(R.string.queue_own, own)
            section(R.string.queue_picks, picks)
            item { Note(stringResource(R.string.queue_note), Modifier.padding(Margin)) }
        }
    }
}
