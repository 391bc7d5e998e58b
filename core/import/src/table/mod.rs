//! Track tables, as delimited text or as the Web API's JSON, read by column name.

mod cells;
mod columns;
mod delimited;
mod json;
mod quoting;
mod row;
mod rows;
mod scales;
mod vocabulary;

use serde::Serialize;
use tactus_types::{Feature, Track};

use self::rows::Rows;
pub(crate) use self::{
    delimited::Sheet,
    json::{read as from_json, starts_like_json},
    vocabulary::Field,
};
use crate::{History, ReadError};

/// The tracks of a table, and an account of everything in it that gave none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// One track for each distinct id, in the file's order.
    pub tracks: Vec<Track>,
    /// The line of each track.
    pub lines: Vec<u64>,
    /// The other rows, in the file's order.
    pub rejected: Vec<Rejected>,
    /// Cells that were left out of rows that were kept.
    pub unread: Vec<Rejected>,
    /// What was made of each column.
    pub columns: ColumnUse,
    /// The tracks' play counts, skip counts and ratings, if any has one.
    pub history: Option<History>,
}

/// A row or a cell that was left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rejected {
    /// The line on which its row starts, from 1.
    pub line: u64,
    /// Why.
    pub cause: String,
}

/// What was made of a table's columns.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct ColumnUse {
    /// Those that were read.
    pub used: Vec<UsedColumn>,
    /// The names of the others.
    pub ignored: Vec<String>,
}

/// A column that was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct UsedColumn {
    /// Its name in the file.
    pub column: String,
    /// What it was read as.
    pub field: &'static str,
    /// The scale that its numbers were taken to have, where the cells had to tell.
    pub scale: Option<&'static str>,
}

impl ColumnUse {
    fn has(&self, field: Field) -> bool {
        self.used.iter().any(|used| used.field == field.name())
    }
}

impl Table {
    /// Whether its rows have ids of their own, rather than ones made of their paths or names.
    pub fn has_ids(&self) -> bool {
        self.columns.has(Field::Id)
    }

    /// Whether it only counts or rates songs, and has nothing by which a library could play or judge them.
    pub fn is_only_history(&self) -> bool {
        let has = |field| self.columns.has(field);
        let has_sound =
            Feature::ALL.into_iter().any(|feature| feature != Feature::Duration && has(Field::Number(feature)));
        self.history.is_some() && !(has_sound || has(Field::Location) || has(Field::Id) && has(Field::Title))
    }

    /// Whether whatever says what its tracks are must be in the columns that were not understood.
    pub fn is_misunderstood(&self) -> bool {
        let has = |field| self.columns.has(field);
        let has_emotion = has(Field::Number(Feature::Valence)) && has(Field::Number(Feature::Energy));
        !(self.columns.ignored.is_empty() || has(Field::Title) || has(Field::Location) || has_emotion)
    }
}

pub(crate) fn from_sheet(sheet: &Sheet) -> Result<Table, ReadError> {
    let mut rows = Rows::default();
    rows.note_header(&sheet.header, sheet.columns());
    sheet.for_each_row(|line, row| match row {
        Ok(cells) => rows.add(line, sheet.columns(), cells),
        Err(cause) => rows.reject(line, cause),
    })?;
    rows.into_table()
}
