package dev.tactus.app.learned

import android.net.Uri
import dev.tactus.Hindsight
import dev.tactus.ImportedHistory
import dev.tactus.PastImport
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.playback.Playback
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.launch

/** [hindsight] is null if the history has too few skips to tell. */
data class ImportResult(val history: ImportedHistory, val hindsight: Hindsight?)

data class ImportState(val past: List<PastImport>, val working: Boolean, val result: ImportResult?)

class ImportModel(
    messages: Messages,
    private val tactus: Engine,
    private val playback: Playback,
    private val appScope: CoroutineScope,
) : ScreenModel(messages) {
    private val working = MutableStateFlow(false)
    private val result = MutableStateFlow<ImportResult?>(null)

    val state = combine(working, result) { working, result -> ImportState(tactus().imports.list(), working, result) }
        .asState(null)

    fun add(from: Uri) = work {
        val history = tactus().imports.add(from)
        result.value = ImportResult(history, if (history.hasSkips) tactus().hindsight() else null)
    }

    fun undo(import: PastImport) = work {
        tactus().imports.undo(import.importId)
        messages.say(R.string.import_undone)
    }

    fun dismiss() {
        result.value = null
    }

    /** Goes on if the listener leaves the screen. */
    private fun work(change: suspend () -> Unit) {
        working.value = true
        appScope.launch {
            change()
            playback.pickAgain()
        }.invokeOnCompletion { working.value = false }
    }
}

fun AppGraph.importModel() = ImportModel(messages, tactus, playback, scope)
