// Generated from android-bindings/jni by `cargo test --workspace --test bridge`. Do not edit.
@file:Suppress("ktlint")

package dev.tactus.internal

import android.os.ParcelFileDescriptor
import dev.tactus.Activity
import dev.tactus.BandDevice
import dev.tactus.BandModel
import dev.tactus.BandProblem
import dev.tactus.BandState
import dev.tactus.BandStatus
import dev.tactus.Cause
import dev.tactus.Content
import dev.tactus.DayPart
import dev.tactus.Emotion
import dev.tactus.Features
import dev.tactus.Feedback
import dev.tactus.Goal
import dev.tactus.Group
import dev.tactus.GroupKind
import dev.tactus.Hindsight
import dev.tactus.HistorySource
import dev.tactus.ImportedHistory
import dev.tactus.LeftOut
import dev.tactus.LeftOutCause
import dev.tactus.LibraryEntry
import dev.tactus.Listen
import dev.tactus.ListeningContext
import dev.tactus.LiveReading
import dev.tactus.Loss
import dev.tactus.Minute
import dev.tactus.Mood
import dev.tactus.PastImport
import dev.tactus.Preference
import dev.tactus.Reading
import dev.tactus.Reason
import dev.tactus.Receipt
import dev.tactus.Recommendation
import dev.tactus.Recovery
import dev.tactus.Restored
import dev.tactus.ScanProgress
import dev.tactus.Score
import dev.tactus.SkippedFile
import dev.tactus.Sky
import dev.tactus.StorageProblem
import dev.tactus.StorePart
import dev.tactus.StoreSummary
import dev.tactus.SyncProgress
import dev.tactus.TactusException
import dev.tactus.Track
import dev.tactus.Weather
import dev.tactus.Window
import dev.tactus.study.Coverage
import dev.tactus.study.DayCoverage
import dev.tactus.study.ExportFile
import dev.tactus.study.Invitation
import dev.tactus.study.StudyPhase
import dev.tactus.study.StudyRecord
import dev.tactus.study.StudyStatus
import dev.tactus.study.Task
import dev.tactus.study.TaskStep
import java.io.DataInput
import java.io.DataOutput
import java.time.OffsetDateTime

internal class Calls(private val handle: Long) {
    fun recommend(at: OffsetDateTime, count: Int, exclude: List<String>, among: List<String>?, goal: Goal?, like: String?, within: Group?): List<Recommendation> = exchange(handle, "recommend", { readList { readRecommendation() } }) {
        writeOffsetDateTime(at)
        writeInt(count)
        writeList(exclude) { writeString(it) }
        writeOptional(among) { writeList(it) { writeString(it) } }
        writeOptional(goal) { writeGoal(it) }
        writeOptional(like) { writeString(it) }
        writeOptional(within) { writeGroup(it) }
    }

    fun predict(ids: List<String>, at: OffsetDateTime): List<Float> = exchange(handle, "predict", { readList { readFloat() } }) {
        writeList(ids) { writeString(it) }
        writeOffsetDateTime(at)
    }

    fun similar(id: String, count: Int): List<Track> = exchange(handle, "similar", { readList { readTrack() } }) {
        writeString(id)
        writeInt(count)
    }

    fun hindsight(): Hindsight? = exchange(handle, "hindsight", { readOptional { readHindsight() } }) {}

    fun queuedPicks(): List<String> = exchange(handle, "queued_picks", { readList { readString() } }) {}

    fun setQueuedPicks(ids: List<String>): Unit = exchange(handle, "set_queued_picks", { Unit }) {
        writeList(ids) { writeString(it) }
    }

    fun adventure(): Float = exchange(handle, "adventure", { readFloat() }) {}

    fun setAdventure(adventure: Float): Unit = exchange(handle, "set_adventure", { Unit }) {
        writeFloat(adventure)
    }

    fun feedback(trackId: String, feedback: Feedback, at: OffsetDateTime, id: String, heardSeconds: Float?, chosen: Boolean): Receipt = exchange(handle, "feedback", { readReceipt() }) {
        writeString(trackId)
        writeFeedback(feedback)
        writeOffsetDateTime(at)
        writeString(id)
        writeOptional(heardSeconds) { writeFloat(it) }
        writeBoolean(chosen)
    }

    fun undo(feedbackId: String): Unit = exchange(handle, "undo", { Unit }) {
        writeString(feedbackId)
    }

    fun setLearningPaused(paused: Boolean): Unit = exchange(handle, "set_learning_paused", { Unit }) {
        writeBoolean(paused)
    }

    fun history(limit: Int?): List<Listen> = exchange(handle, "history", { readList { readListen() } }) {
        writeOptional(limit) { writeInt(it) }
    }

    fun learned(): List<Preference> = exchange(handle, "learned", { readList { readPreference() } }) {}

