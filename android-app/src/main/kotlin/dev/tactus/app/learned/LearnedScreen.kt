package dev.tactus.app.learned

import android.text.format.Formatter
import androidx.activity.compose.rememberLauncherForActivityResult
import androidx.activity.result.contract.ActivityResultContracts.CreateDocument
import androidx.activity.result.contract.ActivityResultContracts.OpenDocument
import androidx.annotation.StringRes
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.material3.Slider
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableFloatStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalContext
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.contentDescription
import androidx.compose.ui.semantics.semantics
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.StoreSummary
import dev.tactus.app.R
import dev.tactus.app.design.Caption
import dev.tactus.app.design.Confirmed
import dev.tactus.app.design.Fact
import dev.tactus.app.design.Link
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.Toggle
import dev.tactus.app.screenModel

@Composable
fun LearnedScreen(onRatingRound: () -> Unit, onJoin: () -> Unit, model: LearnedModel = screenModel { learnedModel() }) {
    val backUp =
        rememberLauncherForActivityResult(CreateDocument("application/octet-stream")) { it?.let(model::backUp) }
    val restore = rememberLauncherForActivityResult(OpenDocument()) { it?.let(model::restore) }
    LaunchedEffect(model) { model.reload() }
    val state = model.state.collectAsStateWithLifecycle().value ?: return
    val backupName = stringResource(R.string.backup_name, state.days.last().date)
    Page(stringResource(R.string.learned_title)) {
        Panel(stringResource(R.string.taste_title)) { TasteMap(state.preferences) }
        Panel(stringResource(R.string.skips_title)) { SkipChart(state.days) }
        Panel {
            val on = !state.stored.learningPaused
            Toggle(stringResource(R.string.learning), stringResource(R.string.learning_note), on, model::setLearning)
            if (state.hasMusic) Link(R.string.rating_round, stringResource(R.string.rating_round_note), onRatingRound)
            if (!state.hasStudy) Link(R.string.join_study, stringResource(R.string.join_study_note), onJoin)
        }
        Adventure(state.adventure, model::setAdventure)
        ImportPanel(onChange = model::reload)
        Stored(state.stored)
        Panel {
            Link(R.string.back_up, stringResource(R.string.back_up_note)) { backUp.launch(backupName) }
            Link(R.string.restore, stringResource(R.string.restore_note)) { restore.launch(arrayOf("*/*")) }
            Confirmed(R.string.erase_question, R.string.erase_note, R.string.erase, model::erase) {
                Link(R.string.erase_everything, onClick = it)
            }
        }
    }
}

@Composable
private fun Adventure(stored: Float, onChange: (Float) -> Unit) = Panel(stringResource(R.string.adventure)) {
    var value by remember(stored) { mutableFloatStateOf(stored) }
    val label = stringResource(R.string.adventure)
    Slider(
        value,
        onValueChange = { value = it },
        Modifier.semantics { contentDescription = label },
        onValueChangeFinished = { onChange(value) },
    )
    Row(Modifier.fillMaxWidth(), Arrangement.SpaceBetween) {
        Caption(stringResource(R.string.familiar))
        Caption(stringResource(R.string.adventurous))
    }
}

@Composable
private fun Stored(stored: StoreSummary) = Panel(stringResource(R.string.stored_title)) {
    Note(stringResource(R.string.stored_note, Formatter.formatShortFileSize(LocalContext.current, stored.bytes)))
    Count(R.string.stored_tracks, stored.tracks, R.string.kept)
    Count(R.string.stored_listens, stored.listens, R.string.kept_with_context)
    Count(R.string.stored_moods, stored.moods, R.string.kept)
    Count(R.string.stored_minutes, stored.minutes, R.string.kept)
    Count(R.string.stored_samples, stored.sampledMinutes, R.string.kept_briefly)
}

@Composable
private fun Count(@StringRes what: Int, count: Int, @StringRes howLong: Int) =
    Fact(stringResource(what), stringResource(R.string.number, count), stringResource(howLong))
