package dev.tactus

import android.app.Application
import dev.tactus.internal.Hooks
import dev.tactus.testing.SettableClock
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import org.junit.After
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.RuntimeEnvironment
import java.time.ZonedDateTime
import kotlin.random.Random
import kotlin.time.Duration
import kotlin.time.Duration.Companion.minutes

/** Opens engines on a settable clock, which starts on a Monday morning, and closes them after the test. */
@RunWith(RobolectricTestRunner::class)
abstract class TactusTestCase {
    protected val context: Application = RuntimeEnvironment.getApplication()
    protected val clock = SettableClock(ZonedDateTime.parse("2026-05-04T07:50:05+02:00"))
    private val opened = mutableListOf<Tactus>()

    protected suspend fun open(name: String = "tactus"): Tactus =
        Tactus.open(context, Tactus.Options(name, clock, seed = 1)).also(opened::add)

    /** The limit is only there to end a hang. */
    protected fun test(limit: Duration = 2.minutes, body: suspend CoroutineScope.(Tactus) -> Unit) = runBlocking {
        withTimeout(limit) {
            body(open())
            coroutineContext.cancelChildren()
        }
    }

    @After
    fun closeAll() = opened.forEach(Tactus::close)
}

internal val hooks = Hooks(handle = 0)

fun tracks(count: Int): List<Track> = with(Random(7)) {
    List(count) {
        val features = Features(valence = nextFloat(), energy = nextFloat(), tempo = 60 + 120 * nextFloat())
        Track("t$it", "Title $it", "Artist ${it / 10}", features = features)
    }
}

suspend fun Band.await(state: BandState): BandStatus = status.first { it.state == state }

inline fun <reified T : Throwable> assertFails(body: () -> Unit): T {
    val thrown = runCatching(body).exceptionOrNull()
    return thrown as? T ?: throw AssertionError("expected ${T::class.simpleName}, but got $thrown", thrown)
}
