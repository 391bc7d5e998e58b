package dev.tactus.media3

import android.app.Application
import android.net.Uri
import android.os.Looper
import androidx.media3.common.C
import androidx.media3.common.MediaItem
import androidx.media3.exoplayer.ExoPlayer
import androidx.media3.test.utils.FakeClock
import androidx.media3.test.utils.FakeRenderer
import dev.tactus.Features
import dev.tactus.Feedback
import dev.tactus.Tactus
import dev.tactus.Track
import kotlinx.coroutines.runBlocking
import org.junit.After
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.RuntimeEnvironment
import org.robolectric.Shadows.shadowOf
import java.io.File
import java.nio.ByteBuffer
import java.nio.ByteOrder

/** A real ExoPlayer plays real WAV files into a silent renderer, on a clock that moves only while the test waits. */
@RunWith(RobolectricTestRunner::class)
abstract class PlayerTestCase {
    protected val context: Application = RuntimeEnvironment.getApplication()
    protected val audio: Uri = Uri.fromFile(File(context.cacheDir, "silence.wav").apply { writeBytes(silentWav()) })
    protected var tactus = open()
    private val clock = FakeClock(true)
    private val mainThread = clock.createHandler(Looper.getMainLooper(), null)
    protected var player = newPlayer()
    protected lateinit var queue: TactusQueue

    protected val playlist get() = List(player.mediaItemCount, player::getMediaItemAt)
    protected val ids get() = playlist.map { it.mediaId }
    protected val listens get() = runBlocking { tactus.history() }
    protected val history get() = listens.map { it.trackId to it.feedback }

    init {
        val tracks = List(30) { Track("t$it", location = "$audio", features = Features(it % 6 / 5f, it / 6 / 4f)) }
        runBlocking { tactus.library.add(tracks) }
        tick()
    }

    @After
    fun close() {
        queue.close()
        mainThread.removeCallbacksAndMessages(null)
        player.release()
        tactus.close()
    }

    protected fun newPlayer(renders: Int = C.TRACK_TYPE_AUDIO): ExoPlayer =
        ExoPlayer.Builder(context) { _, _, _, _, _ -> arrayOf(FakeRenderer(renders)) }.setClock(clock).build()

    protected fun item(id: String): MediaItem = MediaItem.Builder().setMediaId(id).setUri(audio).build()

    /** Attaches to an empty player, which gets three picks. */
    protected fun startWithPicks() {
        queue = tactus.attach(player)
        until { player.mediaItemCount == 3 }
        player.prepare()
    }

    /** Attaches to a player that holds the listener's own first [count] tracks. */
    protected fun startWithAlbum(count: Int, ahead: Int = 0) {
        player.setMediaItems(List(count) { item("t$it") })
        queue = tactus.attach(player, ahead)
        player.prepare()
    }

    /** Everything that was reported, since closing writes it all. */
    protected fun historyAfterClosing(): List<Pair<String, Feedback>> {
        queue.close()
        tactus.close()
        tactus = open()
        return history
    }

    protected fun until(condition: () -> Boolean) {
        val deadline = System.nanoTime() + 60e9
        while (!condition()) {
            check(System.nanoTime() < deadline) { "still not so; the playlist is $ids and the history $history" }
            with(shadowOf(Looper.getMainLooper())) { if (!isIdle) runOneTask() }
            // Holds the clock to some ten times real speed, lest the player give up on a file that is still loading.
            Thread.sleep(1)
        }
    }

    protected fun playUntil(positionMs: Long) {
        player.play()
        until { player.isPlaying && player.currentPosition >= positionMs }
        player.pause()
    }

    /** Gives the queue time in which to do what it should not. */
    protected fun linger() {
        var turns = 0
        until { ++turns > 300 }
    }

    private fun open() = runBlocking { Tactus.open(context, Tactus.Options(seed = 1)) }

    /** The clock cannot pass a message that waits for this thread, so playback never runs on behind the test's back. */
    private fun tick() {
        mainThread.postDelayed(::tick, 20)
    }

    /** Ten seconds at 8 kHz. */
    private fun silentWav(bytes: Int = 160_000) = ByteBuffer.allocate(44 + bytes).order(ByteOrder.LITTLE_ENDIAN)
        .put("RIFF".toByteArray()).putInt(36 + bytes).put("WAVEfmt ".toByteArray()).putInt(16)
        .putShort(1).putShort(1).putInt(8_000).putInt(16_000).putShort(2).putShort(16)
        .put("data".toByteArray()).putInt(bytes).array()
}
