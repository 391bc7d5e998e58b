package dev.tactus

/**
 * A track as the host knows it. Each text may have up to 8,192 bytes.
 *
 * @property id the host's own id, which must not be empty
 * @property artist all its artists, the main one first, as in "Ada; Bo" or "Ada feat. Bo"
 * @property location a path or URI that plays it, handed back with each [Recommendation]
 * @property genre one or several, in free text, as in "Indie Rock; Folk"
 * @property year of its release, from 1000 to 2199
 * @property content what the recording is. If that is unknown, it is taken to be music.
 */
public data class Track @JvmOverloads constructor(
    val id: String,
    val title: String? = null,
    val artist: String? = null,
    val album: String? = null,
    val location: String? = null,
    val features: Features = Features(),
    val genre: String? = null,
    val year: Int? = null,
    val content: Content? = null,
)

/** What a recording is. Only [MUSIC] is picked unless something else is asked for. */
public enum class Content {
    MUSIC,

    /** A podcast, an audiobook's chapter, a voice message or a call. */
    SPEECH,

    /** A ringtone, an alarm or a notification. */
    RINGTONE,

    /** Hiss, rain, a test tone or the like. */
    NOISE,
}

/**
 * What is known of a track's sound, on Spotify's scales; each is from 0 to 1 unless it says otherwise.
 * Leave null what is unknown. [valence] and [energy] matter most, as they give the track its [Emotion].
 *
 * Those from [pitchMean] on are openSMILE's ComParE descriptors, in its units.
 *
 * @property tempo beats a minute
 * @property loudness decibels below full scale, such as -8
 * @property key the tonic's pitch class, from 0 for C to 11
 * @property mode 1 for major, 0 for minor
 * @property duration seconds
 * @property popularity from 0 to 100
 * @property harmony 1 is simple, 0 is complex
 * @property rhythm 1 is firm and regular, 0 is flowing
 */
public data class Features(
    val valence: Float? = null,
    val energy: Float? = null,
    val tempo: Float? = null,
    val loudness: Float? = null,
    val key: Float? = null,
    val mode: Float? = null,
    val duration: Float? = null,
    val danceability: Float? = null,
    val acousticness: Float? = null,
    val instrumentalness: Float? = null,
    val speechiness: Float? = null,
    val popularity: Float? = null,
    val harmony: Float? = null,
    val rhythm: Float? = null,
    val pitchMean: Float? = null,
    val pitchDeviation: Float? = null,
    val auditoryDeviation: Float? = null,
    val rmsDeviation: Float? = null,
    val sharpnessMean: Float? = null,
    val sharpnessDeviation: Float? = null,
    val zeroCrossingMean: Float? = null,
    val zeroCrossingDeviation: Float? = null,
)

/** A track in the library. Its [emotion] is null until its valence and energy are known. */
public data class LibraryEntry(val track: Track, val emotion: Emotion?, val banned: Boolean)

/** Tracks that belong together. Except in a folder's [name], case, accents and punctuation make no difference. */
public data class Group(val kind: GroupKind, val name: String)

/** What the tracks of a [Group] share. */
public enum class GroupKind {
    /** The album's title. */
    ALBUM,

    /** An artist, alone or with others. */
    ARTIST,

    /** Every word of a genre: "rock" covers "indie rock". */
    GENRE,

    /** A folder that holds their [Track.location], directly or deeper down. */
    FOLDER,
}
