package dev.tactus.app.study

import android.content.Intent
import android.os.Build
import android.provider.Settings
import androidx.compose.foundation.layout.Row
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalContext
import androidx.compose.ui.res.stringArrayResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.text.TextStyle
import androidx.compose.ui.text.style.TextAlign
import androidx.core.app.ShareCompat
import androidx.core.net.toUri
import androidx.lifecycle.Lifecycle
import androidx.lifecycle.compose.LifecycleEventEffect
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.Notice
import dev.tactus.app.Permission
import dev.tactus.app.PermissionAction
import dev.tactus.app.R
import dev.tactus.app.design.Confirmed
import dev.tactus.app.design.Link
import dev.tactus.app.design.MainAction
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SideAction
import dev.tactus.app.design.Steps
import dev.tactus.app.design.Toggle
import dev.tactus.app.design.day
import dev.tactus.app.design.timeOfDay
import dev.tactus.app.screenModel
import dev.tactus.study.Coverage
import dev.tactus.study.StudyPhase
import dev.tactus.study.StudyStatus

@Composable
fun StudyScreen(
    onTask: () -> Unit,
    onRecords: () -> Unit,
    onExport: () -> Unit,
    onGone: () -> Unit,
    model: StudyModel = screenModel { studyModel() },
) {
    val (standing, coverage) = model.state.collectAsStateWithLifecycle().value ?: return
    if (!standing.hasStudy) return LaunchedEffect(Unit) { onGone() }
    val status = standing.status
    Page(status?.invitation?.title ?: stringResource(R.string.tab_study)) {
        if (standing.unreadable != null) Note(standing.unreadable)
        if (status != null) {
            Now(status, onTask, onExport)
            if (status.phase != StudyPhase.ENDED) {
                NotificationsOff()
                AlarmsInexact()
            }
            if (status.invitation.lacksTracks) Pool(status.invitation)
        }
        if (coverage != null && coverage.days.isNotEmpty()) CoveragePanel(coverage)
        Panel(stringResource(R.string.your_part)) {
            if (status != null) Choices(status, onRecords, model::setPaused, model::stopSharingContext, model::finish)
            Confirmed(R.string.withdraw_question, R.string.withdraw_note, R.string.withdraw, model::withdraw) {
                Link(R.string.withdraw_and_delete, onClick = it)
            }
        }
        if (status != null) Note(stringResource(R.string.study_identity, status.pseudonym, status.invitation.contact))
    }
}

/** What the study wants at this moment. It never tells when the next prompt will come. */
@Composable
private fun Now(status: StudyStatus, onTask: () -> Unit, onExport: () -> Unit) {
    val openUntil = status.promptOpenUntil?.let { timeOfDay(it.toInstant()) }
    val firstDay = day(status.invitation.firstDay)
    val (title, note) = when {
        status.phase == StudyPhase.WAITING -> R.string.study_waiting to stringResource(R.string.begins_on, firstDay)
        status.phase == StudyPhase.PAUSED -> R.string.study_paused to stringResource(R.string.study_paused_note)
        status.phase == StudyPhase.ENDED -> R.string.study_ended to stringResource(R.string.study_ended_note)
        status.task != null -> R.string.task_open to stringResource(R.string.prompt_text)
        openUntil != null -> R.string.prompt_title to stringResource(R.string.open_until, openUntil)
        else -> R.string.no_prompt to stringResource(R.string.no_prompt_note)
    }
    if (status.phase == StudyPhase.RUNNING || status.phase == StudyPhase.PAUSED) {
        Note(stringResource(R.string.study_day, status.day, status.days))
        Steps(status.day, status.days)
    }
    val color = if (openUntil != null) colorScheme.primaryContainer else colorScheme.surfaceContainer
    Panel(stringResource(title), color) {
        Note(note)
        when {
            status.phase == StudyPhase.ENDED -> MainAction(R.string.preview_export, onClick = onExport)
            status.task != null -> MainAction(R.string.task_continue, onClick = onTask)
            status.canBeginTask -> MainAction(R.string.task_begin, onClick = onTask)
        }
    }
}

