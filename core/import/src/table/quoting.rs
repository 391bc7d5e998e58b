//! Whether a table's quotation marks enclose cells. Rekordbox and iTunes write them as any other letter.

use crate::text;

/// Whether the marks in these rows are part of their text: read so, every row has its cells, and some cell starts with
/// a mark that no CSV writer would have put there.
pub(super) fn marks_are_text(rows: &str, separator: char, cells: usize) -> bool {
    // Spreadsheets quote a cell between tabs only if it needs it.
    let needless = |cell: &str| separator == '\t' && !cell.trim_matches('"').contains([',', ';', '"']);
    let is_text = |cell: &str| cell.starts_with('"') && (!is_well_formed(cell, separator) || needless(cell));
    rows.contains('"')
        && text::lines(rows).all(|line| line.split(separator).count() == cells)
        && text::lines(rows).flat_map(|line| line.split(separator)).any(is_text)
}

/// Whether every mark in a record opens a cell, closes one, or is doubled within one.
pub(super) fn is_well_formed(record: &str, separator: char) -> bool {
    let marks = record.matches('"').count();
    let mut outside =
        record.split('"').enumerate().step_by(2).map(|(index, text)| (index, text.trim_matches([' ', '\r', '\n'])));
    marks.is_multiple_of(2)
        && outside.all(|(index, text)| {
            text.is_empty()
                || (index == 0 || text.starts_with(separator)) && (index == marks || text.ends_with(separator))
        })
}
