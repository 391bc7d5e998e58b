//! Picks as an extended M3U playlist.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tactus_engine::Pick;
use tactus_scan::file_uri;

use crate::{output, shell::printable};

const EXTENSIONS: [&str; 2] = ["m3u", "m3u8"];

/// Writes a playlist. Only a file that is named like one is replaced.
pub(crate) fn save(path: &Path, picks: &[Pick]) -> Result<()> {
    let is_playlist =
        path.extension().is_some_and(|ending| EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known)));
    ensure!(
        is_playlist || !path.is_file(),
        "{} exists and is not named like a playlist, so it was not replaced",
        path.display()
    );
    let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    let entries = picks.iter().map(|pick| {
        let name =
            [pick.artist.as_deref(), pick.title.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" - ");
        format!("#EXTINF:-1,{}\n{}\n", printable(&name), line(pick.location.as_ref().unwrap_or(&pick.id), &folder))
    });
    let playlist = format!("#EXTM3U\n{}", entries.collect::<String>());
    output::replace(path, playlist.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

/// A track's path or URI, or failing that its id, as a line that players read back unchanged.
fn line(location: &str, playlist_folder: &Path) -> String {
    // A line cannot hold a line break, and players trim its ends.
    if location.contains(|letter: char| letter.is_control() && letter != '\t') || location.trim() != location {
        file_uri(&playlist_folder.join(location))
    } else if location.starts_with('#') {
        // It would be read as a directive.
        format!("./{location}")
    } else {
        location.into()
    }
}
