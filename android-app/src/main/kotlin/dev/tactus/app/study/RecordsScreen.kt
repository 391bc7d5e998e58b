package dev.tactus.app.study

import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.PaddingValues
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.items
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.pluralStringResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.design.Confirmed
import dev.tactus.app.design.Header
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.ListRow
import dev.tactus.app.design.Margin
import dev.tactus.app.design.Note
import dev.tactus.app.design.Panel
import dev.tactus.app.design.dayAndTime
import dev.tactus.app.design.label
import dev.tactus.app.screenModel
import dev.tactus.study.StudyRecord
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.map

class RecordsModel(messages: Messages, tactus: Engine, private val enrolment: Enrolment) : ScreenModel(messages) {
    private val deletions = MutableStateFlow(0)

    val state = deletions.map { tactus().study.records().asReversed() }.asState(null)

    fun delete(record: StudyRecord) {
        enrolment.change {
            delete(record.number)
            enrolment.deleteSharedFiles()
            deletions.value++
        }
    }
}

fun AppGraph.recordsModel() = RecordsModel(messages, tactus, enrolment)

@Composable
fun RecordsScreen(onBack: () -> Unit, model: RecordsModel = screenModel { recordsModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    Column(Modifier.fillMaxSize()) {
        Header(stringResource(R.string.records), onBack)
        val records = state ?: return
        LazyColumn(
            contentPadding = PaddingValues(Margin, 0.dp, Margin, Margin),
            verticalArrangement = Arrangement.spacedBy(12.dp),
        ) {
            item { Note(stringResource(if (records.isEmpty()) R.string.no_records else R.string.records_privacy)) }
            items(records, key = { it.number }) { record -> Record(record) { model.delete(record) } }
        }
    }
}

@Composable
private fun Record(record: StudyRecord, onDelete: () -> Unit) = Panel {
    val title = record.title ?: stringResource(R.string.task)
    ListRow(title, dayAndTime(record.time.toInstant())) {
        Confirmed(R.string.delete_question, R.string.delete_note, R.string.delete, onDelete) {
            IconAction(Icons.Delete, stringResource(R.string.delete_record, title), onClick = it)
        }
    }
    val moodAfter = record.moodAfter?.label ?: stringResource(R.string.unanswered)
    val answers = listOfNotNull(
        record.rating?.let { pluralStringResource(R.plurals.stars, it, it) },
        stringResource(R.string.moods, record.moodBefore.label, moodAfter),
        record.context?.label,
    )
    Note(answers.joinToString("\n"))
}
