package dev.tactus

import dev.tactus.internal.Bridge
import java.time.Instant
import java.time.OffsetDateTime

/** Takes what the host knows of the listener. All of it is optional. */
public class Sensors internal constructor(private val bridge: Bridge) {
    /**
     * Stores readings from Health Connect, the phone's step counter or the like, up to 100 days' worth at once.
     * Pushing a span again replaces it, and its steps are never added to the band's.
     */
    public suspend fun push(readings: List<Reading>): Unit = bridge.call { pushReadings(readings) }

    /** Informs picks for three hours. */
    public suspend fun reportWeather(weather: Weather): Unit = bridge.callNow { reportWeather(weather, it) }

    /** Informs picks for five minutes. */
    public suspend fun reportSpeed(metresPerSecond: Float): Unit = bridge.callNow { reportSpeed(metresPerSecond, it) }
}

/**
 * A reading from a source other than the band.
 *
 * @property durationSeconds up to a day; 0 is an instant
 * @property heartRate beats a minute, from 10 to 250
 * @property steps the steps in this span, not a running total
 */
public data class Reading(
    val start: Instant,
    val durationSeconds: Int = 0,
    val heartRate: Int? = null,
    val steps: Int? = null,
)

/** The weather where the listener is. */
public data class Weather(
    val sky: Sky? = null,
    val pressureHpa: Float? = null,
    val temperatureCelsius: Float? = null,
    val humidityPercent: Float? = null,
)

/** The weather's condition. Snow counts as [RAINY]. */
public enum class Sky { SUNNY, CLOUDY, RAINY }

/** What the wearer did. */
public enum class Activity { STILL, WALKING, RUNNING, CYCLING, LYING, NOT_WORN }

/**
 * The 30 whole minutes before a moment.
 *
 * @property meanHeartRate the listener's own mean, over their last week of wear
 * @property mood what they reported within the hour before
 * @property minutes oldest first
 */
public data class Window(
    val context: ListeningContext,
    val meanHeartRate: Float?,
    val mood: Mood?,
    val minutes: List<Minute>,
)

/**
 * One minute of a [Window]. What was not measured is null.
 *
 * @property heartRate beats a minute
 * @property intensity movement, from 0 to 255
 * @property derived whether intensity and activity come from live signals, as the band's own minute has not arrived
 */
public data class Minute(
    val time: OffsetDateTime,
    val heartRate: Int?,
    val steps: Int?,
    val intensity: Int?,
    val activity: Activity?,
    val derived: Boolean,
)
