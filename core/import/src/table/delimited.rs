//! Tables as delimited text.

use std::cmp::Reverse;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{
    columns::{Columns, is_instant},
    quoting,
    vocabulary::Field,
};
use crate::ReadError;

const SEPARATORS: [u8; 4] = *b",;\t|";
const HEADER_SEARCH_LINES: usize = 100;
const HEADER_SEARCH_BYTES: usize = 1 << 20;
const SAMPLE_ROWS: usize = 200;
/// One popular exporter of Last.fm writes these columns, and no header.
const BARE_SCROBBLES: [&str; 4] = ["artist", "album", "track", "utc_time"];
const SUM_LABELS: [&str; 5] = ["total", "totals", "grand total", "sum", "average"];
/// In a narrower table, a row with one cell may be a track of which little is known.
const NARROW_TABLE_CELLS: usize = 3;
/// Reading again after unclosed quotation marks may cost this many passes over the text.
const REREADINGS: usize = 8;

/// Delimited text whose header has been found.
pub(crate) struct Sheet<'a> {
    text: &'a str,
    /// Where the rows start.
    body: usize,
    separator: u8,
    quoting: bool,
    pub(super) header: StringRecord,
    columns: Columns,
}

fn reader(text: &str, separator: u8, quoting: bool) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(HEADER_SEARCH_BYTES)]
}

impl<'a> Sheet<'a> {
    pub(crate) fn find(text: &'a str) -> Result<Self, ReadError> {
        let (separator, header, body) =
            bare_scrobbles(text).or_else(|| find_header(text)).ok_or(ReadError::NoHeader)?;
        let (above, rows) = text.split_at(body);
        let header_is_quoted = above.trim_end().ends_with('"');
        let quoting = header_is_quoted || !quoting::marks_are_text(rows, separator.into(), header.len());
        let sample = reader(opening(rows), separator, quoting).into_records().take(SAMPLE_ROWS);
        let columns = Columns::named(&header, &sample.flatten().collect::<Vec<_>>());
        Ok(Self { text, body, separator, quoting, header, columns })
    }

    pub(crate) fn columns(&self) -> &Columns {
        &self.columns
    }

    /// Visits each row's line, with its cells or what is wrong with it.
    pub(crate) fn for_each_row(
        &self,
        mut visit: impl FnMut(u64, Result<&StringRecord, String>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let (mut lines, mut record) = (LineCounter::new(self.text), StringRecord::new());
        let (mut offset, mut rereadable) = (self.body, REREADINGS * self.text.len().max(HEADER_SEARCH_BYTES));
        let mut rows = reader(&self.text[offset..], self.separator, self.quoting);
        while rows.read_record(&mut record).map_err(std::io::Error::from)? {
            let start = offset + record.position().map_or(0, |position| position.byte() as usize);
            let end = offset + rows.position().byte() as usize;
            if record == self.header || record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let (line, written) = (lines.line_at(start), &self.text[start..end]);
            let Some(first_line) = self.runs_on(&record, written) else {
                visit(line, self.checked(&record))?;
                continue;
            };
            visit(line, Err("opens a quotation mark that it does not close".into()))?;
            rereadable = rereadable.checked_sub(written.len()).ok_or_else(|| {
                ReadError::Malformed(format!("line {line} is one of too many that leave a quotation mark open"))
            })?;
            offset = start + first_line;
            rows = reader(&self.text[offset..], self.separator, self.quoting);
        }
        Ok(())
    }

    /// If a stray quotation mark has joined the next rows to this one, the length of its own line.
    fn runs_on(&self, record: &StringRecord, written: &str) -> Option<usize> {
        const LINE_ENDS: [char; 2] = ['\r', '\n'];
        if !record.as_slice().contains(LINE_ENDS) {
            return None;
        }
        let own = written.trim_start_matches(LINE_ENDS);
        let whole = record.len() >= self.header.len() && quoting::is_well_formed(own, self.separator.into());
        own.find(LINE_ENDS).filter(|_| !whole).map(|length| written.len() - own.len() + length)
    }

    /// A song may be called "Total" too, but has an artist.
    fn is_sum(&self, record: &StringRecord) -> bool {
        let is_label =
            |cell: &str| SUM_LABELS.iter().any(|label| cell.trim().trim_end_matches(':').eq_ignore_ascii_case(label));
        let names = [Field::Id, Field::Title, Field::Artist].map(|field| self.columns.cell(field, record).trim());
        record.iter().find(|cell| !cell.trim().is_empty()).is_some_and(is_label)
            && names.iter().filter(|name| !name.is_empty() && name.parse::<f64>().is_err()).count() <= 1
    }

    fn checked<'r>(&self, record: &'r StringRecord) -> Result<&'r StringRecord, String> {
        let filled = || record.iter().map(|cell| !cell.trim().is_empty());
        if filled().skip(self.header.len()).any(|filled| filled) {
            Err(format!("has {} cells, but the header has {}", record.len(), self.header.len()))
        } else if self.header.len() > NARROW_TABLE_CELLS && filled().filter(|&filled| filled).nth(1).is_none() {
            Err("has only one cell, like a note rather than a track".into())
        } else if self.is_sum(record) {
            Err("sums up the other rows".into())
        } else {
            Ok(record)
        }
    }
}

/// The header is the early line, and the separator the one, that names the most known columns. Also says where it ends.
fn find_header(text: &str) -> Option<(u8, StringRecord, usize)> {
    let mut candidates = Vec::new();
    for separator in SEPARATORS {
        let mut records = reader(opening(text), separator, true).into_records();
        for _ in 0..HEADER_SEARCH_LINES {
            let Some(Ok(record)) = records.next() else { break };
            let columns = Columns::named(&record, &[]);
            if columns.identify_tracks() {
                let end = records.reader().position().byte() as usize;
                candidates.push((Reverse(columns.fields.len()), (separator, record, end)));
            }
        }
    }
    candidates.into_iter().min_by_key(|(known, _)| *known).map(|(_, header)| header)
}

fn bare_scrobbles(text: &str) -> Option<(u8, StringRecord, usize)> {
    SEPARATORS.into_iter().find_map(|separator| {
        let records = reader(opening(text), separator, true).into_records().flatten();
        // The track that was playing during the export has no time.
        let mut times = records.map(|record| {
            record
                .get(BARE_SCROBBLES.len() - 1)
                .filter(|_| record.len() == BARE_SCROBBLES.len())
                .map(|time| time.trim().to_owned())
        });
        let first = times.next()??;
        let time = if first.is_empty() { times.next()?? } else { first };
        is_instant(&time).then(|| (separator, StringRecord::from(BARE_SCROBBLES.to_vec()), 0))
    })
}

/// Numbers lines as an editor does. The CSV reader's own count lags after blank lines and `\r`.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    counted_to: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), counted_to: 0, line: 1 }
    }

    /// The line of the first character at or after `offset` that is not a line end. Offsets must not decrease.
    pub(super) fn line_at(&mut self, offset: usize) -> u64 {
        let end = offset + self.text[offset..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let passed = &self.text[self.counted_to..end];
        let count = |wanted| passed.iter().filter(|&&byte| byte == wanted).count() as u64;
        self.line += count(b'\n').max(count(b'\r'));
        self.counted_to = end;
        self.line
    }
}
