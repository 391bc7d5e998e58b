package dev.tactus.app.band

import dev.tactus.Band
import dev.tactus.BandState
import dev.tactus.BandStatus
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.Preferences
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.merge
import java.time.Instant

data class BandScreenState(val status: BandStatus, val pulse: Int?, val syncedUntil: Instant?, val inStudy: Boolean)

class BandScreenModel(
    messages: Messages,
    private val tactus: Engine,
    private val wristband: Wristband,
    preferences: Preferences,
) : ScreenModel(messages) {
    private val syncs = MutableStateFlow(0)
    private val syncedUntil = merge(wristband.status, syncs).map { tactus().store.summary().syncedUntil }
    private val inStudy = preferences.settings.map { it.inStudy }

    val state = combine(wristband.status, wristband.pulse, syncedUntil, inStudy, ::BandScreenState).asState(null)

    fun simulate() = act { wristband.pair(Band.simulated) }

    fun connect() {
        wristband.connect()
    }

    fun disconnect() {
        wristband.disconnect()
    }

    fun forget() {
        wristband.disconnect(forget = true)
    }

    fun sync() = act {
        tactus().band.sync()
        syncs.value++
    }
}

fun AppGraph.bandScreenModel() = BandScreenModel(messages, tactus, wristband, preferences)

val BandState.label: Int
    get() = when (this) {
        BandState.UNPAIRED, BandState.DISCONNECTED -> R.string.state_disconnected
        BandState.NO_PERMISSION -> R.string.state_no_permission
        BandState.BLUETOOTH_OFF -> R.string.state_bluetooth_off
        BandState.CONNECTING, BandState.CONNECTED -> R.string.state_connecting
        BandState.NOT_FOUND -> R.string.state_not_found
        BandState.AWAITING_TAP -> R.string.state_awaiting_tap
        BandState.WRONG_KEY -> R.string.state_wrong_key
        BandState.READY -> R.string.state_ready
    }