    fun addTracks(tracks: List<Track>): Int = exchange(handle, "add_tracks", { readInt() }) {
        writeList(tracks) { writeTrack(it) }
    }

    fun removeTracks(ids: List<String>): Int = exchange(handle, "remove_tracks", { readInt() }) {
        writeList(ids) { writeString(it) }
    }

    fun tracks(): List<LibraryEntry> = exchange(handle, "tracks", { readList { readLibraryEntry() } }) {}

    fun track(id: String): LibraryEntry? = exchange(handle, "track", { readOptional { readLibraryEntry() } }) {
        writeString(id)
    }

    fun setBanned(id: String, banned: Boolean): Unit = exchange(handle, "set_banned", { Unit }) {
        writeString(id)
        writeBoolean(banned)
    }

    fun exclusions(): List<Group> = exchange(handle, "exclusions", { readList { readGroup() } }) {}

    fun setExcluded(group: Group, excluded: Boolean): Unit = exchange(handle, "set_excluded", { Unit }) {
        writeGroup(group)
        writeBoolean(excluded)
    }

    fun window(at: OffsetDateTime): Window = exchange(handle, "window", { readWindow() }) {
        writeOffsetDateTime(at)
    }

    fun reportMood(mood: Mood, at: OffsetDateTime): Unit = exchange(handle, "report_mood", { Unit }) {
        writeMood(mood)
        writeOffsetDateTime(at)
    }

    fun reportWeather(weather: Weather, at: OffsetDateTime): Unit = exchange(handle, "report_weather", { Unit }) {
        writeWeather(weather)
        writeOffsetDateTime(at)
    }

    fun reportSpeed(speed: Float, at: OffsetDateTime): Unit = exchange(handle, "report_speed", { Unit }) {
        writeFloat(speed)
        writeOffsetDateTime(at)
    }

    fun pushReadings(readings: List<Reading>): Unit = exchange(handle, "push_readings", { Unit }) {
        writeList(readings) { writeReading(it) }
    }

    fun summary(): StoreSummary = exchange(handle, "summary", { readStoreSummary() }) {}

    fun backup(to: ParcelFileDescriptor): Unit = exchange(handle, "backup", { Unit }) {
        writeParcelFileDescriptor(to)
    }

    fun restore(from: ParcelFileDescriptor): Restored = exchange(handle, "restore", { readRestored() }) {
        writeParcelFileDescriptor(from)
    }

    fun erase(): Unit = exchange(handle, "erase", { Unit }) {}

    fun importHistory(file: ParcelFileDescriptor, now: OffsetDateTime, zone: String): ImportedHistory = exchange(handle, "import_history", { readImportedHistory() }) {
        writeParcelFileDescriptor(file)
        writeOffsetDateTime(now)
        writeString(zone)
    }

    fun imports(): List<PastImport> = exchange(handle, "imports", { readList { readPastImport() } }) {}

    fun undoImport(importId: String): Unit = exchange(handle, "undo_import", { Unit }) {
        writeString(importId)
    }

    fun bandStatus(): BandStatus = exchange(handle, "band_status", { readBandStatus() }) {}

    fun connectBand(): Unit = exchange(handle, "connect_band", { Unit }) {}

    fun disconnectBand(): Unit = exchange(handle, "disconnect_band", { Unit }) {}

    fun forgetBand(): Unit = exchange(handle, "forget_band", { Unit }) {}

    fun refreshBand(): Unit = exchange(handle, "refresh_band", { Unit }) {}

    fun setStreaming(streaming: Boolean): Unit = exchange(handle, "set_streaming", { Unit }) {
        writeBoolean(streaming)
    }

    fun beginBandScan(request: Long): Unit = exchange(handle, "begin_band_scan", { Unit }) {
        writeLong(request)
    }

    fun beginPairing(request: Long, device: BandDevice, key: String?): Unit = exchange(handle, "begin_pairing", { Unit }) {
        writeLong(request)
        writeBandDevice(device)
        writeOptional(key) { writeString(it) }
    }

    fun beginSync(request: Long): Unit = exchange(handle, "begin_sync", { Unit }) {
        writeLong(request)
    }

    fun awaitBand(request: Long): Int = exchange(handle, "await_band", { readInt() }) {
        writeLong(request)
    }

    fun endBandRequest(request: Long): Unit = exchange(handle, "end_band_request", { Unit }) {
        writeLong(request)
    }

    fun unscannedTracks(): List<UnscannedTrack> = exchange(handle, "unscanned_tracks", { readList { readUnscannedTrack() } }) {}

    fun beginScan(scan: Long, files: List<ListedFile>, removeOthers: Boolean): ScanProgress = exchange(handle, "begin_scan", { readScanProgress() }) {
        writeLong(scan)
        writeList(files) { writeListedFile(it) }
        writeBoolean(removeOthers)
    }

    fun nextFile(scan: Long): Int? = exchange(handle, "next_file", { readOptional { readInt() } }) {
        writeLong(scan)
    }

