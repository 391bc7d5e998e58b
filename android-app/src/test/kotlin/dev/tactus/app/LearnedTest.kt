package dev.tactus.app

import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.test.SemanticsMatcher
import androidx.compose.ui.test.hasScrollAction
import androidx.compose.ui.test.performSemanticsAction
import dev.tactus.DayPart
import dev.tactus.Feedback
import dev.tactus.ListeningContext
import dev.tactus.Mood
import dev.tactus.Reading
import dev.tactus.Tactus
import dev.tactus.app.design.mood
import dev.tactus.app.phone.MadeUpMusic
import dev.tactus.app.phone.MadeUpTrack
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test
import org.robolectric.RuntimeEnvironment
import java.io.File
import java.time.Duration
import java.time.ZonedDateTime
import kotlin.math.exp
import kotlin.math.sin
import kotlin.random.Random

class LearnedTest : AppTestCase() {
    @Test
    fun `two weeks of listening show in the heat map, the skips and the player`() {
        openWithMusic()
        spreadEmotions()
        phone.engine { liveTwoWeeks(ZonedDateTime.now(app.clock)) }
        val listens = history.size
        tap(R.string.tab_learned)
        val commute = phone.engine { learned() }.filter { it.context == ListeningContext(DayPart.MORNING, false, true) }
        val names = app.resources.getStringArray(R.array.emotions_of_tracks)
        val favourite = names[commute.maxBy { it.value }.emotion.ordinal]
        see("Weekday morning · moving. Liked most: $favourite.")
        photograph("learned", R.string.taste_title)
        scrollTo(R.string.join_study)
        photograph("learned-skips", R.string.last_seven_days)
        scrollTo(R.string.erase_everything)
        photograph("learned-stored", "$listens")

        tap(R.string.tab_playing)
        tap(R.string.play)
        awaitSound()
        tap(R.string.goal_keep)
        tap(R.string.skip)
        awaitSound()
        player.seekTo(83_000)
        see("01:23")
        photograph("playing", R.string.undo)
        see("Pulse over the last half hour")
        find(hasScrollAction()).performSemanticsAction(SemanticsActions.ScrollBy) { it(0f, 3_000f) }
        photograph("playing-mood", R.string.mood_question)

        RuntimeEnvironment.setQualifiers("+w320dp-h640dp")
        RuntimeEnvironment.setFontScale(1.3f)
        scrollTo(R.string.undo)
        photograph("small-playing", R.string.undo)
        tap(R.string.tab_learned)
        scrollTo(R.string.taste_title)
        photograph("small-learned", R.string.taste_title)
    }

    @Test
    fun `a backup outlives erasing everything, and a file that is no backup is refused`() {
        val backup = File(app.cacheDir, "backup")
        openWithMusic()
        tap(R.string.play)
        awaitSound()
        tap(R.string.skip)
        see(R.string.undo)
        val listens = history
        tap(R.string.tab_learned)
        tap(R.string.back_up)
        phone.choose(backup)
        see(R.string.backed_up)

        tap(R.string.erase_everything)
        photograph("erase", R.string.erase_note)
        tap(R.string.erase)
        see(R.string.erased)
        see(R.string.welcome_title)
        assertEquals(0 to 0, phone.engine { store.summary() }.run { tracks to this.listens })
        assertFalse(player.isPlaying)
        assertEquals(Settings(), Preferences(app).settings.value)
        assertTrue(Preferences(app).queue.songs.isEmpty())
        assertFalse(phone.pressHeadsetButton())

        tap(R.string.find_music)
        tap(R.string.tab_learned)
        tap(R.string.restore)
        phone.choose(File(app.cacheDir, "list.txt").apply { writeText("milk, eggs") })
        see(text(R.string.failed, ""))
        tap(R.string.restore)
        phone.choose(backup)
        see(text(R.string.restored, 1))
        assertEquals(listens, history)

        tap(R.string.learning)
        until("learning is paused") { phone.engine { store.summary() }.learningPaused }
    }

    @Test
    fun `a history is imported with how Tactus would have done on it, and can be deleted`() {
        openWithMusic()
        tap(R.string.tab_learned)
        tap(R.string.import_history)
        phone.choose(File(app.cacheDir, ".scrobbler.log").apply { writeText(rockboxLog(plays = 510)) })
        see(text(R.string.import_counts, 510, 480))
        val hindsight = phone.engine { hindsight() }!!
        assertTrue("$hindsight", hindsight.tactus.topPickSkips < 1)
        photograph(
            "imported",
            text(R.string.import_hindsight, hindsight.tactus.topPickSkips, hindsight.count.topPickSkips),
        )
        tap(R.string.done)

        tap(text(R.string.undo_import, "Rockbox"))
        tap(R.string.delete)
        see(R.string.import_undone)
        assertTrue(history.isEmpty())

        find(labelled(text(R.string.adventure)) and SemanticsMatcher.keyIsDefined(SemanticsActions.SetProgress))
            .performSemanticsAction(SemanticsActions.SetProgress) { it(1f) }
        until("the setting is stored") { phone.engine { adventure() } == 1f }
    }

    /** Rounds of the phone's music and of one song that it lacks, by someone who skips one artist. */
    private fun rockboxLog(plays: Int): String {
        val songs = MadeUpMusic + MadeUpTrack(99, "Elsewhere", "Nobody Here", "None", "")
        val random = Random(1)
        var time = app.clock.instant().minus(Duration.ofDays(30)).epochSecond
        val lines = generateSequence { songs.shuffled(random) }.flatten().take(plays).map { song ->
            val verdict = if (song.artist == MadeUpMusic.first().artist) "S" else "L"
            time += song.seconds
            with(song) { listOf(artist, album, title, number, seconds, verdict, time, "").joinToString("\t") }
        }
        return "#AUDIOSCROBBLER/1.1\n#TZ/UTC\n#CLIENT/Rockbox\n" + lines.joinToString("\n", postfix = "\n")
    }

    /** A made-up listener who likes lively music on the move and calm music at rest, hearing what Tactus picks. */
    private suspend fun Tactus.liveTwoWeeks(now: ZonedDateTime) {
        val random = Random(1)
        for (daysAgo in 13L downTo 1) {
            for ((hour, moving) in listOf(8 to true, 13 to (daysAgo % 2 == 0L), 21 to false)) {
                val start = now.minusDays(daysAgo).withHour(hour)
                if (moving) sensors.push(listOf(Reading(start.minusMinutes(30).toInstant(), 5_400, 104, 9_900)))
                for (track in 0..random.nextLong(2, 6)) {
                    app.clock.set(start.plusMinutes(4 * track))
                    val pick = recommend().single()
                    val (valence, arousal) = pick.emotion!!.mood(1f)
                    val liking = (if (moving) arousal else -arousal) + valence / 2
                    val response = when {
                        liking > 0.9 -> Feedback.Replay
                        liking > 0.1 -> Feedback.Finish
                        else -> Feedback.Skip
                    }
                    feedback(pick.trackId, response)
                }
            }
        }
        app.clock.set(now)
        val settingOut = (0..30).map { minute ->
            val effort = 1 / (1 + exp((14 - minute) / 2.0))
            val pulse = 68 + 34 * effort + 3 * sin(minute * 0.9)
            Reading(now.minusMinutes(30L - minute).toInstant(), 60, pulse.toInt(), (112 * effort).toInt())
        }
        sensors.push(settingOut)
        reportMood(Mood(0.45f, 0.35f))
    }
}
