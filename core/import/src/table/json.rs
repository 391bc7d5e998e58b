//! Tables as JSON: the Web API's answers, a list of tracks, or one track a line.

use std::collections::BTreeMap;

use csv::StringRecord;
use serde_json::{Value, value::RawValue};

use super::{Table, columns::Columns, delimited::LineCounter, rows::Rows};
use crate::ReadError;

/// The members under which the Web API nests its tracks.
const WRAPPERS: [&str; 4] = ["audio_features", "tracks", "items", "track"];
const MAX_DEPTH: usize = 8;

pub(crate) fn starts_like_json(text: &str) -> bool {
    let mut characters = text.chars().filter(|character| !character.is_whitespace());
    matches!((characters.next(), characters.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']' | 'n')))
}

pub(crate) fn read(text: &str) -> Result<Table, ReadError> {
    let mut reader = JsonReader { text, lines: LineCounter::new(text), rows: Rows::default(), layout: None };
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        reader.visit(value?, 0)?;
    }
    reader.rows.into_table()
}

struct JsonReader<'a> {
    text: &'a str,
    lines: LineCounter<'a>,
    rows: Rows,
    /// The last object's member names and their meaning, since the next one usually has the same.
    layout: Option<(StringRecord, Columns)>,
}

impl<'a> JsonReader<'a> {
    fn visit(&mut self, value: &'a RawValue, depth: usize) -> Result<(), ReadError> {
        let json = value.get();
        let line = self.lines.line_at(json.as_ptr().addr() - self.text.as_ptr().addr());
        if depth > MAX_DEPTH {
            return self.rows.reject(line, format!("is nested more than {MAX_DEPTH} deep"));
        }
        if json.starts_with('[') {
            return serde_json::from_str::<Vec<_>>(json)?.into_iter().try_for_each(|item| self.visit(item, depth + 1));
        }
        if !json.starts_with('{') {
            return self.rows.reject(line, "is not a track; the Web API gives null for an id that it does not know");
        }
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(json)?;
        let mut wrapped = WRAPPERS.iter().filter_map(|name| members.get(*name));
        if let Some(inner) = wrapped.find(|inner| inner.get().starts_with(['[', '{'])) {
            return self.visit(inner, depth + 1);
        }
        let (_, columns) = match &mut self.layout {
            Some(layout) if layout.0.iter().eq(members.keys()) => layout,
            layout => {
                // One title may look like a number, but a bare number is no title.
                let bare = members.values().map(|cell| if cell.get().starts_with('"') { "" } else { cell.get() });
                let header = members.keys().collect();
                let columns = Columns::named(&header, &[bare.collect()]);
                self.rows.note_header(&header, &columns);
                layout.insert((header, columns))
            }
        };
        let cells = members.values().map(|cell| Ok(text_of(&serde_json::from_str(cell.get())?)));
        let cells = cells.collect::<Result<StringRecord, serde_json::Error>>()?;
        self.rows.add(line, columns, &cells)
    }
}

/// Albums and artists come as objects with a name, and artists as a list of those.
fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join("; "),
        Value::Object(members) => members.get("name").map(text_of).unwrap_or_default(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
