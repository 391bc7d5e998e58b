package dev.tactus.app

import android.app.AlarmManager
import android.content.Intent
import android.net.Uri
import android.provider.Settings
import androidx.compose.ui.test.assertIsNotEnabled
import androidx.compose.ui.test.click
import androidx.compose.ui.test.performTouchInput
import androidx.core.content.IntentCompat
import androidx.lifecycle.Lifecycle
import dev.tactus.Band
import dev.tactus.Feedback
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Test
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadows.ShadowAlarmManager
import org.robolectric.shadows.ShadowAlarmManager.ScheduledAlarm
import java.io.File
import java.time.Duration
import java.time.Instant

class StudyTest : AppTestCase() {
    private val design = File("../core/study/tests/study/study.toml")
    private val alarm get() = shadowOf(app.getSystemService(AlarmManager::class.java)).peekNextScheduledAlarm()
    private val prompt get() = shadowOf(app.notifications).getNotification(Notice.PROMPT.id)
    private val status get() = phone.engine { study.status() }

    @Before
    fun openJoining() {
        openWithMusic()
        tap(R.string.tab_learned)
        tap(R.string.join_study)
    }

    @Test
    fun `a participant joins, answers a prompt, deletes a record, and shares exactly what was previewed`() {
        photograph("study-join", R.string.join_title)
        open(design)
        find(labelled(text(R.string.join))).assertIsNotEnabled()
        tap(R.string.consent_agree)
        tap(R.string.context_agree)
        photograph("study-consent", "I agree to take part.")
        assertNull(status)
        join(allowNotifications = true)

        phone.kill()
        ringAlarmsUntilPrompt()
        phone.launch(shadowOf(prompt.contentIntent).savedIntent)
        photograph("study", R.string.prompt_title)
        val deleted = doTask(rating = 2, photographed = true)
        assertNull(prompt)
        val kept = doTask(rating = 5)
        assertEquals(listOf(deleted to Feedback.Rating(2), kept to Feedback.Rating(5)), history)

        tap(R.string.coverage_share)
        assertTrue("Day 1:" in shared().getStringExtra(Intent.EXTRA_TEXT)!!)
        scrollTo(R.string.withdraw_and_delete)
        photograph("study-choices", R.string.your_part)
        tap(R.string.records)
        photograph("study-records", R.string.records_privacy)
        tap(text(R.string.delete_record, app.graph.catalog[deleted]!!.title))
        tap(R.string.delete)
        until("its rating is unlearned") { history == listOf(kept to Feedback.Rating(5)) }
        tap(R.string.back)

        app.clock.advance(Duration.ofDays(8))
        alarm!!.ring()
        see(R.string.study_ended)
        until("its end is announced") { shadowOf(app.notifications).getNotification(Notice.STUDY_END.id) != null }
        assertNull(alarm)
        tap(R.string.preview_export)
        photograph("study-export", status!!.pseudonym)
        val preview = phone.engine { study.preview() }
        see(preview.lines().take(20).joinToString("\n"))
        assertEquals(listOf("5"), Regex("\"rating\": (\\d)\\b").findAll(preview).map { it.groupValues[1] }.toList())
        assertFalse(app.graph.catalog[kept]!!.title in preview)

        tap(R.string.export_share)
        val file = IntentCompat.getParcelableExtra(shared(), Intent.EXTRA_STREAM, Uri::class.java)!!
        val sent = app.contentResolver.openInputStream(file)!!.use { it.readBytes() }.toString(Charsets.ISO_8859_1)
        assertTrue(sent.startsWith("age-encryption.org/v1\n") && sent.length > preview.length)
        assertFalse(status!!.pseudonym in sent)

        tap(R.string.back)
        withdraw()
        until("the shared file is gone") { !File(app.cacheDir, "exports").exists() }
    }

