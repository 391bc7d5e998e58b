//! The listening task: mood, listen, rate, mood again.

use serde::Serialize;
use tactus_engine::{Pick, Report, Request};
use tactus_types::{Context, Feedback, Moment, Mood, Stars};

use super::{Participant, pool};
use crate::{
    Arm, Error, Phase, Result,
    calendar::wall,
    export::{CoarseMood, Label, Movement, StudyDay},
    state::{DayOfTasks, Entry, Heard, Observation},
};

/// A mood reported later than this says little about the track, so the task is left unfinished.
const TASK_LASTS_SECONDS: i64 = 3600;
/// What counts as having listened, in a study that requires no time of its own.
const USUAL_LISTEN_SECONDS: u32 = 30;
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

struct Decision {
    pick: Pick,
    name_in_pool: Option<Label>,
    spends_pool: bool,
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
        let Decision { pick, name_in_pool, spends_pool } = self.pick(arm, at).or_else(|error| {
            self.engine.withdraw_mood(at)?;
            Err(error)
        })?;
        let prompt = self.open_prompt(at);
        let situation = self.engine.situation(at)?;
        let listen = Observation {
            day: StudyDay::from_index(day),
            prompted: prompt.is_some(),
            arm,
            model: self.state.model.clone(),
            track: name_in_pool,
            rating: None,
            listened: None,
            mood_before: CoarseMood::rounded(mood),
            mood_after: None,
            predicted_rating: pick.rating,
            predicted_mood_after: CoarseMood::rounded(pick.mood_after),
            context: Some(pick.context).filter(|_| self.state.shares_context),
            emotion: pick.emotion.filter(|_| self.state.shares_context),
            movement: if Context::movement(&situation).is_some() { Movement::Known } else { Movement::Unknown },
            had_pulse: situation.minutes.iter().any(|minute| minute.heart_rate.is_some()),
        };
        let number = self.state.heard.len() as u32 + 1;
        let entry = Entry { number, began: at, title: pick.title, artist: pick.artist, closed: false, listen };
        let fingerprint = self.engine.track(&pick.id)?.and_then(|found| found.track.fingerprint);
        self.update(|state| {
            state.close_task();
            match prompt {
                Some(prompt) => state.answered_prompts.push(prompt),
                None => state.unprompted = Some(DayOfTasks { day, tasks: state.unprompted_on(day) + 1 }),
            }
            state.pool_spent = spends_pool.then(|| wall(at) + TASK_LASTS_SECONDS);
            state.heard.push(Heard { id: pick.id, fingerprint });
            state.entries.push(entry.clone());
        })?;
        self.task_of(&entry)
    }

    /// Rates the open task's track. The engine learns from it, whichever arm picked it.
    ///
    /// It is refused until the study's time of listening has passed since the task began.
    pub fn rate(&mut self, stars: Stars, at: Moment) -> Result<()> {
        let entry = self.require_open(at)?;
        let seconds = self.design.listen_seconds.unwrap_or(USUAL_LISTEN_SECONDS);
        let listened = at.unix_seconds() - entry.began.unix_seconds() >= seconds.into();
        match entry.listen.rating {
            None if !listened && self.design.listen_seconds.is_some() => return Err(Error::RatedTooSoon { seconds }),
            None => {
                self.update_last(|entry| (entry.listen.rating, entry.listen.listened) = (Some(stars), Some(listened)))?
            }
            Some(earlier) if earlier == stars => {}
            Some(_) => return Err(Error::NotNow("this track has already been rated")),
        }
        self.teach_last()
    }

    /// Takes the mood after listening, which completes the task. The task that spends the pool ends the study.
    pub fn complete_task(&mut self, mood: Mood, at: Moment) -> Result<()> {
        mood.validate()?;
        self.require_open(at)?.listen.rating.ok_or(Error::NotNow("the track must be rated first"))?;
        self.update_last(|entry| (entry.listen.mood_after, entry.closed) = (Some(CoarseMood::rounded(mood)), true))?;
        if self.state.pool_spent.is_some() {
            self.finish(at)?;
        }
        Ok(())
    }

    /// Leaves the open task, if there is one. Its decision stays on record.
    pub fn abandon_task(&mut self) -> Result<()> {
        self.update(|state| state.close_task())
    }

    /// The open task's arm, for a rehearsal. Never show it to a participant.
    pub fn unblind(&self, at: Moment) -> Option<Arm> {
        self.open_entry(at).map(|entry| entry.listen.arm)
    }

    pub(super) fn check_may_begin(&self, at: Moment) -> Result<()> {
        let (limit, today) = (self.design.prompts.unprompted_per_day, self.day_index(wall(at)));
        let may_go_unprompted = limit.is_none_or(|limit| self.state.unprompted_on(today) < limit);
        Err(Error::NotNow(match self.phase(at) {
            Phase::Waiting => "the study has not begun",
            Phase::Paused => "the study is paused",
            Phase::Ended => "the study has ended",
            Phase::Running if self.state.heard.len() >= MAX_TASKS => "a study may have at most 10000 tasks",
            Phase::Running if may_go_unprompted || self.open_prompt(at).is_some() => return Ok(()),
            Phase::Running if limit == Some(0) => "in this study a task begins only at a prompt",
            Phase::Running => "today's unprompted tasks are used up, so the next begins at a prompt",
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

    fn pick(&self, arm: Arm, at: Moment) -> Result<Decision> {
        let found = pool::found(self.engine, &self.design.pool)?;
        let mut request = Request { strategy: arm.strategy(), goal: arm.goal(), ..Request::new(at, 1) };
        request.among = (!self.design.pool.is_empty()).then(|| found.iter().map(|(_, id)| id.clone()).collect());
        for heard in &self.state.heard {
            request.exclude.extend(pool::ids_of(self.engine, heard)?);
        }
        let pick = self.recommend(&request)?.pop().ok_or(Error::NoTrackLeft)?;
        let name_in_pool = found.iter().find(|(_, id)| *id == pick.id).map(|(track, _)| track.name.clone());
        let unheard = found.iter().filter(|(_, id)| !request.exclude.contains(id)).count();
        // Files that have gone from the phone can be put back, so their absence ends nothing.
        let spends_pool = unheard == 1 && pool::suffices(self.state.heard.len() + 1, &self.design.pool);
        Ok(Decision { pick, name_in_pool, spends_pool })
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
