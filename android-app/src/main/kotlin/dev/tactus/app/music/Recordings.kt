package dev.tactus.app.music

// MediaStore calls nearly all audio music, voice messages and recorded calls included. These rules tell them apart
// before anything is analysed, and err towards silence.

/** Where every messenger keeps what it receives. */
private const val APPS_FOLDER = "Android"
private const val MUSIC_FOLDER = "Music"

/** What recorders and messengers call their folders, without case, spaces or punctuation. Some lie inside Music. */
private val RecordingFolder = Regex(
    "(my|phone|call|voice|sound|audio|easyvoice)*(record(ings?|er)?|callrec)|(phone|call|voice|sound)records|" +
        "calls?|voice(notes|memos|mail|messages)?|(whatsapp|telegram|viber|signal|threema)(business|audio|voicenotes)*",
)

/** Telephony's codecs. */
private val SpeechTypes = setOf("audio/amr", "audio/amr-wb", "audio/3gpp")

private fun String.parts() = split('/')

private fun isForMusic(folder: String) = folder.parts().any { it.equals(MUSIC_FOLDER, ignoreCase = true) }

/** Whether a folder starts switched off: by its name, or because it lies outside Music and no file names an artist. */
fun holdsRecordings(folder: String, songs: List<Song>) = folder.parts().first() == APPS_FOLDER ||
    folder.parts().any { it.filter(Char::isLetterOrDigit).lowercase().matches(RecordingFolder) } ||
    songs.all { it.mayBeSpeech }

/** Such a file is not picked unless analysis hears music in it, or the listener has switched its folder on. */
val Song.mayBeSpeech get() = type in SpeechTypes || (artist == null && !isForMusic(folder))
