package dev.tactus

import dev.tactus.internal.Native
import dev.tactus.internal.bridgedFields
import dev.tactus.internal.exchange
import dev.tactus.internal.readMood
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.cancel
import kotlinx.coroutines.flow.collect
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.joinAll
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Test
import java.lang.reflect.Modifier
import java.util.concurrent.CyclicBarrier
import kotlin.time.Duration.Companion.minutes

/** The boundary itself: panics, handles, threads and leaks. */
class BridgeTest : TactusTestCase() {
    @Test
    fun `a panic anywhere becomes an exception, and the engine carries on`() = test { tactus ->
        val stages = listOf({ hooks.panicReading(true) }, { hooks.panicRunning() }, { hooks.panicReturning() })
        for (stage in stages) {
            val panic = assertFails<TactusException.Internal> { stage() }
            assertEquals("native code panicked: a panic that a test asked for", panic.message)
        }
        assertEquals(3, tactus.library.add(tracks(3)))
    }

    @Test
    fun `a panic's message does not carry a reading out`() {
        val panic = assertFails<TactusException.Internal> { hooks.panicQuoting(pulse = 187) }
        assertFalse("187" in panic.message.orEmpty())
    }

    @Test
    fun `no class has a property that the native side lacks`() {
        for ((type, bridged) in bridgedFields) {
            val properties = type.declaredFields.filterNot { Modifier.isStatic(it.modifiers) }.map { it.name }
            assertEquals(type.name, bridged, properties.toSet())
        }
    }

    @Test
    fun `a missing or unknown argument, field or call is an error, and changes nothing`() = test { tactus ->
        val handle = tactus.bridge.handle
        val mistakes = listOf<() -> Unit>(
            { exchange(handle, "set_learning_paused", {}) {} },
            { exchange(handle, "set_learning_paused", {}) { repeat(2) { writeBoolean(true) } } },
            { exchange(handle, "no_such_call", {}) {} },
            { exchange(handle, "summary", { readInt() }) {} },
            { exchange(handle, "adventure", { readMood() }) {} },
        )
        for (mistake in mistakes) assertTrue("disagree" in assertFails<TactusException.Internal>(mistake).message!!)
        assertFalse(tactus.store.summary().learningPaused)
    }

    @Test
    fun `stale and made-up handles are refused, and closing twice is harmless`() = test { tactus ->
        tactus.close()
        tactus.close()
        val reopened = open()
        assertFails<TactusException.Closed> { tactus.recommend() }
        assertFails<TactusException.Closed> { tactus.band.connect() }
        for (handle in listOf(0, -1, Long.MAX_VALUE)) {
            assertFails<TactusException.Closed> { Native.call(handle, "summary", ByteArray(0)) }
            Native.close(handle)
        }
        assertEquals(0, reopened.store.summary().tracks)
    }

    @Test
    fun `eight threads at once lose nothing`() = test { tactus ->
        tactus.library.add(tracks(200))
        onEightThreads { thread ->
            repeat(25) {
                tactus.library.add(listOf(Track("$thread-$it")))
                tactus.feedback(tactus.recommend().single().trackId, Feedback.Finish)
                tactus.window()
            }
        }.awaitAll()
        with(tactus.store.summary()) { assertEquals(400 to 200, tracks to listens) }
    }

    @Test
    fun `closing during calls on other threads ends them cleanly, and keeps what was acknowledged`() = test { tactus ->
        tactus.library.add(tracks(200))
        val watching = listOf(tactus.band.status, tactus.band.readings).map { launch { it.collect() } }
        val busy = List(8) { CompletableDeferred<Unit>() }
        val acknowledged = onEightThreads { thread ->
            var count = 0
            assertFails<TactusException.Closed> {
                while (true) {
                    tactus.feedback(tactus.recommend().single().trackId, Feedback.Finish)
                    count++
                    busy[thread].complete(Unit)
                }
            }
            count
        }
        busy.joinAll()
        tactus.close()
        watching.joinAll()
        assertEquals(acknowledged.awaitAll().sum(), open().store.summary().listens)
    }

    @Test
    fun `a call that is cancelled before it begins changes nothing`() = test { tactus ->
        launch {
            cancel()
            assertFails<CancellationException> { tactus.library.add(tracks(1)) }
        }.join()
        assertEquals(0, tactus.store.summary().tracks)
    }

    @Test
    fun `100,000 calls leave no memory or references behind`() = test(limit = 10.minutes) { tactus ->
        tactus.library.add(tracks(20))
        suspend fun makeCalls(count: Int) = withContext(Dispatchers.IO) {
            repeat(count / 100) {
                repeat(90) { tactus.library.track("t1") }
                repeat(5) { tactus.recommend() }
                repeat(2) { assertFails<TactusException.NotFound> { tactus.library.setBanned("absent", true) } }
                tactus.window()
                tactus.band.status.first()
                assertFails<TactusException.Band> { tactus.band.sync() }
            }
        }
        fun heldByJvm() = listOf(jniGlobalReferences(), javaHeapBytes())

        makeCalls(2_000)
        val before = heldByJvm()
        val growth = List(10) {
            val held = hooks.bytesHeld()
            makeCalls(10_000)
            hooks.bytesHeld() - held
        }
        val (references, javaBytes) = heldByJvm().zip(before, Long::minus)
        // A new thread in the pool costs a little, once. A leak of 16 bytes in the rarest call would show in every round.
        println("Native growth by round: $growth bytes; $references references; $javaBytes bytes of Java heap")
        assertTrue("$growth native bytes", growth.min() < 1_600 && growth.sum() < 500_000)
        assertTrue("$references references", references < 50)
        assertTrue("$javaBytes bytes of Java heap", javaBytes < 2_000_000)
    }

    private fun <T> CoroutineScope.onEightThreads(work: suspend (Int) -> T) = with(CyclicBarrier(8)) {
        List(8) { thread ->
            async(Dispatchers.IO) {
                await()
                work(thread)
            }
        }
    }

    private fun javaHeapBytes() = with(Runtime.getRuntime()) {
        // The serial collector leaves some dead objects in place in three full collections out of four.
        repeat(4) { gc() }
        totalMemory() - freeMemory()
    }

    /** By reflection, as Android has no `java.lang.management` to compile against. */
    private fun jniGlobalReferences(): Long {
        val factory = Class.forName("java.lang.management.ManagementFactory")
        val server = factory.getMethod("getPlatformMBeanServer").invoke(null)
        val name = Class.forName("javax.management.ObjectName").getConstructor(String::class.java)
            .newInstance("com.sun.management:type=DiagnosticCommand")
        val threads = Class.forName("javax.management.MBeanServer").methods.first { it.name == "invoke" }
            .invoke(server, name, "threadPrint", arrayOf<Any>(emptyArray<String>()), arrayOf("[Ljava.lang.String;"))
        return Regex("JNI global refs: (\\d+)").find(threads as String)!!.groupValues[1].toLong()
    }
}
