package dev.tactus

/** Why a call failed. A failed call changes nothing, and no message holds a reading, an address or a key. */
public sealed class TactusException(message: String, cause: Throwable? = null) : Exception(message, cause) {
    /** An argument is out of range or past a limit. The message names it. */
    public class InvalidArgument(message: String) : TactusException(message)

    /** No track, feedback or import has the id that was given. */
    public class NotFound(message: String) : TactusException(message)

    /** [Tactus.close] was called. */
    public class Closed(message: String) : TactusException(message)

    /** The store, or a file to back up to, restore or import, could not be used. */
    public class Storage(public val problem: StorageProblem, message: String, cause: Throwable? = null) :
        TactusException(message, cause)

    /** The file to restore is not a backup that this release can read. */
    public class InvalidBackup(message: String) : TactusException(message)

    /** The file to import is not a listening history that can be read. The message says why. */
    public class InvalidHistory(message: String) : TactusException(message)

    /** The band or Bluetooth could not do what was asked. */
    public class Band(public val problem: BandProblem, message: String) : TactusException(message)

    /** A study's file has a mistake, or the study does not allow this now. */
    public class Study(message: String) : TactusException(message)

    /** A bug in Tactus, such as a panic in native code. The engine stays usable. */
    public class Internal(message: String) : TactusException(message)
}

/** The causes of [TactusException.Storage]. */
public enum class StorageProblem {
    /** There is no room to write. */
    DISK_FULL,

    /** The file or its folder cannot be written. */
    READ_ONLY,

    /** Another process held the store for too long. */
    BUSY,

    /** The store is damaged in a way that a [Store.recovery] did not mend. Restore a backup into a new one. */
    DAMAGED,

    /** A later release of Tactus wrote the store, which was left untouched. */
    NEWER_STORE,

    /** Any other failure of the disk. */
    OTHER,
}

/** The causes of [TactusException.Band]. */
public enum class BandProblem {
    /** One of [Band.permissions] is not granted. */
    NO_PERMISSION,

    /** Bluetooth is switched off, or the phone has none. */
    BLUETOOTH_OFF,

    /** The band is out of reach, or does not answer. */
    NOT_FOUND,

    /** The band holds another key. */
    WRONG_KEY,

    /** The wearer did not tap the band in time. */
    NOT_CONFIRMED,

    /** No band is paired. */
    NOT_PAIRED,

    /** This model takes only the key that its maker issued. */
    KEY_REQUIRED,

    /** The text given as a key is not one. */
    INVALID_KEY,

    /** The band was disconnected, forgotten or replaced meanwhile. */
    INTERRUPTED,

    /** Any other failure. The message has the cause. */
    OTHER,
}
