use serde::{Deserialize, Serialize};

use crate::{InvalidValue, Track};

/// What the tracks of a [`Group`] share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    /// The album's title.
    Album,
    /// An artist, alone or with others.
    Artist,
    /// Every word of a genre: "rock" covers "indie rock".
    Genre,
    /// A folder that holds their location, directly or deeper down.
    Folder,
}

impl GroupKind {
    /// Every kind, in the order of `as usize`. Stored data depends on the order.
    pub const ALL: [Self; 4] = [Self::Album, Self::Artist, Self::Genre, Self::Folder];
}

/// Tracks that belong together, including those that are added later.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// What they share.
    pub kind: GroupKind,
    /// Its name. Except for a folder's, case, accents and punctuation make no difference.
    pub name: String,
}

impl Group {
    /// Refuses an empty name, or one over [`Track::MAX_TEXT_BYTES`].
    pub fn validate(&self) -> Result<(), InvalidValue> {
        if self.name.trim().is_empty() || self.name.len() > Track::MAX_TEXT_BYTES {
            return Err(InvalidValue(format!("a group's name must have 1 to {} bytes", Track::MAX_TEXT_BYTES)));
        }
        Ok(())
    }
}
