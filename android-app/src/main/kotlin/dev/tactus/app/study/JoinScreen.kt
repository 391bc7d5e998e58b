package dev.tactus.app.study

import androidx.activity.compose.rememberLauncherForActivityResult
import androidx.activity.result.contract.ActivityResultContracts.OpenDocument
import androidx.annotation.StringRes
import androidx.compose.foundation.selection.toggleable
import androidx.compose.material3.Checkbox
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.saveable.rememberSaveable
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.semantics.Role
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.Permission
import dev.tactus.app.R
import dev.tactus.app.design.Caution
import dev.tactus.app.design.Fact
import dev.tactus.app.design.ListRow
import dev.tactus.app.design.MainAction
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.day
import dev.tactus.app.library.AnalysisPanel
import dev.tactus.app.rememberRequest
import dev.tactus.app.screenModel
import dev.tactus.study.Invitation

@Composable
fun JoinScreen(onBack: () -> Unit, onJoined: () -> Unit, model: JoinModel = screenModel { joinModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    val choose = rememberLauncherForActivityResult(OpenDocument()) { it?.let(model::open) }
    Page(stringResource(R.string.join_study), onBack) {
        when (val step = state) {
            is JoinState.Choosing -> {
                Panel(stringResource(R.string.join_title)) { Note(stringResource(R.string.join_note)) }
                if (step.mistake != null) Caution(step.mistake, stringResource(R.string.file_refused))
                // Android has no type for TOML.
                MainAction(R.string.choose_file) { choose.launch(arrayOf("*/*")) }
            }

            is JoinState.Invited -> {
                About(step.invitation)
                step.analysis?.takeIf { step.invitation.lacksTracks }?.let { AnalysisPanel(it, model::analyseNow) }
                Consent(step.invitation, model::join)
            }

            JoinState.Joined -> LaunchedEffect(Unit) { onJoined() }
        }
    }
}

val Invitation.lacksTracks get() = poolFound < poolSize

@Composable
private fun About(invitation: Invitation) {
    Text(invitation.title, style = typography.headlineMedium)
    Note(stringResource(R.string.study_dates, day(invitation.firstDay), day(invitation.lastDay), invitation.contact))
    if (invitation.poolSize > 0) Pool(invitation)
}

@Composable
fun Pool(invitation: Invitation) = Panel {
    val found = stringResource(R.string.count_of, invitation.poolFound, invitation.poolSize)
    Fact(stringResource(R.string.pool), found, stringResource(R.string.pool_note).takeIf { invitation.lacksTracks })
}

@Composable
private fun Consent(invitation: Invitation, onJoin: (shareContext: Boolean) -> Unit) {
    var agreed by rememberSaveable(invitation.consent) { mutableStateOf(false) }
    var sharesContext by rememberSaveable(invitation.contextConsent) { mutableStateOf(false) }
    val join = rememberRequest(Permission.NOTIFICATIONS) { onJoin(sharesContext) }
    Agreement(R.string.consent, invitation.consent, R.string.consent_agree, agreed) { agreed = it }
    invitation.contextConsent?.let { text ->
        Agreement(R.string.context_consent, text, R.string.context_agree, sharesContext) { sharesContext = it }
    }
    Note(stringResource(R.string.prompts_reason))
    MainAction(R.string.join, enabled = agreed, join)
}

@Composable
private fun Agreement(
    @StringRes title: Int,
    text: String,
    @StringRes answer: Int,
    given: Boolean,
    onChange: (Boolean) -> Unit,
) {
    Panel(stringResource(title)) {
        Text(text, style = typography.bodyMedium)
        val ticking = Modifier.toggleable(given, role = Role.Checkbox, onValueChange = onChange)
        ListRow(stringResource(answer), null, ticking) { Checkbox(given, onCheckedChange = null) }
    }
}
