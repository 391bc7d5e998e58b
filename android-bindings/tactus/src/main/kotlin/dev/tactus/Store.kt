package dev.tactus

import android.content.Context
import android.net.Uri
import dev.tactus.internal.Bridge
import dev.tactus.internal.withDocument
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.asStateFlow
import java.io.File
import java.time.Instant

/** What Tactus keeps on the phone. */
public class Store internal constructor(private val context: Context, private val bridge: Bridge) {
    /**
     * The latest repair since Tactus opened, if there has been one. Whichever call meets damage repairs the store and
     * goes on, so watch this, and tell the listener.
     */
    public val recovery: StateFlow<Recovery?> = bridge.host.recovery.asStateFlow()

    /** Counts what is stored. */
    public suspend fun summary(): StoreSummary = bridge.call { summary() }

    /** Where the latest [recovery] kept the damaged store. */
    public suspend fun damagedStore(): File? = recovery.value?.keptAt

    /** Writes the library, the listens and what was learned to a document or file. Never readings or keys. */
    public suspend fun backup(to: Uri): Unit = context.withDocument(to, "wt") { bridge.call { backup(it) } }

    /** Adds a backup's tracks and listens, all or none. Nothing that is already here is lost. */
    public suspend fun restore(from: Uri): Restored = context.withDocument(from, "r") { bridge.call { restore(it) } }

    /** Hangs up on the band and forgets everything, leaving no trace in the files. Tactus stays open, and empty. */
    public suspend fun erase(): Unit = bridge.call { erase() }
}

/**
 * What is stored. All of it stays until it is erased, except the samples.
 *
 * @property moods how many moods the listener reported
 * @property minutes how many minutes have readings
 * @property sampledMinutes how many of those still have their 1 Hz samples, which are kept for two to three days
 * @property syncedUntil up to when the band's history has been fetched
 * @property bytes the size of the database
 */
public data class StoreSummary(
    val tracks: Int,
    val listens: Int,
    val moods: Int,
    val minutes: Int,
    val sampledMinutes: Int,
    val firstReading: Instant?,
    val lastReading: Instant?,
    val syncedUntil: Instant?,
    val learningPaused: Boolean,
    val bytes: Long,
)

/** How many tracks and listens a restore added. */
public data class Restored(val tracks: Int, val listens: Int)
