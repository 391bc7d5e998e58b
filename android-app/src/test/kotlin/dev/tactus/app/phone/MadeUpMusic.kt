package dev.tactus.app.phone

import java.io.File
import java.nio.ByteBuffer
import java.nio.ByteOrder
import java.nio.file.Files
import kotlin.math.PI
import kotlin.math.exp
import kotlin.math.pow
import kotlin.math.sin

private const val RATE = 8_000
private const val HEADER_BYTES = 44

private val Recordings = Files.createTempDirectory("music").toFile().apply { deleteOnExit() }

/** A made-up track. It is long enough never to end by itself while a test waits. */
data class MadeUpTrack(
    val number: Int,
    val title: String,
    val artist: String,
    val album: String,
    val folder: String,
    val genre: String? = null,
    val year: Int? = null,
) {
    val seconds = 200 + number * 7 % 60

    /** An arpeggio whose key, tempo and loudness follow from its [number]. */
    val file: File by lazy {
        val noteFrames = RATE * 60 / (140 + number * 37 % 180)
        val chord = listOf(0, 3 + number % 2, 7, 12).map { 165 * 2.0.pow((it + number % 12) / 12.0) }
        val bar = ShortArray(noteFrames * chord.size) { frame ->
            val time = frame % noteFrames / RATE.toDouble()
            val tone = sin(2 * PI * chord[frame / noteFrames] * time) * exp(-6 * time)
            (tone * (6_000 + number * 5_000 % 24_000)).toInt().toShort()
        }
        val wav = header(seconds * RATE * 2)
        with(wav.asShortBuffer()) { while (hasRemaining()) put(bar, 0, minOf(bar.size, remaining())) }
        File(Recordings, "$number.wav").apply {
            deleteOnExit()
            writeBytes(wav.array())
        }
    }
}

private fun header(bytes: Int) = ByteBuffer.allocate(HEADER_BYTES + bytes).order(ByteOrder.LITTLE_ENDIAN)
    .put("RIFF".toByteArray()).putInt(HEADER_BYTES - 8 + bytes).put("WAVEfmt ".toByteArray()).putInt(16)
    .putShort(1).putShort(1).putInt(RATE).putInt(RATE * 2).putShort(2).putShort(16)
    .put("data".toByteArray()).putInt(bytes)

val MadeUpMusic: List<MadeUpTrack> = listOf(
    Triple("Paper Lighthouses", "Low Tide Hours", "First Ferry, Salt on the Window, Harbour Lights Out, Undertow"),
    Triple(
        "Velvet Almanac",
        "A Year of Tuesdays",
        "Café at Closing, Borrowed Umbrella, Long Way Round, Apricot Season",
    ),
    Triple("The Night Gardeners", "Perennial", "Bloom After Dark, Glasshouse, Everything Grows Back, Moth and Lantern"),
    Triple("Copper Meridian", "Second Wind", "Downhill All the Way, Kilometre Nine, Daybreak Relay, Cold Start"),
).flatMap { (artist, album, titles) -> titles.split(", ").map { Triple(it, artist, album) } }
    .mapIndexed { index, (title, artist, album) -> MadeUpTrack(index + 1, title, artist, album, "Music/$artist") }
