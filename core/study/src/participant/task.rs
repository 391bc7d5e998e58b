//! The listening task: mood, listen, rate, mood again.

use serde::Serialize;
use tactus_engine::{Pick, Report, Request, Strategy};
use tactus_types::{Feedback, Moment, Mood, Stars};

use super::{Participant, pool};
use crate::{
    Error, Phase, Result,
    calendar::wall,
    export::{CoarseMood, Label, Listen, PredictedRating, Probability, StudyDay},
    state::{Entry, Heard},
};

/// A mood reported later than this says little about the track, so the task is left unfinished.
const TASK_LASTS_SECONDS: i64 = 3600;
/// Keeps the stored state, and an export, to a few megabytes.
const MAX_TASKS: usize = 10_000;

/// A task that is under way. It holds no reason or prediction, which would give the arm away.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Task {
    /// Its number, from 1.
    pub number: u32,
    /// The track to play.
    pub track_id: String,
    /// The track's title.
    pub title: Option<String>,
    /// The track's artist.
    pub artist: Option<String>,
    /// A path or URI that plays it.
    pub location: Option<String>,
    /// What to ask for next.
    pub step: Step,
}

/// What an open task is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The track to be heard and rated.
    Rate,
    /// The mood after it.
    MoodAfter,
}

impl Participant<'_> {
    /// Takes the mood before listening, picks a track and logs the decision.
    ///
    /// While a task is open this returns that task, so that a retry cannot draw again.
    pub fn begin_task(&mut self, mood: Mood, at: Moment) -> Result<Task> {
        mood.validate()?;
        if let Some(entry) = self.open_entry(at) {
            return self.task_of(entry);
        }
        self.check_may_begin(at)?;
        // The process may have died between storing the last rating and teaching it.
        self.teach_last()?;
        let day = self.day_index(wall(at));
        let arm = self.design.arms.assign(self.state.arms_seed, self.state.heard.len(), day);
        self.engine.report_mood(mood, at)?;
        let (pick, track) = self.pick(arm, at).or_else(|error| {
            self.engine.withdraw_mood(at)?;
            Err(error)
        })?;
        let prompt = self.open_prompt(at);
        let listen = Listen {
            day: StudyDay::from_index(day),
            prompted: prompt.is_some(),
            arm,
            probability: Probability::rounded(pick.probability),
            model: self.state.model.clone(),
            track,
            rating: None,
            mood_before: CoarseMood::rounded(mood),
            mood_after: None,
            predicted_rating: PredictedRating::rounded(pick.rating),
            predicted_mood_after: CoarseMood::rounded(pick.mood_after),
            context: Some(pick.context).filter(|_| self.state.shares_context),
            emotion: pick.emotion.filter(|_| self.state.shares_context),
        };
        let number = self.state.heard.len() as u32 + 1;
        let entry = Entry { number, began: at, title: pick.title, artist: pick.artist, closed: false, listen };
        let fingerprint = self.engine.track(&pick.id)?.and_then(|found| found.track.fingerprint);
        self.update(|state| {
            state.close_task();
            state.answered_prompts.extend(prompt);
            state.heard.push(Heard { id: pick.id, fingerprint });
            state.entries.push(entry.clone());
        })?;
        self.task_of(&entry)
    }

    /// Rates the open task's track. The engine learns from it, whichever arm picked it.
    pub fn rate(&mut self, stars: Stars, at: Moment) -> Result<()> {
        match self.require_open(at)?.listen.rating {
            None => self.update_last(|entry| entry.listen.rating = Some(stars))?,
            Some(earlier) if earlier == stars => {}
            Some(_) => return Err(Error::NotNow("this track has already been rated")),
        }
        self.teach_last()
    }

    /// Takes the mood after listening, which completes the task.
    pub fn complete_task(&mut self, mood: Mood, at: Moment) -> Result<()> {
        mood.validate()?;
        self.require_open(at)?.listen.rating.ok_or(Error::NotNow("the track must be rated first"))?;
        self.update_last(|entry| (entry.listen.mood_after, entry.closed) = (Some(CoarseMood::rounded(mood)), true))
    }

    /// Leaves the open task, if there is one. Its decision stays on record.
    pub fn abandon_task(&mut self) -> Result<()> {
        self.update(|state| state.close_task())
    }

    /// The open task's arm, for a rehearsal that plants an effect. Never show it to a participant.
    pub fn unblind(&self, at: Moment) -> Option<Strategy> {
        self.open_entry(at).map(|entry| entry.listen.arm)
    }

    pub(super) fn check_may_begin(&self, at: Moment) -> Result<()> {
        Err(Error::NotNow(match self.phase(at) {
            Phase::Waiting => "the study has not begun",
            Phase::Paused => "the study is paused",
            Phase::Ended => "the study has ended",
            Phase::Running if self.state.heard.len() >= MAX_TASKS => "a study may have at most 10000 tasks",
            Phase::Running if self.design.prompts.unprompted_tasks || self.open_prompt(at).is_some() => return Ok(()),
            Phase::Running => "in this study a task begins only at a prompt",
        }))
    }

    pub(super) fn open_entry(&self, at: Moment) -> Option<&Entry> {
        let fresh = |entry: &Entry| (at.unix_seconds() - entry.began.unix_seconds()).abs() < TASK_LASTS_SECONDS;
        self.state.entries.last().filter(|entry| !entry.closed && fresh(entry) && self.phase(at) == Phase::Running)
    }

    pub(super) fn task_of(&self, entry: &Entry) -> Result<Task> {
        let track_id = self.track_id_of(entry)?;
        Ok(Task {
            number: entry.number,
            location: self.engine.track(&track_id)?.and_then(|found| found.track.location),
            track_id,
            title: entry.title.clone(),
            artist: entry.artist.clone(),
            step: if entry.listen.rating.is_none() { Step::Rate } else { Step::MoodAfter },
        })
    }

    fn track_id_of(&self, entry: &Entry) -> Result<String> {
        let heard = self.state.track_of(entry);
        match self.engine.track(&heard.id)? {
            Some(_) => Ok(heard.id.clone()),
            None => Ok(pool::ids_of(self.engine, heard)?.swap_remove(0)),
        }
    }

    fn require_open(&self, at: Moment) -> Result<&Entry> {
        self.open_entry(at).ok_or(Error::NotNow("no task is open; a task lasts an hour at most"))
    }

    fn update_last(&mut self, change: impl FnOnce(&mut Entry)) -> Result<()> {
        self.update(|state| change(state.entries.last_mut().expect("a task is open")))
    }

    /// Also returns the track's name in the pool.
    fn pick(&self, arm: Strategy, at: Moment) -> Result<(Pick, Option<Label>)> {
        let found = pool::found(self.engine, &self.design.pool)?;
        let mut request = Request { strategy: arm, ..Request::new(at, 1) };
        request.among = (!self.design.pool.is_empty()).then(|| found.iter().map(|(_, id)| id.clone()).collect());
        for heard in &self.state.heard {
            request.exclude.extend(pool::ids_of(self.engine, heard)?);
        }
        let pick = self.recommend(&request)?.pop().ok_or(Error::NoTrackLeft)?;
        let name = found.iter().find(|(_, id)| *id == pick.id).map(|(track, _)| track.name.clone());
        Ok((pick, name))
    }

    /// Safe to repeat, since the engine takes each feedback id once.
    fn teach_last(&self) -> Result<()> {
        let Some(entry) = self.state.entries.last() else { return Ok(()) };
        let Some(stars) = entry.listen.rating else { return Ok(()) };
        let report = Report {
            feedback_id: Some(self.state.feedback_id(entry)),
            ..Report::new(self.track_id_of(entry)?, Feedback::Rating(stars), entry.began)
        };
        match self.engine.feedback(&report) {
            // The track has since been renamed or replaced, which must not hold up the study.
            Ok(_) | Err(tactus_engine::Error::UnknownTrack(_) | tactus_engine::Error::Invalid(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
