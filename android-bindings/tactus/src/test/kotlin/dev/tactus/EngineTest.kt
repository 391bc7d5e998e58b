package dev.tactus

import android.net.Uri
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File
import java.time.Duration

class EngineTest : TactusTestCase() {
    private val storeFile get() = File(context.noBackupFilesDir, "tactus/tactus.db")

    @Test
    fun `picks come described, and respect exclusions, bans and removals`() = test { tactus ->
        assertEquals(emptyList<Recommendation>(), tactus.recommend())
        assertEquals(6, tactus.library.add(tracks(6)))
        tactus.library.setBanned("t0", true)
        assertEquals(1, tactus.library.remove(listOf("t1", "absent")))

        val picks = tactus.recommend(10, exclude = setOf("t2"), goal = Goal.CALM)
        assertEquals(listOf("t3", "t4", "t5"), picks.map { it.trackId }.sorted())
        for (pick in picks) {
            assertEquals(tactus.library.track(pick.trackId)?.emotion, pick.emotion)
            assertEquals(ListeningContext(DayPart.MORNING, weekend = false, moving = false), pick.context)
            assertTrue(pick.rating in 1f..3f && pick.reason.isNotBlank())
        }
        assertEquals(listOf("t4"), tactus.recommend(2, among = listOf("t4")).map { it.trackId })
        assertEquals(listOf("t0"), tactus.library.tracks().filter { it.banned }.map { it.track.id })
    }

    @Test
    fun `titles and ids with emoji and NUL come back unchanged`() = test { tactus ->
        val track = Track("id\u0000🎵", "a\u0000b 👩‍🎤 \"é\" \\ 日本", "\uFFFF", features = Features(0.9f, 0.5f))
        tactus.library.add(listOf(track, Track("id")))
        assertEquals(LibraryEntry(track, Emotion.PLEASURE, banned = false), tactus.library.track(track.id))
        assertEquals(track.title, tactus.recommend(exclude = listOf("id")).single().title)
        val missing = assertFails<TactusException.NotFound> { tactus.feedback("🎸", Feedback.Skip) }
        assertTrue("🎸" in missing.message.orEmpty())
    }

    @Test
    fun `a track keeps its genre, year, content and each of its features`() = test { tactus ->
        val constructor = Features::class.java.constructors.filterNot { it.isSynthetic }.maxBy { it.parameterCount }
        val distinct = Array(constructor.parameterCount) { (it + 1) / 100f }
        val features = (constructor.newInstance(*distinct) as Features).copy(tempo = 120f)
        val track = Track("a", "Title", "Ada; Bo", "Album", "file:///a", features, "Rock; Folk", 1994, Content.SPEECH)
        tactus.library.add(listOf(track))
        assertEquals(track, tactus.library.track("a")?.track)
    }

    @Test
    fun `each emotion's direction lies in that emotion`() {
        assertEquals(Emotion.entries, Emotion.entries.map { it.direction.emotion })
        assertEquals(Emotion.RELAXATION, Mood(0.6f, -0.5f).emotion)
    }

    @Test
    fun `the listener's settings outlive the process`() = test { tactus ->
        val group = Group(GroupKind.GENRE, "Christmas")
        tactus.setAdventure(0.25f)
        tactus.library.setExcluded(group, true)
        tactus.close()
        with(open()) { assertEquals(0.25f to listOf(group), adventure() to library.exclusions()) }
    }

    @Test
    fun `feedback is safe to deliver late or twice, and to undo`() = test { tactus ->
        tactus.library.add(tracks(4))
        val lastNight = clock.instant() - Duration.ofHours(11)
        val receipt = tactus.feedback("t0", Feedback.Skip, lastNight, id = "one")
        assertEquals(Receipt("one", ListeningContext(DayPart.EVENING, weekend = true, moving = false), false), receipt)
        assertTrue(tactus.feedback("t0", Feedback.Skip, lastNight, id = "one").duplicate)
        assertEquals(listOf(receipt.context), tactus.learned().filter { it.listens > 0 }.map { it.context })

        tactus.undo("one")
        tactus.setLearningPaused(true)
        val kinds = listOf(Feedback.Finish, Feedback.Replay, Feedback.Skip, Feedback.Rating(4)) +
            listOf(Feedback.Left, Feedback.NotNow, Feedback.Played)
        kinds.forEach { tactus.feedback("t1", it) }
        assertEquals(kinds.map { it to false }, tactus.history().map { it.feedback to it.learned })
        assertEquals(kinds.takeLast(1), tactus.history(limit = 1).map { it.feedback })
        assertEquals(List(96) { 0 }, tactus.learned().map { it.listens })
    }

