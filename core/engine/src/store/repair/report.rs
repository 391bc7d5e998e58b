//! Saying what a repair saved and what it lost.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Serialize;

/// Told of each repair.
pub type RecoveryListener = Arc<dyn Fn(&Recovery) + Send + Sync>;

/// What became of a damaged store. As text, it is a few sentences for its listener.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Recovery {
    /// The damaged file. It stays until the store is erased.
    pub kept_at: PathBuf,
    /// The tracks that were saved, removed ones too.
    pub tracks: u64,
    /// The listens that were saved.
    pub listens: u64,
    /// Empty if nothing was lost.
    pub losses: Vec<Loss>,
    /// The ids of the lost tracks, as far as they are known. Each regains its listens when it is added again.
    pub lost_tracks: Vec<String>,
}

/// What one part of the store lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Loss {
    /// Which part.
    pub part: Part,
    /// How many rows are gone, or `None` if the damage also hid how many there were. Then perhaps none are.
    pub rows: Option<u64>,
    /// How many more were saved with a text garbled or a value cleared.
    pub altered: u64,
}

macro_rules! parts {
    ($($variant:ident $table:literal $words:literal,)*) => {
        /// One kind of thing that the store holds.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Part {
            $(#[doc = concat!("The ", $words, ".")] $variant,)*
        }

        impl Part {
            fn of(table: &str) -> Option<Self> {
                match table { $($table => Some(Self::$variant),)* _ => None }
            }
        }

        impl fmt::Display for Part {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(match self { $(Self::$variant => $words,)* })
            }
        }
    };
}

parts! {
    Tracks "tracks" "tracks",
    Listens "listens" "listens",
    Imports "imports" "imported histories",
    Undone "undone" "ids of undone listens",
    Exclusions "exclusions" "exclusions",
    Settings "state" "settings and band pairing",
    Moods "moods" "moods",
    Minutes "minutes" "minutes of readings",
    Samples "seconds" "minutes of 1 Hz samples",
    Records "records" "study records and scan notes",
}

impl Recovery {
    /// The text that is kept beside the damaged file.
    pub(super) fn note(&self) -> String {
        let lost_tracks = self.lost_tracks.iter().map(|id| format!("Lost track: {id:?}\n"));
        format!("{self}\n{}", lost_tracks.collect::<String>())
    }
}

impl fmt::Display for Recovery {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Saved {} tracks and {} listens from a damaged store.", self.tracks, self.listens)?;
        let mut list = |heading, item: fn(&Loss) -> Option<String>| {
            let items: Vec<_> = self.losses.iter().filter_map(item).collect();
            if items.is_empty() { Ok(()) } else { write!(formatter, " {heading}: {}.", items.join(", ")) }
        };
        list("Lost", |loss| counted(loss.part, loss.rows?))?;
        list("Saved with a detail lost", |loss| counted(loss.part, loss.altered))?;
        list("Saved as far as found, but too damaged to count", |loss| {
            loss.rows.is_none().then(|| loss.part.to_string())
        })?;
        if self.losses.is_empty() {
            write!(formatter, " Nothing was lost.")?;
        }
        write!(formatter, " The damaged file is kept as {}.", self.kept_at.display())
    }
}

fn counted(part: Part, count: u64) -> Option<String> {
    (count > 0).then(|| if part == Part::Settings { format!("the {part}") } else { format!("{count} of the {part}") })
}

#[derive(Default)]
pub(super) struct Tally(BTreeMap<Part, Rows>);

#[derive(Default, Clone, Copy)]
struct Rows {
    carried: u64,
    altered: u64,
    before: Option<u64>,
}

impl Tally {
    pub(super) fn note_altered(&mut self, table: &str) {
        self.rows(table).into_iter().for_each(|rows| rows.altered += 1);
    }

    pub(super) fn note_rows(&mut self, table: &str, carried: u64, before: Option<u64>) {
        self.rows(table).into_iter().for_each(|rows| *rows = Rows { carried, before, ..*rows });
    }

    fn rows(&mut self, table: &str) -> Option<&mut Rows> {
        Some(self.0.entry(Part::of(table)?).or_default())
    }

    pub(super) fn into_recovery(self, kept_at: &Path, lost_tracks: Vec<String>) -> Recovery {
        let carried = |part| self.0.get(&part).map_or(0, |rows| rows.carried);
        let losses = self.0.iter().map(|(&part, &Rows { carried, altered, before })| Loss {
            part,
            rows: before.map(|before| before.saturating_sub(carried)),
            altered,
        });
        Recovery {
            kept_at: kept_at.into(),
            tracks: carried(Part::Tracks),
            listens: carried(Part::Listens),
            losses: losses.filter(|loss| (loss.rows, loss.altered) != (Some(0), 0)).collect(),
            lost_tracks,
        }
    }
}
