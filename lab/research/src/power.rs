//! The chance that a study finds an effect.
//!
//! A rehearsal settles who rates which tracks in which arm. Its made-up tastes would favour some arms, so the answers
//! are drawn afresh, with the same mean in every arm, and go through the report's own analysis.

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rand_distr::StandardNormal;
use rayon::prelude::*;
use serde::Serialize;
use tactus_engine::Options;
use tactus_study::{Arm, Design, Outcome};

use crate::{
    Folder, Rehearsal,
    analysis::{ALPHA, Answers, Panel, Term, planned_comparisons},
    rehearsal::{self, RatedTracks},
};

/// The chance of a finding is then within about 0.01 near 0.05, and 0.02 elsewhere.
const STUDIES: u32 = 2000;
/// How much more an arm suits one person than another, against the noise. The field study had no arms, so it is a guess.
const SUITING_PER_NOISE: f64 = 0.25;

/// How an outcome varies. The standard deviations are from crossed fits to the MUMR field study.
struct Scale {
    between_people: f64,
    between_tracks: f64,
    noise: f64,
    usual_effects: [f64; 5],
    /// From one end of the scale to the other.
    largest_effect: f64,
}

impl Scale {
    const RATING: Self = Self {
        between_people: 0.36,
        between_tracks: 0.45,
        noise: 0.82,
        usual_effects: [0.1, 0.2, 0.3, 0.5, 0.8],
        largest_effect: 4.0,
    };
    const VALENCE_CHANGE: Self = Self {
        between_people: 0.025,
        between_tracks: 0.093,
        noise: 0.27,
        usual_effects: [0.02, 0.05, 0.1, 0.15, 0.25],
        largest_effect: 2.0,
    };
    const AROUSAL_CHANGE: Self =
        Self { between_people: 0.078, between_tracks: 0.06, noise: 0.32, ..Self::VALENCE_CHANGE };

    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Rating => Self::RATING,
            Outcome::ValenceChange => Self::VALENCE_CHANGE,
            Outcome::ArousalChange => Self::AROUSAL_CHANGE,
        }
    }
}

/// What to work out the power for.
#[derive(Clone, Default)]
pub struct Plan {
    /// The numbers of participants who send an export.
    pub participants: Vec<usize>,
    /// By how much one arm differs from all the others; if empty, by some usual amounts. 0 is always tried too.
    pub effects: Vec<f64>,
    /// That arm; by default the study's last.
    pub arm: Option<Arm>,
    /// The same seed gives the same result.
    pub seed: u64,
    /// The engine's model and settings.
    pub engine: Options,
}

/// The chance of a finding in one case.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Power {
    /// How many participants.
    pub participants: usize,
    /// The arm that differs.
    pub arm: Arm,
    /// What it differs in.
    pub outcome: Outcome,
    /// By how much.
    pub effect: f64,
    /// The share of simulated studies whose report has any finding.
    pub power: f64,
}

struct Trial<'a> {
    design: &'a Design,
    /// The people whom each simulated study draws from.
    cast: Vec<Vec<RatedTracks>>,
    comparisons: Vec<[Term; 2]>,
    affected_arm: usize,
}

impl Folder {
    /// The power for each number of participants and each effect, in rising order. It writes nothing.
    /// It rehearses the largest number, and calls `on_person` as each is done.
    pub fn power(&self, plan: Plan, on_person: impl Fn() + Sync) -> Result<Vec<Power>> {
        let Plan { mut participants, mut effects, arm, seed, engine } = plan;
        let (file, design) = self.design()?;
        let arms = &design.arms.compare;
        ensure!(arms.len() > 1, "the study has one arm, so there is nothing to compare");
        let affected_arm = arm.map_or(Some(arms.len() - 1), |wanted| arms.iter().position(|arm| *arm == wanted));
        let affected_arm = affected_arm.context("the arm with the effect must be one of the study's arms")?;
        let Scale { usual_effects, largest_effect, .. } = Scale::of(design.outcome);
        if effects.is_empty() {
            effects.extend(usual_effects);
        }
        let is_possible = |effect: &f64| (0.0..=largest_effect).contains(effect);
        ensure!(effects.iter().all(is_possible), "an effect must be from 0 to {largest_effect}");
        ensure!(participants.iter().all(|count| *count > 1), "a comparison needs at least 2 participants");
        effects.push(0.0);
        effects.sort_by(f64::total_cmp);
        effects.dedup();
        participants.sort_unstable();
        participants.dedup();

        let rehearsal = Rehearsal { participants: participants.last().copied().unwrap_or(0), seed, engine };
        let cast =
            rehearsal::run(&file, &design, rehearsal, on_person)?.into_iter().map(|person| person.rated).collect();
        let trial = Trial { cast, design: &design, comparisons: planned_comparisons(arms.len()), affected_arm };
        let mut random = StdRng::seed_from_u64(seed);
        let seeds: Vec<u64> = (0..STUDIES).map(|_| random.random()).collect();
        let mut powers = Vec::new();
        for count in participants {
            let studies: Vec<_> = seeds.par_iter().map(|seed| trial.has_findings(count, &effects, *seed)).collect();
            for (place, &effect) in effects.iter().enumerate() {
                let power = studies.iter().filter(|found| found[place]).count() as f64 / f64::from(STUDIES);
                powers.push(Power {
                    participants: count,
                    arm: arms[affected_arm],
                    outcome: design.outcome,
                    effect,
                    power,
                });
            }
        }
        Ok(powers)
    }
}

impl Trial<'_> {
    /// Whether one simulated study has a finding, under each effect.
    fn has_findings(&self, participants: usize, effects: &[f64], seed: u64) -> Vec<bool> {
        let panel = self.null_panel(participants, &mut StdRng::seed_from_u64(seed));
        let sample = |terms: &[Term; 2]| {
            let sign = terms.iter().find(|(arm, _)| *arm == self.affected_arm).map_or(0.0, |(_, sign)| *sign);
            Some((panel.sample(terms)?, sign))
        };
        let samples: Vec<_> = self.comparisons.iter().filter_map(sample).collect();
        // An effect moves a difference and leaves its error alone, so it is enough to move the mean that is tested.
        let has_finding = |effect: &f64| {
            let mut p_values =
                samples.iter().filter_map(|(sample, sign)| sample.p(-sign * effect, self.comparisons.len()));
            p_values.any(|p| p < ALPHA)
        };
        effects.iter().map(has_finding).collect()
    }

    fn null_panel(&self, participants: usize, random: &mut StdRng) -> Panel {
        let Scale { between_people, between_tracks, noise, .. } = Scale::of(self.design.outcome);
        let drawn: Vec<_> = self.cast.sample(random, participants).collect();
        let mut normal = |deviation: f64| deviation * random.sample::<f64, _>(StandardNormal);
        let pool: Vec<_> = self.design.pool.iter().map(|_| normal(between_tracks)).collect();
        let mut people = Vec::new();
        for person in drawn {
            let generosity = normal(between_people);
            let answers = person.iter().map(|RatedTracks { tracks, are_named }| {
                let usual = generosity + normal(SUITING_PER_NOISE * noise);
                let answer = |track: &usize| {
                    let appeal = pool.get(*track).copied().unwrap_or_else(|| normal(between_tracks));
                    usual + appeal + normal(noise)
                };
                Answers { values: tracks.iter().map(answer).collect(), tracks: are_named.then(|| tracks.clone()) }
            });
            people.push(answers.collect());
        }
        Panel::new(people, self.design)
    }
}
