//! Joining, pausing and leaving. The other capabilities each have a file.

pub(crate) mod coverage;
mod disclosure;
mod model;
mod pool;
pub(crate) mod review;
pub(crate) mod sharing;
pub(crate) mod status;
pub(crate) mod task;
mod timeline;

use tactus_engine::{Engine, Records};
use tactus_types::Moment;

use crate::{
    Design, Entropy, Error, Phase, Result,
    calendar::{DAY, midnight, wall},
    export::{Count, Label, Terms},
    state::{State, VERSION},
};

const COLLECTION: &str = "study";
const FILE_KEY: &str = "file";
const STATE_KEY: &str = "state";

/// What a participant agreed to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    /// The study's consent text.
    Basic,
    /// That, and its text on sharing the coarse context. In a study that does not ask, this is the same as `Basic`.
    WithContext,
}

/// The listener's part in a study. A store holds at most one study; use one `Participant` on it at a time.
pub struct Participant<'a> {
    engine: &'a Engine,
    design: Design,
    terms: Terms,
    state: State,
}

impl<'a> Participant<'a> {
    /// Joins the study in `file`. Call it only once the listener has consented: it is the first thing that is stored.
    pub fn join(engine: &'a Engine, file: &str, consent: Consent, entropy: Entropy, at: Moment) -> Result<Self> {
        let design = Design::parse(file)?;
        if shelf(engine).get(STATE_KEY)?.is_some() {
            return Err(Error::NotNow(
                "this phone is already in a study; export its records if you wish, then withdraw",
            ));
        }
        if wall(at) >= midnight(design.last_day) + DAY {
            return Err(Error::NotNow("this study has ended"));
        }
        pool::require(engine, &design.pool)?;
        let model = engine.model()?;
        let state = State {
            version: VERSION,
            pseudonym: Label::pseudonym(entropy.pseudonym),
            arms_seed: entropy.arms,
            prompts_seed: entropy.prompts,
            model: Label::of_model(&model),
            consented: wall(at),
            shares_context: consent == Consent::WithContext && design.context_consent.is_some(),
            finished: None,
            pool_spent: None,
            pauses: Vec::new(),
            answered_prompts: Vec::new(),
            unprompted: None,
            heard: Vec::new(),
            entries: Vec::new(),
            exports: Count::default(),
        };
        let encoded = state.encode();
        let own = [(FILE_KEY, file.as_bytes()), (STATE_KEY, &encoded)];
        // A study's bands pass from one participant to the next, with weeks of history on them.
        engine.set_readings_start(Some(at))?;
        shelf(engine).put(own.into_iter().chain(model::copy(&model)))?;
        Ok(Self::new(engine, design, state))
    }

    /// The study that this store has joined, if any.
    pub fn load(engine: &'a Engine) -> Result<Option<Self>> {
        let Some(state) = shelf(engine).get(STATE_KEY)? else { return Ok(None) };
        let file = shelf(engine).get(FILE_KEY)?.and_then(|bytes| String::from_utf8(bytes).ok());
        let design = file.and_then(|file| Design::parse(&file).ok()).ok_or(Error::Unreadable)?;
        Ok(Some(Self::new(engine, design, State::decode(&state)?)))
    }

    fn new(engine: &'a Engine, mut design: Design, state: State) -> Self {
        let terms = design.terms();
        design.last_day = timeline::own_last_day(&design, state.consented);
        Self { engine, design, terms, state }
    }

    /// Stops prompts and tasks until [`Self::resume`]. An open task is left as it is, unfinished.
    pub fn pause(&mut self, at: Moment) -> Result<()> {
        if matches!(self.phase(at), Phase::Paused | Phase::Ended) {
            return Ok(());
        }
        self.update(|state| {
            state.close_task();
            state.pauses.push(wall(at)..i64::MAX);
        })
    }

    /// Ends a pause. The study's last day does not move.
    pub fn resume(&mut self, at: Moment) -> Result<()> {
        if self.phase(at) != Phase::Paused {
            return Ok(());
        }
        self.update(|state| state.pauses.iter_mut().rev().take(1).for_each(|pause| pause.end = wall(at)))
    }

    /// Ends this participant's study for good, and keeps the records for export.
    pub fn finish(&mut self, at: Moment) -> Result<()> {
        if self.state.finished.is_none() {
            let end = self.span().end.min(wall(at));
            self.update(|state| state.finished = Some(end))?;
        }
        Ok(shelf(self.engine).delete(model::KEYS)?)
    }

    /// Deletes the study with all its records, and unlearns its ratings. It also clears a study that cannot be read.
    pub fn withdraw(engine: &Engine) -> Result<()> {
        if let Some(state) = shelf(engine).get(STATE_KEY)?.and_then(|bytes| State::decode(&bytes).ok()) {
            state.entries.iter().try_for_each(|entry| review::unteach(engine, &state, entry))?;
        }
        engine.set_readings_start(None)?;
        Ok(shelf(engine).clear()?)
    }

    /// Changes memory only if the disk took the change.
    fn update(&mut self, change: impl FnOnce(&mut State)) -> Result<()> {
        let mut state = self.state.clone();
        change(&mut state);
        shelf(self.engine).put([(STATE_KEY, state.encode())])?;
        self.state = state;
        Ok(())
    }

    /// [`Self::update`], leaving no trace of the old state in the store's files.
    fn redact(&mut self, change: impl FnOnce(&mut State)) -> Result<()> {
        self.update(change)?;
        wipe_replaced_values(self.engine)
    }
}

/// A value that was replaced lingers in the store's write-ahead log, which every deletion empties.
fn wipe_replaced_values(engine: &Engine) -> Result<()> {
    const NO_KEYS: [&str; 0] = [];
    Ok(shelf(engine).delete(NO_KEYS)?)
}

fn shelf(engine: &Engine) -> Records<'_> {
    engine.records(COLLECTION)
}
