package dev.tactus.internal

import android.os.ParcelFileDescriptor
import dev.tactus.TactusException
import java.io.ByteArrayOutputStream
import java.io.DataInput
import java.io.DataInputStream
import java.io.DataOutput
import java.io.DataOutputStream
import java.io.EOFException
import java.io.File
import java.time.Instant
import java.time.LocalDate
import java.time.OffsetDateTime
import java.time.ZoneOffset

// What the generated `Calls.kt` is built from. `jni/src/wire` is the other side.

internal fun <T> exchange(handle: Long, name: String, result: DataInput.() -> T, arguments: DataOutput.() -> Unit): T {
    val sent = ByteArrayOutputStream().also { DataOutputStream(it).arguments() }
    return decode(Native.call(handle, name, sent.toByteArray()), name, result)
}

/** Refuses [bytes] that hold more or less than [read] takes. */
internal fun <T> decode(bytes: ByteArray, name: String, read: DataInput.() -> T): T {
    val input = DataInputStream(bytes.inputStream())
    val value = try {
        read(input)
    } catch (_: EOFException) {
        throw mismatch(name)
    }
    return if (input.available() == 0) value else throw mismatch(name)
}

internal fun mismatch(name: String) =
    TactusException.Internal("the Kotlin and native libraries disagree about $name; build them together")

internal inline fun <T> DataInput.readOptional(read: () -> T): T? = if (readBoolean()) read() else null

internal inline fun <T : Any> DataOutput.writeOptional(value: T?, write: (T) -> Unit) {
    writeBoolean(value != null)
    value?.let(write)
}

internal inline fun <T> DataInput.readList(read: () -> T): List<T> = List(readInt()) { read() }

internal inline fun <T> DataOutput.writeList(items: List<T>, write: (T) -> Unit) {
    writeInt(items.size)
    items.forEach(write)
}

internal fun DataInput.readByteArray() = ByteArray(readInt()).also { readFully(it) }

internal fun DataOutput.writeByteArray(bytes: ByteArray) {
    writeInt(bytes.size)
    write(bytes)
}

internal fun DataInput.readString() = String(readByteArray())

internal fun DataOutput.writeString(text: String) = writeByteArray(text.toByteArray())

internal fun DataInput.readFile() = File(readString())

internal fun DataInput.readInstant(): Instant = Instant.ofEpochSecond(readLong())

internal fun DataOutput.writeInstant(instant: Instant) = writeLong(instant.epochSecond)

internal fun DataInput.readOffsetDateTime(): OffsetDateTime =
    readInstant().atOffset(ZoneOffset.ofTotalSeconds(readInt()))

internal fun DataOutput.writeOffsetDateTime(time: OffsetDateTime) {
    writeInstant(time.toInstant())
    writeInt(time.offset.totalSeconds)
}

internal fun DataInput.readLocalDate(): LocalDate = LocalDate.of(readInt(), readInt(), readInt())

internal fun DataOutput.writeParcelFileDescriptor(file: ParcelFileDescriptor) = writeInt(file.fd)
