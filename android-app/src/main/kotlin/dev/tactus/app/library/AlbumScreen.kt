package dev.tactus.app.library

import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.size
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.itemsIndexed
import androidx.compose.material3.Button
import androidx.compose.material3.MaterialTheme.typography
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.res.pluralStringResource
import androidx.compose.ui.res.stringResource
import androidx.compose.ui.unit.dp
import androidx.lifecycle.compose.collectAsStateWithLifecycle
import dev.tactus.app.R
import dev.tactus.app.design.Cover
import dev.tactus.app.design.CoverSize
import dev.tactus.app.design.Header
import dev.tactus.app.design.Margin
import dev.tactus.app.design.Note
import dev.tactus.app.design.artistLabel
import dev.tactus.app.music.Album
import dev.tactus.app.screenModel

val Album.titleLabel: String
    @Composable get() = title ?: stringResource(R.string.unknown_album)

val Album.artistLabel: String
    @Composable get() = if (isCompilation) stringResource(R.string.various_artists) else songs.first().artistLabel

@Composable
fun AlbumScreen(id: Long, onBack: () -> Unit, model: LibraryModel = screenModel { libraryModel() }) {
    val state by model.state.collectAsStateWithLifecycle()
    val album = state?.found?.albums?.find { it.id == id } ?: return Header("", onBack)
    val songs = album.songs
    Column(Modifier.fillMaxSize()) {
        Header(album.titleLabel, onBack) {
            SongMenu(album.titleLabel, listOf(SongAction.PLAY_NEXT, SongAction.ENQUEUE)) { model.perform(it, songs) }
        }
        LazyColumn {
            item {
                Row(Modifier.padding(Margin, 0.dp, Margin, 14.dp), Arrangement.spacedBy(18.dp), Alignment.Bottom) {
                    Cover(songs.first(), CoverSize.MEDIUM, Modifier.size(156.dp))
                    Column {
                        Text(album.artistLabel, style = typography.titleMedium)
                        Note(pluralStringResource(R.plurals.track_count, songs.size, songs.size))
                        Button({ model.perform(SongAction.PLAY, songs) }, Modifier.padding(top = 8.dp)) {
                            Text(stringResource(R.string.play_album))
                        }
                    }
                }
            }
            itemsIndexed(songs) { index, song ->
                LibraryRow(song) { model.perform(it, if (it == SongAction.PLAY) songs.drop(index) else listOf(song)) }
            }
        }
    }
}