    @Test
    fun `a bad file is explained, and without notifications one can pause, resume a task and withdraw`() {
        open(File(app.cacheDir, "wide.toml").apply { writeText(design.readText(), Charsets.UTF_16) })
        see(R.string.file_not_text)
        open(File(app.cacheDir, "typo.toml").apply { writeText(design.readText().replace("format = 1", "format =")) })
        photograph("study-mistake", "line 2")
        open(File(app.cacheDir, "windows.toml").apply { writeText("\uFEFF" + design.readText().replace("\n", "\r\n")) })
        tap(R.string.consent_agree)
        join(allowNotifications = false)
        assertFalse(status!!.sharesContext)

        tap(R.string.study_pause)
        see(R.string.study_paused_note)
        assertFalse(shows(text(R.string.task_begin)))
        tap(R.string.study_pause)
        tap(R.string.task_begin)
        giveMood(R.string.task_listen)
        val track = awaitTaskTrack()
        phone.kill()

        phone.launch()
        tap(R.string.tab_study)
        tap(R.string.task_continue)
        assertEquals(track, awaitTaskTrack())
        tap(R.string.task_abandon)
        withdraw()
        assertNull(alarm)
    }

    @Test
    fun `once exact alarms are allowed a prompt takes one alarm, and blocked notifications are noticed`() {
        open(design)
        tap(R.string.consent_agree)
        join(allowNotifications = true)
        tap(R.string.allow_alarms)
        assertEquals(Settings.ACTION_REQUEST_SCHEDULE_EXACT_ALARM, shadowOf(app).nextStartedActivity.action)

        phone.moveTo(Lifecycle.State.CREATED)
        ShadowAlarmManager.setCanScheduleExactAlarms(true)
        shadowOf(app.notifications).setNotificationsEnabled(false)
        phone.moveTo(Lifecycle.State.RESUMED)
        see(R.string.notifications_off)
        assertFalse(shows(text(R.string.alarms_inexact)))
        until("the alarm is exact") { alarm?.windowLengthMs == ShadowAlarmManager.WINDOW_EXACT }
        assertEquals(status!!.nextPrompt!!.toInstant().toEpochMilli(), alarm!!.triggerAtMs)
    }

    @Test
    fun `a study has no simulated band`() {
        phone.engine { band.pair(Band.simulated) }
        open(design)
        tap(R.string.consent_agree)
        join(allowNotifications = true)
        see(R.string.simulated_removed)
        tap(R.string.tab_band)
        see(R.string.band_title)
        assertFalse(shows(text(R.string.simulate)))
    }

    private fun open(file: File) {
        tap(R.string.choose_file)
        phone.choose(file)
    }

    private fun join(allowNotifications: Boolean) {
        tap(R.string.join)
        phone.answer(Permission.NOTIFICATIONS, allowNotifications)
        see(text(R.string.study_day, 1, 7))
    }

    private fun ringAlarmsUntilPrompt() {
        app.notifications.cancelAll()
        while (prompt == null) {
            val ringing = alarm!!
            app.clock.set(Instant.ofEpochMilli(ringing.triggerAtMs).atZone(app.clock.zone))
            ringing.ring()
            phone.until("the next alarm is set") { alarm?.triggerAtMs != ringing.triggerAtMs }
        }
    }

    @Suppress("DEPRECATION")
    private fun ScheduledAlarm.ring() = operation!!.send()

    /** Returns the track's id. */
    private fun doTask(rating: Int, photographed: Boolean = false): String {
        tap(R.string.task_begin)
        giveMood(R.string.task_listen) { if (photographed) photograph("study-mood", R.string.mood_before) }
        val track = awaitTaskTrack()
        tap(stars(rating))
        if (photographed) photograph("study-listen", R.string.rate_question)
        tap(R.string.next)
        see(R.string.mood_after)
        giveMood(R.string.done)
        see(R.string.your_part)
        return track
    }

    private fun giveMood(next: Int, beforeNext: () -> Unit = {}) {
        scrollTo(R.string.mood_pad).performTouchInput { click(percentOffset(0.72f, 0.66f)) }
        beforeNext()
        tap(next)
    }

    private fun awaitTaskTrack(): String {
        val audition = app.graph.playback.audition.player
        until("the task's track plays") { audition.value?.isPlaying == true }
        return audition.value!!.currentMediaItem!!.mediaId
    }

    private fun withdraw() {
        tap(R.string.withdraw_and_delete)
        tap(R.string.withdraw)
        see(R.string.start_title)
        assertNull(status)
        assertTrue(history.isEmpty())
    }

    /** What the app handed to the system's share sheet. */
    private fun shared(): Intent {
        var chooser: Intent? = null
        until("the share sheet opens") {
            chooser = shadowOf(app).nextStartedActivity
            chooser?.action == Intent.ACTION_CHOOSER
        }
        return IntentCompat.getParcelableExtra(chooser!!, Intent.EXTRA_INTENT, Intent::class.java)!!
    }
}
