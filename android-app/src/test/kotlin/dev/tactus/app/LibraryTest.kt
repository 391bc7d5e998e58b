package dev.tactus.app

import android.provider.MediaStore
import androidx.compose.ui.test.hasScrollToIndexAction
import androidx.compose.ui.test.hasSetTextAction
import androidx.compose.ui.test.performScrollToIndex
import androidx.compose.ui.test.performTextInput
import androidx.work.WorkInfo
import androidx.work.WorkManager
import androidx.work.testing.WorkManagerTestInitHelper
import dev.tactus.Content
import dev.tactus.Feedback
import dev.tactus.Library
import dev.tactus.app.music.AnalysisWorker
import dev.tactus.app.phone.MadeUpMusic
import dev.tactus.app.phone.MadeUpTrack
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test

class LibraryTest : AppTestCase() {
    private val upcomingTitles get() = upcomingIds.map { app.graph.catalog[it]?.title }
    private val engineTitles get() = phone.engine { library.tracks() }.map { it.track.title }

    @Test
    fun `a track is found and played, an album follows in order, and the queue can be edited`() {
        openWithMusic()
        spreadEmotions()
        tap(R.string.tab_library)
        find(hasSetTextAction()).performTextInput("velvet CAFE")
        find(labelled("1 track"))
        tap("Café at Closing")
        awaitSound()
        assertEquals("Café at Closing", playingTitle)

        tap(R.string.clear)
        photograph("library", "16 tracks")
        tap(R.string.albums)
        photograph("albums", "Perennial")
        tap("Perennial")
        photograph("album", R.string.play_album)
        tap(R.string.play_album)
        until("the album plays") { playingTitle == "Bloom After Dark" && player.isPlaying }
        assertEquals(listOf("Glasshouse", "Everything Grows Back", "Moth and Lantern"), upcomingTitles.take(3))

        tap(R.string.tab_playing)
        tap(R.string.queue)
        tap(text(R.string.move_up, "Moth and Lantern"))
        tap(text(R.string.remove, "Glasshouse"))
        assertEquals(listOf("Moth and Lantern", "Everything Grows Back"), upcomingTitles.take(2))
        photograph("queue", R.string.queue_picks)
        assertEquals(upcomingIds.distinct(), upcomingIds)
        until("the track that was left is stored") { history.isNotEmpty() }
        assertEquals(listOf(Feedback.Left to true), phone.engine { history() }.map { it.feedback to it.chosen })

        phone.kill()
        phone.launch()
        see("Bloom After Dark")
        assertEquals(listOf("Moth and Lantern", "Everything Grows Back"), upcomingTitles.take(2))
    }

    @Test
    fun `an excluded folder leaves the engine and the queue, and a moved file keeps its ban`() {
        openWithMusic()
        tap(R.string.play)
        awaitSound()
        val banned = playingId!!
        tap(R.string.ban)
        until("the next track plays") { playingId != banned && player.isPlaying }

        val folder = app.graph.catalog[playingId]!!.folder
        val excluded = MadeUpMusic.filter { it.folder == folder }.map { it.title }
        tap(R.string.tab_library)
        tap(R.string.folders)
        tap(folder)
        until("the folder is gone") { (engineTitles + upcomingTitles + playingTitle).none { it in excluded } }
        assertEquals(12, engineTitles.size)
        photograph("folders", R.string.folders_note)

        phone.mediaStore.tracks = MadeUpMusic.map { it.copy(folder = "Moved") }
        until("the moved files are back") { app.graph.catalog[banned]?.folder == "Moved" }
        assertEquals(16, engineTitles.size)
        assertTrue(app.graph.catalog[banned]!!.banned)
        assertTrue(history.isEmpty())
    }

    @Test
    fun `a ban stays on a file that is retagged, through its analysis`() {
        val (before, after) = MadeUpMusic.first().let { it to it.copy(title = "Renamed", artist = "Someone Else") }
        phone.mediaStore.tracks = listOf(before)
        openWithMusic()
        phone.engine { library.setBanned(library.tracks().single().track.id, true) }

        phone.mediaStore.tracks = listOf(after)
        until("the new tags are in") { engineTitles == listOf(after.title) }
        assertTrue(phone.engine { library.tracks() }.single().banned)
        until("it has been analysed again") { phone.engine { library.tracks() }.single().emotion != null }
        assertTrue(phone.engine { library.tracks() }.single().banned)
    }

