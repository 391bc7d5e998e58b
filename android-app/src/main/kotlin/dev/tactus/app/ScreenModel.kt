package dev.tactus.app

import androidx.compose.runtime.Composable
import androidx.compose.ui.platform.LocalContext
import androidx.lifecycle.ViewModel
import androidx.lifecycle.viewModelScope
import androidx.lifecycle.viewmodel.compose.viewModel
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.SharingStarted
import kotlinx.coroutines.flow.StateFlow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.stateIn
import kotlinx.coroutines.launch
import kotlinx.coroutines.plus
import kotlin.time.Duration

/** Gives a screen its one state, and takes its events. */
abstract class ScreenModel(protected val messages: Messages) : ViewModel() {
    protected val scope = viewModelScope + messages.failures

    protected fun act(action: suspend () -> Unit) {
        scope.launch { action() }
    }

    /** Runs only while the screen is seen, and for long enough after to outlast a rotation. */
    protected fun <T> Flow<T>.asState(initial: T): StateFlow<T> =
        stateIn(scope, SharingStarted.WhileSubscribed(5_000), initial)
}

/** [create] hands the model the parts of the graph that it uses. */
@Composable
inline fun <reified T : ScreenModel> screenModel(crossinline create: AppGraph.() -> T): T {
    val graph = LocalContext.current.graph
    return viewModel { graph.create() }
}

/** Emits at once, and again after each [period]. */
fun every(period: Duration): Flow<Unit> = flow {
    while (true) {
        emit(Unit)
        delay(period)
    }
}
