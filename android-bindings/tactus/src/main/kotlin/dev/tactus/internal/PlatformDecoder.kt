package dev.tactus.internal

import android.media.MediaCodec
import android.media.MediaExtractor
import android.media.MediaFormat
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import java.io.FileDescriptor
import java.io.IOException

/** Interleaved 16-bit samples, which is what Android's decoders give unless asked otherwise. */
internal class Pcm(val startSeconds: Double, val sampleRate: Int, val channels: Int, val bytes: ByteArray)

/** Whether a file was decoded, or else whether another try could go better. */
internal enum class DecoderResult { DONE, BUSY, NEVER }

/** Decodes excerpts with the phone's own codecs. */
internal class PlatformDecoder private constructor(
    private val extractor: MediaExtractor,
    private val codec: MediaCodec,
    private val trackFormat: MediaFormat,
) {
    private suspend fun decode(excerpt: Excerpt, onPcm: suspend (Pcm) -> Unit) {
        // Starting afresh, rather than flushing, spares us resending the codec's setup data.
        codec.configure(trackFormat, null, null, 0)
        codec.start()
        extractor.seekTo((excerpt.start * MICROS).toLong(), MediaExtractor.SEEK_TO_PREVIOUS_SYNC)
        val output = MediaCodec.BufferInfo()
        var allFed = false
        var emptyPolls = 0
        while (output.flags and MediaCodec.BUFFER_FLAG_END_OF_STREAM == 0) {
            currentCoroutineContext().ensureActive()
            while (!allFed) {
                val input = codec.dequeueInputBuffer(0)
                if (input < 0) break
                allFed = !feed(input, excerpt)
            }
            val index = codec.dequeueOutputBuffer(output, POLL_MICROS)
            emptyPolls = if (index < 0) emptyPolls + 1 else 0
            if (emptyPolls > MAX_EMPTY_POLLS) throw IOException("the decoder has stalled")
            if (index >= 0) take(index, output)?.let { onPcm(it) }
        }
        codec.stop()
    }

    /** Returns false once it has told the codec that the excerpt is over. */
    private fun feed(input: Int, excerpt: Excerpt): Boolean {
        val size = extractor.readSampleData(checkNotNull(codec.getInputBuffer(input)), 0)
        if (size < 0 || extractor.sampleTime > excerpt.end * MICROS) {
            codec.queueInputBuffer(input, 0, 0, 0, MediaCodec.BUFFER_FLAG_END_OF_STREAM)
            return false
        }
        codec.queueInputBuffer(input, 0, size, extractor.sampleTime, 0)
        extractor.advance()
        return true
    }

    private fun take(index: Int, output: MediaCodec.BufferInfo): Pcm? {
        val bytes = ByteArray(output.size)
        if (bytes.isNotEmpty()) checkNotNull(codec.getOutputBuffer(index)).apply { position(output.offset) }.get(bytes)
        codec.releaseOutputBuffer(index, false)
        if (bytes.isEmpty()) return null
        // The codec's word counts: HE-AAC doubles the rate that its container states.
        val format = codec.outputFormat
        fun number(key: String) = format.getInteger(key, trackFormat.getInteger(key, 0))
        val seconds = output.presentationTimeUs / MICROS
        return Pcm(seconds, number(MediaFormat.KEY_SAMPLE_RATE), number(MediaFormat.KEY_CHANNEL_COUNT), bytes)
    }

    companion object {
        private const val MICROS = 1e6
        private const val POLL_MICROS = 10_000L
        private const val MAX_EMPTY_POLLS = 500

        /** Asks [wanted] which excerpts of a track so many seconds long to decode, and hands them to [onPcm]. */
        suspend fun decode(
            file: FileDescriptor,
            wanted: suspend (Double) -> List<Excerpt>,
            onPcm: suspend (Pcm) -> Unit,
        ): DecoderResult {
            val extractor = MediaExtractor()
            var codec: MediaCodec? = null
            try {
                extractor.setDataSource(file)
                fun mime(track: Int) = extractor.getTrackFormat(track).getString(MediaFormat.KEY_MIME).orEmpty()
                val track = (0..<extractor.trackCount).find { mime(it).startsWith("audio/") }
                    ?: return DecoderResult.NEVER
                extractor.selectTrack(track)
                val format = extractor.getTrackFormat(track)
                codec = MediaCodec.createDecoderByType(mime(track))
                val decoder = PlatformDecoder(extractor, codec, format)
                wanted(format.getLong(MediaFormat.KEY_DURATION, 0) / MICROS).forEach { decoder.decode(it, onPcm) }
                return DecoderResult.DONE
            } catch (failure: Exception) {
                currentCoroutineContext().ensureActive()
                return when (failure) {
                    is MediaCodec.CodecException if failure.isPassing() -> DecoderResult.BUSY
                    is IOException, is IllegalArgumentException, is IllegalStateException -> DecoderResult.NEVER
                    else -> throw failure
                }
            } finally {
                codec?.release()
                extractor.release()
            }
        }

        private fun MediaCodec.CodecException.isPassing() = isTransient ||
            errorCode == MediaCodec.CodecException.ERROR_INSUFFICIENT_RESOURCE ||
            errorCode == MediaCodec.CodecException.ERROR_RECLAIMED
    }
}
