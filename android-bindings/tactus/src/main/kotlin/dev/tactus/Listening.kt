package dev.tactus

import dev.tactus.internal.sessionless
import java.time.OffsetDateTime

/**
 * A track to play next.
 *
 * @property trackId the host's own id
 * @property location the path or URI that the track was added with
 * @property emotion null if too little is known of its sound
 * @property rating the predicted rating, from 1 (dislikes) to 3 (likes)
 * @property moodAfter the listener's predicted mood after hearing it
 * @property reason why it was picked, in a few English words
 * @property context the context that it was picked for
 * @property why the [reason] as data
 */
public data class Recommendation(
    val trackId: String,
    val title: String?,
    val artist: String?,
    val location: String?,
    val emotion: Emotion?,
    val rating: Float,
    val moodAfter: Mood,
    val reason: String,
    val context: ListeningContext,
    val why: Reason,
)

/**
 * A point on the valence–arousal map.
 *
 * @property valence from -1, unpleasant, to 1, pleasant
 * @property arousal from -1, sleepy, to 1, aroused
 */
public data class Mood(val valence: Float, val arousal: Float) {
    /** The eighth of the map in which it lies. */
    val emotion: Emotion get() = sessionless.emotionOf(this)
}

/** The eighths of the valence–arousal map, anticlockwise from pure pleasure. */
public enum class Emotion {
    PLEASURE,
    EXCITEMENT,
    AROUSAL,
    DISTRESS,
    DISPLEASURE,
    DEPRESSION,
    SLEEPINESS,
    RELAXATION,
    ;

    /** The middle of its arc on the unit circle. */
    public val direction: Mood get() = sessionless.directionOf(this)
}

/** What the listener wants of the music. */
public enum class Goal {
    /** Towards lower arousal. */
    CALM,

    /** Staying near the reported mood, or with none, more of the same. */
    KEEP,

    /** Towards higher valence and arousal. */
    LIFT,

    /** Towards a beat that fits the listener's steps. */
    STRIDE,
}

/** Morning is from 05:00, afternoon from noon and evening from 18:00, on the listener's clock. */
public enum class DayPart { MORNING, AFTERNOON, EVENING }

/** One of the twelve contexts in which taste is learned. With nothing to go by, the listener is not [moving]. */
public data class ListeningContext(val dayPart: DayPart, val weekend: Boolean, val moving: Boolean)

/** How the listener responded to a track. */
public sealed interface Feedback {
    /** Heard to the end. */
    public data object Finish : Feedback

    /** Played again. */
    public data object Replay : Feedback

    /** Left early for whatever came next. */
    public data object Skip : Feedback

    /** Left early for a track of the listener's own choosing. */
    public data object Left : Feedback

    /** Put off for the moment, which teaches no dislike. */
    public data object NotNow : Feedback

    /** Heard, according to a history that does not record skips. */
    public data object Played : Feedback

    /** Rated from 1 to 5. */
    public data class Rating(val stars: Int) : Feedback
}

/**
 * Proof that feedback is on disk.
 *
 * @property feedbackId what [Tactus.undo] takes
 * @property duplicate whether this id had been delivered before, so that nothing changed
 */
public data class Receipt(val feedbackId: String, val context: ListeningContext, val duplicate: Boolean)

/**
 * One listen in the history.
 *
 * @property time in the listener's local time then
 * @property learned false if learning was paused
 * @property heardSeconds null if the host did not say
 * @property chosen whether the listener had picked the track themselves
 */
public data class Listen(
    val time: OffsetDateTime,
    val trackId: String,
    val title: String?,
    val artist: String?,
    val emotion: Emotion?,
    val feedback: Feedback,
    val feedbackId: String,
    val context: ListeningContext,
    val learned: Boolean,
    val heardSeconds: Float? = null,
    val chosen: Boolean = false,
)

/**
 * What is expected of one emotion in one context.
 *
 * @property value the agent's expected reward; higher is better liked
 * @property listens how many listens of this emotion, in this context, it rests on
 */
public data class Preference(val context: ListeningContext, val emotion: Emotion, val value: Float, val listens: Int)