    @Test
    fun `voice messages and calls stay out of the engine, until their folder is switched on`() {
        val nobody = MediaStore.UNKNOWN_STRING
        val recordings = listOf(
            "Android/media/com.whatsapp/WhatsApp/Media/WhatsApp Voice Notes/202618" to nobody,
            "MIUI/sound_recorder/call_rec" to "Recorder",
            "Music/Recordings/Call Recordings" to nobody,
            "Gespräche" to nobody,
        ).mapIndexed { index, (folder, artist) -> MadeUpTrack(50 + index, "Recording $index", artist, "", folder) }
        val untagged = MadeUpTrack(60, "Track 01", nobody, "", "Music/Ripped")
        val label = MadeUpTrack(61, "B-side", "Copper Meridian", "", "Music/Harbour Records")
        phone.mediaStore.tracks = recordings + untagged + label
        openWithMusic()
        assertEquals(setOf(untagged.title, label.title), engineTitles.toSet())

        tap(R.string.tab_library)
        tap(R.string.folders)
        tap("Gespräche")
        until("the folder is on") { "Recording 3" in engineTitles }
        assertEquals(3, engineTitles.size)
    }

    @Test
    fun `tracks go in with MediaStore's genre and year, and a stray file without an artist is not taken for music`() {
        val song = MadeUpMusic.first().copy(folder = "Download", genre = "Folk", year = 1994)
        val stray = MadeUpTrack(50, "AUD-0001", MediaStore.UNKNOWN_STRING, "", "Download", year = 20_260_504)
        phone.mediaStore.unreadable = setOf(song, stray)
        phone.mediaStore.tracks = listOf(song, stray)
        phone.grant(Permission.MUSIC)
        phone.launch()
        tap(R.string.find_music)
        until("they are in") { engineTitles.size == 2 }
        val described = phone.engine { library.tracks() }.map { with(it.track) { Triple(genre, year, content) } }
        assertEquals(listOf(Triple("Folk", 1994, null), Triple(null, null, Content.SPEECH)), described)
    }

    @Test
    fun `20,000 tracks can be browsed at once, while most of their analysis waits for the charger`() {
        val many = List(20_000) { MadeUpTrack(100 + it, "Study %05d".format(it), "Band", "Album ${it / 10}", "Music") }
        phone.mediaStore.unreadable = many.toSet()
        phone.mediaStore.tracks = many
        phone.grant(Permission.MUSIC)
        phone.launch()
        tap(R.string.find_music)
        see("20,000 tracks")
        assertEquals(1, phone.engine { recommend() }.size)
        until("the sample has been tried") { work(AnalysisWorker.NOW)?.state == WorkInfo.State.SUCCEEDED }
        assertEquals(WorkInfo.State.ENQUEUED, work(AnalysisWorker.CHARGING)!!.state)
        assertTrue(work(AnalysisWorker.CHARGING)!!.constraints.requiresCharging())

        tap(R.string.tab_library)
        photograph("library-analysing", R.string.analysis_waiting)
        find(hasScrollToIndexAction()).performScrollToIndex(20_000)
        see("Study 19999")
        assertFalse("only rows in view are laid out", shows("Study 19900"))
        find(hasSetTextAction()).performTextInput("12345")
        see("Study 12345")
    }

    @Test
    fun `a file that could not be opened is tried again on the charger`() {
        phone.mediaStore.unreadable = setOf(MadeUpMusic.first())
        phone.grant(Permission.MUSIC)
        phone.launch()
        tap(R.string.find_music)
        until("analysis has ended") { work(AnalysisWorker.NOW)?.state == WorkInfo.State.SUCCEEDED }
        assertEquals(1, phone.engine { library.tracks() }.count { it.emotion == null })
        phone.kill()

        phone.mediaStore.unreadable = emptySet()
        phone.launch()
        plugIn()
        awaitAnalysis()
    }

    @Test
    fun `what an earlier release analysed is renewed on the charger, and is picked meanwhile`() {
        openWithMusic()
        app.graph.preferences.update { copy(analysedBy = 0) }
        phone.kill()

        phone.launch()
        see("16 tracks")
        assertEquals(1, phone.engine { recommend() }.size)
        assertEquals(0, app.graph.preferences.settings.value.analysedBy)
        plugIn()
        assertEquals(Library.analysisVersion, app.graph.preferences.settings.value.analysedBy)
    }

    private fun plugIn() {
        until("it waits for the charger") { work(AnalysisWorker.CHARGING) != null }
        WorkManagerTestInitHelper.getTestDriver(app)!!.setAllConstraintsMet(work(AnalysisWorker.CHARGING)!!.id)
        until("it has run") { work(AnalysisWorker.CHARGING)!!.state == WorkInfo.State.SUCCEEDED }
    }

    private fun work(name: String) = WorkManager.getInstance(app).getWorkInfosForUniqueWork(name).get().lastOrNull()
}
