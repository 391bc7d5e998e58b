package dev.tactus.app.study

import android.app.AlarmManager
import android.app.Notification
import android.app.PendingIntent
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import android.os.Build
import dev.tactus.app.Notice
import dev.tactus.app.Permission
import dev.tactus.app.Preferences
import dev.tactus.app.R
import dev.tactus.app.graph
import dev.tactus.app.has
import dev.tactus.app.notifications
import dev.tactus.study.StudyPhase
import dev.tactus.study.StudyStatus
import java.time.Clock
import java.time.Duration
import java.time.Instant

private const val ALARM = "dev.tactus.app.PROMPT"
private val SHORT_WAIT = Duration.ofMinutes(10)

private val Occasions = setOf(
    ALARM,
    Intent.ACTION_BOOT_COMPLETED,
    Intent.ACTION_MY_PACKAGE_REPLACED,
    Intent.ACTION_TIME_CHANGED,
    Intent.ACTION_TIMEZONE_CHANGED,
)

/** Asks the study where it stands when its alarm rings, and whenever that alarm may have been lost or moved. */
class PromptReceiver : BroadcastReceiver() {
    override fun onReceive(context: Context, intent: Intent) {
        if (intent.action !in Occasions || !Preferences(context).settings.value.inStudy) return
        val pending = goAsync()
        val asking = context.graph.enrolment.change {
            // Only a study that has not ended sets the alarm, so its end is announced once.
            if (intent.action == ALARM && status()?.phase == StudyPhase.ENDED) context.announceEnd()
        }
        asking.invokeOnCompletion { pending.finish() }
    }
}

private fun Context.announceEnd() {
    val notice = Notice.STUDY_END.builder(this)
        .setContentTitle(getString(R.string.study_ended))
        .setContentText(getString(R.string.study_ended_note))
        .setAutoCancel(true)
    if (has(Permission.NOTIFICATIONS)) notifications.notify(Notice.STUDY_END.id, notice.build())
}

/** Shows the prompt that is waiting, if one is, and sets the alarm for the next, or else for the study's end. */
fun Context.arrangePrompts(status: StudyStatus?, clock: Clock) {
    val now = clock.instant()
    if (status == null) notifications.cancel(Notice.STUDY_END.id)
    val openUntil = status?.promptOpenUntil?.toInstant()
    if (openUntil == null || status.task != null) {
        notifications.cancel(Notice.PROMPT.id)
    } else if (has(Permission.NOTIFICATIONS)) {
        val prompt = Notice.PROMPT.builder(this)
            .setContentTitle(getString(R.string.prompt_title))
            .setContentText(getString(R.string.prompt_text))
            .setCategory(Notification.CATEGORY_REMINDER)
            .setTimeoutAfter(Duration.between(now, openUntil).toMillis())
        notifications.notify(Notice.PROMPT.id, prompt.build())
    }

    val alarms = getSystemService(AlarmManager::class.java)
    val intent = Intent(ALARM, null, this, PromptReceiver::class.java)
    val ring = PendingIntent.getBroadcast(this, 0, intent, PendingIntent.FLAG_IMMUTABLE)
    if (status == null || status.phase == StudyPhase.ENDED) return alarms.cancel(ring)
    val end = status.invitation.lastDay.plusDays(1).atStartOfDay(clock.zone).toInstant()
    val next = status.nextPrompt?.toInstant() ?: maxOf(end, now + SHORT_WAIT)
    if (canSetExactAlarms) {
        alarms.setExactAndAllowWhileIdle(AlarmManager.RTC_WAKEUP, next.toEpochMilli(), ring)
    } else {
        alarms.setAndAllowWhileIdle(AlarmManager.RTC_WAKEUP, approach(now, next).toEpochMilli(), ring)
    }
}

/** From Android 14, the listener must allow them in the system's settings. */
val Context.canSetExactAlarms: Boolean
    get() = Build.VERSION.SDK_INT < Build.VERSION_CODES.S ||
        getSystemService(AlarmManager::class.java).canScheduleExactAlarms()

/**
 * An inexact alarm may be late by three quarters of its wait, so a distant prompt is approached by halves. That is second
 * best: each step counts against the app's quota of alarms, and once it is spent the prompt comes late.
 */
private fun approach(now: Instant, prompt: Instant): Instant {
    val wait = Duration.between(now, prompt)
    return if (wait <= SHORT_WAIT) prompt else now + wait.dividedBy(2)
}
