package dev.tactus.internal

/** The whole of the JNI surface. [Calls] has the typed calls that go through it. */
internal object Native {
    init {
        System.loadLibrary("tactus")
    }

    /** Returns a handle, which is never reused. */
    @JvmStatic external fun open(path: String, seed: Long, host: NativeHost): Long

    /** Calls under way finish. An unknown handle is ignored. */
    @JvmStatic external fun close(handle: Long)

    /** Blocks until the call has its result. */
    @JvmStatic external fun call(handle: Long, name: String, arguments: ByteArray): ByteArray

    /** What native code throws. */
    @JvmStatic fun failure(bytes: ByteArray): Throwable = decode(bytes, "a failure") { readTactusException() }
}
