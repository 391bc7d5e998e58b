package dev.tactus

import android.net.Uri
import org.junit.Assert.assertEquals
import org.junit.Assert.assertNull
import org.junit.Test
import java.io.File
import java.time.OffsetDateTime
import java.time.ZoneId

class ImportsTest : TactusTestCase() {
    private fun file(text: String) = Uri.fromFile(File(context.cacheDir, "history").apply { writeText(text) })

    private val scrobbles = """
        utc_time,artist,track
        2026-01-10T12:00:00Z,ARTIST 0,Title 1 (2011 Remaster)
        2026-04-10T12:00:00Z,Nobody Here,Elsewhere
    """.trimIndent()

    @Test
    fun `a history is matched to the library, imported once, and undone whole`() = test { tactus ->
        tactus.library.add(tracks(3))
        val first = tactus.imports.add(file(scrobbles))
        assertEquals(ImportedHistory(first.importId, HistorySource.LASTFM, 2, 1, 0, emptyList(), false), first)
        assertEquals("t1" to Feedback.Played, tactus.history().first().run { trackId to feedback })

        val again = tactus.imports.add(file(scrobbles))
        assertNull(again.importId)
        assertEquals(listOf(LeftOut(LeftOutCause.KNOWN, 2)), again.leftOut)

        val listed = tactus.imports.list().single()
        assertEquals(PastImport(first.importId!!, HistorySource.LASTFM, listed.time, 2, 1), listed)
        tactus.imports.undo(listed.importId)
        assertEquals(emptyList<Listen>(), tactus.history())
        assertFails<TactusException.NotFound> { tactus.imports.undo("absent") }
    }

    @Test
    fun `plays get the offset that the listener's zone had at the time`() = test { tactus ->
        clock.set(clock.instant().atZone(ZoneId.of("Europe/Lisbon")))
        tactus.imports.add(file(scrobbles))
        val expected = listOf("2026-01-10T12:00Z", "2026-04-10T13:00+01:00").map(OffsetDateTime::parse)
        assertEquals(expected, tactus.history().map { it.time })
    }

    @Test
    fun `a file that is no history, or is not there, is refused`() = test { tactus ->
        assertFails<TactusException.InvalidHistory> { tactus.imports.add(file("milk, eggs")) }
        assertFails<TactusException.Storage> { tactus.imports.add(Uri.fromFile(File("/absent"))) }
        assertEquals(0, tactus.store.summary().listens)
    }
}
