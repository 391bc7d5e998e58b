//! The options that name an album, an artist, a genre or a folder.

use std::path::PathBuf;

use anyhow::Result;
use tactus_types::{Group, GroupKind};

#[derive(clap::Args)]
#[group(multiple = false)]
pub(crate) struct GroupArgs {
    /// An album: its title, or "Artist - Title" where several have that title
    #[arg(long, value_name = "NAME")]
    album: Option<String>,
    /// An artist, alone or with others
    #[arg(long, value_name = "NAME")]
    artist: Option<String>,
    /// A genre; "rock" covers "indie rock"
    #[arg(long, value_name = "NAME")]
    genre: Option<String>,
    /// A folder, with its subfolders
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl GroupArgs {
    pub(crate) fn group(self) -> Result<Option<Group>> {
        // A scan stores whole paths, while a table's may name folders that are not on this machine.
        let folder = self.folder.map(|folder| folder.canonicalize().unwrap_or(folder).to_string_lossy().into_owned());
        let names = [self.album, self.artist, self.genre, folder];
        let group = GroupKind::ALL.into_iter().zip(names).find_map(|(kind, name)| Some(Group { kind, name: name? }));
        group.iter().try_for_each(Group::validate)?;
        Ok(group)
    }
}
