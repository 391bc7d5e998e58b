package dev.tactus.media3

import androidx.media3.common.MediaItem
import androidx.media3.common.Player
import dev.tactus.Feedback
import kotlinx.coroutines.runBlocking
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Test

/** What becomes of the playlist, under all that a listener and a host do to it. */
class PlaylistTest : PlayerTestCase() {
    private val upcomingIds get() = player.playingOrder().dropWhile {
        it != player.currentMediaItemIndex
    }.drop(1).map(ids::get)

    @Test
    fun `the queue is endless under shuffle`() {
        player.shuffleModeEnabled = true
        startWithPicks()
        repeat(20) {
            until { upcomingIds.size == 2 }
            player.seekToNextMediaItem()
        }
        until { upcomingIds.size == 2 }
        assertEquals(23, player.mediaItemCount)
    }

    @Test
    fun `a pick that the listener removes does not come back`() {
        startWithPicks()
        val removed = List(20) {
            ids.last().also {
                player.removeMediaItem(2)
                until { ids.size == 3 }
            }
        }
        assertEquals(removed.distinct(), removed)
    }

    @Test
    fun `a pick that is dragged above the listener's own item stays there, through a refresh too`() {
        startWithPicks()
        player.addMediaItem(item("own"))
        until { ids[1] == "own" }
        player.moveMediaItem(2, 1)
        val arranged = ids.take(3)
        queue.refresh()
        until { ids == arranged }
        assertFalse(queue.isPickAt(1))
    }

    @Test
    fun `a song that the listener queues is not left among the picks too`() {
        startWithPicks()
        val song = ids[2]
        player.addMediaItem(1, item(song))
        until { ids.size == 3 }
        assertEquals(listOf(1, 1), listOf(ids.indexOf(song), ids.lastIndexOf(song)))
        assertFalse(queue.isPickAt(1))
    }

    @Test
    fun `clearing the playlist brings silence, until a refresh`() {
        startWithPicks()
        playUntil(500)
        player.clearMediaItems()
        linger()
        assertEquals(emptyList<String>(), ids)
        queue.refresh()
        until { ids.size == 3 }
    }

    @Test
    fun `a pick is still replaced once its item has been rebuilt, or restored in another process`() {
        startWithPicks()
        val rebuild = { player.setMediaItems(ids.map(::item)) }
        val restore = {
            until { runBlocking { tactus.queuedPicks() } == ids.drop(1) }
            historyAfterClosing()
            rebuild()
            queue = tactus.attach(player)
        }
        for (loseTags in listOf(rebuild, restore)) {
            loseTags()
            val banned = ids[1]
            runBlocking { tactus.library.setBanned(banned, true) }
            queue.refresh()
            until { ids.size == 3 && banned !in ids }
        }
    }

    @Test
    fun `a new playlist is the listener's own, though it holds what had been a pick`() {
        startWithPicks()
        val album = listOf("one", ids[1], "three")
        player.setMediaItems(album.map(::item))
        queue.refresh()
        linger()
        assertEquals(album, ids)
    }

    @Test
    fun `a host's own tags and ids are respected`() {
        fun tagged(id: String) = MediaItem.Builder().setUri(audio).setTag(id).build()
        player.setMediaItem(tagged("t0"))
        queue = tactus.attach(player, trackId = { it.localConfiguration?.tag as? String }) { tagged(it.trackId) }
        until { ids.size == 3 }
        assertEquals(tagged(queue.recommendationAt(1)!!.trackId), playlist[1])
        player.prepare()
        playUntil(500)
        player.seekToNext()
        assertEquals(listOf("t0" to Feedback.Skip), historyAfterClosing())
    }

    @Test
    fun `an album repeats without picks`() {
        startWithAlbum(3, ahead = 2)
        player.seekToDefaultPosition(2)
        until { ids.size == 5 }
        player.repeatMode = Player.REPEAT_MODE_ALL
        until { ids.size == 3 }
        linger()
        assertEquals(listOf("t0", "t1", "t2"), ids)
    }

    @Test
    fun `picks that the host cannot play are passed over, and a refresh tries them again`() {
        var playable = setOf("t1")
        val asked = mutableSetOf<String>()
        queue = tactus.attach(player) { pick ->
            asked += pick.trackId
            check(pick.trackId != "t0") { "deleted" }
            item(pick.trackId).takeIf { pick.trackId in playable }
        }
        until { asked.size == 30 }
        assertEquals(listOf("t1"), ids)
        playable = asked
        queue.refresh()
        until { ids.size == 3 }
    }

    @Test
    fun `a host can hold the top-up back`() {
        queue = tactus.attach(player).apply { isToppingUp = false }
        linger()
        assertEquals(emptyList<String>(), ids)
        queue.isToppingUp = true
        until { ids.size == 3 }
    }
}