    fun readFile(scan: Long, index: Int, file: ParcelFileDescriptor?): FileStatus = exchange(handle, "read_file", { readFileStatus() }) {
        writeLong(scan)
        writeInt(index)
        writeOptional(file) { writeParcelFileDescriptor(it) }
    }

    fun finishScan(scan: Long): Unit = exchange(handle, "finish_scan", { Unit }) {
        writeLong(scan)
    }

    fun dropScan(scan: Long): Unit = exchange(handle, "drop_scan", { Unit }) {
        writeLong(scan)
    }

    fun beginPcm(scan: Long, index: Int, seconds: Double): List<Excerpt> = exchange(handle, "begin_pcm", { readList { readExcerpt() } }) {
        writeLong(scan)
        writeInt(index)
        writeDouble(seconds)
    }

    fun pushPcm(scan: Long, index: Int, start: Double, sampleRate: Int, channels: Int, samples: ByteArray): Unit = exchange(handle, "push_pcm", { Unit }) {
        writeLong(scan)
        writeInt(index)
        writeDouble(start)
        writeInt(sampleRate)
        writeInt(channels)
        writeByteArray(samples)
    }

    fun endPcm(scan: Long, index: Int, result: DecoderResult): FileStatus = exchange(handle, "end_pcm", { readFileStatus() }) {
        writeLong(scan)
        writeInt(index)
        writeDecoderResult(result)
    }

    fun readStudy(file: String): Invitation = exchange(handle, "read_study", { readInvitation() }) {
        writeString(file)
    }

    fun joinStudy(file: String, shareContext: Boolean, at: OffsetDateTime): StudyStatus = exchange(handle, "join_study", { readStudyStatus() }) {
        writeString(file)
        writeBoolean(shareContext)
        writeOffsetDateTime(at)
    }

    fun studyStatus(at: OffsetDateTime): StudyStatus? = exchange(handle, "study_status", { readOptional { readStudyStatus() } }) {
        writeOffsetDateTime(at)
    }

    fun pauseStudy(at: OffsetDateTime): Unit = exchange(handle, "pause_study", { Unit }) {
        writeOffsetDateTime(at)
    }

    fun resumeStudy(at: OffsetDateTime): Unit = exchange(handle, "resume_study", { Unit }) {
        writeOffsetDateTime(at)
    }

    fun finishStudy(at: OffsetDateTime): Unit = exchange(handle, "finish_study", { Unit }) {
        writeOffsetDateTime(at)
    }

    fun withdrawFromStudy(): Unit = exchange(handle, "withdraw_from_study", { Unit }) {}

    fun stopSharingContext(): Unit = exchange(handle, "stop_sharing_context", { Unit }) {}

    fun beginTask(mood: Mood, at: OffsetDateTime): Task = exchange(handle, "begin_task", { readTask() }) {
        writeMood(mood)
        writeOffsetDateTime(at)
    }

    fun rateTask(stars: Int, at: OffsetDateTime): Unit = exchange(handle, "rate_task", { Unit }) {
        writeInt(stars)
        writeOffsetDateTime(at)
    }

    fun completeTask(mood: Mood, at: OffsetDateTime): Unit = exchange(handle, "complete_task", { Unit }) {
        writeMood(mood)
        writeOffsetDateTime(at)
    }

    fun abandonTask(): Unit = exchange(handle, "abandon_task", { Unit }) {}

    fun studyRecords(): List<StudyRecord> = exchange(handle, "study_records", { readList { readStudyRecord() } }) {}

    fun deleteStudyRecord(number: Int): Unit = exchange(handle, "delete_study_record", { Unit }) {
        writeInt(number)
    }

    fun studyCoverage(at: OffsetDateTime): Coverage = exchange(handle, "study_coverage", { readCoverage() }) {
        writeOffsetDateTime(at)
    }

    fun previewExport(at: OffsetDateTime): String = exchange(handle, "preview_export", { readString() }) {
        writeOffsetDateTime(at)
    }

    fun exportStudy(at: OffsetDateTime): ExportFile = exchange(handle, "export_study", { readExportFile() }) {
        writeOffsetDateTime(at)
    }

    fun analysisVersion(): Int = exchange(handle, "analysis_version", { readInt() }) {}

    fun emotionOf(mood: Mood): Emotion = exchange(handle, "emotion_of", { readEmotion() }) {
        writeMood(mood)
    }

    fun directionOf(emotion: Emotion): Mood = exchange(handle, "direction_of", { readMood() }) {
        writeEmotion(emotion)
    }
}

internal fun DataInput.readActivity(): Activity = when (readInt()) {
    0 -> Activity.STILL
    1 -> Activity.WALKING
    2 -> Activity.RUNNING
    3 -> Activity.CYCLING
    4 -> Activity.LYING
    5 -> Activity.NOT_WORN
    else -> throw mismatch("Activity")
}

