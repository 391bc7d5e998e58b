//! Which column of a table holds each field.

use csv::StringRecord;
use tactus_types::Feature;

use super::{
    cells,
    vocabulary::{self, DurationUnit, Field, Meaning},
};
use crate::{Time, history::Counts, times::DayOrder};

/// No name that is known is longer, so longer cells need not be looked up.
const MAX_NAME_BYTES: usize = 128;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Columns {
    pub(super) fields: Vec<(Field, usize)>,
    pub(super) duration_unit: DurationUnit,
}

impl Columns {
    /// The columns of a header. Where a name has several meanings, the rows in `sample` decide.
    pub(super) fn named(header: &StringRecord, sample: &[StringRecord]) -> Self {
        let mut candidates: Vec<(Meaning, usize)> = Vec::new();
        for (column, name) in header.iter().enumerate().filter(|(_, name)| name.len() <= MAX_NAME_BYTES) {
            let name = vocabulary::normalised(name);
            let cells = || sample.iter().filter_map(|row| row.get(column)).map(str::trim);
            let filled = || cells().filter(|cell| !cells::is_absent(cell));
            let fitting = vocabulary::meanings(&name).iter().filter(|meaning| fits(meaning.field, &name, filled));
            candidates.extend(fitting.map(|&meaning| (meaning, column)));
        }
        candidates.sort_by_key(|(meaning, _)| meaning.rank);
        let mut columns = Self { fields: Vec::new(), duration_unit: DurationUnit::Unstated };
        for (Meaning { field, unit, .. }, column) in candidates {
            if !columns.has(field) {
                columns.fields.push((field, column));
                if field == Field::Number(Feature::Duration) {
                    columns.duration_unit = unit;
                }
            }
        }
        columns.fields.sort_by_key(|(_, column)| *column);
        columns
    }

    pub(crate) fn has(&self, field: Field) -> bool {
        self.column_of(field).is_some()
    }

    fn column_of(&self, field: Field) -> Option<usize> {
        self.fields.iter().find(|(held, _)| *held == field).map(|(_, column)| *column)
    }

    /// A row's text for a field, or none.
    pub(crate) fn cell<'a>(&self, field: Field, row: &'a StringRecord) -> &'a str {
        self.column_of(field).and_then(|column| row.get(column)).unwrap_or_default()
    }

    /// Whether these columns can be a table's header rather than a title above it.
    pub(super) fn identify_tracks(&self) -> bool {
        (self.has(Field::Id) || self.has(Field::Title))
            && self.fields.iter().any(|(_, column)| *column != self.fields[0].1)
    }

    /// Whether each row is a play. A playlist may also date its rows, but says more of each track.
    pub(crate) fn list_plays(&self) -> bool {
        let of_a_track = |&(field, column): &(Field, usize)| match field {
            Field::Number(feature) => ![Feature::Duration, Feature::Popularity].contains(&feature),
            Field::Location => Some(column) != self.column_of(Field::Id),
            _ => [Field::Plays, Field::Skips, Field::Rating].contains(&field),
        };
        self.has(Field::PlayedAt)
            && self.has(Field::Title)
            && (self.has(Field::Artist) || !self.has(Field::Id))
            && (self.has(Field::HeardMilliseconds) || !self.fields.iter().any(of_a_track))
    }
}

/// Whether a column's cells bear out one meaning of its name.
fn fits<'a, Cells: Iterator<Item = &'a str>>(field: Field, name: &str, cells: impl Fn() -> Cells) -> bool {
    let balance = |test: fn(&str) -> bool| cells().map(|cell| if test(cell) { 1 } else { -1 }).sum::<i32>();
    match (field, name) {
        (Field::Title, "track" | "song") => balance(is_track_number) <= 0,
        (Field::PlayedAt, "timestamp" | "datetime" | "date" | "time") => balance(is_instant) > 0,
        (Field::Year | Field::Number(Feature::Duration), "date" | "time") => balance(is_instant) <= 0,
        (Field::Number(Feature::Loudness), "volume" | "volumen") => {
            balance(|cell| cells::decimal(cell).is_some_and(|decibels| decibels < 0.0)) >= 0
        }
        (Field::Rating, _) => balance(|cell| cells::rating(cell).is_some()) >= 0,
        // A chart's counts are the whole world's.
        (Field::Plays | Field::Skips, _) => {
            balance(|cell| cells::count(cell).is_some()) >= 0
                && cells().filter_map(cells::count).all(|count| count <= Counts::MOST)
        }
        _ => true,
    }
}

/// Such as `01`, `3/12` or `1.07`.
fn is_track_number(cell: &str) -> bool {
    cell.split(['/', '.']).all(|part| part.parse::<u8>().is_ok())
}

/// A date with a time of day, or a Unix time.
pub(super) fn is_instant(cell: &str) -> bool {
    let time = DayOrder::BOTH.into_iter().find_map(|order| Time::parse(cell, order, false));
    // A whole serial number is a day without a time, and far smaller than its seconds.
    let counts_seconds =
        |time: Time| cell.parse().is_ok_and(|number: f64| number.fract() != 0.0 || number >= time.seconds as f64);
    time.is_some_and(|time| cell.contains(':') || time.is_set() && counts_seconds(time))
}
