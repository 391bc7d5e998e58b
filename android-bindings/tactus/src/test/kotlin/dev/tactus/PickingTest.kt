package dev.tactus

import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Test
import java.time.Duration

/** Each way of steering the picks reaches the engine. How well it picks is tested there. */
class PickingTest : TactusTestCase() {
    /** Six artists, of whom the first three play folk and the rest metal. */
    private val library = tracks(60).mapIndexed { index, track ->
        track.copy(genre = if (index < 30) "Indie Folk" else "Metal", location = "/music/${index / 20}/$index.mp3")
    }
    private val byId = library.associateBy { it.id }

    private fun withLibrary(body: suspend (Tactus) -> Unit) = test { tactus ->
        tactus.library.add(library)
        body(tactus)
    }

    private fun List<Recommendation>.ids() = map { it.trackId }.toSet()

    @Test
    fun `picks keep within a group, and out of one that is excluded`() = withLibrary { tactus ->
        val groups = mapOf(
            Group(GroupKind.ARTIST, "artist 4") to library.slice(40..49),
            Group(GroupKind.GENRE, "folk") to library.take(30),
            Group(GroupKind.FOLDER, "/music/1") to library.slice(20..39),
        )
        for ((group, tracks) in groups) {
            val members = tracks.map { it.id }.toSet()
            assertEquals(members, tactus.recommend(60, within = group).ids())
            tactus.library.setExcluded(group, true)
            assertEquals(byId.keys - members, tactus.recommend(60).ids())
            tactus.library.setExcluded(group, false)
        }
    }

    @Test
    fun `speech is picked only when it is asked for`() = test { tactus ->
        tactus.library.add(listOf(Track("song"), Track("chapter", content = Content.SPEECH)))
        assertEquals(setOf("song"), tactus.recommend(2).ids())
        assertEquals(setOf("chapter"), tactus.recommend(2, among = listOf("chapter")).ids())
    }

    @Test
    fun `similar tracks, and picks that start from one, share its genre`() = withLibrary { tactus ->
        assertEquals(List(5) { "Metal" }, tactus.library.similar("t59", 5).map { it.genre })
        val picks = tactus.recommend(5, like = "t59")
        assertTrue("$picks", picks.count { byId.getValue(it.trackId).genre == "Metal" } >= 4)
        assertTrue("$picks", picks.any { it.why.cause == Cause.LIKE_START } && "t59" !in picks.ids())
        assertFails<TactusException.NotFound> { tactus.recommend(like = "absent") }
    }

    @Test
    fun `skips lower a prediction, and not now does not`() = withLibrary { tactus ->
        val asked = listOf("t9", "t59")
        val before = tactus.predict(asked)
        repeat(5) { tactus.feedback("t$it", Feedback.NotNow) }
        assertEquals(before[0], tactus.predict(asked)[0], 0.01f)

        repeat(5) {
            clock.advance(Duration.ofMinutes(5))
            tactus.feedback("t$it", Feedback.Skip, heardSeconds = 40f)
            tactus.feedback("t5$it", Feedback.Finish)
        }
        val (skipped, finished) = tactus.predict(asked)
        assertTrue("$before, then $skipped and $finished", skipped < before[0] && skipped < finished)
        assertNull(tactus.hindsight())
    }

    @Test
    fun `the stride goal picks a beat that fits the steps, and says so as data`() = withLibrary { tactus ->
        tactus.sensors.push(listOf(Reading(clock.instant().minusSeconds(600), 600, heartRate = 150, steps = 1_600)))
        val reasons = tactus.recommend(3, goal = Goal.STRIDE).map { it.why }
        assertTrue("$reasons", Reason(Cause.IN_STEP, null, cadence = 160, Activity.RUNNING) in reasons)
    }
}
