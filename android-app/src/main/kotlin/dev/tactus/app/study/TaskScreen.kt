package dev.tactus.app.study

import androidx.annotation.StringRes
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.saveable.rememberSaveable
import androidx.compose.runtime.setValue
import androidx.compose.ui.res.stringResource
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.Mood
import dev.tactus.app.R
import dev.tactus.app.design.Hearing
import dev.tactus.app.design.MainAction
import dev.tactus.app.design.MoodPad
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SideAction
import dev.tactus.app.design.Stars
import dev.tactus.app.design.Steps
import dev.tactus.app.screenModel

private const val STEPS = 3

@Composable
fun TaskScreen(onClose: () -> Unit, model: TaskModel = screenModel { taskModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    Page(stringResource(R.string.task), onClose) {
        when (val step = state) {
            null -> Unit

            TaskState.MoodBefore -> MoodStep(1, R.string.mood_before, R.string.task_listen, model::begin)

            is TaskState.Listening -> {
                Steps(2, STEPS)
                if (step.song == null) {
                    Note(stringResource(R.string.task_track_gone))
                } else {
                    var stars by rememberSaveable { mutableStateOf<Int?>(null) }
                    Hearing(step.song, step.transport, model::playOrPause, model::seekTo)
                    Panel(stringResource(R.string.rate_question)) { Stars(stars) { stars = it } }
                    MainAction(R.string.next, enabled = stars != null) { stars?.let(model::rate) }
                }
                SideAction(R.string.task_abandon, model::abandon)
            }

            TaskState.MoodAfter -> MoodStep(STEPS, R.string.mood_after, R.string.done, model::complete)

            TaskState.Over -> LaunchedEffect(Unit) { onClose() }
        }
    }
}

/** The map starts empty each time, so that the mood before does not anchor the mood after. */
@Composable
private fun MoodStep(number: Int, @StringRes question: Int, @StringRes next: Int, onMood: (Mood) -> Unit) {
    var point by rememberSaveable { mutableStateOf<Pair<Float, Float>?>(null) }
    val mood = point?.let { (valence, arousal) -> Mood(valence, arousal) }
    Steps(number, STEPS)
    Text(stringResource(question), style = typography.headlineMedium)
    Note(stringResource(R.string.mood_instruction))
    MoodPad(mood) { point = it.valence to it.arousal }
    MainAction(next, enabled = mood != null) { mood?.let(onMood) }
}
