package dev.tactus

import dev.tactus.Feedback.Finish
import dev.tactus.Feedback.Replay
import dev.tactus.Feedback.Skip
import dev.tactus.PlaybackTracker.Ending.ABORTED
import dev.tactus.PlaybackTracker.Ending.CHOSE_ANOTHER
import dev.tactus.PlaybackTracker.Ending.COMPLETED
import dev.tactus.PlaybackTracker.Ending.LEFT
import org.junit.Assert.assertEquals
import org.junit.Test
import java.time.Duration

class PlaybackTrackerTest : TactusTestCase() {
    /** Starts a track of 100 seconds, and checks what the events after that are taken to mean. */
    private fun expect(vararg feedback: Feedback, events: PlaybackTracker.() -> Unit) = test { tactus ->
        tactus.library.add(tracks(1))
        tactus.playbackTracker().apply { onStart("t0") }.apply(events).flush()
        assertEquals(feedback.toList(), tactus.history().map { it.feedback })
    }

    private fun PlaybackTracker.end(ending: PlaybackTracker.Ending, second: Long) =
        onEnd(ending, second * 1000, 100_000)

    private fun PlaybackTracker.seek(from: Long, to: Long) = onSeek(from * 1000, to * 1000, 100_000)

    @Test
    fun `leaving early is a skip`() = expect(Skip) { end(LEFT, 20) }

    @Test
    fun `leaving in the fade-out is a finish`() = expect(Finish) { end(LEFT, 95) }

    @Test
    fun `a resumed track is finished by hearing its rest`() = expect(Finish) {
        onStart("t0", positionMs = 70_000)
        end(LEFT, 95)
    }

    @Test
    fun `a track that resumes in its fade-out is not judged again`() = expect {
        onStart("t0", positionMs = 95_000)
        end(LEFT, 97)
    }

    @Test
    fun `choosing another track is no skip`() = expect(Feedback.Left) { end(CHOSE_ANOTHER, 20) }

    @Test
    fun `passing through the start on the way back is no replay`() = expect {
        seek(60, 0)
        end(ABORTED, 1)
    }

    @Test
    fun `a listen keeps when it began, how much was heard, and that it was chosen`() = test { tactus ->
        tactus.library.add(tracks(1))
        val began = clock.instant().epochSecond
        with(tactus.playbackTracker()) {
            onStart("t0", chosen = true)
            seek(5, 30)
            clock.advance(Duration.ofSeconds(15))
            end(LEFT, 40)
        }
        tactus.close()
        val listen = open().history().single()
        assertEquals(listOf(began, 15f, true), listOf(listen.time.toEpochSecond(), listen.heardSeconds, listen.chosen))
    }

    @Test
    fun `a seek is no skip`() = expect(Finish) {
        seek(5, 30)
        end(COMPLETED, 100)
    }

    @Test
    fun `scrubbing to the end is no finish`() = expect {
        seek(5, 98)
        end(COMPLETED, 100)
    }

    @Test
    fun `an error is no skip`() = expect { end(ABORTED, 20) }

    @Test
    fun `moving on after a phone call is no skip`() = expect {
        onPause(byListener = false)
        end(LEFT, 20)
    }

    @Test
    fun `a skip counts again once playback has resumed`() = expect(Skip) {
        onPause(byListener = false)
        onResume()
        end(LEFT, 20)
    }

    @Test
    fun `moving on after a long pause is no skip`() = expect {
        onPause(byListener = true)
        clock.advance(Duration.ofHours(1))
        end(LEFT, 20)
    }

    @Test
    fun `going back to the start is a replay only after half was heard`() = expect(Replay) {
        seek(10, 0)
        seek(60, 0)
        end(LEFT, 20)
    }

    @Test
    fun `a track on repeat counts once`() = expect(Finish, Replay) {
        repeat(4) {
            end(COMPLETED, 100)
            onStart("t0")
        }
    }

    @Test
    fun `a track from outside the library is passed over`() = expect(Skip) {
        onStart("podcast")
        end(LEFT, 20)
        onStart("t0")
        end(LEFT, 20)
    }
}
