//! What a listing says of the files that are not in it.

use std::path::Path;

/// How much of the music a scan's files are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scope {
    /// Some of it. No track is removed for being absent.
    Part,
    /// All of it. The tracks of earlier scans that are not among the files are removed.
    Whole,
    /// All that is under one folder. Ids are absolute paths.
    Folder {
        /// The folder's path.
        root: String,
        /// The places in it that could not be listed, whose tracks are kept.
        out_of_reach: Vec<String>,
    },
}

/// Why a file that was scanned before is not listed now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Absence {
    Deleted,
    OutOfReach,
    OutOfScope,
}

impl Scope {
    pub(crate) fn absence_of(&self, id: &str) -> Absence {
        let is_under = |folder: &String| Path::new(id).starts_with(folder);
        match self {
            Self::Whole => Absence::Deleted,
            Self::Folder { root, out_of_reach } if is_under(root) => {
                if out_of_reach.iter().any(is_under) {
                    Absence::OutOfReach
                } else {
                    Absence::Deleted
                }
            }
            _ => Absence::OutOfScope,
        }
    }

    /// Looks for an unlisted file. A drive may merely be unmounted, so this is asked only when there is other doubt.
    pub(crate) fn is_gone(&self, id: &str) -> bool {
        let path = Path::new(id);
        matches!(self, Self::Folder { .. }) && path.is_absolute() && path.try_exists().is_ok_and(|exists| !exists)
    }
}