internal fun DataInput.readBandDevice(): BandDevice = BandDevice(
    address = readString(),
    name = readString(),
    model = readBandModel(),
    rssi = readOptional { readInt() },
)

internal fun DataOutput.writeBandDevice(value: BandDevice) {
    writeString(value.address)
    writeString(value.name)
    writeBandModel(value.model)
    writeOptional(value.rssi) { writeInt(it) }
}

internal fun DataInput.readBandModel(): BandModel = when (readInt()) {
    0 -> BandModel.MI_BAND_2
    1 -> BandModel.MI_BAND_3
    2 -> BandModel.MI_BAND_4
    3 -> BandModel.MI_BAND_5
    4 -> BandModel.HEART_RATE_MONITOR
    else -> throw mismatch("BandModel")
}

internal fun DataOutput.writeBandModel(value: BandModel) {
    when (value) {
        BandModel.MI_BAND_2 -> writeInt(0)
        BandModel.MI_BAND_3 -> writeInt(1)
        BandModel.MI_BAND_4 -> writeInt(2)
        BandModel.MI_BAND_5 -> writeInt(3)
        BandModel.HEART_RATE_MONITOR -> writeInt(4)
    }
}

internal fun DataInput.readBandProblem(): BandProblem = when (readInt()) {
    0 -> BandProblem.NO_PERMISSION
    1 -> BandProblem.BLUETOOTH_OFF
    2 -> BandProblem.NOT_FOUND
    3 -> BandProblem.WRONG_KEY
    4 -> BandProblem.NOT_CONFIRMED
    5 -> BandProblem.NOT_PAIRED
    6 -> BandProblem.KEY_REQUIRED
    7 -> BandProblem.INVALID_KEY
    8 -> BandProblem.INTERRUPTED
    9 -> BandProblem.OTHER
    else -> throw mismatch("BandProblem")
}

internal fun DataInput.readBandState(): BandState = when (readInt()) {
    0 -> BandState.UNPAIRED
    1 -> BandState.DISCONNECTED
    2 -> BandState.NO_PERMISSION
    3 -> BandState.BLUETOOTH_OFF
    4 -> BandState.CONNECTING
    5 -> BandState.NOT_FOUND
    6 -> BandState.CONNECTED
    7 -> BandState.AWAITING_TAP
    8 -> BandState.WRONG_KEY
    9 -> BandState.READY
    else -> throw mismatch("BandState")
}

internal fun DataInput.readBandStatus(): BandStatus = BandStatus(
    state = readBandState(),
    device = readOptional { readBandDevice() },
    batteryPercent = readOptional { readInt() },
    sync = readOptional { readSyncProgress() },
)

internal fun DataInput.readCause(): Cause = when (readInt()) {
    0 -> Cause.LIKE_START
    1 -> Cause.FOLLOWS_LAST
    2 -> Cause.AWAY_FROM_SKIPS
    3 -> Cause.MORE_OF_THE_SAME
    4 -> Cause.CALM
    5 -> Cause.LIFT
    6 -> Cause.KEEPS_MOOD
    7 -> Cause.NEAR_MOOD
    8 -> Cause.IN_STEP
    9 -> Cause.LIVELY_ON_THE_MOVE
    10 -> Cause.QUIET_AT_REST
    11 -> Cause.FAVOURITE
    12 -> Cause.FINISHED_ARTIST
    13 -> Cause.PLAYED_ARTIST
    14 -> Cause.FINISHED_GENRE
    15 -> Cause.PLAYED_GENRE
    16 -> Cause.REPLAYED_EMOTION
    17 -> Cause.FINISHED_EMOTION
    18 -> Cause.LIKED_EMOTION
    19 -> Cause.TASTE
    20 -> Cause.NEGLECTED
    21 -> Cause.UNHEARD
    22 -> Cause.VARIETY
    23 -> Cause.NOTHING_FRESHER
    24 -> Cause.CHANCE
    25 -> Cause.MODEL_HERE
    26 -> Cause.MODEL_IN_GENERAL
    27 -> Cause.AGENT
    else -> throw mismatch("Cause")
}

internal fun DataInput.readContent(): Content = when (readInt()) {
    0 -> Content.MUSIC
    1 -> Content.SPEECH
    2 -> Content.RINGTONE
    3 -> Content.NOISE
    else -> throw mismatch("Content")
}

internal fun DataOutput.writeContent(value: Content) {
    when (value) {
        Content.MUSIC -> writeInt(0)
        Content.SPEECH -> writeInt(1)
        Content.RINGTONE -> writeInt(2)
        Content.NOISE -> writeInt(3)
    }
}

internal fun DataInput.readCoverage(): Coverage = Coverage(
    text = readString(),
    days = readList { readDayCoverage() },
)

