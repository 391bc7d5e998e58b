//! Turning rows of cells into tracks.

use std::collections::HashMap;

use tactus_types::{Feature, Track};

use super::{
    MAX_ROWS, Rejected, Table, TableError,
    cells::{self, Cell},
    columns::{Columns, Field},
};

/// As milliseconds this is shorter than any song, and as seconds longer.
const DURATION_UNIT_DIVIDE: f32 = 5000.0;

/// A row whose bare numbers wait for the whole table to show their scale. NaN marks those that it lacks.
struct Row {
    line: u64,
    track: Track,
    bare: [f32; Feature::ALL.len()],
}

#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
    rejected: Vec<Rejected>,
}

impl Rows {
    pub(super) fn add<'a>(
        &mut self,
        line: u64,
        columns: &Columns,
        cell: impl Fn(usize) -> &'a str,
    ) -> Result<(), TableError> {
        match read_row(line, columns, cell) {
            Ok(row) => self.rows.push(row),
            Err(cause) => self.rejected.push(Rejected { line, cause }),
        }
        self.check_size()
    }

    pub(super) fn reject(&mut self, line: u64, cause: impl Into<String>) -> Result<(), TableError> {
        self.rejected.push(Rejected { line, cause: cause.into() });
        self.check_size()
    }

    fn check_size(&self) -> Result<(), TableError> {
        if self.rows.len() + self.rejected.len() > MAX_ROWS { Err(TableError::TooLarge) } else { Ok(()) }
    }

    pub(super) fn into_table(self) -> Table {
        let divisors = self.divisors();
        let Self { mut rows, mut rejected } = self;
        rows.retain_mut(|row| {
            let mut bare = Feature::ALL.into_iter().filter(|&feature| !row.bare[feature as usize].is_nan());
            let set =
                |feature| row.track.features.set(feature, row.bare[feature as usize] / divisors[feature as usize]);
            bare.try_for_each(set).map_err(|error| rejected.push(Rejected { line: row.line, cause: error.0 })).is_ok()
        });
        let mut first_lines = HashMap::with_capacity(rows.len());
        let firsts: Vec<usize> = rows
            .iter()
            .enumerate()
            .map(|(index, row)| *first_lines.entry(row.track.id.as_str()).or_insert(index))
            .collect();
        for (index, &first) in firsts.iter().enumerate().filter(|(index, first)| index != *first) {
            rows[first].track.features = rows[first].track.features.or(&rows[index].track.features);
            rejected.push(Rejected {
                line: rows[index].line,
                cause: format!("repeats the id on line {}", rows[first].line),
            });
        }
        rejected.sort_by_key(|row| row.line);
        let distinct = rows.into_iter().enumerate().filter(|(index, _)| firsts[*index] == *index);
        Table { tracks: distinct.map(|(_, row)| row.track).collect(), rejected }
    }

    /// Some tables give shares as whole percentages, and a bare "duration" may be in milliseconds. Most cells decide.
    fn divisors(&self) -> [f32; Feature::ALL.len()] {
        let mostly = |features: &[Feature], test: fn(f32) -> bool| {
            let values = self.rows.iter().flat_map(|row| features.iter().map(|&feature| row.bare[feature as usize]));
            values.filter(|&value| value > 0.0).map(|value| if test(value) { 1 } else { -1 }).sum::<i64>() > 0
        };
        use Feature::*;
        let shares = [Valence, Energy, Danceability, Acousticness, Instrumentalness, Speechiness];
        let percentages = mostly(&shares, |value| value > 1.0 && value.fract() == 0.0);
        let milliseconds = mostly(&[Duration], |value| value > DURATION_UNIT_DIVIDE);
        Feature::ALL.map(|feature| match feature {
            Duration if milliseconds => 1000.0,
            _ if percentages && shares.contains(&feature) && !mostly(&[feature], |value| value < 1.0) => 100.0,
            _ => 1.0,
        })
    }
}

fn read_row<'a>(line: u64, columns: &Columns, cell: impl Fn(usize) -> &'a str) -> Result<Row, String> {
    let mut row = Row { line, track: Track::default(), bare: [f32::NAN; Feature::ALL.len()] };
    let track = &mut row.track;
    for &(field, column) in &columns.fields {
        let text = cell(column).trim();
        match field {
            _ if text.is_empty() => {}
            Field::Id if cells::is_absent(text) => {}
            Field::Id => track.id = whole_number(text).unwrap_or(text).into(),
            Field::Title => track.title = Some(text.into()),
            Field::Artist => track.artist = names(text),
            Field::Album => track.album = Some(text.into()),
            Field::Genre if cells::is_absent(text) => {}
            Field::Genre => track.genre = names(text),
            Field::Year => track.year = cells::year(text),
            Field::Location => track.location = Some(text.into()),
            Field::Number(feature) => match cells::parse(feature, columns.duration_unit, text) {
                None => return Err(format!("cannot read {:?} as {}", shortened(text), feature.name())),
                Some(Cell::Absent) => {}
                Some(Cell::Bare(value)) => row.bare[feature as usize] = value,
                Some(Cell::Exact(value)) => {
                    track.features.set(feature, value).map_err(|error| error.0)?;
                    if let (Feature::Key, Some((_, Some(mode)))) = (feature, cells::key(&text.to_lowercase())) {
                        row.bare[Feature::Mode as usize] = mode;
                    }
                }
            },
        }
    }
    if track.id.is_empty() {
        let title = track.title.as_ref().ok_or("has neither an id nor a title")?;
        let described = || {
            [track.artist.as_ref(), track.album.as_ref(), Some(title)]
                .into_iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>()
        };
        track.id = track.location.clone().unwrap_or_else(|| described().join(" - "));
    }
    track.validate().map_err(|error| error.0)?;
    Ok(row)
}

/// Data frames write the id 874 as `874.0`, and spreadsheets then as `874,0`.
fn whole_number(text: &str) -> Option<&str> {
    text.strip_suffix(".0").or(text.strip_suffix(",0")).filter(|digits| digits.parse::<u64>().is_ok())
}

/// Artists or genres, joined as a [`Track`] holds them. A comma stays, since it may be part of one name.
fn names(text: &str) -> Option<String> {
    let list = python_list(text);
    let names = list.as_deref().unwrap_or(text).split(';').map(str::trim).filter(|name| !["", "[]"].contains(name));
    Some(names.collect::<Vec<_>>().join("; ")).filter(|names| !names.is_empty())
}

/// Several Kaggle tables write artists as `['One', "Other's"]`.
fn python_list(text: &str) -> Option<String> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let names = text.strip_prefix('[')?.strip_prefix(QUOTES)?.strip_suffix(']')?.strip_suffix(QUOTES)?;
    Some(["', '", "', \"", "\", '", "\", \""].iter().fold(names.into(), |names: String, gap| names.replace(gap, ";")))
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}
