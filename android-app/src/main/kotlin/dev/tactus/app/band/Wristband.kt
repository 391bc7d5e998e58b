package dev.tactus.app.band

import dev.tactus.BandDevice
import dev.tactus.BandState
import dev.tactus.BandStatus
import dev.tactus.app.AppGraph
import dev.tactus.app.Permission
import dev.tactus.app.R
import dev.tactus.app.has
import dev.tactus.app.playback.changes
import dev.tactus.app.playback.isRunning
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.SharingStarted
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.distinctUntilChangedBy
import kotlinx.coroutines.flow.emitAll
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.mapNotNull
import kotlinx.coroutines.flow.onStart
import kotlinx.coroutines.flow.shareIn
import kotlinx.coroutines.flow.transformLatest
import kotlinx.coroutines.launch

/** Decides when the band is connected, and when it streams. */
class Wristband(private val graph: AppGraph) {
    val status: Flow<BandStatus> =
        flow { emitAll(band().status) }.shareIn(graph.scope, SharingStarted.WhileSubscribed(), replay = 1)

    /** Live readings cost both batteries. While nobody looks or listens, the band's own log is enough. */
    val streaming: Flow<Boolean> = with(graph.playback.player) {
        combine(graph.onScreen, changes()) { onScreen, _ -> onScreen || isRunning }.distinctUntilChanged()
    }

    /** Beats a minute, or null when the band has gone quiet. */
    @OptIn(ExperimentalCoroutinesApi::class)
    val pulse: Flow<Int?> = flow { emitAll(band().readings) }
        .mapNotNull { it.heartRate }
        .transformLatest {
            emit(it)
            delay(PULSE_LASTS_MS)
            emit(null)
        }
        .onStart { emit(null) }
        .distinctUntilChanged()

    init {
        graph.scope.launch {
            streaming.collect {
                band().setStreaming(it)
                // This also ends a wait between attempts. A process that only an alarm woke leaves the band alone.
                if (it) reconnect()
            }
        }
        graph.scope.launch {
            // Made-up contexts must not reach a researcher as real ones.
            graph.preferences.settings.distinctUntilChangedBy { it.inStudy }.collect {
                if (it.inStudy && band().status.first().device?.isSimulated == true) {
                    disconnect(forget = true)
                    graph.messages.say(R.string.simulated_removed)
                }
            }
        }
    }

    suspend fun pair(device: BandDevice, key: String? = null) {
        band().pair(device, key)
        stayConnected(device)
    }

    /** Takes up the connection that the listener left on, after a restart or a change of permission. */
    fun reconnect() {
        if (graph.preferences.settings.value.wantsBand) connect()
    }

    fun connect() = graph.scope.launch {
        val (state, device) = band().status.first()
        if (device == null || state == BandState.WRONG_KEY) return@launch
        band().connect()
        stayConnected(device)
    }

    fun disconnect(forget: Boolean = false) = graph.scope.launch {
        graph.preferences.update { copy(wantsBand = false) }
        if (forget) band().forget() else band().disconnect()
    }

    private fun stayConnected(device: BandDevice) {
        graph.preferences.update { copy(wantsBand = true) }
        // Android allows this kind of service only with the permission, and only to start from the foreground.
        if (!device.isSimulated && graph.onScreen.value && graph.context.has(Permission.BLUETOOTH)) {
            BandService.start(graph.context)
        }
    }

    private suspend fun band() = graph.tactus().band

    private companion object {
        const val PULSE_LASTS_MS = 15_000L
    }
}
