//! The CSV files. One list of columns gives both a table and its codebook.

use std::{borrow::Cow, io::Write, path::Path};

use anyhow::Result;
use csv::WriterBuilder;
use serde::Serialize;
use tactus_study::export::{Accuracy, BandCoverage, Concordance, Count, Day, Export, Label, Listen, Terms};

use super::{
    first_format::{Prediction, Predictions},
    terms::Mismatch,
};
use crate::folder::write_whole;

#[derive(Serialize)]
#[serde(untagged)]
enum Cell<'a> {
    Text(Cow<'a, str>),
    Arm(tactus_study::Arm),
    Whole(usize),
    Number(f32),
    Empty,
}

use Cell::{Arm, Empty, Number, Text, Whole};

/// What the tables are made from.
pub(super) struct Source<'a> {
    pub exports: &'a [Export],
    pub predictions: &'a Predictions,
    pub terms: &'a Terms,
}

struct Row<'a, T> {
    source: &'a Source<'a>,
    export: &'a Export,
    order: usize,
    item: &'a T,
}

/// A name, its meaning, and its value.
type Column<T> = (&'static str, &'static str, for<'a> fn(&Row<'a, T>) -> Cell<'a>);

pub(super) struct Table<T: 'static> {
    file: &'static str,
    rows: &'static str,
    items: fn(&Export) -> &[T],
    columns: &'static [Column<T>],
}

const PSEUDONYM: &str = "The participant's random name.";
const SIMULATED: &str = "1 if a rehearsal made the row, and 0 if a person did.";

#[rustfmt::skip]
pub(super) const LISTENS: Table<Listen> = Table {
    file: "listens.csv",
    rows: "One row for each task that a participant began and did not delete.",
    items: |export| &export.listens,
    columns: &[
        ("pseudonym", PSEUDONYM, |row| text(&row.export.pseudonym)),
        ("order", "The task's place among that participant's, from 1. Empty without the second consent, and the rows' \
            order then means nothing.", |row| row.item.day.map_or(Empty, |_| Whole(row.order))),
        ("day", "The participant's own day of the study, from 1. Empty without the second consent.",
            |row| row.item.day.map_or(Empty, |day| Whole(day.get().into()))),
        ("prompted", "1 if the task answered a prompt, and 0 if not.", |row| Whole(row.item.prompted.into())),
        ("arm", "What picked the track, by its name in study.toml.", |row| Arm(row.item.arm)),
        ("probability", "Only from release 0.1.0: the chance that this arm had of picking this track.",
            |row| predicted(row, |prediction| prediction.probability)),
        ("model", "The version of the model: a hash of its files.", |row| text(&row.item.model)),
        ("track", "The track's name in the pool. Empty if the study has no pool, and without the second consent \
            in every arm but random.",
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
        ("predicted_rating", "Only from release 0.1.0: from 1, a rating below 3, to 3, a rating above 3.",
            |row| predicted(row, |prediction| prediction.predicted_rating)),
        ("predicted_valence_after", "Only from release 0.1.0: from -1 to 1.",
            |row| predicted(row, |prediction| prediction.predicted_mood_after.valence.get())),
        ("predicted_arousal_after", "Only from release 0.1.0: from -1 to 1.",
            |row| predicted(row, |prediction| prediction.predicted_mood_after.arousal.get())),
        ("context", "Still, moving or unknown; weekday or weekend; morning (from 05:00), afternoon (from 12:00) or \
            evening (from 18:00). Empty without the second consent. Release 0.1.0 gave unknown as still.",
            |row| row.item.context.map_or(Empty, |context| Text(context.to_string().into()))),
        ("emotion", "The track's emotion, one of Russell's eight. Empty without that consent, or if it is not known.",
            |row| row.item.emotion.map_or(Empty, |emotion| Text(emotion.name().into()))),
        ("simulated", SIMULATED, |row| Whole(row.export.simulated.into())),
        ("listened", "1 if the rating came after the study's listen_seconds, or 30 if it sets none, and 0 if sooner.",
            |row| row.item.listened.map_or(Empty, |listened| Whole(listened.into()))),
    ],
};

#[rustfmt::skip]
pub(super) const PROMPTS: Table<Day> = Table {
    file: "prompts.csv",
    rows: "One row for each day of each participant, until they left or the study ended.",
    items: |export| &export.days,
    columns: &[
        ("pseudonym", PSEUDONYM, |row| text(&row.export.pseudonym)),
        ("day", "The participant's own day of the study, from 1.", |row| Whole(row.item.day.get().into())),
        ("answered", "Prompts at which a task was begun in time.", |row| Whole(row.item.answered.get().into())),
        ("missed", "Prompts that ran out, even if the phone was off.", |row| Whole(row.item.missed.get().into())),
        ("paused", "Prompts that fell in a pause, and were not shown.", |row| Whole(row.item.paused.get().into())),
        ("simulated", SIMULATED, |row| Whole(row.export.simulated.into())),
    ],
};

#[rustfmt::skip]
pub(super) const PARTICIPANTS: Table<Export> = Table {
    file: "participants.csv",
    rows: "One row for each participant. A total is empty if their export lacks it.",
    items: std::slice::from_ref,
    columns: &[
        ("pseudonym", PSEUDONYM, |row| text(&row.export.pseudonym)),
        ("days", "The days for which they took part.", |row| Whole(row.export.days.len())),
        ("tasks", "The tasks that they began and did not delete.", |row| Whole(row.export.listens.len())),
        ("tasks_with_pulse", "Those with a pulse in the 30 minutes before.",
            |row| covered(row.export, |band| band.tasks_with_pulse)),
        ("tasks_with_movement", "Those at which it was known whether they were moving.",
            |row| covered(row.export, |band| band.tasks_with_movement)),
        ("rating_concordance", "Of their pairs of tasks with different ratings, the share that Tactus predicted in the \
            right order, to the nearest 0.05. Guessing gives 0.5. It needs ten completed tasks.",
            |row| concordance(row.export, |accuracy| accuracy.rating_concordance)),
        ("valence_concordance", "The same for valence after listening.",
            |row| concordance(row.export, |accuracy| accuracy.valence_concordance)),
        ("arousal_concordance", "The same for arousal after listening.",
            |row| concordance(row.export, |accuracy| accuracy.arousal_concordance)),
        ("second_consent", "1 if it stood when they exported, and 0 if not.",
            |row| row.export.terms.as_ref().map_or(Empty, |terms| Whole(terms.context_consent.is_some().into()))),
        ("protocol", "A hash of the dates, prompts, task, arms, outcome and pool in their study file.",
            |row| row.export.terms.as_ref().map_or(Empty, |terms| text(&terms.protocol))),
        ("consent", "A hash of the consent text in their study file.",
            |row| row.export.terms.as_ref().map_or(Empty, |terms| text(&terms.consent))),
        ("same_terms", "1 if their protocol and consent texts are those of study.toml, and 0 if not.",
            |row| row.export.terms.as_ref()
                .map_or(Empty, |_| Whole(Mismatch::of(row.export, row.source.terms).is_none().into()))),
        ("simulated", SIMULATED, |row| Whole(row.export.simulated.into())),
    ],
};

fn predicted(row: &Row<Listen>, value: fn(&Prediction) -> f32) -> Cell<'static> {
    row.source.predictions.get(&row.export.pseudonym).map_or(Empty, |own| Number(value(&own[row.order - 1])))
}