@Composable
private fun NotificationsOff() {
    val context = LocalContext.current
    var allowed by remember { mutableStateOf(Notice.PROMPT.canShow(context)) }
    LifecycleEventEffect(Lifecycle.Event.ON_RESUME) { allowed = Notice.PROMPT.canShow(context) }
    if (allowed) return
    Panel(stringResource(R.string.notifications_off)) {
        Note(stringResource(R.string.notifications_off_note))
        PermissionAction(R.string.allow_notifications, Permission.NOTIFICATIONS) {
            allowed = Notice.PROMPT.canShow(context)
            val settings = Intent(Settings.ACTION_APP_NOTIFICATION_SETTINGS)
            if (!allowed) context.startActivity(settings.putExtra(Settings.EXTRA_APP_PACKAGE, context.packageName))
        }
    }
}

@Composable
private fun AlarmsInexact() {
    val context = LocalContext.current
    var exact by remember { mutableStateOf(context.canSetExactAlarms) }
    LifecycleEventEffect(Lifecycle.Event.ON_RESUME) { exact = context.canSetExactAlarms }
    if (exact || Build.VERSION.SDK_INT < Build.VERSION_CODES.S) return
    Panel(stringResource(R.string.alarms_inexact)) {
        Note(stringResource(R.string.alarms_inexact_note))
        MainAction(R.string.allow_alarms) {
            val app = "package:${context.packageName}".toUri()
            context.startActivity(Intent(Settings.ACTION_REQUEST_SCHEDULE_EXACT_ALARM, app))
        }
    }
}

@Composable
private fun CoveragePanel(coverage: Coverage) = Panel(stringResource(R.string.coverage)) {
    val context = LocalContext.current
    Note(stringResource(R.string.coverage_note))
    TableRow(stringArrayResource(R.array.coverage_columns).toList(), typography.labelMedium)
    for (day in coverage.days) {
        val cells = listOf(
            stringResource(R.string.number, day.day),
            stringResource(R.string.count_of, day.bandHours, day.hours),
            stringResource(R.string.count_of, day.answered, day.answered + day.missed),
            stringResource(R.string.number, day.tasks),
        )
        TableRow(cells, typography.bodyMedium)
    }
    SideAction(R.string.coverage_share) {
        ShareCompat.IntentBuilder(context).setType("text/plain").setText(coverage.text).startChooser()
    }
}

@Composable
private fun TableRow(cells: List<String>, style: TextStyle) = Row(Modifier.semantics(mergeDescendants = true) {}) {
    Text(cells.first(), Modifier.weight(0.4f), style = style)
    for (cell in cells.drop(1)) Text(cell, Modifier.weight(1f), textAlign = TextAlign.End, style = style)
}

@Composable
private fun Choices(
    status: StudyStatus,
    onRecords: () -> Unit,
    onPause: (Boolean) -> Unit,
    onStopSharing: () -> Unit,
    onFinish: () -> Unit,
) {
    val paused = status.phase == StudyPhase.PAUSED
    Link(R.string.records, stringResource(R.string.records_note), onRecords)
    if (paused || status.phase == StudyPhase.RUNNING) {
        Toggle(stringResource(R.string.study_pause), null, paused, onPause)
    }
    if (status.sharesContext) {
        Confirmed(R.string.stop_context_question, R.string.stop_context_note, R.string.stop, onStopSharing) {
            Link(R.string.stop_context, onClick = it)
        }
    }
    if (status.phase != StudyPhase.ENDED) {
        Confirmed(R.string.finish_question, R.string.finish_note, R.string.finish, onFinish) {
            Link(R.string.finish_early, onClick = it)
        }
    }
}
