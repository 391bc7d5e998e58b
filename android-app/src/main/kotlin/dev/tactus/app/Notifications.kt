package dev.tactus.app

import android.app.Notification
import android.app.NotificationChannel
import android.app.NotificationManager
import android.app.PendingIntent
import android.content.Context
import android.content.Intent
import androidx.annotation.StringRes

/** The app's notifications, each with a channel of its own. Media3 makes the player's. */
enum class Notice(val id: Int, @param:StringRes private val channel: Int, private val importance: Int, val tab: Tab) {
    BAND(1, R.string.channel_band, NotificationManager.IMPORTANCE_LOW, Tab.BAND),
    PROMPT(2, R.string.channel_prompts, NotificationManager.IMPORTANCE_HIGH, Tab.STUDY),
    STUDY_END(3, R.string.channel_study_end, NotificationManager.IMPORTANCE_LOW, Tab.STUDY),
    ;

    /** The permission is not all: the listener may have blocked the app, which needs none before Android 13, or this. */
    fun canShow(context: Context) = with(context.notifications) {
        context.has(Permission.NOTIFICATIONS) && areNotificationsEnabled() &&
            getNotificationChannel(name)?.importance != NotificationManager.IMPORTANCE_NONE
    }

    fun builder(context: Context): Notification.Builder {
        val named = NotificationChannel(name, context.getString(channel), importance)
        context.notifications.createNotificationChannel(named)
        return Notification.Builder(context, name)
            .setSmallIcon(R.drawable.ic_notification)
            .setContentIntent(context.opening(tab))
            .setOnlyAlertOnce(true)
    }
}

val Context.notifications: NotificationManager get() = getSystemService(NotificationManager::class.java)

/** Opens the app on one tab. */
fun Context.opening(tab: Tab): PendingIntent {
    val intent = Intent(this, MainActivity::class.java).setAction(tab.name)
    return PendingIntent.getActivity(this, 0, intent, PendingIntent.FLAG_IMMUTABLE)
}
