package dev.tactus.app

import android.content.Intent
import android.media.AudioManager
import androidx.compose.ui.test.click
import androidx.compose.ui.test.hasText
import androidx.compose.ui.test.performScrollTo
import androidx.compose.ui.test.performTouchInput
import dev.tactus.Cause
import dev.tactus.Feedback
import dev.tactus.Goal
import dev.tactus.app.phone.MadeUpMusic
import dev.tactus.app.playback.upcoming
import dev.tactus.media3.recommendation
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Test
import org.robolectric.RuntimeEnvironment
import org.robolectric.Shadows.shadowOf

class ListeningTest : AppTestCase() {
    @Before
    fun play() {
        openWithMusic()
        tap(R.string.play)
        awaitSound()
    }

    @Test
    fun `a rating can be corrected, a ban is no skip, and both can be undone`() {
        val first = playingId!!
        for (count in listOf(2, 5)) {
            tap(R.string.rate)
            tap(stars(count))
            see(app.resources.getQuantityString(R.plurals.verdict_rating, count, count, playingTitle))
        }
        assertEquals(listOf(first to Feedback.Rating(5)), history)
        tap(R.string.undo)
        until("the rating is gone") { history.isEmpty() }

        tap(R.string.ban)
        until("the next track plays") { playingId != first && player.isPlaying }
        assertTrue(phone.engine { library.track(first) }!!.banned)
        tap(R.string.undo)
        until("the ban is lifted") { !phone.engine { library.track(first) }!!.banned }
        assertTrue(history.isEmpty())
    }

    @Test
    fun `a pick can be put off, and the picks can start from a song`() {
        val putOff = playingId!!
        tap(R.string.not_now)
        until("it is put off") { history == listOf(putOff to Feedback.NotNow) && playingId != putOff }

        tap(R.string.tab_library)
        tap(text(R.string.more_for, "Apricot Season"))
        tap(R.string.play_similar)
        until("the picks start from it") {
            val causes = player.upcoming.map { player.getMediaItemAt(it).recommendation?.why?.cause }
            playingTitle == "Apricot Season" && Cause.LIKE_START in causes
        }
    }

    @Test
    fun `a mood and a goal reach the picks, and a rotation interrupts nothing`() {
        scrollTo(R.string.mood_pad).performTouchInput { click(percentOffset(0.25f, 0.1f)) }
        until("the mood is stored") { phone.engine { window() }.mood != null }
        val mood = phone.engine { window() }.mood!!
        assertEquals(-0.5f, mood.valence, 0.02f)
        assertEquals(0.8f, mood.arousal, 0.02f)
        tap(R.string.goal_calm)
        until("the next pick is to calm") {
            upcomingIds.isNotEmpty() && "calm" in player.getMediaItemAt(1).recommendation!!.reason
        }

        val playing = playingId
        RuntimeEnvironment.setQualifiers("+land")
        find(hasText("Weekday morning")).performScrollTo()
        photograph("landscape", playingTitle)
        assertEquals(playing, playingId)
        assertTrue(player.isPlaying)
        assertEquals(Goal.CALM, app.graph.playback.goal.value)
    }

    @Test
    fun `a call or unplugged headphones pause it, and a headset's button starts it even in a new process`() {
        val focus = shadowOf(app.getSystemService(AudioManager::class.java)).lastAudioFocusRequest.listener
        focus.onAudioFocusChange(AudioManager.AUDIOFOCUS_LOSS_TRANSIENT)
        until("it yields to the call") { !player.isPlaying }
        focus.onAudioFocusChange(AudioManager.AUDIOFOCUS_GAIN)
        awaitSound()

        app.sendBroadcast(Intent(AudioManager.ACTION_AUDIO_BECOMING_NOISY))
        until("it pauses") { !player.playWhenReady }
        val paused = playingId
        phone.kill()

        assertTrue(phone.pressHeadsetButton())
        awaitSound()
        assertEquals(paused, playingId)
        assertTrue(history.isEmpty())
    }

    @Test
    fun `a headset's button starts nothing once the saved track has been deleted`() {
        phone.kill()
        phone.mediaStore.tracks = emptyList()
        assertFalse(phone.pressHeadsetButton())
    }

    @Test
    fun `a file that cannot be played is named and passed over`() {
        val broken = MadeUpMusic.first { it.title != playingTitle }
        phone.mediaStore.unreadable = setOf(broken)
        val song = phone.engine { library.tracks() }.single { it.track.title == broken.title }.track.id
        app.graph.playback.play(listOf(app.graph.catalog[song]!!))
        see(text(R.string.cannot_play, broken.title))
        awaitSound()
        assertFalse(playingId == song)
        assertTrue(history.none { it.first == song })
    }
}
