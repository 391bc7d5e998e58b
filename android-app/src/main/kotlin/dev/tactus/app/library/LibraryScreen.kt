package dev.tactus.app.library

import androidx.annotation.StringRes
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.PaddingValues
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.Spacer
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.statusBarsPadding
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.grid.GridCells
import androidx.compose.foundation.lazy.grid.LazyVerticalGrid
import androidx.compose.foundation.lazy.grid.items
import androidx.compose.foundation.lazy.items
import androidx.compose.foundation.shape.CircleShape
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.material3.Icon
import androidx.compose.material3.MaterialTheme.colorScheme
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.material3.TextField
import androidx.compose.material3.TextFieldDefaults
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.saveable.rememberSaveable
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.res.pluralStringResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.text.style.TextOverflow
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.R
import dev.tactus.app.design.Choice
import dev.tactus.app.design.Cover
import dev.tactus.app.design.CoverSize
import dev.tactus.app.design.Header
import dev.tactus.app.design.IconAction
import dev.tactus.app.design.Icons
import dev.tactus.app.design.Margin
import dev.tactus.app.design.Note
import dev.tactus.app.design.Page
import dev.tactus.app.design.Toggle
import dev.tactus.app.design.isWide
import dev.tactus.app.music.Album
import dev.tactus.app.music.Folder
import dev.tactus.app.screenModel

private enum class Shelf(@param:StringRes val label: Int) {
    TRACKS(R.string.tracks),
    ALBUMS(R.string.albums),
    FOLDERS(R.string.folders),
}

@Composable
fun LibraryScreen(onAlbum: (Album) -> Unit, model: LibraryModel = screenModel { libraryModel() }) {
    var query by rememberSaveable { mutableStateOf("") }
    var shelf by rememberSaveable { mutableStateOf(Shelf.TRACKS) }
    LaunchedEffect(query) { model.search(query) }
    val (found, analysis) = model.state.collectAsStateWithLifecycle().value ?: return
    val title = stringResource(R.string.tab_library)
    if (found.music.folders.isEmpty()) return Page(title) { NoMusic(found.music, model::findMusic) }

    Column(Modifier.fillMaxSize()) {
        if (isWide()) {
            Spacer(Modifier.statusBarsPadding().height(8.dp))
        } else {
            Header(title) {
                val count = found.songs.size
                Note(pluralStringResource(R.plurals.track_count, count, count), Modifier.padding(end = 12.dp))
            }
        }
        SearchField(query) { query = it }
        Row(Modifier.padding(Margin, 6.dp), Arrangement.spacedBy(8.dp)) {
            for (each in Shelf.entries) Choice(each.label, each == shelf) { shelf = each }
        }
        val shown = if (shelf == Shelf.FOLDERS) found.folders else found.songs
        if (shown.isEmpty()) Note(stringResource(R.string.nothing_found), Modifier.padding(Margin))
        when (shelf) {
            Shelf.TRACKS -> LazyColumn {
                if (analysis != null && query.isEmpty()) {
                    item { Column(Modifier.padding(Margin, 6.dp)) { AnalysisPanel(analysis, model::analyseNow) } }
                }
                items(found.songs, key = { it.id }) { song -> LibraryRow(song) { model.perform(it, listOf(song)) } }
            }

            Shelf.ALBUMS -> Albums(found.albums, onAlbum)

            Shelf.FOLDERS -> Folders(found.folders, model::include)
        }
    }
}

@Composable
private fun SearchField(query: String, onQuery: (String) -> Unit) = TextField(
    query,
    onQuery,
    Modifier.fillMaxWidth().padding(horizontal = Margin),
    placeholder = { Text(stringResource(R.string.search)) },
    leadingIcon = { Icon(Icons.Search, null) },
    trailingIcon = { if (query.isNotEmpty()) IconAction(Icons.Close, stringResource(R.string.clear)) { onQuery("") } },
    keyboardOptions = KeyboardOptions(autoCorrectEnabled = false),
    singleLine = true,
    shape = CircleShape,
    colors = TextFieldDefaults.colors(
        focusedContainerColor = colorScheme.surfaceContainer,
        unfocusedContainerColor = colorScheme.surfaceContainer,
        focusedIndicatorColor = Color.Transparent,
        unfocusedIndicatorColor = Color.Transparent,
    ),
)

@Composable
private fun Albums(albums: List<Album>, onAlbum: (Album) -> Unit) = LazyVerticalGrid(
    GridCells.Adaptive(140.dp),
    contentPadding = PaddingValues(Margin, 8.dp),
    verticalArrangement = Arrangement.spacedBy(16.dp),
    horizontalArrangement = Arrangement.spacedBy(14.dp),
) {
    items(albums, key = { it.id }) { album ->
        Column(Modifier.clickable { onAlbum(album) }) {
            Cover(album.songs.first(), CoverSize.MEDIUM, Modifier.padding(bottom = 8.dp))
            Text(album.titleLabel, style = typography.titleMedium, maxLines = 1, overflow = TextOverflow.Ellipsis)
            Note(album.artistLabel, maxLines = 1)
        }
    }
}

@Composable
private fun Folders(folders: List<Folder>, onInclude: (Folder, Boolean) -> Unit) {
    LazyColumn(contentPadding = PaddingValues(Margin, 8.dp), verticalArrangement = Arrangement.spacedBy(14.dp)) {
        item { Note(stringResource(R.string.folders_note)) }
        items(folders, key = { it.path }) { folder ->
            val count = pluralStringResource(R.plurals.track_count, folder.songs, folder.songs)
            Toggle(folder.path.ifEmpty { "/" }, count, !folder.excluded) { onInclude(folder, it) }
        }
    }
}