internal fun DataInput.readDayCoverage(): DayCoverage = DayCoverage(
    day = readInt(),
    hours = readInt(),
    bandHours = readInt(),
    pulseHours = readInt(),
    answered = readInt(),
    missed = readInt(),
    tasks = readInt(),
)

internal fun DataInput.readDayPart(): DayPart = when (readInt()) {
    0 -> DayPart.MORNING
    1 -> DayPart.AFTERNOON
    2 -> DayPart.EVENING
    else -> throw mismatch("DayPart")
}

internal fun DataOutput.writeDecoderResult(value: DecoderResult) {
    when (value) {
        DecoderResult.DONE -> writeInt(0)
        DecoderResult.BUSY -> writeInt(1)
        DecoderResult.NEVER -> writeInt(2)
    }
}

internal fun DataInput.readEmotion(): Emotion = when (readInt()) {
    0 -> Emotion.PLEASURE
    1 -> Emotion.EXCITEMENT
    2 -> Emotion.AROUSAL
    3 -> Emotion.DISTRESS
    4 -> Emotion.DISPLEASURE
    5 -> Emotion.DEPRESSION
    6 -> Emotion.SLEEPINESS
    7 -> Emotion.RELAXATION
    else -> throw mismatch("Emotion")
}

internal fun DataOutput.writeEmotion(value: Emotion) {
    when (value) {
        Emotion.PLEASURE -> writeInt(0)
        Emotion.EXCITEMENT -> writeInt(1)
        Emotion.AROUSAL -> writeInt(2)
        Emotion.DISTRESS -> writeInt(3)
        Emotion.DISPLEASURE -> writeInt(4)
        Emotion.DEPRESSION -> writeInt(5)
        Emotion.SLEEPINESS -> writeInt(6)
        Emotion.RELAXATION -> writeInt(7)
    }
}

internal fun DataInput.readExcerpt(): Excerpt = Excerpt(
    start = readDouble(),
    end = readDouble(),
)

internal fun DataInput.readExportFile(): ExportFile = ExportFile(
    name = readString(),
    bytes = readByteArray(),
)

internal fun DataInput.readFeatures(): Features = Features(
    valence = readOptional { readFloat() },
    energy = readOptional { readFloat() },
    tempo = readOptional { readFloat() },
    loudness = readOptional { readFloat() },
    key = readOptional { readFloat() },
    mode = readOptional { readFloat() },
    duration = readOptional { readFloat() },
    danceability = readOptional { readFloat() },
    acousticness = readOptional { readFloat() },
    instrumentalness = readOptional { readFloat() },
    speechiness = readOptional { readFloat() },
    popularity = readOptional { readFloat() },
    harmony = readOptional { readFloat() },
    rhythm = readOptional { readFloat() },
    pitchMean = readOptional { readFloat() },
    pitchDeviation = readOptional { readFloat() },
    auditoryDeviation = readOptional { readFloat() },
    rmsDeviation = readOptional { readFloat() },
    sharpnessMean = readOptional { readFloat() },
    sharpnessDeviation = readOptional { readFloat() },
    zeroCrossingMean = readOptional { readFloat() },
    zeroCrossingDeviation = readOptional { readFloat() },
)

internal fun DataOutput.writeFeatures(value: Features) {
    writeOptional(value.valence) { writeFloat(it) }
    writeOptional(value.energy) { writeFloat(it) }
    writeOptional(value.tempo) { writeFloat(it) }
    writeOptional(value.loudness) { writeFloat(it) }
    writeOptional(value.key) { writeFloat(it) }
    writeOptional(value.mode) { writeFloat(it) }
    writeOptional(value.duration) { writeFloat(it) }
    writeOptional(value.danceability) { writeFloat(it) }
    writeOptional(value.acousticness) { writeFloat(it) }
    writeOptional(value.instrumentalness) { writeFloat(it) }
    writeOptional(value.speechiness) { writeFloat(it) }
    writeOptional(value.popularity) { writeFloat(it) }
    writeOptional(value.harmony) { writeFloat(it) }
    writeOptional(value.rhythm) { writeFloat(it) }
    writeOptional(value.pitchMean) { writeFloat(it) }
    writeOptional(value.pitchDeviation) { writeFloat(it) }
    writeOptional(value.auditoryDeviation) { writeFloat(it) }
    writeOptional(value.rmsDeviation) { writeFloat(it) }
    writeOptional(value.sharpnessMean) { writeFloat(it) }
    writeOptional(value.sharpnessDeviation) { writeFloat(it) }
    writeOptional(value.zeroCrossingMean) { writeFloat(it) }
    writeOptional(value.zeroCrossingDeviation) { writeFloat(it) }
}

internal fun DataInput.readFeedback(): Feedback = when (readInt()) {
    0 -> Feedback.Finish
    1 -> Feedback.Replay
    2 -> Feedback.Skip
    3 -> Feedback.Left
    4 -> Feedback.NotNow
    5 -> Feedback.Played
    6 -> Feedback.Rating(
        stars = readInt(),
    )
    else -> throw mismatch("Feedback")
}

