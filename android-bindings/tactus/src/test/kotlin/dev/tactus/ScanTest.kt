package dev.tactus

import android.media.MediaFormat
import android.net.Uri
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.last
import kotlinx.coroutines.flow.toList
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNotNull
import org.junit.Assert.assertTrue
import org.junit.Test
import org.robolectric.shadows.ShadowMediaCodec
import org.robolectric.shadows.ShadowMediaExtractor
import org.robolectric.shadows.util.DataSource
import java.io.File
import java.io.FileDescriptor
import java.nio.ByteBuffer
import java.nio.ByteOrder
import kotlin.math.PI
import kotlin.math.sin

class ScanTest : TactusTestCase() {
    private fun file(id: String, bytes: ByteArray) =
        AudioFile(id, Uri.fromFile(File(context.cacheDir, id).apply { writeBytes(bytes) }), "1", title = "Title of $id")

    private fun tone(hertz: Int): ByteArray = littleEndian(2 * RATE * SECONDS) {
        repeat(RATE * SECONDS) { putShort((9000 * sin(2 * PI * hertz * it / RATE)).toInt().toShort()) }
    }

    private fun wav(pcm: ByteArray) = littleEndian(44 + pcm.size) {
        put("RIFF".toByteArray()).putInt(36 + pcm.size).put("WAVEfmt ".toByteArray()).putInt(16)
        putShort(1).putShort(1).putInt(RATE).putInt(2 * RATE).putShort(2).putShort(16)
        put("data".toByteArray()).putInt(pcm.size).put(pcm)
    }

    private fun littleEndian(size: Int, fill: ByteBuffer.() -> Unit) =
        ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).apply(fill).array()

    @Test
    fun `files become tracks, and those that cannot are listed with their cause`() = test { tactus ->
        val gone = AudioFile("gone", Uri.fromFile(File(context.cacheDir, "gone")), "1")
        val files =
            listOf(file("a", wav(tone(440))), file("junk", ByteArray(999) { 7 }), file("quiet", wav(tone(0))), gone)
        val progress = tactus.library.scan(files).toList()

        assertEquals((0..4).toList(), progress.map { it.done })
        val causes = progress.last().skipped.associate { it.id to it.cause.substringBefore(":") }
        assertEquals(mapOf("junk" to "unsupported", "quiet" to "silent", "gone" to "cannot be read"), causes)
        val pick = tactus.recommend(4).single()
        assertEquals(listOf("a", "Title of a", "${files[0].uri}"), listOf(pick.trackId, pick.title, pick.location))
        assertNotNull(pick.emotion)
    }

    @Test
    fun `a cancelled scan resumes, and only changed files are read again`() = test { tactus ->
        val files = List(6) { file("f$it", wav(tone(200 + 50 * it))) }
        tactus.library.scan(files, parallelism = 1).first { it.done == 2 }
        val resumed = tactus.library.scan(files).toList()
        assertTrue(resumed.first().done >= 2)
        assertEquals(ScanProgress(6, 6, emptyList()), resumed.last())

        val oneChanged = files.drop(1) + files[0].copy(version = "2")
        assertEquals(listOf(5, 6), tactus.library.scan(oneChanged).toList().map { it.done })
    }

    @Test
    fun `a file without tags takes the host's genre, and its year if that can be one`() = test { tactus ->
        val years = listOf(1994, 19_940_101)
        tactus.library.scan(years.map { file("$it", wav(tone(it % 1000))).copy(genre = "Folk", year = it) }).last()
        val described = years.map { tactus.library.track("$it")!!.track.run { genre to year } }
        assertEquals(listOf("Folk" to 1994, "Folk" to null), described)
    }

    @Test
    fun `a moved file keeps its history`() = test { tactus ->
        tactus.library.scan(listOf(file("old", wav(tone(440))))).last()
        tactus.feedback("old", Feedback.Replay)
        tactus.library.scan(listOf(file("new", wav(tone(440)))), removeOthers = true).last()
        assertEquals(listOf("new"), tactus.library.tracks().map { it.track.id })
        assertEquals(listOf("new"), tactus.history().map { it.trackId })
    }

    @Test
    fun `a track whose file was deleted before its analysis is removed, and no other`() = test { tactus ->
        val (deleted, present) = listOf("deleted", "present").map { file(it, ByteArray(1)) }
        val streamed = Track("streamed", location = "https://example.org/1")
        tactus.library.add(listOf(deleted, present).map { Track(it.id, location = "${it.uri}") } + streamed)
        File(deleted.uri.path!!).delete()
        tactus.library.scan(emptyList(), removeOthers = true).last()
        assertEquals(listOf("present", "streamed"), tactus.library.tracks().map { it.track.id })
    }

    @Test
    fun `what the native decoders lack goes through the platform's, to the same features`() = test { tactus ->
        val pcm = tone(440)
        val format = MediaFormat.createAudioFormat("audio/x-test", RATE, 1)
        format.setLong(MediaFormat.KEY_DURATION, SECONDS * 1_000_000L)
        val unknown = file("unknown", ByteArray(999) { 7 })
        // Robolectric knows a descriptor by its identity, which cannot be foreseen.
        DataSource.setFileDescriptorTransform { _, _ -> "any" }
        ShadowMediaExtractor.addTrack(DataSource.toDataSource(FileDescriptor()), format, pcm)
        ShadowMediaCodec.addDecoder(
            "audio/x-test",
            ShadowMediaCodec.CodecConfig(pcm.size, pcm.size) { from, to ->
                to.put(from)
            },
        )

        assertEquals(emptyList<SkippedFile>(), tactus.library.scan(listOf(unknown)).last().skipped)
        open("other").library.run {
            scan(listOf(file("known", wav(pcm)))).last()
            val (direct, viaPlatform) = listOf(track("known"), tactus.library.track("unknown")).map {
                it!!.track.features
            }
            assertEquals(direct.key!!, viaPlatform.key)
            for (feature in listOf(Features::valence, Features::energy, Features::loudness, Features::duration)) {
                assertEquals(feature(direct)!!, feature(viaPlatform)!!, 0.001f)
            }
        }
    }

    private companion object {
        const val RATE = 22_050
        const val SECONDS = 3
    }
}
