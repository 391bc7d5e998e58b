package dev.tactus.study

import dev.tactus.Mood
import dev.tactus.TactusException
import dev.tactus.internal.Bridge

/**
 * The listener's part in a field study; one at a time. Each step is on disk when it returns, and nothing runs in the
 * background: the host shows prompts, by setting an alarm for [StudyStatus.nextPrompt].
 *
 * A call that does not fit the point that the study has reached throws [TactusException.Study].
 */
public class Study internal constructor(private val bridge: Bridge) {
    /** Reads the text of a `study.toml`, to show before consent. It stores nothing, and names a mistake's line. */
    public suspend fun read(file: String): Invitation = bridge.call { readStudy(file) }

    /**
     * Joins under a random pseudonym. Call it only once the listener has agreed to [Invitation.consent].
     *
     * @param shareContext whether they also agreed to [Invitation.contextConsent]
     */
    public suspend fun join(file: String, shareContext: Boolean = false): StudyStatus =
        bridge.callNow { joinStudy(file, shareContext, it) }

    /** Where the study stands now, or null if none has been joined. */
    public suspend fun status(): StudyStatus? = bridge.callNow { studyStatus(it) }

    /**
     * Takes the mood before listening and picks a track; while a task is open, it returns that one.
     * Play the track without sending [dev.tactus.Tactus.feedback], since [rate] teaches the engine.
     */
    public suspend fun beginTask(mood: Mood): Task = bridge.callNow { beginTask(mood, it) }

    /** Rates the open task's track from 1 to 5. A task stays open for an hour. */
    public suspend fun rate(stars: Int): Unit = bridge.callNow { rateTask(stars, it) }

    /** Takes the mood after listening, which completes the task. */
    public suspend fun completeTask(mood: Mood): Unit = bridge.callNow { completeTask(mood, it) }

    /** Leaves the open task unfinished. Its track does not come again. */
    public suspend fun abandonTask(): Unit = bridge.call { abandonTask() }

    /** Stops prompts and tasks until [resume]. The last day does not move. */
    public suspend fun pause(): Unit = bridge.callNow { pauseStudy(it) }

    /** Ends a pause. */
    public suspend fun resume(): Unit = bridge.callNow { resumeStudy(it) }

    /** Takes back the consent to share the coarse context, for past records too. */
    public suspend fun stopSharingContext(): Unit = bridge.call { stopSharingContext() }

    /** The records, oldest first. */
    public suspend fun records(): List<StudyRecord> = bridge.call { studyRecords() }

    /** Deletes a record and unlearns its rating. Deleting twice is harmless. */
    public suspend fun delete(number: Int): Unit = bridge.call { deleteStudyRecord(number) }

    /** How complete the data is so far, without any readings. */
    public suspend fun coverage(): Coverage = bridge.callNow { studyCoverage(it) }

    /** Ends this participant's study early and for good, keeping the records for [export]. */
    public suspend fun finish(): Unit = bridge.callNow { finishStudy(it) }

    /** Deletes the study with all its records, and unlearns its ratings. Another can then be joined. */
    public suspend fun withdraw(): Unit = bridge.call { withdrawFromStudy() }

    /** The JSON that [export] encrypts, byte for byte. It shows the arms, so the phase must be [StudyPhase.ENDED]. */
    public suspend fun preview(): String = bridge.callNow { previewExport(it) }

    /** Encrypts the [preview] to the researcher's key. Sharing the file is up to the host. */
    public suspend fun export(): ExportFile = bridge.callNow { exportStudy(it) }
}
