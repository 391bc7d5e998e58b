//! Turning a table's rows into tracks and totals.

use std::collections::HashMap;

use csv::StringRecord;
use tactus_types::{Feature, Track, names};

use super::{
    ColumnUse, Rejected, Table, UsedColumn,
    columns::Columns,
    row::{Row, is_essential},
    scales::{self, Scale},
    vocabulary::Field,
};
use crate::{
    History, ReadError, Source, Time,
    history::{Builder, Counts, Names},
    times::DayOrder,
};

/// The most rows in a table, counting rejected ones.
const MAX_ROWS: usize = 2_000_000;
/// JSON may name new members in every row, so the lists of columns have an end.
const MAX_COLUMNS_LISTED: usize = 200;

#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
    rejected: Vec<Rejected>,
    unread: Vec<Rejected>,
    columns: ColumnUse,
}

impl Rows {
    pub(super) fn note_header(&mut self, header: &StringRecord, columns: &Columns) {
        let ColumnUse { used, ignored } = &mut self.columns;
        for (index, name) in header.iter().map(str::trim).enumerate().filter(|(_, name)| !name.is_empty()) {
            let fields = columns.fields.iter().filter(|(field, column)| *column == index && !field.is_of_a_play());
            let uses: Vec<_> =
                fields.map(|(field, _)| UsedColumn { column: name.into(), field: field.name(), scale: None }).collect();
            if uses.is_empty() && ignored.len() < MAX_COLUMNS_LISTED && !ignored.iter().any(|listed| listed == name) {
                ignored.push(name.into());
            }
            for column in uses {
                if used.len() < MAX_COLUMNS_LISTED && !used.contains(&column) {
                    used.push(column);
                }
            }
        }
    }

    pub(super) fn add(&mut self, line: u64, columns: &Columns, cells: &StringRecord) -> Result<(), ReadError> {
        let mut unread = Vec::new();
        match Row::read(line, columns, cells, &mut unread) {
            Ok(row) => self.rows.push(row),
            Err(cause) => return self.reject(line, cause),
        }
        self.unread.extend(unread.into_iter().map(|cause| Rejected { line, cause }));
        self.check_size()
    }

    pub(super) fn reject(&mut self, line: u64, cause: impl Into<String>) -> Result<(), ReadError> {
        self.rejected.push(Rejected { line, cause: cause.into() });
        self.check_size()
    }

    fn check_size(&self) -> Result<(), ReadError> {
        ReadError::check(self.unread.len(), MAX_ROWS, "unreadable cells")?;
        ReadError::check(self.rows.len() + self.rejected.len(), MAX_ROWS, "rows")
    }

    pub(super) fn into_table(mut self) -> Result<Table, ReadError> {
        self.apply_scales();
        self.drop_repeats();
        let history = self.history()?;
        let Self { rows, mut rejected, mut unread, columns } = self;
        rejected.sort_by_key(|row| row.line);
        unread.sort_by_key(|cell| cell.line);
        let (lines, tracks) = rows.into_iter().map(|row| (row.line, row.track)).unzip();
        Ok(Table { tracks, lines, rejected, unread, columns, history })
    }

    fn apply_scales(&mut self) {
        let scales = scales::of_features(&self.rows);
        Feature::ALL
            .into_iter()
            .zip(scales)
            .for_each(|(feature, scale)| self.note_scale(Field::Number(feature), scale));
        self.rows.retain_mut(|row| {
            for feature in Feature::ALL.into_iter().filter(|&feature| !row.bare[feature as usize].is_nan()) {
                let value = row.bare[feature as usize] / scales[feature as usize].map_or(1.0, |scale| scale.divisor);
                let Err(error) = row.track.features.set(feature, value) else { continue };
                let left_out = Rejected { line: row.line, cause: error.0 };
                if is_essential(feature) {
                    self.rejected.push(left_out);
                    return false;
                }
                self.unread.push(left_out);
            }
            true
        });
    }

    fn note_scale(&mut self, field: Field, scale: Option<Scale>) {
        let columns = self.columns.used.iter_mut().filter(|used| used.field == field.name());
        columns.for_each(|used| used.scale = scale.map(|scale| scale.name));
    }

    /// A repeat fills the features that the first row lacked, unless it is of another song.
    fn drop_repeats(&mut self) {
        let mut seen = HashMap::with_capacity(self.rows.len());
        let firsts = self.rows.iter().enumerate().map(|(index, row)| *seen.entry(&row.track.id).or_insert(index));
        let firsts: Vec<usize> = firsts.collect();
        for (index, &first) in firsts.iter().enumerate().filter(|(index, first)| index != *first) {
            let [first, repeat] = self.rows.get_disjoint_mut([first, index]).expect("the rows differ");
            let title = |track: &Track| track.title.as_deref().map(names::title);
            let cause = if title(&first.track).zip(title(&repeat.track)).is_some_and(|(one, other)| one != other) {
                format!("repeats the id on line {}, but names another song", first.line)
            } else {
                first.track.features = first.track.features.or(&repeat.track.features);
                format!("repeats the id on line {}", first.line)
            };
            self.rejected.push(Rejected { line: repeat.line, cause });
        }
        let mut is_first = firsts.into_iter().enumerate().map(|(index, first)| index == first);
        self.rows.retain(|_| is_first.next() == Some(true));
    }

    fn history(&mut self) -> Result<Option<History>, ReadError> {
        if self.rows.iter().all(|row| row.tally.is_none()) {
            return Ok(None);
        }
        let scale = scales::of_ratings(&self.rows);
        self.note_scale(Field::Rating, scale);
        let mut order = DayOrder::Unknown;
        self.rows.iter().flat_map(|row| &row.tally).for_each(|tally| order.learn_from(&tally.last_played));
        let mut history = Builder::new(Source::Table);
        for Row { line, track, tally, .. } in &self.rows {
            let mut stars = |rating| {
                let stars = scales::stars(rating, scale);
                stars.map_err(|cause| self.unread.push(Rejected { line: *line, cause })).ok()?
            };
            let counts = tally.as_ref().map(|tally| Counts {
                rating: tally.rating.and_then(&mut stars),
                last_played: Time::parse(&tally.last_played, order, true),
                last_skipped: Time::parse(&tally.last_skipped, order, true),
                ..tally.counts
            });
            let [title, artist, album] =
                [&track.title, &track.artist, &track.album].map(|text| text.as_deref().unwrap_or_default());
            let names =
                Names { id: Some(&track.id), title, artist, album, genre: track.genre.as_deref(), year: track.year };
            history.counts(names, counts.unwrap_or_default())?;
        }
        Ok(Some(history.finish()).filter(|history| !history.totals.is_empty()))
    }
}
