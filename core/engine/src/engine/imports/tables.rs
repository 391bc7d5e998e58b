//! Adding a table's tracks without letting a row pass for a song that it is not.

use tactus_import::{Rejected, Table};
use tactus_types::{Track, names};

use super::matching::credited;
use crate::{Engine, Result, store::Db};

/// One changed title may be a correction.
const FEWEST_RENUMBERED: usize = 2;

/// What came of a table's tracks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ImportedTable {
    /// The tracks that were added or updated.
    pub imported: usize,
    /// How many of those were new.
    pub added: usize,
    /// Rows that brought counts for a song that the library has under another id, and so were not added again.
    pub in_library: usize,
    /// Rows that the store could not take, beyond [`Table::rejected`].
    pub rejected: Vec<Rejected>,
}

enum Verdict {
    New,
    Same,
    /// The id's track has another title or artist: a correction, unless the whole table shows otherwise.
    Changed(Box<Track>),
    Stranger(Box<Track>),
    Meaningless,
    InLibrary,
}

impl Engine {
    /// Adds or updates a table's tracks. Its counts and ratings are for [`Self::add_history`].
    pub fn add_table(&self, table: Table) -> Result<ImportedTable> {
        let verdicts = self.store.read(|db| verdicts(db, &table))?;
        let count = |wanted: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| wanted(verdict)).count();
        let changed = count(|verdict| matches!(verdict, Verdict::Changed(_) | Verdict::Stranger(_)));
        let renumbered = changed >= FEWEST_RENUMBERED && changed > count(|verdict| matches!(verdict, Verdict::Same));
        let mut imported = ImportedTable::default();
        let (mut tracks, mut rows) = (table.tracks, table.lines.into_iter().zip(verdicts));
        tracks.retain(|track| {
            let Some((line, verdict)) = rows.next() else { return true };
            let cause = match verdict {
                Verdict::Changed(known) if renumbered && track.id.parse::<u64>().is_ok() => taken_by(&known),
                Verdict::Stranger(known) => taken_by(&known),
                Verdict::New | Verdict::Same | Verdict::Changed(_) => return true,
                Verdict::Meaningless => {
                    "has no title, path or emotion in the columns that Tactus knows; rename the columns".into()
                }
                Verdict::InLibrary => {
                    imported.in_library += 1;
                    return false;
                }
            };
            imported.rejected.push(Rejected { line, cause });
            false
        });
        Ok(ImportedTable { imported: tracks.len(), added: self.upsert_tracks(&tracks)?, ..imported })
    }
}

fn verdicts(db: &Db, table: &Table) -> Result<Vec<Verdict>> {
    let (is_empty, is_misunderstood) = (db.highest_track_key()? == 0, table.is_misunderstood());
    let brings_counts = table.history.is_some() && !table.has_ids();
    let verdict = |track: &Track| {
        let known = if is_empty { None } else { db.track_by_id(&track.id)? };
        Ok(match known {
            Some(known) => compare(db, known.track, track)?,
            None if is_misunderstood => Verdict::Meaningless,
            None if brings_counts && track.features.emotion().is_none() && is_in_library(db, track)? => {
                Verdict::InLibrary
            }
            None => Verdict::New,
        })
    };
    table.tracks.iter().map(verdict).collect()
}

fn compare(db: &Db, known: Track, row: &Track) -> Result<Verdict> {
    let differ = |one: &Option<String>, other: &Option<String>, test: fn(&str, &str) -> bool| {
        one.as_ref().zip(other.as_ref()).is_some_and(|(one, other)| one != other && test(one, other))
    };
    let other_title = differ(&known.title, &row.title, |one, other| names::title(one) != names::title(other));
    let other_artist = differ(&known.artist, &row.artist, |one, other| {
        let (one, other) = (credited(one), credited(other));
        !one.is_empty() && one.is_disjoint(&other)
    });
    let same_file = row.location.is_some() && row.location == known.location;
    Ok(if same_file || !(other_title || other_artist) {
        Verdict::Same
    } else if other_title && (other_artist || is_in_library(db, row)?) {
        Verdict::Stranger(Box::new(known))
    } else {
        Verdict::Changed(Box::new(known))
    })
}

fn is_in_library(db: &Db, track: &Track) -> Result<bool> {
    track.song().map_or(Ok(false), |song| Ok(!db.versions_of(song)?.is_empty()))
}

fn taken_by(known: &Track) -> String {
    let by = known.artist.as_ref().map(|artist| format!(" by {artist}")).unwrap_or_default();
    format!(
        "the id {:?} names another song in the store, {:?}{by}; give this table other ids, or remove its id column",
        known.id,
        known.title.as_deref().unwrap_or_default(),
    )
}
