//! One simulated participant, with their own phone and band.

use std::{ops::Range, sync::Arc};

use anyhow::{Context as _, Result};
use jiff::tz::Offset;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_bracelet::{
    Bench,
    sim::{MadeUpDay, SimulatedBand, Wearer},
};
use tactus_engine::{Engine, Options};
use tactus_sim::{Family, Listener, Play};
use tactus_study::{Consent, Entropy, Error, ExportFile, Participant, export::Export};
use tactus_types::{Context, Moment, Track};

use super::Stage;

const HOUR: i64 = 3600;
const FAMILIES: [Family; 4] = [Family::Region, Family::Steady, Family::Linear, Family::Loyal];
/// People's chances of answering a prompt. The paper's real-world test had about seven tasks a day.
const DILIGENCE: Range<f64> = 0.5..0.95;
const SHARE_CONTEXT: f64 = 0.8;
/// The share of bands that go silent for good, at some time in the study.
const BAND_DIES: f64 = 0.1;
const TRACK_SECONDS: u32 = 210;
// The chances of each mishap, at each prompt.
const PAUSE: f64 = 0.008;
const LEAVE_STUDY: f64 = 0.001;
const LEAVE_TASK: f64 = 0.03;

pub(crate) struct Outcome {
    pub file: ExportFile,
    pub listens: usize,
    pub ran_out_of_tracks: bool,
    /// For each of the study's arms.
    pub rated: Vec<RatedTracks>,
}

/// What one person rated in one arm.
#[derive(Clone, Default)]
pub(crate) struct RatedTracks {
    /// Places in their library.
    pub tracks: Vec<usize>,
    /// Whether their export names these.
    pub are_named: bool,
}

struct Person<'a> {
    stage: &'a Stage<'a>,
    library: &'a [Track],
    engine: &'a Engine,
    study: Participant<'a>,
    band: Bench,
    band_dies: Option<i64>,
    listener: Listener,
    rated: Vec<RatedTracks>,
    random: StdRng,
}

pub(super) fn take_part(stage: &Stage, seed: u64) -> Result<Outcome> {
    let mut random = StdRng::seed_from_u64(seed);
    let engine = Arc::new(Engine::in_memory(Options { seed: random.random(), ..stage.engine.clone() })?);
    let library = stage.library(random.random());
    engine.upsert_tracks(&library)?;
    let start = Moment::new(Offset::UTC.to_timestamp(stage.design.first_day.into())?.as_second(), 0)?;
    let consent = if random.random_bool(SHARE_CONTEXT) { Consent::WithContext } else { Consent::Basic };
    let entropy = Entropy { pseudonym: random.random(), arms: random.random(), prompts: random.random() };
    let end = start.plus_seconds(i64::from(stage.design.days_each) * 24 * HOUR);
    let mut person = Person {
        stage,
        library: &library,
        engine: &engine,
        study: Participant::join(&engine, stage.file, consent, entropy, start)?,
        band: Bench::paired(SimulatedBand::new(routine(&mut random), start), engine.clone(), start)?,
        band_dies: random.random_bool(BAND_DIES).then(|| random.random_range(start.unix_seconds()..end.unix_seconds())),
        rated: vec![RatedTracks::default(); stage.design.arms.compare.len()],
        listener: Listener::new(FAMILIES[random.random_range(0..FAMILIES.len())], &library, random.random()),
        random,
    };
    person.live_from(start)?;
    let export = Export { simulated: true, ..person.study.preview(end)? };
    for (arm, rated) in stage.design.arms.compare.iter().zip(&mut person.rated) {
        rated.are_named = export.listens.iter().any(|listen| listen.arm == *arm && listen.track.is_some());
    }
    Ok(Outcome {
        file: export.seal(stage.design)?,
        listens: export.listens.len(),
        ran_out_of_tracks: export.listens.len() == library.len(),
        rated: person.rated,
    })
}

/// The made-up day, earlier or later by up to two hours.
fn routine(random: &mut StdRng) -> impl Wearer + use<> {
    MadeUpDay::new(random.random(), random.random_range(-120..=120) * 60)
}

impl Person<'_> {
    fn live_from(&mut self, mut now: Moment) -> Result<()> {
        let diligence = self.random.random_range(DILIGENCE);
        let patience = i64::from(self.stage.design.prompts.answer_within_minutes) * 60;
        while let Some(prompt) = self.study.status(now)?.next_prompt {
            now = prompt;
            if self.random.random_bool(LEAVE_STUDY) {
                self.study.finish(now)?;
            } else if self.random.random_bool(PAUSE) {
                self.study.pause(now)?;
                now = now.plus_seconds(self.random.random_range(2..24) * HOUR);
                self.study.resume(now)?;
            } else if self.random.random_bool(diligence) {
                let at = prompt.plus_seconds(self.random.random_range(0..patience / 2));
                self.do_task(at).or_else(|error| match error.downcast_ref() {
                    // The study ended halfway through the task, or the library is spent.
                    Some(Error::NotNow(_) | Error::NoTrackLeft) => Ok(()),
                    _ => Err(error),
                })?;
            }
        }
        Ok(())
    }

    fn do_task(&mut self, at: Moment) -> Result<()> {
        if self.band_dies.is_none_or(|dies| at.unix_seconds() < dies) {
            self.band.skip_to(at)?;
        }
        let context = Context::of(&self.engine.situation(at)?);
        let before = self.listener.mood_before(context);
        let task = self.study.begin_task(before, at)?;
        if self.random.random_bool(LEAVE_TASK) {
            return Ok(self.study.abandon_task()?);
        }
        let place = self.library.iter().position(|track| track.id == task.track_id);
        let place = place.context("a picked track is not in the library")?;
        let arm = self.stage.design.arms.compare.iter().position(|arm| Some(*arm) == self.study.unblind(at));
        let play = Play::of(&self.library[place], context, task.number as usize - 1);
        let heard = at.plus_seconds(TRACK_SECONDS.max(self.stage.design.listen_seconds.unwrap_or(0)).into());
        self.study.rate(self.listener.respond(&play).stars, heard)?;
        self.rated[arm.context("an open task has no arm")?].tracks.push(place);
        Ok(self.study.complete_task(self.listener.mood_after(&play, before), heard)?)
    }
}
