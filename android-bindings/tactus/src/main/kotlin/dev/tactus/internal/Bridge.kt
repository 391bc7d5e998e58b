package dev.tactus.internal

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.joinAll
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import java.time.Clock
import java.time.Instant
import java.time.OffsetDateTime

/** For the calls that need no session. They take microseconds. */
internal val sessionless = Calls(handle = 0)

/** Turns one native session's calls into suspending functions. */
internal class Bridge(val handle: Long, val clock: Clock, val host: NativeHost) {
    private val calls = Calls(handle)
    private val writes = SupervisorJob()

    /** For writes that no caller waits for. [close] does. */
    val background = CoroutineScope(writes + Dispatchers.IO)

    /** An instant at the offset that the listener's time zone had then. */
    fun local(instant: Instant = clock.instant()): OffsetDateTime = OffsetDateTime.ofInstant(instant, clock.zone)

    suspend fun <T> call(make: Calls.() -> T): T = withContext(Dispatchers.IO) { make(calls) }

    /** Gives the call the listener's time as it is asked for, however long it then waits for a thread. */
    suspend fun <T> callNow(make: Calls.(now: OffsetDateTime) -> T): T {
        val now = local()
        return withContext(Dispatchers.IO) { make(calls, now) }
    }

    fun close() {
        runBlocking { writes.children.toList().joinAll() }
        Native.close(handle)
    }
}
