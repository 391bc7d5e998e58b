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
use tactus_types::{Context, Moment, Stars};

use super::Stage;

const HOUR: i64 = 3600;
const FAMILIES: [Family; 4] = [Family::Region, Family::Steady, Family::Linear, Family::Loyal];
/// People's chances of answering a prompt. The paper's real-world test had about seven tasks a day.
const DILIGENCE: Range<f64> = 0.5..0.95;
const SHARE_CONTEXT: f64 = 0.8;
// The chances of each mishap, at each prompt.
const PAUSE: f64 = 0.008;
const LEAVE_STUDY: f64 = 0.001;
const LEAVE_TASK: f64 = 0.03;

pub(super) struct Outcome {
    pub file: ExportFile,
    pub listens: usize,
    pub ran_out_of_tracks: bool,
}

struct Person<'a> {
    stage: &'a Stage,
    engine: &'a Engine,
    study: Participant<'a>,
    band: Bench,
    listener: Listener,
    random: StdRng,
}

pub(super) fn take_part(stage: &Stage, seed: u64) -> Result<Outcome> {
    let mut random = StdRng::seed_from_u64(seed);
    let engine = Arc::new(Engine::in_memory(Options { seed: random.random(), ..stage.rehearsal.engine.clone() })?);
    engine.upsert_tracks(&stage.library)?;
    let start = Moment::new(Offset::UTC.to_timestamp(stage.design.first_day.into())?.as_second(), 0)?;
    let consent = if random.random_bool(SHARE_CONTEXT) { Consent::WithContext } else { Consent::Basic };
    let entropy = Entropy { pseudonym: random.random(), arms: random.random(), prompts: random.random() };
    let mut person = Person {
        stage,
        engine: &engine,
        study: Participant::join(&engine, &stage.file, consent, entropy, start)?,
        band: Bench::paired(SimulatedBand::new(routine(&mut random), start), engine.clone(), start)?,
        listener: Listener::new(FAMILIES[random.random_range(0..FAMILIES.len())], &stage.library, random.random()),
        random,
    };
    let ran_out_of_tracks = match person.live_from(start) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::NoTrackLeft)) => true,
        lived => lived.map(|()| false)?,
    };
    let long_after = start.plus_seconds(i64::from(stage.design.days_each) * 24 * HOUR);
    let export = Export { simulated: true, ..person.study.preview(long_after)? };
    Ok(Outcome { file: export.seal(&stage.design)?, listens: export.listens.len(), ran_out_of_tracks })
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
                    // The study ended halfway through the task.
                    Some(Error::NotNow(_)) => Ok(()),
                    _ => Err(error),
                })?;
            }
        }
        Ok(())
    }

    fn do_task(&mut self, at: Moment) -> Result<()> {
        self.band.skip_to(at)?;
        let context = Context::of(&self.engine.situation(at)?);
        let before = self.listener.mood_before(context);
        let task = self.study.begin_task(before, at)?;
        if self.random.random_bool(LEAVE_TASK) {
            return Ok(self.study.abandon_task()?);
        }
        let track = self.engine.track(&task.track_id)?.context("a picked track is not in the library")?.track;
        let play = Play::of(&track, context, task.number as usize - 1);
        let felt = self.listener.respond(&play).stars;
        let (stars, heard) = (self.with_planted_effect(felt, at)?, at.plus_seconds(210));
        self.study.rate(stars, heard)?;
        Ok(self.study.complete_task(self.listener.mood_after(&play, before), heard)?)
    }

    /// Rounds at random, so that a fraction of a star shows in the mean.
    fn with_planted_effect(&mut self, stars: Stars, at: Moment) -> Result<Stars> {
        let arm = self.study.unblind(at);
        let planted = self.stage.rehearsal.planted.iter().filter(|(planted_in, _)| Some(*planted_in) == arm);
        let exact = f32::from(stars.get()) + planted.map(|(_, stars)| stars).sum::<f32>();
        Ok(((exact + self.random.random::<f32>()).clamp(1.0, 5.0) as u8).try_into()?)
    }
}