internal fun DataOutput.writeFeedback(value: Feedback) {
    when (value) {
        Feedback.Finish -> writeInt(0)
        Feedback.Replay -> writeInt(1)
        Feedback.Skip -> writeInt(2)
        Feedback.Left -> writeInt(3)
        Feedback.NotNow -> writeInt(4)
        Feedback.Played -> writeInt(5)
        is Feedback.Rating -> {
            writeInt(6)
            writeInt(value.stars)
        }
    }
}

internal fun DataInput.readFileStatus(): FileStatus = FileStatus(
    needsDecoder = readBoolean(),
    cause = readOptional { readString() },
)

internal fun DataOutput.writeGoal(value: Goal) {
    when (value) {
        Goal.CALM -> writeInt(0)
        Goal.KEEP -> writeInt(1)
        Goal.LIFT -> writeInt(2)
        Goal.STRIDE -> writeInt(3)
    }
}

internal fun DataInput.readGroup(): Group = Group(
    kind = readGroupKind(),
    name = readString(),
)

internal fun DataOutput.writeGroup(value: Group) {
    writeGroupKind(value.kind)
    writeString(value.name)
}

internal fun DataInput.readGroupKind(): GroupKind = when (readInt()) {
    0 -> GroupKind.ALBUM
    1 -> GroupKind.ARTIST
    2 -> GroupKind.GENRE
    3 -> GroupKind.FOLDER
    else -> throw mismatch("GroupKind")
}

internal fun DataOutput.writeGroupKind(value: GroupKind) {
    when (value) {
        GroupKind.ALBUM -> writeInt(0)
        GroupKind.ARTIST -> writeInt(1)
        GroupKind.GENRE -> writeInt(2)
        GroupKind.FOLDER -> writeInt(3)
    }
}

internal fun DataInput.readHindsight(): Hindsight = Hindsight(
    tactus = readScore(),
    count = readScore(),
)

internal fun DataInput.readHistorySource(): HistorySource = when (readInt()) {
    0 -> HistorySource.SPOTIFY
    1 -> HistorySource.SPOTIFY_ACCOUNT
    2 -> HistorySource.LASTFM
    3 -> HistorySource.LISTENBRAINZ
    4 -> HistorySource.ROCKBOX
    5 -> HistorySource.ITUNES
    6 -> HistorySource.TABLE
    else -> throw mismatch("HistorySource")
}

internal fun DataInput.readImportedHistory(): ImportedHistory = ImportedHistory(
    importId = readOptional { readString() },
    source = readHistorySource(),
    imported = readInt(),
    unmatched = readInt(),
    replaced = readInt(),
    hasSkips = readBoolean(),
    leftOut = readList { readLeftOut() },
)

internal fun DataInput.readInvitation(): Invitation = Invitation(
    title = readString(),
    contact = readString(),
    consent = readString(),
    contextConsent = readOptional { readString() },
    firstDay = readLocalDate(),
    lastDay = readLocalDate(),
    poolSize = readInt(),
    poolFound = readInt(),
)

internal fun DataInput.readLeftOut(): LeftOut = LeftOut(
    cause = readLeftOutCause(),
    records = readInt(),
)

internal fun DataInput.readLeftOutCause(): LeftOutCause = when (readInt()) {
    0 -> LeftOutCause.KNOWN
    1 -> LeftOutCause.REPEATED
    2 -> LeftOutCause.NO_VERDICT
    3 -> LeftOutCause.NEVER_PLAYED
    4 -> LeftOutCause.PRIVATE
    5 -> LeftOutCause.NOT_MUSIC
    6 -> LeftOutCause.UNNAMED
    7 -> LeftOutCause.UNREADABLE
    else -> throw mismatch("LeftOutCause")
}

internal fun DataInput.readLibraryEntry(): LibraryEntry = LibraryEntry(
    emotion = readOptional { readEmotion() },
    track = readTrack(),
    banned = readBoolean(),
)

internal fun DataOutput.writeListedFile(value: ListedFile) {
    writeString(value.id)
    writeString(value.location)
    writeString(value.stamp)
    writeOptional(value.title) { writeString(it) }
    writeOptional(value.artist) { writeString(it) }
    writeOptional(value.album) { writeString(it) }
    writeOptional(value.genre) { writeString(it) }
    writeOptional(value.year) { writeInt(it) }
}

internal fun DataInput.readListen(): Listen = Listen(
    time = readOffsetDateTime(),
    trackId = readString(),
    title = readOptional { readString() },
    artist = readOptional { readString() },
    emotion = readOptional { readEmotion() },
    feedback = readFeedback(),
    feedbackId = readString(),
    context = readListeningContext(),
    learned = readBoolean(),
    heardSeconds = readOptional { readFloat() },
    chosen = readBoolean(),
)

