package dev.tactus.app.learned

import android.net.Uri
import dev.tactus.Feedback
import dev.tactus.Listen
import dev.tactus.Preference
import dev.tactus.StoreSummary
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.music.Catalog
import dev.tactus.app.playback.Playback
import dev.tactus.app.study.Enrolment
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.launch
import java.time.Clock
import java.time.LocalDate

/** [plays] counts skips, finishes and replays, but not ratings. */
data class DayOfSkips(val date: LocalDate, val plays: Int, val skips: Int)

private val Plays = setOf(Feedback.Finish, Feedback.Replay, Feedback.Skip)

data class LearnedState(
    val preferences: List<Preference>,
    val days: List<DayOfSkips>,
    val stored: StoreSummary,
    val adventure: Float,
    val hasStudy: Boolean,
    val hasMusic: Boolean,
)

class LearnedModel(
    messages: Messages,
    private val tactus: Engine,
    private val catalog: Catalog,
    private val playback: Playback,
    enrolment: Enrolment,
    private val clock: Clock,
    private val appScope: CoroutineScope,
    private val eraseEverything: () -> Unit,
) : ScreenModel(messages) {
    private val changes = MutableStateFlow(0)

    val state = combine(changes, playback.verdict, enrolment.standing, catalog.music) { _, _, study, music ->
        val engine = tactus()
        val days = lastDays(engine.history(RECENT_LISTENS))
        val stored = engine.store.summary()
        LearnedState(engine.learned(), days, stored, engine.adventure(), study.hasStudy, music.songs.isNotEmpty())
    }.asState(null)

    /** For what changed while another screen covered this one. */
    fun reload() {
        changes.value++
    }

    fun setLearning(on: Boolean) = change { tactus().setLearningPaused(!on) }

    fun setAdventure(adventure: Float) = change {
        tactus().setAdventure(adventure)
        playback.pickAgain()
    }

    fun backUp(to: Uri) = change {
        tactus().store.backup(to)
        messages.say(R.string.backed_up)
    }

    fun restore(from: Uri) = change {
        val restored = tactus().store.restore(from)
        // The backup's tracks may be elsewhere on this phone, or not on it at all.
        catalog.refresh().join()
        messages.say(R.string.restored, restored.listens)
    }

    fun erase() = eraseEverything()

    /** Goes on if the listener leaves the screen. */
    private fun change(action: suspend () -> Unit) {
        appScope.launch {
            action()
            reload()
        }
    }

    private fun lastDays(history: List<Listen>): List<DayOfSkips> {
        val plays = history.filter { it.feedback in Plays }.groupBy { it.time.toLocalDate() }
        val today = LocalDate.now(clock)
        return (DAYS - 1 downTo 0).map(today::minusDays).map { date ->
            val ofDay = plays[date].orEmpty()
            DayOfSkips(date, ofDay.size, ofDay.count { it.feedback == Feedback.Skip })
        }
    }

    private companion object {
        const val DAYS = 14L

        /** More than fit in [DAYS] of listening. */
        const val RECENT_LISTENS = 5_000
    }
}

fun AppGraph.learnedModel() = LearnedModel(messages, tactus, catalog, playback, enrolment, clock, scope, ::erase)
