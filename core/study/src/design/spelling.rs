//! What people type, and word processors put, in a study file that TOML does not take.

use jiff::civil::{Date, Time};
use toml::Value;

pub(super) const DATE: &str = "a date must be year-month-day, as in 2027-03-01, from 1971 to 2198";
pub(super) const TIME: &str = "a time must be on the 24-hour clock, from \"00:00\" to \"23:59\"";
const CURLY_QUOTES: &str =
    "this line has curly quotes, which a word processor puts in; use straight ones (\"), in a plain text editor";
const ODD_SPACE: &str = "this line has a no-break space, as in text copied from a page; type an ordinary space";
const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];
const CURLY: [char; 8] = ['“', '”', '„', '‟', '‘', '’', '«', '»'];

pub(super) fn date(value: &Value) -> Option<Date> {
    text(value)?.parse().ok().filter(|date: &Date| (1971..2199).contains(&date.year()))
}

pub(super) fn time(value: &Value) -> Option<Time> {
    let text = text(value)?;
    text.parse().or_else(|_| Time::strptime("%H:%M", &text)).ok()
}

/// Dates and times may be written with or without quotes.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().into()),
        Value::Datetime(bare) => Some(bare.to_string()),
        _ => None,
    }
}

/// The place and likely cause of a syntax error that the parser met at `offset`.
pub(super) fn cause(file: &str, offset: usize) -> Option<(usize, &'static str)> {
    let mut start = 0;
    let mut met_on = "";
    for line in file.split_inclusive('\n') {
        if start > offset {
            break;
        }
        // A text whose closing quotes are curly runs on, so the parser stumbles only further down.
        if has_curly_delimiter(line) {
            return Some((start, CURLY_QUOTES));
        }
        (met_on, start) = (line, start + line.len());
    }
    match met_on.split_once('=').map(|(key, _)| key.trim()) {
        _ if met_on.contains(NO_BREAK_SPACES) => Some((offset, ODD_SPACE)),
        Some("first_day" | "last_day") => Some((offset, DATE)),
        Some("quiet_from" | "quiet_until") => Some((offset, TIME)),
        _ => met_on.contains(CURLY).then_some((offset, CURLY_QUOTES)),
    }
}

/// Curly quotes inside a text are fine. Three in a row, or one that opens a value, stand for straight ones.
fn has_curly_delimiter(line: &str) -> bool {
    let ends_text = line.trim_end().chars().rev().take_while(|letter| CURLY.contains(letter)).count() >= "\"\"\"".len();
    let opens_value = line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with(CURLY));
    !line.trim_start().starts_with('#') && (ends_text || opens_value)
}
