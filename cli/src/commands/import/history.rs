//! Importing and listing listening histories.

use anyhow::Result;
use jiff::{Timestamp, tz::TimeZone};
use serde::Serialize;
use tactus_engine::{Hindsight, ImportedHistory, PastImport};
use tactus_import::{Clock, History, Source};

use crate::shell::{Shell, or_dash, table};

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    imported: ImportedHistory,
    hindsight: Option<Hindsight>,
}

pub(super) fn import(history: History, clock: &Clock, shell: &Shell) -> Result<()> {
    if let Some(record) = history.first_unreadable {
        eprintln!("warning: record {record} is the first that cannot be read");
    }
    let engine = shell.engine()?;
    let imported = engine.add_history(history, clock)?;
    let hindsight = if imported.has_skips { engine.hindsight()? } else { None };
    let outcome = Outcome { imported, hindsight };
    let look_back = outcome.imported.has_skips.then(|| look_back(hindsight));
    shell.print(&outcome, || [describe(&outcome.imported)].into_iter().chain(look_back).collect::<Vec<_>>().join("\n"))
}

fn look_back(hindsight: Option<Hindsight>) -> String {
    let Some(Hindsight { tactus, count }) = hindsight else {
        return "The history is too short to tell how well Tactus would have done on it.".into();
    };
    format!(
        "In {} stretches of this history, Tactus would have put a track that you finished above one that you skipped \
         {:.0}% of the time, where chance is 50% and counting your past finishes gives {:.0}%. Its top pick would have been \
         skipped {:.2} times as often as the average track.",
        tactus.blocks,
        100.0 * tactus.concordance,
        100.0 * count.concordance,
        tactus.top_pick_skips
    )
}

pub(super) fn describe(history: &ImportedHistory) -> String {
    let ImportedHistory { import_id, source, imported, unmatched, replaced, skipped, left_out, .. } = history;
    let what = match source {
        Source::Spotify => "plays from Spotify's extended history",
        Source::SpotifyAccount => "plays from Spotify's account data",
        Source::Lastfm => "scrobbles",
        Source::Listenbrainz => "listens from ListenBrainz",
        Source::Rockbox => "plays from a portable player's log",
        Source::Itunes => "counts and ratings from iTunes",
        Source::Table => "counts and ratings",
    };
    let mut lines = vec![format!("Imported {imported} {what}.")];
    if *unmatched > 0 {
        lines.push(format!(
            "{unmatched} of them match no track in the library. They teach about their artists now, and pass to the \
             tracks when those are added."
        ));
    }
    if *replaced > 0 {
        lines.push(format!("{replaced} of them replace what an earlier import said of the same plays."));
    }
    if *skipped > 0 {
        let causes: Vec<_> = left_out.iter().map(|(cause, records)| format!("{records} {}", cause.words())).collect();
        lines.push(format!("Left out {skipped}: {}.", causes.join("; ")));
    }
    lines.extend(import_id.iter().map(|id| format!("To take it back: tactus undo {id}")));
    lines.join("\n")
}

pub(super) fn list(shell: &Shell) -> Result<()> {
    let imports = shell.engine()?.imports()?;
    let cells = |PastImport { import_id, source, unix_seconds, listens, unmatched }: &PastImport| {
        let day = Timestamp::from_second(*unix_seconds).ok().map(|time| TimeZone::system().to_datetime(time).date());
        [or_dash(day), source.clone(), listens.to_string(), unmatched.to_string(), import_id.clone()]
    };
    shell.print(&imports, || {
        table(["imported", "source", "listens", "unmatched", "import id"], imports.iter().map(cells))
    })
}
