package dev.tactus

import dev.tactus.internal.Native
import dev.tactus.internal.NativeHost
import dev.tactus.internal.decode
import dev.tactus.internal.readStoreSummary
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import java.io.File
import java.lang.reflect.InvocationTargetException

class MissingClassesTest : TactusTestCase() {
    /** An app whose shrinker has removed btleplug's Java. It loads a fresh copy of the native library. */
    private inner class OverShrunkApp : ClassLoader(Native::class.java.classLoader) {
        override fun loadClass(name: String, resolve: Boolean): Class<*> {
            if (name.startsWith("com.nonpolynomial.")) throw ClassNotFoundException(name)
            if (name != Native::class.java.name) return super.loadClass(name, resolve)
            val bytes = parent.getResource(name.replace('.', '/') + ".class").readBytes()
            return findLoadedClass(name) ?: defineClass(name, bytes, 0, bytes.size)
        }

        override fun findLibrary(name: String): String {
            val copy = File(context.cacheDir, "libraries")
            val folders = System.getProperty("java.library.path")!!.split(":").map(::File)
            folders.first { File(it, System.mapLibraryName(name)).exists() }.copyRecursively(copy)
            return File(copy, System.mapLibraryName(name)).path
        }
    }

    @Test
    fun `without btleplug's Java the band fails with advice, and the rest works`() {
        val app = OverShrunkApp()
        val functions = app.loadClass(Native::class.java.name).methods.associateBy { it.name }
        fun native(name: String, vararg arguments: Any?) = functions.getValue(name).invoke(null, *arguments)
        val thread = Thread.currentThread()
        val usualLoader = thread.contextClassLoader
        thread.contextClassLoader = app
        try {
            val handle = native("open", File(context.cacheDir, "store").path, 1L, NativeHost(context, clock))
            val failure =
                assertFails<InvocationTargetException> { native("call", handle, "band_status", ByteArray(0)) }
            assertTrue("${failure.cause}", failure.cause is TactusException.Internal && "R8" in "${failure.cause}")
            val summary = native("call", handle, "summary", ByteArray(0)) as ByteArray
            assertEquals(0, decode(summary, "summary") { readStoreSummary() }.tracks)
            native("close", handle)
        } finally {
            thread.contextClassLoader = usualLoader
        }
    }
}
