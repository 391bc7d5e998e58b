package dev.tactus.app

import android.content.Context
import androidx.annotation.StringRes
import dev.tactus.TactusException
import kotlinx.coroutines.CoroutineExceptionHandler
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.receiveAsFlow
import java.io.IOException

/** Sentences for the listener. The newest waits until the app is on screen. */
class Messages(private val context: Context) {
    private val waiting = Channel<String>(Channel.CONFLATED)

    val unread = waiting.receiveAsFlow()

    /** Shows what the engine or a file refused. Anything else is a bug, and crashes. */
    val failures = CoroutineExceptionHandler { _, failure ->
        if (failure !is TactusException && failure !is IOException) throw failure
        say(R.string.failed, failure.message.orEmpty())
    }

    fun say(@StringRes message: Int, vararg arguments: Any) {
        waiting.trySend(context.getString(message, *arguments))
    }
}
