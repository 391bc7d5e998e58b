// Generated from android-bindings/jni by `cargo test --workspace --test bridge`. Do not edit.
@file:Suppress("ktlint")

package dev.tactus.internal

import dev.tactus.BandDevice
import dev.tactus.BandStatus
import dev.tactus.Features
import dev.tactus.Group
import dev.tactus.Hindsight
import dev.tactus.ImportedHistory
import dev.tactus.LeftOut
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
import dev.tactus.StoreSummary
import dev.tactus.SyncProgress
import dev.tactus.Track
import dev.tactus.Weather
import dev.tactus.Window
import dev.tactus.study.Coverage
import dev.tactus.study.DayCoverage
import dev.tactus.study.ExportFile
import dev.tactus.study.Invitation
import dev.tactus.study.StudyRecord
import dev.tactus.study.StudyStatus
import dev.tactus.study.Task

internal val bridgedFields = mapOf(
    BandDevice::class.java to setOf("address", "name", "model", "rssi"),
    BandStatus::class.java to setOf("state", "device", "batteryPercent", "sync"),
    Features::class.java to setOf("valence", "energy", "tempo", "loudness", "key", "mode", "duration", "danceability", "acousticness", "instrumentalness", "speechiness", "popularity", "harmony", "rhythm", "pitchMean", "pitchDeviation", "auditoryDeviation", "rmsDeviation", "sharpnessMean", "sharpnessDeviation", "zeroCrossingMean", "zeroCrossingDeviation"),
    Group::class.java to setOf("kind", "name"),
    Hindsight::class.java to setOf("tactus", "count"),
    ImportedHistory::class.java to setOf("importId", "source", "imported", "unmatched", "replaced", "hasSkips", "leftOut"),
    LeftOut::class.java to setOf("cause", "records"),
    LibraryEntry::class.java to setOf("emotion", "track", "banned"),
    Listen::class.java to setOf("time", "trackId", "title", "artist", "emotion", "feedback", "feedbackId", "context", "learned", "heardSeconds", "chosen"),
    ListeningContext::class.java to setOf("dayPart", "weekend", "moving"),
    LiveReading::class.java to setOf("time", "heartRate", "steps", "intensity", "stepsToday", "cadence", "activity"),
    Loss::class.java to setOf("part", "rows", "altered"),
    Minute::class.java to setOf("time", "heartRate", "steps", "intensity", "activity", "derived"),
    Mood::class.java to setOf("valence", "arousal"),
    PastImport::class.java to setOf("importId", "listens", "unmatched", "source", "time"),
    Preference::class.java to setOf("context", "emotion", "value", "listens"),
    Reading::class.java to setOf("start", "durationSeconds", "heartRate", "steps"),
    Reason::class.java to setOf("cause", "subject", "cadence", "activity"),
    Receipt::class.java to setOf("feedbackId", "context", "duplicate"),
    Recommendation::class.java to setOf("trackId", "title", "artist", "location", "emotion", "rating", "moodAfter", "reason", "context", "why"),
    Recovery::class.java to setOf("text", "keptAt", "tracks", "listens", "losses", "lostTracks"),
    Restored::class.java to setOf("tracks", "listens"),
    ScanProgress::class.java to setOf("done", "total", "skipped"),
    Score::class.java to setOf("concordance", "topPickSkips", "calibrationError", "blocks"),
    SkippedFile::class.java to setOf("id", "cause"),
    StoreSummary::class.java to setOf("tracks", "listens", "moods", "minutes", "sampledMinutes", "learningPaused", "bytes", "firstReading", "lastReading", "syncedUntil"),
    SyncProgress::class.java to setOf("done", "total"),
    Track::class.java to setOf("id", "title", "artist", "album", "location", "features", "genre", "year", "content"),
    Weather::class.java to setOf("sky", "pressureHpa", "temperatureCelsius", "humidityPercent"),
    Window::class.java to setOf("context", "meanHeartRate", "mood", "minutes"),
    Characteristic::class.java to setOf("uuid", "service", "properties"),
    Excerpt::class.java to setOf("start", "end"),
    FileStatus::class.java to setOf("needsDecoder", "cause"),
    GattServer::class.java to setOf("device", "advertised", "characteristics"),
    ListedFile::class.java to setOf("id", "location", "stamp", "title", "artist", "album", "genre", "year"),
    Packet::class.java to setOf("uuid", "bytes"),
    UnscannedTrack::class.java to setOf("id", "location"),
    Coverage::class.java to setOf("text", "days"),
    DayCoverage::class.java to setOf("day", "hours", "bandHours", "pulseHours", "answered", "missed", "tasks"),
    ExportFile::class.java to setOf("name", "bytes"),
    Invitation::class.java to setOf("title", "contact", "consent", "contextConsent", "firstDay", "lastDay", "poolSize", "poolFound"),
    StudyRecord::class.java to setOf("number", "time", "title", "artist", "rating", "context", "day", "moodBefore", "moodAfter"),
    StudyStatus::class.java to setOf("invitation", "pseudonym", "phase", "day", "days", "sharesContext", "promptOpenUntil", "nextPrompt", "canBeginTask", "task", "tasksDone"),
    Task::class.java to setOf("number", "trackId", "title", "artist", "location", "step"),
)
