package dev.tactus

import android.bluetooth.BluetoothAdapter
import android.bluetooth.BluetoothGatt
import android.bluetooth.BluetoothGattCharacteristic
import android.bluetooth.BluetoothGattDescriptor
import android.bluetooth.BluetoothGattService
import android.bluetooth.BluetoothProfile
import android.bluetooth.le.ScanRecord
import android.bluetooth.le.ScanResult
import dev.tactus.internal.Bridge
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.annotation.RealObject
import org.robolectric.shadow.api.Shadow
import org.robolectric.shadows.ShadowBluetoothGatt
import org.robolectric.util.ReflectionHelpers
import org.robolectric.util.ReflectionHelpers.ClassParameter
import java.util.UUID
import java.util.concurrent.CopyOnWriteArrayList
import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicInteger

/**
 * Puts the native simulated band behind Robolectric's Bluetooth. Like Android, it answers from a thread of its own.
 *
 * @param bridge any session, whose clock the band follows
 */
@Suppress("DEPRECATION") // btleplug uses the calls from before API 33.
internal class BandOnAir(private val bridge: Bridge, adapter: BluetoothAdapter, tapAfterMs: Int) : AutoCloseable {
    private val now get() = bridge.clock.millis()
    private val description = hooks.newBand(bridge.local(), tapAfterMs.toLong())
    private val binder = Executors.newSingleThreadScheduledExecutor()
    private val failures = CopyOnWriteArrayList<Throwable>()
    private var connected: ShadowBandGatt? = null

    val device = description.device

    /** Every GATT client that was ever opened. */
    val clients = CopyOnWriteArrayList<ShadowBandGatt>()
    val openClients get() = clients.count { !it.isClosed }

    /** How many of the coming connections fail with status 133. */
    val refusals = AtomicInteger()

    /** How many of the coming writes are never answered. */
    val lostCallbacks = AtomicInteger()

    init {
        val remote = adapter.getRemoteDevice(device.address)
        shadowOf(remote).setGattConnectionInterceptor { gatt -> accept(Shadow.extract(gatt)) }
        shadowOf(adapter.bluetoothLeScanner).addScanResult(ScanResult(remote, advertisement(), -60, 0))
        binder.scheduleWithFixedDelay({ keepingFailures(::notifyClient) }, 0, 5, TimeUnit.MILLISECONDS)
    }

    /** The band goes out of range (status 8), and takes no connection until [meanwhile] has run. */
    fun dropLink(meanwhile: () -> Unit = {}) = later {
        connected?.let { hangUp(it, status = 8) }
        meanwhile()
    }

    /** Fails the test if the band saw a breach of its protocol, or a callback threw. */
    override fun close() {
        binder.shutdownNow()
        binder.awaitTermination(1, TimeUnit.MINUTES)
        failures.firstOrNull()?.let { throw it }
        hooks.gattViolations().let { check(it.isEmpty()) { it } }
    }

    fun services(): List<BluetoothGattService> = description.characteristics.groupBy { it.service }.map { (uuid, all) ->
        BluetoothGattService(UUID.fromString(uuid), BluetoothGattService.SERVICE_TYPE_PRIMARY).apply {
            for (one in all) {
                val characteristic = BluetoothGattCharacteristic(UUID.fromString(one.uuid), one.properties, 0)
                characteristic.addDescriptor(BluetoothGattDescriptor(CLIENT_CONFIGURATION, 0))
                addCharacteristic(characteristic)
            }
        }
    }

    /** Runs [operation] on the band, unless the client's link has gone meanwhile. */
    fun answer(client: ShadowBandGatt, operation: () -> Unit): Boolean {
        later { if (connected === client && !client.isClosed) operation() }
        return true
    }

    fun read(uuid: UUID) = hooks.gattRead("$uuid", now)

    fun write(uuid: UUID, bytes: ByteArray, withResponse: Boolean) = hooks.gattWrite("$uuid", bytes, withResponse, now)

    fun subscribe(uuid: UUID, on: Boolean) = hooks.gattSubscribe("$uuid", on, now)

