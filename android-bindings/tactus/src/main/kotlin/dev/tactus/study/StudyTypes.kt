package dev.tactus.study

import dev.tactus.ListeningContext
import dev.tactus.Mood
import java.time.LocalDate
import java.time.OffsetDateTime

/**
 * What to show before asking for consent.
 *
 * @property contact whom the participant can ask
 * @property consent what joining agrees to
 * @property contextConsent the separate consent to share the coarse context; null if the study does not ask for it
 * @property poolSize how many tracks the researcher hands out; 0 if the study uses the listener's own
 * @property poolFound how many of those the library has, matched by their audio once they are scanned
 */
public data class Invitation(
    val title: String,
    val contact: String,
    val consent: String,
    val contextConsent: String?,
    val firstDay: LocalDate,
    val lastDay: LocalDate,
    val poolSize: Int,
    val poolFound: Int,
)

/**
 * A participant's study at one moment.
 *
 * @property day which of their [days] this is, from 1
 * @property promptOpenUntil when the prompt that is waiting now runs out; null if none is
 * @property nextPrompt when to ask for the status again; ask also after a reboot or a change of time zone
 * @property task the task that is under way, which outlives the process
 * @property tasksDone how many completed tasks are on record
 */
public data class StudyStatus(
    val invitation: Invitation,
    val pseudonym: String,
    val phase: StudyPhase,
    val day: Int,
    val days: Int,
    val sharesContext: Boolean,
    val promptOpenUntil: OffsetDateTime?,
    val nextPrompt: OffsetDateTime?,
    val canBeginTask: Boolean,
    val task: Task?,
    val tasksDone: Int,
)

/** How far a participant's study has come. Anything is recorded only while it is [RUNNING]. */
public enum class StudyPhase { WAITING, RUNNING, PAUSED, ENDED }

/** A listening task that is under way. It has no reason or prediction, which would give its arm away. */
public data class Task(
    val number: Int,
    val trackId: String,
    val title: String?,
    val artist: String?,
    val location: String?,
    val step: TaskStep,
)

/** What an open task is waiting for: [Study.rate], or [Study.completeTask]. */
public enum class TaskStep { RATE, MOOD_AFTER }

/**
 * A task as its participant remembers it. Its [time], [title] and [artist] are never exported.
 *
 * @property rating from 1 to 5; null, like [moodAfter], if the task was left before it
 * @property context null unless it is shared
 */
public data class StudyRecord(
    val number: Int,
    val time: OffsetDateTime,
    val day: Int,
    val title: String?,
    val artist: String?,
    val rating: Int?,
    val moodBefore: Mood,
    val moodAfter: Mood?,
    val context: ListeningContext?,
)

/**
 * How complete the data is so far.
 *
 * @property text the same in English, ready to send to the researcher
 */
public data class Coverage(val days: List<DayCoverage>, val text: String)

/**
 * One day of a [Coverage].
 *
 * @property hours for how long the study was running
 * @property bandHours of those, for how long the band was worn and heard from
 * @property pulseHours of those, how many have a pulse
 * @property answered prompts answered
 * @property missed prompts missed
 * @property tasks tasks completed
 */
public data class DayCoverage(
    val day: Int,
    val hours: Int,
    val bandHours: Int,
    val pulseHours: Int,
    val answered: Int,
    val missed: Int,
    val tasks: Int,
)

/** An encrypted export: a binary age file, and a name for it. */
public class ExportFile(public val name: String, public val bytes: ByteArray)
