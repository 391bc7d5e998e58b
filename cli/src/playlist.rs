//! Picks as an extended M3U playlist.

use tactus_engine::Pick;

use crate::shell::printable;

/// A track is named by its path or URI, or failing that by its id.
pub(crate) fn m3u(picks: &[Pick]) -> String {
    let entries = picks.iter().map(|pick| {
        let name =
            [pick.artist.as_deref(), pick.title.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" - ");
        let location = printable(pick.location.as_ref().unwrap_or(&pick.id));
        // A line that starts with # would be read as a directive.
        let prefix = if location.trim_start().starts_with('#') { "./" } else { "" };
        format!("#EXTINF:-1,{}\n{prefix}{location}\n", printable(&name))
    });
    format!("#EXTM3U\n{}", entries.collect::<String>())
}
