package dev.tactus.app.study

import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.ScreenModel
import dev.tactus.app.every
import dev.tactus.study.Coverage
import dev.tactus.study.Study
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.onEach
import kotlin.time.Duration.Companion.seconds

data class StudyState(val standing: Standing, val coverage: Coverage?)

class StudyModel(messages: Messages, tactus: Engine, private val enrolment: Enrolment) : ScreenModel(messages) {
    // Prompts open and close by the clock.
    private val ticks = every(30.seconds).onEach { enrolment.refresh().join() }

    val state = combine(ticks, enrolment.standing) { _, standing ->
        StudyState(standing, standing.status?.let { tactus().study.coverage() })
    }.asState(null)

    fun setPaused(paused: Boolean) = change { if (paused) pause() else resume() }

    fun finish() = change { finish() }

    fun stopSharingContext() = change {
        stopSharingContext()
        enrolment.deleteSharedFiles()
    }

    fun withdraw() = change {
        withdraw()
        enrolment.deleteSharedFiles()
    }

    private fun change(step: suspend Study.() -> Unit) {
        enrolment.change(step)
    }
}

fun AppGraph.studyModel() = StudyModel(messages, tactus, enrolment)
