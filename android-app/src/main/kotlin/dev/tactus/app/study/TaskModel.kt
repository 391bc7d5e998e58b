package dev.tactus.app.study

import dev.tactus.Mood
import dev.tactus.app.AppGraph
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.music.Catalog
import dev.tactus.app.music.Song
import dev.tactus.app.playback.Audition
import dev.tactus.app.playback.Transport
import dev.tactus.study.Study
import dev.tactus.study.TaskStep
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.map

/** The paper's task: mood, listen and rate, mood again. */
sealed interface TaskState {
    data object MoodBefore : TaskState

    /** [song] is null if its file has gone since it was picked. */
    data class Listening(val song: Song?, val transport: Transport) : TaskState

    data object MoodAfter : TaskState

    data object Over : TaskState
}

class TaskModel(
    messages: Messages,
    catalog: Catalog,
    private val audition: Audition,
    private val enrolment: Enrolment,
) : ScreenModel(messages) {
    private val closing = MutableStateFlow(false)
    private val status = enrolment.standing.map { it.status }
    private var busy = false

    private val song = combine(status, catalog.music) { status, music ->
        music[status?.task?.takeIf { it.step == TaskStep.RATE }?.trackId]
    }

    val state = combine(status, song, audition.transport, closing) { status, song, transport, closing ->
        when (status?.task?.step) {
            TaskStep.RATE -> TaskState.Listening(song, transport)
            TaskStep.MOOD_AFTER -> TaskState.MoodAfter
            null -> if (closing || status?.canBeginTask != true) TaskState.Over else TaskState.MoodBefore
        }
    }.asState(null)

    init {
        act {
            song.distinctUntilChanged { old, new -> old?.id == new?.id }.collect {
                if (it == null) audition.end() else audition.play(it.toMediaItem())
            }
        }
    }

    fun begin(mood: Mood) = step { beginTask(mood) }

    fun rate(stars: Int) = step { rate(stars) }

    fun complete(mood: Mood) = step {
        completeTask(mood)
        closing.value = true
        messages.say(R.string.task_done)
    }

    fun abandon() = step {
        abandonTask()
        closing.value = true
    }

    fun playOrPause() = audition.playOrPause()

    fun seekTo(positionMs: Long) = audition.seekTo(positionMs)

    override fun onCleared() = audition.end()

    /** A double tap takes one step. */
    private fun step(change: suspend Study.() -> Unit) {
        if (busy) return
        busy = true
        enrolment.change(change).invokeOnCompletion { busy = false }
    }
}

fun AppGraph.taskModel() = TaskModel(messages, catalog, playback.audition, enrolment)
