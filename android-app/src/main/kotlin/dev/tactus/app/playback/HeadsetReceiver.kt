package dev.tactus.app.playback

import android.content.Context
import android.content.Intent
import androidx.annotation.OptIn
import androidx.core.net.toUri
import androidx.media3.common.util.UnstableApi
import androidx.media3.session.MediaButtonReceiver
import dev.tactus.app.Permission
import dev.tactus.app.Preferences
import dev.tactus.app.SavedSong
import dev.tactus.app.has
import java.io.IOException

/** Starts playback only if there is something to play: Android kills an app whose service then stays silent. */
@OptIn(UnstableApi::class)
class HeadsetReceiver : MediaButtonReceiver() {
    override fun shouldStartForegroundService(context: Context, intent: Intent) =
        context.has(Permission.MUSIC) && context.canOpen(Preferences(context).queue.songs.firstOrNull())
}

/** The file may have been deleted since the app last ran. */
private fun Context.canOpen(song: SavedSong?) = try {
    song != null && contentResolver.openFileDescriptor(song.uri.toUri(), "r")?.close() != null
} catch (_: IOException) {
    false
} catch (_: SecurityException) {
    false
}
