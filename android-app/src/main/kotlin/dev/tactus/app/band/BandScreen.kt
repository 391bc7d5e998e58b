package dev.tactus.app.band

import android.content.Intent
import android.provider.Settings
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.material3.LinearProgressIndicator
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalContext
import androidx.compose.ui.res.stringResource
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.BandState
import dev.tactus.app.Permission
import dev.tactus.app.PermissionAction
import dev.tactus.app.R
import dev.tactus.app.design.Caution
import dev.tactus.app.design.Confirmed
import dev.tactus.app.design.Fact
import dev.tactus.app.design.Link
import dev.tactus.app.design.MainAction
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SideAction
import dev.tactus.app.design.dayAndTime
import dev.tactus.app.screenModel

@Composable
fun BandScreen(onPair: () -> Unit, model: BandScreenModel = screenModel { bandScreenModel() }) {
    val (status, pulse, syncedUntil, inStudy) = model.state.collectAsStateWithLifecycle().value ?: return
    val device = status.device
    Page(stringResource(R.string.tab_band)) {
        BandPicture(pulse, lit = status.state == BandState.READY)
        if (device == null) return@Page Unpaired(onPair, model::simulate.takeUnless { inStudy })

        if (device.isSimulated) Caution(stringResource(R.string.simulated_warning))
        Panel(if (device.isSimulated) stringResource(R.string.simulated_band) else device.name) {
            Fact(stringResource(R.string.band_state), stringResource(status.state.label))
            status.batteryPercent?.let { Fact(stringResource(R.string.battery), stringResource(R.string.percent, it)) }
            val synced = syncedUntil?.let { dayAndTime(it) } ?: stringResource(R.string.never)
            Fact(stringResource(R.string.last_sync), synced)
            status.sync?.let { (done, total) ->
                LinearProgressIndicator({ done.toFloat() / total.coerceAtLeast(1) }, Modifier.fillMaxWidth())
            }
        }
        Column {
            when (status.state) {
                BandState.READY -> MainAction(R.string.band_sync, enabled = status.sync == null, model::sync)

                BandState.DISCONNECTED -> MainAction(R.string.band_connect, onClick = model::connect)

                BandState.NO_PERMISSION ->
                    PermissionAction(R.string.allow_bluetooth, Permission.BLUETOOTH, model::connect)

                BandState.BLUETOOTH_OFF -> BluetoothSettings()

                BandState.WRONG_KEY -> MainAction(R.string.pair_again, onClick = onPair)

                else -> Unit
            }
            if (status.state != BandState.DISCONNECTED) SideAction(R.string.band_disconnect, model::disconnect)
            Confirmed(R.string.forget_question, R.string.forget_note, R.string.forget, model::forget) {
                SideAction(R.string.band_forget, it)
            }
        }
    }
}

@Composable
private fun Unpaired(onPair: () -> Unit, onSimulate: (() -> Unit)?) {
    Text(stringResource(R.string.band_title), style = typography.headlineSmall)
    Note(stringResource(R.string.band_note))
    MainAction(R.string.band_pair, onClick = onPair)
    if (onSimulate != null) Panel { Link(R.string.simulate, stringResource(R.string.simulate_note), onSimulate) }
}

@Composable
fun BluetoothSettings() {
    val context = LocalContext.current
    MainAction(R.string.bluetooth_settings) { context.startActivity(Intent(Settings.ACTION_BLUETOOTH_SETTINGS)) }
}
