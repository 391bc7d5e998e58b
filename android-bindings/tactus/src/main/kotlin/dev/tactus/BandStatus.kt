package dev.tactus

import java.time.Instant

/**
 * Where the band stands. [StoreSummary.syncedUntil] has the time of the last back-fill.
 *
 * @property device the device that is paired, or being paired
 * @property batteryPercent the charge that it last reported
 * @property sync the back-fill under way, if there is one
 */
public data class BandStatus(
    val state: BandState,
    val device: BandDevice? = null,
    val batteryPercent: Int? = null,
    val sync: SyncProgress? = null,
)

/** The minutes of history received and announced. The [total] grows if the band turns out to hold more. */
public data class SyncProgress(val done: Int, val total: Int)

/** The state of the link to the band. */
public enum class BandState {
    /** No device is paired. */
    UNPAIRED,

    /** A device is paired, and no connection is wanted. */
    DISCONNECTED,

    /** Waiting for [Band.permissions]. */
    NO_PERMISSION,

    /** Waiting for Bluetooth to be switched on. */
    BLUETOOTH_OFF,

    /** Trying to reach the device. */
    CONNECTING,

    /** The device is out of reach. Tactus keeps trying, ever less often. */
    NOT_FOUND,

    /** The radio link is up, and not yet authenticated. */
    CONNECTED,

    /** The band vibrates, and the wearer must tap it. */
    AWAITING_TAP,

    /** The band holds another key. Tactus has stopped trying, and never pairs again by itself. */
    WRONG_KEY,

    /** Authenticated and set up. */
    READY,
}

/**
 * A device that a scan found.
 *
 * @property rssi its signal strength in dBm when it was seen
 */
public data class BandDevice(val address: String, val name: String, val model: BandModel, val rssi: Int? = null) {
    /** Whether this is [Band.simulated]. */
    val isSimulated: Boolean get() = address == Band.simulated.address

    /** Leaves out the address and the name, so that a log does not identify the wearer. */
    override fun toString(): String = "BandDevice($model)"
}

/** The kinds of device. One that [needsKey] cannot be paired with a tap: its key comes from its maker. */
public enum class BandModel(public val needsKey: Boolean = false) {
    MI_BAND_2,
    MI_BAND_3,
    MI_BAND_4(needsKey = true),
    MI_BAND_5(needsKey = true),

    /** Any strap or watch with the standard Heart Rate Service: a pulse, and no steps or history. */
    HEART_RATE_MONITOR,
}

/**
 * One second of the band's stream. What was not measured is null.
 *
 * @property heartRate beats a minute
 * @property steps steps since the reading before
 * @property stepsToday the total that the band shows
 * @property cadence steps a minute, over the last ten seconds
 * @property intensity movement, from 0 to 255
 */
public data class LiveReading(
    val time: Instant,
    val heartRate: Int? = null,
    val steps: Int? = null,
    val stepsToday: Int? = null,
    val cadence: Int? = null,
    val intensity: Int? = null,
    val activity: Activity? = null,
)
