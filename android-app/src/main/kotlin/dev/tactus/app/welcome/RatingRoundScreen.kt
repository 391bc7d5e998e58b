package dev.tactus.app.welcome

import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.ui.res.stringResource
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.R
import dev.tactus.app.design.Hearing
import dev.tactus.app.design.Page
import dev.tactus.app.design.Panel
import dev.tactus.app.design.SideAction
import dev.tactus.app.design.Stars
import dev.tactus.app.design.Steps
import dev.tactus.app.screenModel

@Composable
fun RatingRoundScreen(onClose: () -> Unit, model: RatingRoundModel = screenModel { ratingRoundModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    Page(stringResource(R.string.rating_round), onClose) {
        when (val shown = state) {
            RatingRoundState.Loading -> Unit

            RatingRoundState.Done -> LaunchedEffect(Unit) { onClose() }

            is RatingRoundState.Rating -> {
                Steps(shown.number, shown.total)
                Hearing(shown.song, shown.transport, model::playOrPause, model::seekTo)
                Panel(stringResource(R.string.rate_question)) { Stars(null, model::rate) }
                SideAction(R.string.rating_pass, model::pass)
            }
        }
    }
}
