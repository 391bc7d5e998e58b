package dev.tactus.app.band

import androidx.annotation.StringRes
import dev.tactus.BandDevice
import dev.tactus.BandProblem
import dev.tactus.BandState
import dev.tactus.TactusException
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import kotlinx.coroutines.Job
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.coroutines.launch

sealed interface PairingState {
    data object Warning : PairingState

    data class Choosing(val devices: List<BandDevice>, val searching: Boolean) : PairingState

    data class AskingForKey(val device: BandDevice, val refusedKey: String? = null) : PairingState

    data class Pairing(val awaitingTap: Boolean) : PairingState

    data class Failed(@param:StringRes val advice: Int, val bluetoothOff: Boolean) : PairingState

    data object Paired : PairingState
}

class PairingModel(messages: Messages, private val tactus: Engine, private val wristband: Wristband) :
    ScreenModel(messages) {
    private val step = MutableStateFlow<PairingState>(PairingState.Warning)
    private var attempt: Job? = null

    val state = step.asStateFlow()

    fun search() = attempt {
        step.value = PairingState.Choosing(emptyList(), searching = true)
        // In the order found, so that no row moves from under a finger. A device comes again once its model is known.
        val found = LinkedHashMap<String, BandDevice>()
        tactus().band.scan().collect { device ->
            found[device.address] = device
            step.value = PairingState.Choosing(found.values.toList(), searching = true)
        }
        step.value = PairingState.Choosing(found.values.toList(), searching = false)
    }

    fun choose(device: BandDevice) {
        if (device.model.needsKey) attempt { step.value = PairingState.AskingForKey(device) } else pair(device, null)
    }

    fun pair(device: BandDevice, key: String?) = attempt(keyRefused = PairingState.AskingForKey(device, key)) {
        coroutineScope {
            val watching = launch {
                wristband.status.collect { step.value = PairingState.Pairing(it.state == BandState.AWAITING_TAP) }
            }
            wristband.pair(device, key)
            watching.cancel()
        }
        step.value = PairingState.Paired
    }

    private fun attempt(keyRefused: PairingState? = null, work: suspend () -> Unit) {
        attempt?.cancel()
        attempt = scope.launch {
            try {
                work()
            } catch (failure: TactusException.Band) {
                val problem = failure.problem
                step.value = keyRefused?.takeIf { problem in KeyProblems }
                    ?: PairingState.Failed(problem.advice, bluetoothOff = problem == BandProblem.BLUETOOTH_OFF)
            }
        }
    }
}

fun AppGraph.pairingModel() = PairingModel(messages, tactus, wristband)

private val KeyProblems = setOf(BandProblem.INVALID_KEY, BandProblem.WRONG_KEY, BandProblem.KEY_REQUIRED)

private val BandProblem.advice
    get() = when (this) {
        BandProblem.NO_PERMISSION -> R.string.permission_refused
        BandProblem.BLUETOOTH_OFF -> R.string.advice_bluetooth_off
        BandProblem.NOT_CONFIRMED -> R.string.advice_not_confirmed
        else -> R.string.advice_not_found
    }