internal fun DataInput.readListeningContext(): ListeningContext = ListeningContext(
    dayPart = readDayPart(),
    weekend = readBoolean(),
    moving = readBoolean(),
)

internal fun DataInput.readLiveReading(): LiveReading = LiveReading(
    time = readInstant(),
    heartRate = readOptional { readInt() },
    steps = readOptional { readInt() },
    intensity = readOptional { readInt() },
    stepsToday = readOptional { readInt() },
    cadence = readOptional { readInt() },
    activity = readOptional { readActivity() },
)

internal fun DataInput.readLoss(): Loss = Loss(
    part = readStorePart(),
    rows = readOptional { readInt() },
    altered = readInt(),
)

internal fun DataInput.readMinute(): Minute = Minute(
    time = readOffsetDateTime(),
    heartRate = readOptional { readInt() },
    steps = readOptional { readInt() },
    intensity = readOptional { readInt() },
    activity = readOptional { readActivity() },
    derived = readBoolean(),
)

internal fun DataInput.readMood(): Mood = Mood(
    valence = readFloat(),
    arousal = readFloat(),
)

internal fun DataOutput.writeMood(value: Mood) {
    writeFloat(value.valence)
    writeFloat(value.arousal)
}

internal fun DataInput.readPastImport(): PastImport = PastImport(
    importId = readString(),
    listens = readInt(),
    unmatched = readInt(),
    source = readHistorySource(),
    time = readInstant(),
)

internal fun DataInput.readPreference(): Preference = Preference(
    context = readListeningContext(),
    emotion = readEmotion(),
    value = readFloat(),
    listens = readInt(),
)

internal fun DataOutput.writeReading(value: Reading) {
    writeInstant(value.start)
    writeInt(value.durationSeconds)
    writeOptional(value.heartRate) { writeInt(it) }
    writeOptional(value.steps) { writeInt(it) }
}

internal fun DataInput.readReason(): Reason = Reason(
    cause = readCause(),
    subject = readOptional { readString() },
    cadence = readOptional { readInt() },
    activity = readOptional { readActivity() },
)

internal fun DataInput.readReceipt(): Receipt = Receipt(
    feedbackId = readString(),
    context = readListeningContext(),
    duplicate = readBoolean(),
)

internal fun DataInput.readRecommendation(): Recommendation = Recommendation(
    trackId = readString(),
    title = readOptional { readString() },
    artist = readOptional { readString() },
    location = readOptional { readString() },
    emotion = readOptional { readEmotion() },
    rating = readFloat(),
    moodAfter = readMood(),
    reason = readString(),
    context = readListeningContext(),
    why = readReason(),
)

internal fun DataInput.readRecovery(): Recovery = Recovery(
    text = readString(),
    keptAt = readFile(),
    tracks = readInt(),
    listens = readInt(),
    losses = readList { readLoss() },
    lostTracks = readList { readString() },
)

internal fun DataInput.readRestored(): Restored = Restored(
    tracks = readInt(),
    listens = readInt(),
)

internal fun DataInput.readScanProgress(): ScanProgress = ScanProgress(
    done = readInt(),
    total = readInt(),
    skipped = readList { readSkippedFile() },
)

internal fun DataInput.readScore(): Score = Score(
    concordance = readDouble(),
    topPickSkips = readDouble(),
    calibrationError = readDouble(),
    blocks = readInt(),
)

internal fun DataInput.readSkippedFile(): SkippedFile = SkippedFile(
    id = readString(),
    cause = readString(),
)

internal fun DataOutput.writeSky(value: Sky) {
    when (value) {
        Sky.SUNNY -> writeInt(0)
        Sky.CLOUDY -> writeInt(1)
        Sky.RAINY -> writeInt(2)
    }
}

internal fun DataInput.readStorageProblem(): StorageProblem = when (readInt()) {
    0 -> StorageProblem.DISK_FULL
    1 -> StorageProblem.READ_ONLY
    2 -> StorageProblem.BUSY
    3 -> StorageProblem.DAMAGED
    4 -> StorageProblem.NEWER_STORE
    5 -> StorageProblem.OTHER
    else -> throw mismatch("StorageProblem")
}

internal fun DataInput.readStorePart(): StorePart = when (readInt()) {
    0 -> StorePart.TRACKS
    1 -> StorePart.LISTENS
    2 -> StorePart.IMPORTS
    3 -> StorePart.UNDONE
    4 -> StorePart.EXCLUSIONS
    5 -> StorePart.SETTINGS
    6 -> StorePart.MOODS
    7 -> StorePart.MINUTES
    8 -> StorePart.SAMPLES
    9 -> StorePart.RECORDS
    else -> throw mismatch("StorePart")
}

