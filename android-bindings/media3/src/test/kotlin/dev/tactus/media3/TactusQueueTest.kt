package dev.tactus.media3

import android.media.AudioManager
import android.os.Handler
import androidx.media3.common.AudioAttributes
import androidx.media3.common.C
import androidx.media3.common.MediaItem
import androidx.media3.common.PlaybackException
import androidx.media3.common.Player
import dev.tactus.Feedback
import dev.tactus.Goal
import dev.tactus.Group
import dev.tactus.GroupKind
import dev.tactus.Reading
import dev.tactus.Track
import kotlinx.coroutines.runBlocking
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNotEquals
import org.junit.Assert.assertNull
import org.junit.Assert.assertSame
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Test
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadows.ShadowSystemClock
import java.time.Duration
import java.time.Instant

class TactusQueueTest : PlayerTestCase() {
    @Before
    fun start() = startWithPicks()

    /** Skips the second track. Reports keep their order, so one on the first track would come before it. */
    private fun assertFirstTrackGaveNoFeedback() {
        val second = player.currentMediaItem!!.mediaId
        playUntil(1_000)
        player.seekToNext()
        until { history.isNotEmpty() }
        assertEquals(listOf(second to Feedback.Skip), history)
    }

    @Test
    fun `a track heard to its end is a finish, though the listener sought in it, and the queue is topped up`() {
        val before = ids
        playUntil(1_000)
        player.seekTo(3_000)
        player.play()
        until { player.currentMediaItemIndex == 1 }
        player.pause()

        until { history.isNotEmpty() && player.mediaItemCount == 4 }
        assertEquals(listOf(before[0] to Feedback.Finish), history)
        assertEquals(before, ids.take(3))
        assertEquals(4, ids.distinct().size)
        // A media session would publish the extras to other apps.
        assertTrue(playlist.all { it.mediaMetadata.extras == null })
        assertTrue(playlist.all { it.recommendation!!.reason.isNotBlank() })
    }

    @Test
    fun `a skip is reported, and the picks to come are made anew`() {
        val before = playlist
        playUntil(1_000)
        player.seekToNext()
        until { history.isNotEmpty() && player.mediaItemCount == 4 && playlist[2] !== before[2] }
        assertEquals(listOf(before[0].mediaId to Feedback.Skip), history)
        assertEquals(before[1].mediaId, player.currentMediaItem?.mediaId)
    }

    @Test
    fun `going back to the start is a replay`() {
        playUntil(6_000)
        player.seekToPrevious()
        player.play()
        until { history.isNotEmpty() }
        assertEquals(listOf(ids[0] to Feedback.Replay), history)
    }

    @Test
    fun `moving on during a phone call is no skip`() {
        player.setAudioAttributes(AudioAttributes.Builder().setUsage(C.USAGE_MEDIA).build(), true)
        player.play()
        until { player.currentPosition >= 1_000 }
        val focus = shadowOf(context.getSystemService(AudioManager::class.java)).lastAudioFocusRequest.listener
        Handler(player.playbackLooper).post { focus.onAudioFocusChange(AudioManager.AUDIOFOCUS_LOSS) }
        until { !player.playWhenReady }
        player.seekToNext()
        assertFirstTrackGaveNoFeedback()
    }

    @Test
    fun `a track that fails is no skip`() {
        player.addMediaItem(0, MediaItem.Builder().setMediaId("t0").setUri("file:///absent.wav").build())
        player.seekTo(0, 0)
        player.play()
        until { player.playerError != null }
        player.seekToNext()
        player.prepare()
        assertFirstTrackGaveNoFeedback()
    }

    @Test
    fun `a track that fails is not picked again, though the host moves on at once`() {
        runBlocking {
            tactus.library.remove(tactus.library.tracks().map { it.track.id })
            tactus.library.add(listOf(Track("broken", location = "file:///absent.wav")))
        }
        player.addListener(
            object : Player.Listener {
                override fun onPlayerError(error: PlaybackException) {
                    player.seekToNext()
                    player.prepare()
                }
            },
        )
        player.addMediaItem(0, MediaItem.Builder().setMediaId("broken").setUri("file:///absent.wav").build())
        player.seekTo(0, 0)
        until { player.currentMediaItemIndex == 1 }

        runBlocking { tactus.library.add(listOf(Track("sound", location = "$audio"))) }
        queue.goal = Goal.KEEP
        until { "sound" in ids }
        assertEquals(listOf("sound"), ids.drop(2))
    }

    @Test
    fun `a discarded listen is no skip`() {
        playUntil(1_000)
        queue.discardListen()
        player.seekToNext()
        assertFirstTrackGaveNoFeedback()
    }

    @Test
    fun `the listener's own items stay ahead of the picks, and survive a refresh`() {
        val banned = ids[1]
        player.addMediaItem(item("own"))
        until { ids[1] == "own" }

        runBlocking { tactus.library.setBanned(banned, true) }
        queue.refresh()
        until { player.mediaItemCount == 3 }
        assertEquals("own", ids[1])
        assertNotEquals(banned, ids[2])
    }

    @Test
    fun `not now moves on, and is no skip`() {
        val first = ids[0]
        playUntil(1_000)
        queue.notNow()
        assertEquals(1, player.currentMediaItemIndex)
        assertEquals(listOf(first to Feedback.NotNow), historyAfterClosing())
    }

    @Test
    fun `a change of activity replaces the picks to come, and not the track that plays`() {
        val before = playlist
        playUntil(500)
        runBlocking { tactus.sensors.push(listOf(Reading(Instant.now().minusSeconds(600), 600, 155, 1_700))) }
        playUntil(1_000)
        until { playlist.size == 3 && playlist[1] !== before[1] }
        assertSame(before[0], player.currentMediaItem)
        assertTrue(queue.recommendationAt(1)!!.context.moving)
        assertEquals(emptyList<Any>(), historyAfterClosing())
    }

    @Test
    fun `a goal outlasts a pause, and lapses when the listening ends`() {
        queue.goal = Goal.CALM
        playUntil(500)
        ShadowSystemClock.simulateDeepSleep(Duration.ofMinutes(10))
        playUntil(1_000)
        assertEquals(Goal.CALM, queue.goal)
        ShadowSystemClock.simulateDeepSleep(Duration.ofMinutes(31))
        playUntil(1_500)
        assertNull(queue.goals.value)
    }

    @Test
    fun `picks keep within an artist, or start from a track, and go on when that has left the library`() {
        val theirs = (List(30) { "t$it" } - ids.toSet()).take(3)
        runBlocking { tactus.library.add(theirs.map { Track(it, artist = "Ada", genre = "Folk") }) }
        queue.within = Group(GroupKind.ARTIST, "ada")
        until { ids.size == 3 && theirs.containsAll(ids.drop(1)) }
        queue.like = ids[1]
        until { ids.drop(1).toSet() == theirs.toSet() - queue.like }

        runBlocking { tactus.library.remove(theirs) }
        queue.within = null
        until { ids.size == 3 && ids.none { it in theirs } }
    }

    @Test
    fun `picks keep within a set`() {
        val set = (List(30) { "t$it" } - ids.toSet()).take(2).toSet()
        queue.among = set
        until { ids.drop(1).toSet() == set }
    }
}
