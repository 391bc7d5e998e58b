package dev.tactus.internal

import android.content.Context
import android.net.Uri
import android.os.ParcelFileDescriptor
import dev.tactus.StorageProblem
import dev.tactus.TactusException
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext
import java.io.FileOutputStream
import java.io.IOException

/** Keeps a document open while native code borrows its descriptor. Every failure to open it is an [IOException]. */
internal suspend fun <T> Context.withDescriptor(uri: Uri, mode: String, use: suspend (ParcelFileDescriptor) -> T): T =
    withContext(Dispatchers.IO) {
        val file = try {
            if (mode == "wt") openEmptied(uri) else open(uri, mode)
        } catch (refusal: RuntimeException) {
            // A provider may throw anything across Binder, most often a SecurityException.
            throw IOException("its provider refused", refusal)
        }
        file.use { use(it) }
    }

/** [withDescriptor] for a document that the host named, whose absence is the call's failure. */
internal suspend fun <T> Context.withDocument(uri: Uri, mode: String, use: suspend (ParcelFileDescriptor) -> T): T =
    try {
        withDescriptor(uri, mode, use)
    } catch (cause: IOException) {
        throw TactusException.Storage(StorageProblem.OTHER, "the file cannot be opened", cause)
    }

private fun Context.open(uri: Uri, mode: String) =
    contentResolver.openFileDescriptor(uri, mode) ?: throw IOException("its provider has stopped")

/** Some providers, such as Google Drive's, refuse `wt`. Others leave what a file held when it is opened with `w`. */
private fun Context.openEmptied(uri: Uri): ParcelFileDescriptor = runCatching { open(uri, "wt") }.getOrElse {
    open(uri, "w").apply { if (statSize > 0) FileOutputStream(fileDescriptor).channel.truncate(0) }
}