fn covered(export: &Export, tasks: fn(&BandCoverage) -> Count) -> Cell<'static> {
    export.band.as_ref().map_or(Empty, |band| Whole(tasks(band).get().into()))
}

fn concordance(export: &Export, outcome: fn(&Accuracy) -> Option<Concordance>) -> Cell<'static> {
    export.accuracy.as_ref().and_then(outcome).map_or(Empty, |share| Number(share.get()))
}

/// Anyone with the study file can write an export, so a label must not reach a spreadsheet as a formula.
fn text(label: &Label) -> Cell<'_> {
    let is_formula = label.as_str().trim_start().starts_with(['=', '+', '-', '@']);
    Text(if is_formula { format!("'{label}").into() } else { label.as_str().into() })
}

impl<T> Table<T> {
    pub(super) fn write(&self, source: &Source, folder: &Path) -> Result<()> {
        write_whole(&folder.join(self.file), |file| self.write_rows(source, file))
    }

    fn write_rows(&self, source: &Source, to: impl Write) -> Result<()> {
        let mut csv = WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(to);
        csv.write_record(self.columns.iter().map(|(name, ..)| name))?;
        for export in source.exports {
            for (order, item) in (1..).zip((self.items)(export)) {
                let row = Row { source, export, order, item };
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
         `'` put before it, so that no spreadsheet runs it. Rows that share a `pseudonym` or a `track` are not independent.\n\n\
         {}\n{}\n{}",
        LISTENS.describe(),
        PROMPTS.describe(),
        PARTICIPANTS.describe()
    )
}