internal fun DataInput.readStoreSummary(): StoreSummary = StoreSummary(
    tracks = readInt(),
    listens = readInt(),
    moods = readInt(),
    minutes = readInt(),
    sampledMinutes = readInt(),
    learningPaused = readBoolean(),
    bytes = readLong(),
    firstReading = readOptional { readInstant() },
    lastReading = readOptional { readInstant() },
    syncedUntil = readOptional { readInstant() },
)

internal fun DataInput.readStudyPhase(): StudyPhase = when (readInt()) {
    0 -> StudyPhase.WAITING
    1 -> StudyPhase.RUNNING
    2 -> StudyPhase.PAUSED
    3 -> StudyPhase.ENDED
    else -> throw mismatch("StudyPhase")
}

internal fun DataInput.readStudyRecord(): StudyRecord = StudyRecord(
    number = readInt(),
    time = readOffsetDateTime(),
    title = readOptional { readString() },
    artist = readOptional { readString() },
    rating = readOptional { readInt() },
    context = readOptional { readListeningContext() },
    day = readInt(),
    moodBefore = readMood(),
    moodAfter = readOptional { readMood() },
)

internal fun DataInput.readStudyStatus(): StudyStatus = StudyStatus(
    invitation = readInvitation(),
    pseudonym = readString(),
    phase = readStudyPhase(),
    day = readInt(),
    days = readInt(),
    sharesContext = readBoolean(),
    promptOpenUntil = readOptional { readOffsetDateTime() },
    nextPrompt = readOptional { readOffsetDateTime() },
    canBeginTask = readBoolean(),
    task = readOptional { readTask() },
    tasksDone = readInt(),
)

internal fun DataInput.readSyncProgress(): SyncProgress = SyncProgress(
    done = readInt(),
    total = readInt(),
)

internal fun DataInput.readTactusException(): TactusException = when (readInt()) {
    0 -> TactusException.InvalidArgument(
        message = readString(),
    )
    1 -> TactusException.NotFound(
        message = readString(),
    )
    2 -> TactusException.Closed(
        message = readString(),
    )
    3 -> TactusException.Storage(
        problem = readStorageProblem(),
        message = readString(),
    )
    4 -> TactusException.InvalidBackup(
        message = readString(),
    )
    5 -> TactusException.InvalidHistory(
        message = readString(),
    )
    6 -> TactusException.Band(
        problem = readBandProblem(),
        message = readString(),
    )
    7 -> TactusException.Study(
        message = readString(),
    )
    8 -> TactusException.Internal(
        message = readString(),
    )
    else -> throw mismatch("TactusException")
}

internal fun DataInput.readTask(): Task = Task(
    number = readInt(),
    trackId = readString(),
    title = readOptional { readString() },
    artist = readOptional { readString() },
    location = readOptional { readString() },
    step = readTaskStep(),
)

internal fun DataInput.readTaskStep(): TaskStep = when (readInt()) {
    0 -> TaskStep.RATE
    1 -> TaskStep.MOOD_AFTER
    else -> throw mismatch("TaskStep")
}

internal fun DataInput.readTrack(): Track = Track(
    id = readString(),
    title = readOptional { readString() },
    artist = readOptional { readString() },
    album = readOptional { readString() },
    location = readOptional { readString() },
    features = readFeatures(),
    genre = readOptional { readString() },
    year = readOptional { readInt() },
    content = readOptional { readContent() },
)

internal fun DataOutput.writeTrack(value: Track) {
    writeString(value.id)
    writeOptional(value.title) { writeString(it) }
    writeOptional(value.artist) { writeString(it) }
    writeOptional(value.album) { writeString(it) }
    writeOptional(value.location) { writeString(it) }
    writeFeatures(value.features)
    writeOptional(value.genre) { writeString(it) }
    writeOptional(value.year) { writeInt(it) }
    writeOptional(value.content) { writeContent(it) }
}

internal fun DataInput.readUnscannedTrack(): UnscannedTrack = UnscannedTrack(
    id = readString(),
    location = readString(),
)

internal fun DataOutput.writeWeather(value: Weather) {
    writeOptional(value.sky) { writeSky(it) }
    writeOptional(value.pressureHpa) { writeFloat(it) }
    writeOptional(value.temperatureCelsius) { writeFloat(it) }
    writeOptional(value.humidityPercent) { writeFloat(it) }
}

internal fun DataInput.readWindow(): Window = Window(
    context = readListeningContext(),
    meanHeartRate = readOptional { readFloat() },
    mood = readOptional { readMood() },
    minutes = readList { readMinute() },
)

internal class Excerpt(val start: Double, val end: Double)

internal class FileStatus(val needsDecoder: Boolean, val cause: String?)

internal class ListedFile(val id: String, val location: String, val stamp: String, val title: String?, val artist: String?, val album: String?, val genre: String?, val year: Int?)

internal class UnscannedTrack(val id: String, val location: String)
