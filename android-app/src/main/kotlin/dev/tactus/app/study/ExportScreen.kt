package dev.tactus.app.study

import android.content.Intent
import androidx.compose.foundation.background
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.PaddingValues
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.items
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.shapes
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.clip
import androidx.compose.ui.platform.LocalContext
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.text.font.FontFamily
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.design.Header
import dev.tactus.app.design.MainAction
import dev.tactus.app.design.Margin
import dev.tactus.app.design.Note
import dev.tactus.app.screenModel
import kotlinx.coroutines.flow.flow

private const val LINES_PER_ITEM = 40

class ExportModel(messages: Messages, tactus: Engine, private val enrolment: Enrolment) : ScreenModel(messages) {
    /** The export's exact text, in pieces short enough to lay out as they scroll into view. */
    val state = flow {
        emit(tactus().study.preview().lines().chunked(LINES_PER_ITEM) { it.joinToString("\n") })
    }.asState(emptyList())

    fun share(show: (Intent) -> Unit) = act { show(enrolment.exportChooser()) }
}

fun AppGraph.exportModel() = ExportModel(messages, tactus, enrolment)

@Composable
fun ExportScreen(onBack: () -> Unit, model: ExportModel = screenModel { exportModel() }) {
    val context = LocalContext.current
    val preview by model.state.collectAsStateWithLifecycle()
    Column(Modifier.fillMaxSize()) {
        Header(stringResource(R.string.export_title), onBack)
        Column(Modifier.padding(start = Margin, end = Margin, bottom = Margin), Arrangement.spacedBy(14.dp)) {
            Note(stringResource(R.string.export_note))
            LazyColumn(
                Modifier.weight(1f).fillMaxWidth().clip(shapes.large).background(colorScheme.surfaceContainer),
                contentPadding = PaddingValues(18.dp),
            ) {
                items(preview) { Text(it, fontFamily = FontFamily.Monospace, style = typography.bodySmall) }
            }
            MainAction(R.string.export_share, enabled = preview.isNotEmpty()) { model.share(context::startActivity) }
        }
    }
}
