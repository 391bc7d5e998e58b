//! The CSV files. One list of columns gives both a table and its codebook.

use std::{borrow::Cow, io::Write};

use anyhow::Result;
use csv::WriterBuilder;
use serde::Serialize;
use tactus_engine::Strategy;
use tactus_study::export::{Day, Export, Label, Listen};

#[derive(Serialize)]
#[serde(untagged)]
enum Cell<'a> {
    Text(Cow<'a, str>),
    Arm(Strategy),
    Whole(usize),
    Number(f32),
    Empty,
}

use Cell::{Arm, Empty, Number, Text, Whole};

struct Row<'a, T> {
    export: &'a Export,
    order: usize,
    item: &'a T,
}

/// A name, its meaning, and its value.
type Column<T> = (&'static str, &'static str, for<'a> fn(&Row<'a, T>) -> Cell<'a>);

pub(super) struct Table<T: 'static> {
    pub file: &'static str,
    rows: &'static str,
    items: fn(&Export) -> &[T],
    columns: &'static [Column<T>],
}

const PSEUDONYM: &str = "The participant's random name.";
const SIMULATED: &str = "1 if a rehearsal made the row, and 0 if a person did.";
const DAY: &str = "The participant's own day of the study, from 1.";

#[rustfmt::skip]
pub(super) const LISTENS: Table<Listen> = Table {
    file: "listens.csv",
    rows: "One row for each task that a participant began and did not delete.",
    items: |export| &export.listens,
    columns: &[
        ("pseudonym", PSEUDONYM, |row| text(&row.export.pseudonym)),
        ("order", "The row's place among that participant's, from 1.", |row| Whole(row.order)),
        ("day", DAY, |row| Whole(row.item.day.get().into())),
        ("prompted", "1 if the task answered a prompt, and 0 if not.", |row| Whole(row.item.prompted.into())),
        ("arm", "What picked the track: random, mumr_without_context, mumr, caapg or full.", |row| Arm(row.item.arm)),
        ("probability", "The chance that this arm had of picking this track, to three significant figures.",
            |row| Number(row.item.probability.get())),
        ("model", "The version of the model: a hash of its files.", |row| text(&row.item.model)),
        ("track", "The track's name in the pool. Empty if the study has no pool.",
            |row| row.item.track.as_ref().map_or(Empty, text)),
        ("rating", "From 1, dislike, to 5, like. Empty if the task was left before rating.",
            |row| row.item.rating.map_or(Empty, |stars| Whole(stars.get().into()))),
        ("valence_before", "Mood before listening, from -1, unpleasant, to 1, pleasant.",
            |row| Number(row.item.mood_before.valence.get())),
        ("arousal_before", "Mood before listening, from -1, sleepy, to 1, aroused.",
            |row| Number(row.item.mood_before.arousal.get())),
        ("valence_after", "Valence after listening. Empty if the task was left unfinished.",
            |row| row.item.mood_after.map_or(Empty, |mood| Number(mood.valence.get()))),
        ("arousal_after", "Arousal after listening. Empty if the task was left unfinished.",
            |row| row.item.mood_after.map_or(Empty, |mood| Number(mood.arousal.get()))),
        ("predicted_rating", "Predicted at the pick, on three levels: 1 is a rating below 3, 2 is 3, and 3 is above 3.",
            |row| Number(row.item.predicted_rating.get())),
        ("predicted_valence_after", "Predicted at the pick, from -1 to 1.",
            |row| Number(row.item.predicted_mood_after.valence.get())),
        ("predicted_arousal_after", "Predicted at the pick, from -1 to 1.",
            |row| Number(row.item.predicted_mood_after.arousal.get())),
        ("context", "Still or moving; weekday or weekend; morning (from 05:00), afternoon (from 12:00) or evening (from \
            18:00). Empty without the participant's separate consent.",
            |row| row.item.context.map_or(Empty, |context| Text(context.to_string().into()))),
        ("emotion", "The track's emotion, one of Russell's eight. Empty without that consent, or if it is not known.",
            |row| row.item.emotion.map_or(Empty, |emotion| Text(emotion.name().into()))),
        ("simulated", SIMULATED, |row| Whole(row.export.simulated.into())),
    ],
};

#[rustfmt::skip]
pub(super) const PROMPTS: Table<Day> = Table {
    file: "prompts.csv",
    rows: "One row for each day of each participant, until they left or the study ended.",
    items: |export| &export.days,
    columns: &[
        ("pseudonym", PSEUDONYM, |row| text(&row.export.pseudonym)),
        ("day", DAY, |row| Whole(row.item.day.get().into())),
        ("answered", "Prompts at which a task was begun in time.", |row| Whole(row.item.answered.get().into())),
        ("missed", "Prompts that ran out, even if the phone was off.", |row| Whole(row.item.missed.get().into())),
        ("paused", "Prompts that fell in a pause, and were not shown.", |row| Whole(row.item.paused.get().into())),
        ("simulated", SIMULATED, |row| Whole(row.export.simulated.into())),
    ],
};

/// Anyone with the study file can write an export, so a label must not reach a spreadsheet as a formula.
fn text(label: &Label) -> Cell<'_> {
    let is_formula = label.as_str().trim_start().starts_with(['=', '+', '-', '@']);
    Text(if is_formula { format!("'{label}").into() } else { label.as_str().into() })
}

impl<T> Table<T> {
    pub(super) fn write(&self, exports: &[Export], to: impl Write) -> Result<()> {
        let mut csv = WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(to);
        csv.write_record(self.columns.iter().map(|(name, ..)| name))?;
        for export in exports {
            for (order, item) in (1..).zip((self.items)(export)) {
                let row = Row { export, order, item };
                csv.serialize(self.columns.iter().map(|(.., cell)| cell(&row)).collect::<Vec<_>>())?;
            }
        }
        Ok(csv.flush()?)
    }

    fn describe(&self) -> String {
        let columns = self.columns.iter().map(|(name, meaning, _)| format!("| `{name}` | {meaning} |\n"));
        format!("## {}\n\n{}\n\n| Column | Meaning |\n|---|---|\n{}", self.file, self.rows, columns.collect::<String>())
    }
}

pub(super) fn codebook() -> String {
    format!(
        "# Codebook\n\n\
         The tables are UTF-8 CSV, and an empty cell is a missing value. A text that begins with `=`, `+`, `-` or `@` has\n\
         `'` put before it, so that no spreadsheet runs it. One participant's rows are not independent: group by `pseudonym`.\n\n\
         {}\n{}",
        LISTENS.describe(),
        PROMPTS.describe()
    )
}