    @Test
    fun `the host's readings, speed and mood reach the window`() = test { tactus ->
        tactus.sensors.reportWeather(Weather(Sky.RAINY, temperatureCelsius = 11f))
        tactus.sensors.reportSpeed(1.5f)
        assertTrue(tactus.window().context.moving)

        tactus.reportMood(Mood(0.5f, -0.25f))
        tactus.sensors.push(listOf(Reading(clock.instant().minusSeconds(600), 600, heartRate = 120, steps = 1000)))
        val window = tactus.window()
        assertEquals(Mood(0.5f, -0.25f), window.mood)
        assertNull(window.minutes.first().heartRate)
        with(window.minutes.last()) {
            assertEquals(listOf(120, 100, Activity.WALKING), listOf(heartRate, steps, activity))
        }
    }

    @Test
    fun `bad arguments are refused by name, and change nothing`() = test { tactus ->
        val calls = mapOf<String, suspend () -> Unit>(
            "tempo" to { tactus.library.add(tracks(2) + Track("x", features = Features(tempo = Float.NaN))) },
            "id" to { tactus.library.add(listOf(Track(""))) },
            "year" to { tactus.library.add(listOf(Track("x", year = 19_940_101))) },
            "adventure" to { tactus.setAdventure(Float.NaN) },
            "rating" to { tactus.feedback("t0", Feedback.Rating(6)) },
            "arousal" to { tactus.reportMood(Mood(0f, Float.POSITIVE_INFINITY)) },
            "speed" to { tactus.sensors.reportSpeed(-1f) },
            "heart_rate" to { tactus.sensors.push(listOf(Reading(clock.instant(), heartRate = 900))) },
            "count" to { tactus.recommend(-1) },
            "limit" to { tactus.history(-1) },
            "name" to { open("../elsewhere") },
        )
        for ((name, call) in calls) {
            val message = assertFails<TactusException.InvalidArgument> { call() }.message.orEmpty()
            assertTrue(message, name in message)
        }
        assertEquals(0, tactus.store.summary().tracks)
    }

    @Test
    fun `a backup restores into another store, and erasing leaves no trace`() = test { tactus ->
        tactus.library.add(tracks(5) + Track("marked-id"))
        tactus.feedback("t1", Feedback.Replay)
        val backup = File(context.cacheDir, "backup")
        tactus.store.backup(Uri.fromFile(backup))

        val other = open("other")
        assertEquals(Restored(tracks = 6, listens = 1), other.store.restore(Uri.fromFile(backup)))
        assertEquals(tactus.history(), other.history())
        backup.writeText("not a backup")
        assertFails<TactusException.InvalidBackup> { other.store.restore(Uri.fromFile(backup)) }
        assertFails<TactusException.Storage> { other.store.restore(Uri.fromFile(File("/absent/backup"))) }

        tactus.store.erase()
        assertEquals(emptyList<LibraryEntry>(), tactus.library.tracks())
        val files = storeFile.parentFile!!.walk().filter { it.name.startsWith(storeFile.name) }.toList()
        assertTrue(storeFile in files)
        assertFalse(files.any { "marked-id" in it.readText(Charsets.ISO_8859_1) })
    }

    @Test
    fun `a damaged store is repaired by the call that meets it, which says what was lost`() = test { tactus ->
        tactus.library.add(tracks(2_000))
        tactus.feedback("t0", Feedback.Finish)
        assertNull(tactus.store.recovery.value)
        tactus.close()
        val bytes = storeFile.readBytes()
        val page = String(bytes, Charsets.ISO_8859_1).indexOf("Title 1000") / PAGE_BYTES * PAGE_BYTES
        storeFile.writeBytes(bytes.apply { fill(0, page, page + PAGE_BYTES) })

        val reopened = open()
        val saved = reopened.library.tracks().size
        val recovery = reopened.store.recovery.value!!
        assertEquals(listOf(Loss(StorePart.TRACKS, 2_000 - saved, altered = 0)), recovery.losses)
        assertTrue(recovery.text, "t1000" in recovery.lostTracks && recovery.listens == 1 && saved > 1_800)
        assertEquals(true, reopened.store.damagedStore()?.exists())
    }

    private companion object {
        const val PAGE_BYTES = 4096
    }
}
