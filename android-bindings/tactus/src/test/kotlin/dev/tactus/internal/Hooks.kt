// Generated from android-bindings/jni by `cargo test --workspace --test bridge`. Do not edit.
@file:Suppress("ktlint")

package dev.tactus.internal

import dev.tactus.BandDevice
import java.io.DataInput
import java.io.DataOutput
import java.time.OffsetDateTime

internal class Hooks(private val handle: Long) {
    fun panicReading(trap: Boolean): Boolean = exchange(handle, "panic_reading", { readBoolean() }) {
        writeBoolean(trap)
    }

    fun panicRunning(): Unit = exchange(handle, "panic_running", { Unit }) {}

    fun panicReturning(): Boolean = exchange(handle, "panic_returning", { readBoolean() }) {}

    fun panicQuoting(pulse: Int): Unit = exchange(handle, "panic_quoting", { Unit }) {
        writeInt(pulse)
    }

    fun bytesHeld(): Long = exchange(handle, "bytes_held", { readLong() }) {}

    fun newBand(at: OffsetDateTime, tapAfterMs: Long): GattServer = exchange(handle, "new_band", { readGattServer() }) {
        writeOffsetDateTime(at)
        writeLong(tapAfterMs)
    }

    fun gattConnect(now: Long): Unit = exchange(handle, "gatt_connect", { Unit }) {
        writeLong(now)
    }

    fun gattDisconnect(): Unit = exchange(handle, "gatt_disconnect", { Unit }) {}

    fun gattRead(uuid: String, now: Long): ByteArray = exchange(handle, "gatt_read", { readByteArray() }) {
        writeString(uuid)
        writeLong(now)
    }

    fun gattWrite(uuid: String, bytes: ByteArray, withResponse: Boolean, now: Long): Unit = exchange(handle, "gatt_write", { Unit }) {
        writeString(uuid)
        writeByteArray(bytes)
        writeBoolean(withResponse)
        writeLong(now)
    }

    fun gattSubscribe(uuid: String, on: Boolean, now: Long): Unit = exchange(handle, "gatt_subscribe", { Unit }) {
        writeString(uuid)
        writeBoolean(on)
        writeLong(now)
    }

    fun gattNotifications(now: Long): List<Packet> = exchange(handle, "gatt_notifications", { readList { readPacket() } }) {
        writeLong(now)
    }

    fun gattViolations(): List<String> = exchange(handle, "gatt_violations", { readList { readString() } }) {}
}

internal fun DataInput.readCharacteristic(): Characteristic = Characteristic(
    uuid = readString(),
    service = readString(),
    properties = readInt(),
)

internal fun DataInput.readGattServer(): GattServer = GattServer(
    device = readBandDevice(),
    advertised = readString(),
    characteristics = readList { readCharacteristic() },
)

internal fun DataInput.readPacket(): Packet = Packet(
    uuid = readString(),
    bytes = readByteArray(),
)

internal class Characteristic(val uuid: String, val service: String, val properties: Int)

internal class GattServer(val device: BandDevice, val advertised: String, val characteristics: List<Characteristic>)

internal class Packet(val uuid: String, val bytes: ByteArray)
