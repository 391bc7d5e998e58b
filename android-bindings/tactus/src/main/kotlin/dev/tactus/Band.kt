package dev.tactus

import android.Manifest
import android.bluetooth.BluetoothAdapter
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import android.content.IntentFilter
import android.os.Build
import dev.tactus.internal.Bridge
import dev.tactus.internal.Calls
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.catch
import kotlinx.coroutines.flow.channelFlow
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.filterNotNull
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.onSubscription
import kotlinx.coroutines.flow.takeWhile
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import java.util.concurrent.atomic.AtomicLong

/**
 * The listener's Mi Band or heart-rate monitor. Its readings go straight into the store.
 *
 * The host asks for [permissions], and keeps the process alive with a foreground service while it wants a connection.
 * Failures are [TactusException.Band].
 */
public class Band internal constructor(private val context: Context, private val bridge: Bridge) {
    private val requests = AtomicLong()
    private var watchingPhone = false

    @Volatile private var closed = false

    private val phoneChanges = object : BroadcastReceiver() {
        override fun onReceive(context: Context, intent: Intent) {
            // A failure here would show in the status.
            CoroutineScope(Dispatchers.IO).launch { runCatching { bridge.call { refreshBand() } } }
        }
    }

    /** The present status, then the latest after each change. It ends when Tactus is closed. */
    public val status: Flow<BandStatus> = bridge.host.changes
        .map { bridge.call { bandStatus() } }
        .catch { if (it !is TactusException.Closed) throw it }
        .distinctUntilChanged()

    /** One reading a second while the band streams. It ends when Tactus is closed. */
    public val readings: Flow<LiveReading> =
        bridge.host.readings.onSubscription { if (closed) emit(null) }.takeWhile { it != null }.filterNotNull()

    /** The usable devices nearby, as they are seen, for ten seconds. Android allows five scans in 30 seconds. */
    public fun scan(): Flow<BandDevice> = channelFlow {
        val relay = launch(start = CoroutineStart.UNDISPATCHED) { bridge.host.found.collect(::send) }
        request { beginBandScan(it) }
        relay.cancel()
    }

    /**
     * Pairs with a device, in place of any earlier one, and stays connected. Cancelling it hangs up.
     *
     * @param key the key that a band already holds, as 32 hexadecimal digits. Without one, a Mi Band gets a new key,
     * which the wearer confirms at [BandState.AWAITING_TAP]; its maker's app then loses the band.
     */
    public suspend fun pair(device: BandDevice, key: String? = null) {
        watchPhone()
        request { beginPairing(it, device, key) }
    }

    /**
     * Starts connecting to the paired device, and keeps reconnecting and back-filling until [disconnect].
     * It returns at once: watch [status]. Call it again when a permission has been granted.
     */
    public suspend fun connect() {
        watchPhone()
        bridge.call { connectBand() }
    }

    /** Fetches the minutes that the band logged since the last time, connecting if need be. Returns how many. */
    public suspend fun sync(): Int {
        watchPhone()
        return request { beginSync(it) }
    }

    /**
     * Turns the 1 Hz streams on, as they are at first, or off. Without them Tactus relies on the band's history, which
     * saves both batteries: a player might stream only while it plays.
     */
    public suspend fun setStreaming(streaming: Boolean): Unit = bridge.call { setStreaming(streaming) }

    /** Starts hanging up, and stops trying. */
    public suspend fun disconnect(): Unit = bridge.call { disconnectBand() }

    /** Hangs up, and forgets the device and its key. Its readings stay. */
    public suspend fun forget(): Unit = bridge.call { forgetBand() }

    /** Starts long work and waits for it. Ending the request is what wakes the waiting thread on cancellation. */
    private suspend fun request(begin: Calls.(number: Long) -> Unit): Int = coroutineScope {
        val number = requests.incrementAndGet()
        try {
            bridge.call { begin(number) }
            async { runCatching { bridge.call { awaitBand(number) } } }.await().getOrThrow()
        } finally {
            withContext(NonCancellable) { runCatching { bridge.call { endBandRequest(number) } } }
        }
    }

    /** The link waits without polling, so it has to be told when Bluetooth or the clock changes. */
    @Synchronized
    private fun watchPhone() {
        if (watchingPhone || closed) return
        val changes = IntentFilter(BluetoothAdapter.ACTION_STATE_CHANGED).apply {
            addAction(Intent.ACTION_TIME_CHANGED)
            addAction(Intent.ACTION_TIMEZONE_CHANGED)
        }
        context.registerReceiver(phoneChanges, changes)
        watchingPhone = true
    }

    @Synchronized
    internal fun onClosed() {
        if (watchingPhone && !closed) context.unregisterReceiver(phoneChanges)
        closed = true
        bridge.host.readings.tryEmit(null)
    }

    public companion object {
        /** What the host must be granted, on this version of Android, to use a real device. */
        public val permissions: List<String> = if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.S) {
            listOf(Manifest.permission.BLUETOOTH_SCAN, Manifest.permission.BLUETOOTH_CONNECT)
        } else {
            listOf(Manifest.permission.ACCESS_FINE_LOCATION)
        }

        /**
         * A simulated Mi Band 3 on someone with a made-up day, to [pair] with in tests and demonstrations. It needs
         * no permission, Bluetooth or tap, and follows [Tactus.Options.clock]. Its readings, which begin an hour before
         * it is paired, are stored like real ones.
         */
        public val simulated: BandDevice = BandDevice("C8:0F:10:7A:C7:05", "Simulated band", BandModel.MI_BAND_3)
    }
}
