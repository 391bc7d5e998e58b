package dev.tactus.app

import dev.tactus.TactusException
import dev.tactus.app.playback.Playback
import dev.tactus.app.playback.Queue
import dev.tactus.app.study.Enrolment
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.emitAll
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.onStart

sealed interface ShellState {
    data object Opening : ShellState

    data class Broken(val cause: String) : ShellState

    data object FirstRun : ShellState

    data class Open(val tabs: List<Tab>, val queue: Queue) : ShellState
}

class ShellModel(
    messages: Messages,
    tactus: Engine,
    private val preferences: Preferences,
    private val playback: Playback,
    enrolment: Enrolment,
) : ScreenModel(messages) {
    val unread = messages.unread

    val state = flow {
        try {
            tactus()
        } catch (failure: TactusException) {
            return@flow emit(ShellState.Broken(failure.message.orEmpty()))
        }
        // The first frame does not wait for a large library to be read.
        val queues = playback.queue.onStart { emit(Queue()) }
        emitAll(
            combine(preferences.settings, enrolment.standing, queues) { settings, study, queue ->
                val tabs = Tab.entries.filter { it != Tab.STUDY || study.hasStudy }
                if (settings.welcomed) ShellState.Open(tabs, queue) else ShellState.FirstRun
            },
        )
    }.asState(ShellState.Opening)

    fun finishWelcome() = preferences.update { copy(welcomed = true) }

    fun playOrPause() = playback.playOrPause()

    fun skip() = playback.skip()
}

fun AppGraph.shellModel() = ShellModel(messages, tactus, preferences, playback, enrolment)
