//! What a participant is shown of a study. None of it names an arm.

use jiff::civil::Date;
use serde::Serialize;
use tactus_engine::Engine;
use tactus_types::Moment;

use super::{Participant, pool};
use crate::{
    Design, Result, Task,
    calendar::{moment, wall},
};

/// What to show before asking for consent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Invitation {
    /// The study's name.
    pub title: String,
    /// Whom to ask.
    pub contact: String,
    /// What joining agrees to.
    pub consent: String,
    /// The separate consent to share the coarse context, if the study asks for it.
    pub context_consent: Option<String>,
    /// The study's first day.
    pub first_day: Date,
    /// Its last day. Once it is joined, the participant's own.
    pub last_day: Date,
    /// How many tracks the researcher hands out; 0 if the study uses the listener's own.
    pub pool_size: usize,
    /// How many of those the library has.
    pub pool_found: usize,
}

impl Invitation {
    /// Describes a study. It stores nothing.
    pub fn to(design: &Design, engine: &Engine) -> Result<Self> {
        Ok(Self {
            title: design.title.clone(),
            contact: design.contact.clone(),
            consent: design.consent.clone(),
            context_consent: design.context_consent.clone(),
            first_day: design.first_day,
            last_day: design.last_day,
            pool_size: design.pool.len(),
            pool_found: pool::found(engine, &design.pool)?.len(),
        })
    }
}

/// How far a participant's study has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The first day is yet to come.
    Waiting,
    /// Prompts come, and tasks can be done.
    Running,
    /// Nothing is asked or recorded until the participant resumes.
    Paused,
    /// Nothing more is recorded, and the records can be exported.
    Ended,
}

/// A participant's study at one moment.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Status {
    /// Their random name.
    pub pseudonym: String,
    /// How far it has come.
    pub phase: Phase,
    /// Which of their days this is, from 1.
    pub day: usize,
    /// How many days they have.
    pub days: usize,
    /// Whether the coarse context is recorded for export.
    pub shares_context: bool,
    /// When the prompt that is waiting now runs out.
    pub prompt_open_until: Option<Moment>,
    /// When to ask again. It assumes that the UTC offset stays the same.
    pub next_prompt: Option<Moment>,
    /// Whether a new task may be begun now.
    pub can_begin_task: bool,
    /// The task that is under way.
    pub task: Option<Task>,
    /// How many completed tasks are on record.
    pub tasks_done: usize,
}

impl Participant<'_> {
    /// The study that was joined, with this participant's own last day as its last.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Where the study stands. It stores nothing.
    pub fn status(&self, at: Moment) -> Result<Status> {
        let days = self.day_index(self.planned_span().end - 1) + 1;
        let runs_out = |prompt| moment(prompt + self.design.prompts.patience_seconds(), at);
        let task = self.open_entry(at).map(|entry| self.task_of(entry)).transpose()?;
        Ok(Status {
            pseudonym: self.state.pseudonym.to_string(),
            phase: self.phase(at),
            day: days.min(self.day_index(wall(at).min(self.span().end)) + 1),
            days,
            shares_context: self.state.shares_context,
            prompt_open_until: self.open_prompt(at).map(runs_out),
            next_prompt: self.next_prompt(at).map(|time| moment(time, at)),
            can_begin_task: task.is_none() && self.check_may_begin(at).is_ok(),
            task,
            tasks_done: self.state.observations().filter(|task| task.mood_after.is_some()).count(),
        })
    }
}
