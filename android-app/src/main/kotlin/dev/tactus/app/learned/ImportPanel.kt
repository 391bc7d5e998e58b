package dev.tactus.app.learned

import androidx.activity.compose.rememberLauncherForActivityResult
import androidx.activity.result.contract.ActivityResultContracts.OpenDocument
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.material3.AlertDialog
import androidx.compose.material3.LinearProgressIndicator
import androidx.compose.material3.Text
import androidx.compose.material3.TextButton
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.stringArrayResource
import androidx.compose.ui.res.stringResource
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.PastImport
import dev.tactus.app.R
import dev.tactus.app.design.Confirmed
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Link
import dev.tactus.app.design.ListRow
import dev.tactus.app.design.Panel
import dev.tactus.app.design.dayAndTime
import dev.tactus.app.screenModel

@Composable
fun ImportPanel(onChange: () -> Unit, model: ImportModel = screenModel { importModel() }) {
    val choose = rememberLauncherForActivityResult(OpenDocument()) { it?.let(model::add) }
    val (past, working, result) = model.state.collectAsStateWithLifecycle().value ?: return
    LaunchedEffect(past) { onChange() }
    Panel {
        if (working) {
            LinearProgressIndicator(Modifier.fillMaxWidth())
        } else {
            Link(R.string.import_history, stringResource(R.string.import_note)) { choose.launch(arrayOf("*/*")) }
        }
        for (import in past) Imported(import) { model.undo(import) }
    }
    if (result != null) Outcome(result, model::dismiss)
}

@Composable
private fun Imported(import: PastImport, onUndo: () -> Unit) {
    val source = stringArrayResource(R.array.history_sources)[import.source.ordinal]
    val counts = stringResource(R.string.import_counts, import.listens, import.listens - import.unmatched)
    ListRow(stringResource(R.string.pair_of, source, dayAndTime(import.time)), counts) {
        Confirmed(R.string.undo_import_question, R.string.undo_import_note, R.string.delete, onUndo) {
            IconAction(Icons.Delete, stringResource(R.string.undo_import, source), onClick = it)
        }
    }
}

@Composable
private fun Outcome(result: ImportResult, onDismiss: () -> Unit) {
    val (history, hindsight) = result
    val leftOut = history.leftOut.sumOf { it.records }
    val paragraphs = listOfNotNull(
        stringResource(R.string.import_counts, history.imported, history.imported - history.unmatched),
        stringResource(R.string.import_unmatched, history.unmatched).takeIf { history.unmatched > 0 },
        stringResource(R.string.import_left_out, leftOut).takeIf { leftOut > 0 },
        hindsight?.run { stringResource(R.string.import_hindsight, tactus.topPickSkips, count.topPickSkips) }
            ?: stringResource(R.string.import_no_hindsight).takeIf { history.imported > 0 },
    )
    AlertDialog(
        onDismissRequest = onDismiss,
        title = { Text(stringResource(if (history.importId == null) R.string.import_known else R.string.import_done)) },
        text = { Text(paragraphs.joinToString("\n\n")) },
        confirmButton = { TextButton(onDismiss) { Text(stringResource(R.string.done)) } },
    )
}
