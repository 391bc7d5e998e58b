package dev.tactus.app

import android.content.Context
import androidx.core.content.edit
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.asStateFlow

/**
 * @property includedFolders those that the listener switched on, though they may look like recordings
 * @property wantsBand whether to stay connected to the paired band
 * @property inStudy spares opening the engine at each boot only to find that there is no study
 * @property analysed the [dev.tactus.app.music.Music.version] that was last analysed to its end
 * @property analysedBy the [dev.tactus.Library.analysisVersion] that did so
 */
data class Settings(
    val welcomed: Boolean = false,
    val excludedFolders: Set<String> = emptySet(),
    val includedFolders: Set<String> = emptySet(),
    val wantsBand: Boolean = false,
    val inStudy: Boolean = false,
    val analysed: Int? = null,
    val analysedBy: Int = 0,
)

/** Enough of a song to play it before the library has been read. No part of it holds a tab or a line break. */
data class SavedSong(val id: String, val uri: String, val title: String, val artist: String)

/** The current song, then those that the listener queued. */
data class SavedQueue(val songs: List<SavedSong>, val positionMs: Long)

/** The little that the app keeps outside the engine's store. Write to it on the main thread. */
class Preferences(context: Context) {
    private val file = context.getSharedPreferences("preferences", Context.MODE_PRIVATE)
    private val current = MutableStateFlow(
        Settings(
            welcomed = file.getBoolean("welcomed", false),
            excludedFolders = file.getStringSet("excludedFolders", null).orEmpty(),
            includedFolders = file.getStringSet("includedFolders", null).orEmpty(),
            wantsBand = file.getBoolean("wantsBand", false),
            inStudy = file.getBoolean("inStudy", false),
            analysed = file.getString("analysed", null)?.toIntOrNull(),
            analysedBy = file.getInt("analysedBy", 0),
        ),
    )

    val settings = current.asStateFlow()

    var queue: SavedQueue
        get() {
            val rows = file.getString("queue", null).orEmpty().lines().map { it.split('\t') }.filter { it.size == 4 }
            val songs = rows.map { (id, uri, title, artist) -> SavedSong(id, uri, title, artist) }
            return SavedQueue(songs, file.getLong("positionMs", 0))
        }
        set(value) = file.edit {
            putString("queue", value.songs.joinToString("\n") { "${it.id}\t${it.uri}\t${it.title}\t${it.artist}" })
            putLong("positionMs", value.positionMs)
        }

    fun update(change: Settings.() -> Settings) {
        val changed = current.value.change()
        current.value = changed
        file.edit {
            putBoolean("welcomed", changed.welcomed)
            putStringSet("excludedFolders", changed.excludedFolders)
            putStringSet("includedFolders", changed.includedFolders)
            putBoolean("wantsBand", changed.wantsBand)
            putBoolean("inStudy", changed.inStudy)
            putString("analysed", changed.analysed?.toString())
            putInt("analysedBy", changed.analysedBy)
        }
    }

    fun clear() {
        current.value = Settings()
        file.edit { clear() }
    }
}