    fun disconnect(client: ShadowBandGatt) = later { if (connected === client) hangUp(client, status = 0) }

    private fun accept(client: ShadowBandGatt) {
        client.air = this
        clients += client
        later {
            if (refusals.useOne()) return@later client.report(133, BluetoothProfile.STATE_DISCONNECTED)
            hooks.gattConnect(now)
            connected = client
            client.report(0, BluetoothProfile.STATE_CONNECTED)
        }
    }

    private fun hangUp(client: ShadowBandGatt, status: Int) {
        hooks.gattDisconnect()
        connected = null
        client.report(status, BluetoothProfile.STATE_DISCONNECTED)
    }

    private fun notifyClient() {
        val client = connected ?: return
        for (packet in hooks.gattNotifications(now)) {
            val characteristic = client.services.flatMap { it.characteristics }.first { "${it.uuid}" == packet.uuid }
            characteristic.value = packet.bytes
            client.gattCallback.onCharacteristicChanged(client.gatt, characteristic)
        }
    }

    private fun advertisement(): ScanRecord {
        val service = description.advertised.substring(4, 8).toInt(16)
        val name = device.name.toByteArray()
        val bytes =
            byteArrayOf(3, 0x03, service.toByte(), (service shr 8).toByte(), (name.size + 1).toByte(), 0x09) + name
        val argument = ClassParameter.from(ByteArray::class.java, bytes)
        return ReflectionHelpers.callStaticMethod(ScanRecord::class.java, "parseFromBytes", argument)
    }

    private fun later(step: () -> Unit) = binder.execute { keepingFailures(step) }

    private fun keepingFailures(step: () -> Unit) {
        runCatching(step).onFailure(failures::add)
    }

    private companion object {
        val CLIENT_CONFIGURATION: UUID = UUID.fromString("00002902-0000-1000-8000-00805f9b34fb")
    }
}

/** A GATT client of a [BandOnAir]. */
@Suppress("DEPRECATION")
@Implements(BluetoothGatt::class)
internal class ShadowBandGatt : ShadowBluetoothGatt() {
    @RealObject lateinit var gatt: BluetoothGatt
    lateinit var air: BandOnAir
    private val discovered by lazy { air.services() }

    /** A closed client hears nothing more. */
    fun report(status: Int, state: Int) {
        if (!isClosed) gattCallback.onConnectionStateChange(gatt, status, state)
    }

    @Implementation
    override fun requestMtu(mtu: Int) = air.answer(this) { gattCallback.onMtuChanged(gatt, 23, 0) }

    @Implementation
    override fun discoverServices() = air.answer(this) { gattCallback.onServicesDiscovered(gatt, 0) }

    @Implementation
    public override fun getServices() = discovered

    @Implementation
    override fun setCharacteristicNotification(characteristic: BluetoothGattCharacteristic, enable: Boolean) = true

    @Implementation
    override fun writeDescriptor(descriptor: BluetoothGattDescriptor) = air.answer(this) {
        air.subscribe(descriptor.characteristic.uuid, on = descriptor.value[0] != 0.toByte())
        gattCallback.onDescriptorWrite(gatt, descriptor, 0)
    }

    @Implementation
    override fun writeCharacteristic(characteristic: BluetoothGattCharacteristic): Boolean {
        val bytes = characteristic.value
        return air.answer(this) {
            if (air.lostCallbacks.useOne()) return@answer
            air.write(
                characteristic.uuid,
                bytes,
                characteristic.writeType == BluetoothGattCharacteristic.WRITE_TYPE_DEFAULT,
            )
            gattCallback.onCharacteristicWrite(gatt, characteristic, 0)
        }
    }

    @Implementation
    override fun readCharacteristic(characteristic: BluetoothGattCharacteristic) = air.answer(this) {
        characteristic.value = air.read(characteristic.uuid)
        gattCallback.onCharacteristicRead(gatt, characteristic, 0)
    }

    @Implementation
    override fun disconnect() = air.disconnect(this)
}

private fun AtomicInteger.useOne() = getAndUpdate { maxOf(it - 1, 0) } > 0
