package dev.tactus.internal

import android.content.ContentResolver
import android.content.Context
import android.net.Uri
import android.os.ParcelFileDescriptor
import dev.tactus.AudioFile
import dev.tactus.ScanProgress
import dev.tactus.SkippedFile
import dev.tactus.TactusException
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.launch
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import java.io.FileNotFoundException
import java.io.IOException
import java.util.concurrent.atomic.AtomicLong

/** Opens the files that the native scan asks for, and decodes those for which it has no decoder. */
internal class Scan(private val context: Context, private val bridge: Bridge, private val files: List<AudioFile>) {
    private val number = scans.incrementAndGet()

    suspend fun run(removeOthers: Boolean, parallelism: Int, report: suspend (ScanProgress) -> Unit) {
        if (parallelism < 1) throw TactusException.InvalidArgument("parallelism must be at least 1")
        if (removeOthers) removeDeletedBeforeAnalysis()
        try {
            var progress = bridge.call { beginScan(number, files.map { it.listed() }, removeOthers) }
            report(progress)
            val reporting = Mutex()
            inParallel(minOf(parallelism, progress.total - progress.done)) { index ->
                val failed = read(index).cause?.let { SkippedFile(files[index].id, it) }
                reporting.withLock {
                    if (failed != null) progress = progress.copy(skipped = progress.skipped + failed)
                    progress = progress.copy(done = progress.done + 1)
                    report(progress)
                }
            }
            bridge.call { finishScan(number) }
        } finally {
            withContext(NonCancellable) { runCatching { bridge.call { dropScan(number) } } }
        }
    }

    private suspend fun inParallel(workers: Int, work: suspend (index: Int) -> Unit) = coroutineScope {
        repeat(workers) {
            launch { while (true) work(bridge.call { nextFile(number) } ?: break) }
        }
    }

    private suspend fun read(index: Int): FileStatus = try {
        context.withDescriptor(files[index].uri, "r") { descriptor ->
            val status = bridge.call { readFile(number, index, descriptor) }
            if (status.needsDecoder) decodeOnPlatform(index, descriptor) else status
        }
    } catch (_: IOException) {
        bridge.call { readFile(number, index, file = null) }
    }

    private suspend fun decodeOnPlatform(index: Int, descriptor: ParcelFileDescriptor): FileStatus {
        val result = PlatformDecoder.decode(
            descriptor.fileDescriptor,
            wanted = { seconds -> bridge.call { beginPcm(number, index, seconds) } },
            onPcm = { bridge.call { pushPcm(number, index, it.startSeconds, it.sampleRate, it.channels, it.bytes) } },
        )
        return bridge.call { endPcm(number, index, result) }
    }

    /** The scan knows nothing of a track that was only added, and only Android can tell that its file has gone. */
    private suspend fun removeDeletedBeforeAnalysis() {
        val listed = files.mapTo(HashSet()) { it.id }
        val deleted = bridge.call { unscannedTracks() }.filter { it.id !in listed && isDeleted(Uri.parse(it.location)) }
        if (deleted.isNotEmpty()) bridge.call { removeTracks(deleted.map { it.id }) }
    }

    private suspend fun isDeleted(uri: Uri) = uri.scheme in LocalSchemes && try {
        context.withDescriptor(uri, "r") { false }
    } catch (failure: IOException) {
        failure is FileNotFoundException
    }

    private fun AudioFile.listed() = ListedFile(id, uri.toString(), version, title, artist, album, genre, year)

    private companion object {
        val scans = AtomicLong()
        val LocalSchemes = setOf(ContentResolver.SCHEME_CONTENT, ContentResolver.SCHEME_FILE)
    }
}
