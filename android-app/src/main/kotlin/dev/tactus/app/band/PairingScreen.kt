package dev.tactus.app.band

import android.os.Build
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.material3.Icon
import androidx.compose.material3.LinearProgressIndicator
import androidx.compose.material3.OutlinedTextField
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.text.input.KeyboardType
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.BandDevice
import dev.tactus.app.Permission
import dev.tactus.app.PermissionAction
import dev.tactus.app.R
import dev.tactus.app.design.Caution
import dev.tactus.app.design.Icons
import dev.tactus.app.design.ListRow
import dev.tactus.app.design.MainAction
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SideAction
import dev.tactus.app.rememberRequest
import dev.tactus.app.screenModel

@Composable
fun PairingScreen(onClose: () -> Unit, model: PairingModel = screenModel { pairingModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    Page(stringResource(R.string.band_pair), onClose) {
        when (val step = state) {
            PairingState.Warning -> Warning(model::search)

            is PairingState.Choosing -> Choosing(step, model::choose, model::search)

            is PairingState.AskingForKey -> Key(step.refusedKey) { model.pair(step.device, it) }

            is PairingState.Pairing -> {
                BandPicture(pulse = null, lit = step.awaitingTap)
                val title = if (step.awaitingTap) R.string.state_awaiting_tap else R.string.state_connecting
                Panel(stringResource(title)) { Note(stringResource(R.string.tap_note)) }
            }

            is PairingState.Failed -> {
                Panel(stringResource(R.string.pairing_failed)) { Note(stringResource(step.advice)) }
                if (step.bluetoothOff) BluetoothSettings()
                SideAction(R.string.search_again, model::search)
            }

            PairingState.Paired -> {
                val finish = rememberRequest(Permission.NOTIFICATIONS) { onClose() }
                BandPicture(pulse = null, lit = true)
                Panel(stringResource(R.string.paired)) { Note(stringResource(R.string.paired_note)) }
                MainAction(R.string.done, onClick = finish)
            }
        }
    }
}

@Composable
private fun Warning(onSearch: () -> Unit) {
    Caution(stringResource(R.string.displaces_note), stringResource(R.string.displaces_title))
    Panel(stringResource(R.string.before_pairing)) { Note(stringResource(R.string.before_pairing_note)) }
    val needsLocation = Build.VERSION.SDK_INT < Build.VERSION_CODES.S
    Note(stringResource(if (needsLocation) R.string.location_reason else R.string.bluetooth_reason))
    PermissionAction(R.string.band_search, Permission.BLUETOOTH, onSearch)
}

@Composable
private fun Choosing(step: PairingState.Choosing, onChoose: (BandDevice) -> Unit, onSearch: () -> Unit) {
    Panel(stringResource(if (step.searching) R.string.searching else R.string.nearby)) {
        if (step.searching) LinearProgressIndicator(Modifier.fillMaxWidth())
        for (device in step.devices) {
            // The end of the address, which the band can show, tells two of a kind apart.
            ListRow(device.name, device.address.takeLast(5), Modifier.clickable { onChoose(device) }) {
                Icon(Icons.Forward, null)
            }
        }
        if (!step.searching && step.devices.isEmpty()) Note(stringResource(R.string.advice_not_found))
    }
    if (!step.searching) SideAction(R.string.search_again, onSearch)
}

@Composable
private fun Key(refusedKey: String?, onKey: (String) -> Unit) {
    // Not saveable: a key does not belong in the system's copy of the screen's state.
    var key by remember { mutableStateOf(refusedKey.orEmpty()) }
    val refused = key.trim() == refusedKey
    Note(stringResource(R.string.key_note))
    OutlinedTextField(
        key,
        { key = it },
        Modifier.fillMaxWidth(),
        label = { Text(stringResource(R.string.key)) },
        supportingText = { if (refused) Text(stringResource(R.string.key_refused)) },
        isError = refused,
        keyboardOptions = KeyboardOptions(keyboardType = KeyboardType.Password),
        singleLine = true,
    )
    MainAction(R.string.pair, enabled = key.isNotBlank()) { onKey(key.trim()) }
}
