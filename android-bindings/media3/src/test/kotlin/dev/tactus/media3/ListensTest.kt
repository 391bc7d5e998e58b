package dev.tactus.media3

import android.net.Uri
import androidx.media3.common.C
import androidx.media3.common.Player
import dev.tactus.Feedback
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File
import kotlin.math.roundToInt
import kotlin.random.Random

/** What is reported, under all that a listener and a host do to a player. */
class ListensTest : PlayerTestCase() {
    private val nothing = emptyList<Pair<String, Feedback>>()

    private fun playToEnd() {
        player.play()
        until { player.playbackState == Player.STATE_ENDED }
    }

    @Test
    fun `Next is a skip wherever shuffle leads`() {
        player.shuffleModeEnabled = true
        startWithAlbum(12)
        player.seekToDefaultPosition(player.playingOrder().first())
        val skipped = List(11) {
            playUntil(200)
            player.currentMediaItem!!.mediaId.also { player.seekToNext() }
        }
        assertEquals(skipped.map { it to Feedback.Skip }, historyAfterClosing())
    }

    @Test
    fun `Previous is nothing under shuffle, and from the first track under repeat`() {
        player.repeatMode = Player.REPEAT_MODE_ALL
        startWithAlbum(4)
        playUntil(200)
        player.seekToPrevious()
        player.shuffleAs(listOf(0, 1, 2, 3).reversed())
        player.shuffleModeEnabled = true
        repeat(2) {
            playUntil(200)
            player.seekToPrevious()
        }
        assertEquals(nothing, historyAfterClosing())
    }

    @Test
    fun `Next on the last track under repeat is a skip`() {
        player.repeatMode = Player.REPEAT_MODE_ALL
        startWithAlbum(3)
        player.seekToDefaultPosition(2)
        playUntil(200)
        player.seekToNext()
        assertEquals(listOf("t2" to Feedback.Skip), historyAfterClosing())
    }

    @Test
    fun `a listen says how much was heard, whether it was chosen, and whether it was left for another`() {
        startWithAlbum(5)
        playUntil(1_000)
        player.seekToNext()
        playUntil(2_000)
        player.seekToDefaultPosition(4)
        playUntil(1_000)
        player.setMediaItem(item("t9"))
        playToEnd()
        val expected = listOf("t0" to Feedback.Skip, "t1" to Feedback.Left, "t4" to Feedback.Left)
        assertEquals(expected + ("t9" to Feedback.Finish), historyAfterClosing())
        assertEquals(listOf(true, false, true, true), listens.map { it.chosen })
        assertEquals(listOf(1, 2, 1, 10), listens.map { it.heardSeconds!!.roundToInt() })
    }

    @Test
    fun `a playlist or an item that is rebuilt around the playing track leaves it one finish`() {
        startWithAlbum(1)
        playUntil(3_500)
        player.setMediaItems(listOf(item("t5"), item("t0")), 1, player.currentPosition)
        playUntil(6_000)
        val elsewhere = Uri.fromFile(File(audio.path!!).copyTo(File(context.cacheDir, "copy.wav")))
        player.replaceMediaItem(1, item("t0").buildUpon().setUri(elsewhere).build())
        playToEnd()
        assertEquals(listOf("t0" to Feedback.Finish), historyAfterClosing())
    }

    @Test
    fun `Previous twice, to reach the track before, is no replay`() {
        startWithAlbum(2)
        player.seekToDefaultPosition(1)
        playUntil(6_000)
        player.seekToPrevious()
        playUntil(500)
        player.seekToPrevious()
        assertEquals(nothing, historyAfterClosing())
    }

    @Test
    fun `a finish counts though the host rewinds first`() {
        var rewound = false
        player.addListener(
            object : Player.Listener {
                override fun onPlaybackStateChanged(state: Int) {
                    if (state != Player.STATE_ENDED) return
                    player.pause()
                    player.seekTo(0)
                    rewound = true
                }
            },
        )
        startWithAlbum(1)
        player.play()
        until { rewound }
        assertEquals(listOf("t0" to Feedback.Finish), historyAfterClosing())
    }

    @Test
    fun `a finish counts once though the player pauses at the end of each track`() {
        player.pauseAtEndOfMediaItems = true
        startWithAlbum(2)
        player.play()
        until { !player.playWhenReady && history.isNotEmpty() }
        player.play()
        until { player.currentMediaItemIndex == 1 }
        assertEquals(listOf("t0" to Feedback.Finish), historyAfterClosing())
    }

    @Test
    fun `attaching again takes up the listen, and reports it once`() {
        startWithAlbum(1)
        playUntil(6_000)
        queue = tactus.attach(player, ahead = 0)
        playUntil(6_500)
        queue = tactus.attach(player, ahead = 0)
        playToEnd()
        assertEquals(listOf("t0" to Feedback.Finish), historyAfterClosing())
    }

    @Test
    fun `a track that is restored part of the way in can be finished`() {
        queue = tactus.attach(player, ahead = 0)
        player.setMediaItem(item("t0"), 6_000)
        player.prepare()
        playToEnd()
        assertEquals(listOf("t0" to Feedback.Finish), historyAfterClosing())
    }

    @Test
    fun `silence in place of a format that cannot be decoded is no finish`() {
        player = newPlayer(renders = C.TRACK_TYPE_VIDEO).also { player.release() }
        startWithAlbum(1)
        playToEnd()
        assertTrue(player.cannotDecode)
        assertEquals(nothing, historyAfterClosing())
    }

    @Test
    fun `any sequence of a listener's actions is reported as what they did`() {
        val random = Random(1)
        player.repeatMode = Player.REPEAT_MODE_ALL
        startWithAlbum(8)
        val expected = mutableListOf<Pair<String, Feedback>>()
        repeat(60) {
            playUntil(player.currentPosition + 100)
            val index = player.currentMediaItemIndex
            val id = ids[index]
            val far = ids.indices - setOf(index, player.nextMediaItemIndex, player.previousMediaItemIndex)
            val actions = listOf<Pair<Feedback?, () -> Unit>>(
                Feedback.Skip to { player.seekToNextMediaItem() },
                Feedback.Left to { player.seekToDefaultPosition(far.random(random)) },
                Feedback.NotNow to { queue.notNow() },
                null to { player.seekToPreviousMediaItem() },
                null to { player.seekTo(random.nextLong(2_000)) },
                null to { player.shuffleModeEnabled = !player.shuffleModeEnabled },
                null to { player.moveMediaItem(far.random(random), index) },
                null to { player.setMediaItems(ids.map(::item), index, player.currentPosition) },
                null to { queue = tactus.attach(player, ahead = 0) },
            )
            val (feedback, act) = actions.random(random)
            act()
            if (feedback != null) expected += id to feedback
        }
        assertEquals(expected, historyAfterClosing())
    }
}
