//! Importing a track table, with an account of its rows and columns.

use anyhow::{Result, bail};
use serde_json::json;
use tactus_engine::ImportedTable;
use tactus_import::{Clock, ColumnUse, Rejected, Table, UsedColumn};

use super::history;
use crate::shell::{Shell, printable};

/// More lines than this would scroll the result away; `--json` lists them all.
const LINES_SHOWN: usize = 20;

pub(super) fn import(mut table: Table, clock: &Clock, shell: &Shell) -> Result<()> {
    let (mut rejected, unread) = (std::mem::take(&mut table.rejected), std::mem::take(&mut table.unread));
    let columns = table.columns.clone();
    if table.tracks.is_empty() {
        return no_usable_rows(&rejected, &columns);
    }
    let (engine, counts, only_history) = (shell.engine()?, table.history.clone(), table.is_only_history());
    let without_emotion = table.tracks.iter().filter(|track| track.features.emotion().is_none()).count();
    let tracks = if only_history { ImportedTable::default() } else { engine.add_table(table)? };
    let ImportedTable { imported, added, in_library, .. } = tracks;
    rejected.extend(tracks.rejected);
    rejected.sort_by_key(|row| row.line);
    if imported + in_library == 0 && !only_history {
        return no_usable_rows(&rejected, &columns);
    }
    show(&rejected, "");
    show(&unread, "; the rest of the row is kept");
    let history = counts.map(|counts| engine.add_history(counts, clock)).transpose()?;

    let (imported, skipped) = match history.as_ref().filter(|_| only_history) {
        Some(history) => (history.imported, history.skipped + rejected.len()),
        None => (imported, rejected.len()),
    };
    let report = json!({
        "imported": imported,
        "added": added,
        "in_library": in_library,
        "skipped": skipped,
        "unmatched": history.as_ref().map_or(0, |history| history.unmatched),
        "without_emotion": without_emotion,
        "rejected": rejected,
        "unread": unread,
        "columns": columns,
        "history": history,
    });
    shell.print(&report, || {
        let lines = [
            (!only_history)
                .then(|| format!("Imported {imported} tracks, {added} of them new. Skipped {skipped} rows.")),
            only_history.then(|| {
                format!("The table only counts or rates songs, so it adds no tracks. Skipped {} rows.", rejected.len())
            }),
            (in_library > 0).then(|| format!("{in_library} more are in the library already, under other ids.")),
            (without_emotion > 0 && !only_history)
                .then(|| format!("{without_emotion} rows lack a valence or an energy, and so give no emotion.")),
            Some(describe(&columns)),
            history.as_ref().map(history::describe),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    })
}

fn no_usable_rows(rejected: &[Rejected], columns: &ColumnUse) -> Result<()> {
    show(rejected, "");
    eprintln!("{}", describe(columns));
    let first = rejected.first().map(|row| format!(" (line {}: {})", row.line, printable(&row.cause)));
    bail!("the table has no usable rows{}", first.unwrap_or_default())
}

fn show(left_out: &[Rejected], outcome: &str) {
    for Rejected { line, cause } in left_out.iter().take(LINES_SHOWN) {
        eprintln!("line {line}: {}{outcome}", printable(cause));
    }
    if left_out.len() > LINES_SHOWN {
        eprintln!("and {} more, which --json lists", left_out.len() - LINES_SHOWN);
    }
}

fn describe(ColumnUse { used, ignored }: &ColumnUse) -> String {
    let meaning = |UsedColumn { column, field, scale }: &UsedColumn| {
        let field = (!column.eq_ignore_ascii_case(field)).then(|| format!(" as {field}"));
        format!("{column}{}{}", field.unwrap_or_default(), scale.map(|scale| format!(" ({scale})")).unwrap_or_default())
    };
    let used = format!("Columns used: {}.", printable(&used.iter().map(meaning).collect::<Vec<_>>().join(", ")));
    if ignored.is_empty() { used } else { format!("{used}\nColumns ignored: {}.", printable(&ignored.join(", "))) }
}
