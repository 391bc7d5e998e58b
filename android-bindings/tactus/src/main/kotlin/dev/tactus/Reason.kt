package dev.tactus

/**
 * Why a track was picked, for a host to put in its own words. [Recommendation.reason] is the same in English.
 *
 * @property subject the artist or genre that the cause speaks of
 * @property cadence in steps a minute, for [Cause.IN_STEP]
 * @property activity what the listener was doing, if any reading tells
 */
public data class Reason(val cause: Cause, val subject: String?, val cadence: Int?, val activity: Activity?)

/** What did most to get a track picked. Later releases may add causes, so fall back on [Recommendation.reason]. */
public enum class Cause {
    /** It is like the track that the picks start from. */
    LIKE_START,

    /** It is like the track that was just chosen, finished or queued. */
    FOLLOWS_LAST,

    /** It is unlike the tracks that were just skipped. */
    AWAY_FROM_SKIPS,

    /** The goal is to keep on, and it is like the last tracks that were liked. */
    MORE_OF_THE_SAME,

    /** The goal is to calm down. */
    CALM,

    /** The goal is to be lifted. */
    LIFT,

    /** The goal is to keep the reported mood. */
    KEEPS_MOOD,

    /** It is near the reported mood. */
    NEAR_MOOD,

    /** Its beat fits [Reason.cadence]. */
    IN_STEP,

    /** It is lively, and the listener is on the move. */
    LIVELY_ON_THE_MOVE,

    /** It is quiet, and the listener is lying down late in the day. */
    QUIET_AT_REST,

    /** The listener usually finishes this very track. */
    FAVOURITE,

    /** They usually finish the artist that [Reason.subject] names. */
    FINISHED_ARTIST,

    /** They often play that artist by their own choice, here or in an imported history. */
    PLAYED_ARTIST,

    /** They usually finish the genre that [Reason.subject] names. */
    FINISHED_GENRE,

    /** They often play that genre by their own choice. */
    PLAYED_GENRE,

    /** In this context they usually replay tracks of its emotion. */
    REPLAYED_EMOTION,

    /** In this context they usually finish them. */
    FINISHED_EMOTION,

    /** In this context they usually finish them or rate them highly. */
    LIKED_EMOTION,

    /** It sounds like tracks that they have liked. */
    TASTE,

    /** They have not heard it for over a month. */
    NEGLECTED,

    /** It has never been played, and nothing else speaks for it. */
    UNHEARD,

    /** It has been played before, and nothing else speaks for it. */
    VARIETY,

    /** It was heard lately, but no other track is left. */
    NOTHING_FRESHER,

    /** A study's arm drew it at random. */
    CHANCE,

    /** A study's arm took MUMR's best for the situation. */
    MODEL_HERE,

    /** A study's arm took MUMR's best without the situation. */
    MODEL_IN_GENERAL,

    /** A study's arm let the thesis's agent choose its emotion. */
    AGENT,
}
