package dev.tactus.internal

import android.bluetooth.BluetoothManager
import android.content.Context
import android.content.pm.PackageManager
import com.nonpolynomial.btleplug.android.impl.GattClients
import dev.tactus.Band
import dev.tactus.BandDevice
import dev.tactus.LiveReading
import dev.tactus.Recovery
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.update
import java.time.Clock

/** What native code asks of the phone and tells it. `jni/src/host.rs` calls these functions, which must not block. */
internal class NativeHost(private val context: Context, private val clock: Clock) {
    /** Counts the changes of the band's status. */
    val changes = MutableStateFlow(0L)

    /** Null marks the end. A collector that falls an hour behind loses the oldest. */
    val readings = MutableSharedFlow<LiveReading?>(0, 3600, BufferOverflow.DROP_OLDEST)
    val found = MutableSharedFlow<BandDevice>(0, 1024, BufferOverflow.DROP_OLDEST)
    val recovery = MutableStateFlow<Recovery?>(null)

    fun onRecovery(bytes: ByteArray) {
        recovery.value = decode(bytes, "a recovery") { readRecovery() }
    }

    fun onBandChanged() = changes.update { it + 1 }

    fun onReading(bytes: ByteArray) {
        if (readings.subscriptionCount.value > 0) readings.tryEmit(decode(bytes, "a reading") { readLiveReading() })
    }

    fun onFound(bytes: ByteArray) {
        found.tryEmit(decode(bytes, "a device") { readBandDevice() })
    }

    fun unixMillis(): Long = clock.millis()

    fun utcOffsetSeconds(): Long = clock.zone.rules.getOffset(clock.instant()).totalSeconds.toLong()

    /** 0 if Bluetooth can be used, 1 without the permission, 2 if it is off or missing. */
    fun bluetoothBlocker(): Long = when {
        Band.permissions.any { context.checkSelfPermission(it) != PackageManager.PERMISSION_GRANTED } -> 1
        context.getSystemService(BluetoothManager::class.java)?.adapter?.isEnabled != true -> 2
        else -> 0
    }

    fun releaseGattClients(address: String) = GattClients.release(address)
}
