package dev.tactus.app

import androidx.compose.foundation.background
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.Spacer
import androidx.compose.foundation.layout.WindowInsets
import androidx.compose.foundation.layout.WindowInsetsSides
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.only
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.safeDrawing
import androidx.compose.foundation.layout.windowInsetsPadding
import androidx.compose.material3.HorizontalDivider
import androidx.compose.material3.Icon
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.shapes
import androidx.compose.material3.NavigationBar
import androidx.compose.material3.NavigationBarItem
import androidx.compose.material3.NavigationBarItemDefaults
import androidx.compose.material3.NavigationRail
import androidx.compose.material3.NavigationRailItem
import androidx.compose.material3.NavigationRailItemDefaults
import androidx.compose.material3.SnackbarDuration
import androidx.compose.material3.SnackbarHost
import androidx.compose.material3.SnackbarHostState
import androidx.compose.material3.Surface
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.remember
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.clip
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import androidx.navigation.NavDestination.Companion.hierarchy
import androidx.navigation.compose.currentBackStackEntryAsState
import androidx.navigation.compose.rememberNavController
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.SongRow
import dev.tactus.app.design.isWide
import dev.tactus.app.playback.Queue
import dev.tactus.app.welcome.WelcomeScreen
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.collectLatest

/** What surrounds every screen. [askedTabs] come from notifications. */
@Composable
fun Shell(askedTabs: Flow<Tab>, model: ShellModel = screenModel { shellModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    val snackbars = remember { SnackbarHostState() }
    val messages = @Composable { SnackbarHost(snackbars) }
    LaunchedEffect(model) {
        model.unread.collectLatest { snackbars.showSnackbar(it, null, true, SnackbarDuration.Long) }
    }
    Surface(Modifier.fillMaxSize()) {
        when (val shown = state) {
            ShellState.Opening -> Unit

            ShellState.FirstRun -> Box(Modifier.windowInsetsPadding(WindowInsets.safeDrawing)) {
                WelcomeScreen(model::finishWelcome)
                Box(Modifier.align(Alignment.TopCenter)) { messages() }
            }

            is ShellState.Broken -> Page(stringResource(R.string.store_unopened)) { Note(shown.cause) }

            is ShellState.Open -> Tabs(shown, askedTabs, model::playOrPause, model::skip, messages)
        }
    }
}

@Composable
private fun Tabs(
    state: ShellState.Open,
    askedTabs: Flow<Tab>,
    onPlayOrPause: () -> Unit,
    onSkip: () -> Unit,
    messages: @Composable () -> Unit,
) {
    val navigation = rememberNavController()
    val destination = navigation.currentBackStackEntryAsState().value?.destination
    // The first frame has no destination yet. Drawing it without the bar would shift a restored scroll position.
    val routes = destination?.hierarchy?.map { it.route } ?: sequenceOf(Tab.PLAYING.name)
    val tab = Tab.entries.find { it.name in routes }
    val wide = isWide()
    // Each screen keeps clear of the status bar, and the bar of tabs of the bottom edge.
    val hasBar = !wide && tab != null
    val sides = with(WindowInsetsSides) { if (hasBar) Horizontal else Horizontal + Bottom }
    Row(Modifier.windowInsetsPadding(WindowInsets.safeDrawing.only(sides))) {
        if (wide && tab != null) Rail(state.tabs, tab, navigation::show)
        Column {
            Box(Modifier.weight(1f), Alignment.BottomCenter) {
                Screens(navigation)
                messages()
            }
            if (tab != null && destination != null && destination.route != Tab.PLAYING.home) {
                MiniPlayer(state.queue, { navigation.show(Tab.PLAYING, home = true) }, onPlayOrPause, onSkip)
            }
            if (hasBar) Bar(state.tabs, tab, navigation::show)
        }
    }
    LaunchedEffect(navigation) { askedTabs.collect { navigation.show(it, home = true) } }
}

@Composable
private fun MiniPlayer(queue: Queue, onOpen: () -> Unit, onPlayOrPause: () -> Unit, onSkip: () -> Unit) {
    val song = queue.current?.song ?: return
    val card = Modifier.padding(8.dp).clip(shapes.medium).background(colorScheme.surfaceContainerHighest)
    SongRow(song, card.clickable(onClick = onOpen).padding(start = 7.dp, end = 4.dp)) {
        val label = stringResource(if (queue.playing) R.string.pause else R.string.play)
        IconAction(if (queue.playing) Icons.Pause else Icons.Play, label, onClick = onPlayOrPause)
        IconAction(Icons.Skip, stringResource(R.string.skip), onClick = onSkip)
    }
}

@Composable
private fun Bar(tabs: List<Tab>, current: Tab, onTab: (Tab) -> Unit) {
    val colors = NavigationBarItemDefaults.colors(
        selectedIconColor = colorScheme.onPrimaryContainer,
        selectedTextColor = colorScheme.onSurface,
        indicatorColor = colorScheme.primaryContainer,
    )
    HorizontalDivider()
    NavigationBar(containerColor = colorScheme.surface) {
        for (tab in tabs) {
            NavigationBarItem(tab == current, { onTab(tab) }, { tab.Icon() }, label = { tab.Label() }, colors = colors)
        }
    }
}

@Composable
private fun Rail(tabs: List<Tab>, current: Tab, onTab: (Tab) -> Unit) {
    val colors = NavigationRailItemDefaults.colors(
        selectedIconColor = colorScheme.onPrimaryContainer,
        selectedTextColor = colorScheme.onSurface,
        indicatorColor = colorScheme.primaryContainer,
    )
    NavigationRail(containerColor = colorScheme.surfaceContainer) {
        Spacer(Modifier.weight(1f))
        for (tab in tabs) {
            NavigationRailItem(tab == current, { onTab(tab) }, { tab.Icon() }, label = { tab.Label() }, colors = colors)
        }
        Spacer(Modifier.weight(1f))
    }
}

@Composable
private fun Tab.Icon() = Icon(icon, contentDescription = null)

@Composable
private fun Tab.Label() = Text(stringResource(label), maxLines = 1)
