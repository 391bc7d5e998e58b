//! The chance that a study finds an effect.
//!
//! A rehearsal settles who rates which tracks in which arm. Its made-up tastes would favour some arms, so the ratings
//! are drawn afresh, with the same mean in every arm, and go through the report's own analysis.

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rand_distr::StandardNormal;
use rayon::prelude::*;
use serde::Serialize;
use tactus_engine::{Options, Strategy};

use crate::{
    Folder, Rehearsal,
    analysis::{ALPHA, Answers, Panel, Term, planned_comparisons},
    rehearsal::{self, RatedTracks},
};

/// The chance of a finding is then within about 0.01 near 0.05, and 0.02 elsewhere.
const STUDIES: u32 = 2000;
// Standard deviations in stars, from a fit to the MUMR field study's ratings.
const BETWEEN_PEOPLE: f64 = 0.36;
const BETWEEN_TRACKS: f64 = 0.45;
const NOISE: f64 = 0.82;
/// How much an arm suits one person more than another. That study had no arms, so this is a guess.
const BETWEEN_PEOPLE_IN_AN_ARM: f64 = 0.2;
/// From the lowest rating to the highest.
const LARGEST_EFFECT: f64 = 4.0;

/// What to work out the power for.
#[derive(Clone, Default)]
pub struct Plan {
    /// The numbers of participants who send an export.
    pub participants: Vec<usize>,
    /// The stars by which one arm is better than all the others. No effect at all is always tried too.
    pub effects: Vec<f64>,
    /// That arm; by default the study's last.
    pub arm: Option<Strategy>,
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
    /// The arm that is better.
    pub arm: Strategy,
    /// By how many stars.
    pub effect: f64,
    /// The share of simulated studies whose report has any finding.
    pub power: f64,
}

struct Trial {
    /// The people whom each simulated study draws from.
    cast: Vec<Vec<RatedTracks>>,
    pool_size: usize,
    comparisons: Vec<[Term; 2]>,
    better_arm: usize,
}

impl Folder {
    /// The power for each number of participants and each effect, in rising order. It writes nothing.
    /// It rehearses the largest number, and calls `on_person` as each is done.
    pub fn power(&self, plan: Plan, on_person: impl Fn() + Sync) -> Result<Vec<Power>> {
        let Plan { mut participants, mut effects, arm, seed, engine } = plan;
        let (file, design) = self.design()?;
        let arms = &design.arms.compare;
        ensure!(arms.len() > 1, "the study has one arm, so there is nothing to compare");
        let better_arm = arm.map_or(Some(arms.len() - 1), |wanted| arms.iter().position(|arm| *arm == wanted));
        let better_arm = better_arm.context("the better arm must be one of the study's arms")?;
        let is_possible = |effect: &f64| (0.0..=LARGEST_EFFECT).contains(effect);
        ensure!(effects.iter().all(is_possible), "an effect must be from 0 to {LARGEST_EFFECT} stars");
        ensure!(participants.iter().all(|count| *count > 1), "a comparison needs at least 2 participants");
        effects.push(0.0);
        effects.sort_by(f64::total_cmp);
        effects.dedup();
        participants.sort_unstable();
        participants.dedup();

        let rehearsal = Rehearsal { participants: participants.last().copied().unwrap_or(0), seed, engine };
        let cast =
            rehearsal::run(&file, &design, rehearsal, on_person)?.into_iter().map(|person| person.rated).collect();
        let trial =
            Trial { cast, pool_size: design.pool.len(), comparisons: planned_comparisons(arms.len()), better_arm };
        let mut random = StdRng::seed_from_u64(seed);
        let seeds: Vec<u64> = (0..STUDIES).map(|_| random.random()).collect();
        let mut powers = Vec::new();
        for count in participants {
            let studies: Vec<_> = seeds.par_iter().map(|seed| trial.has_findings(count, &effects, *seed)).collect();
            for (place, &effect) in effects.iter().enumerate() {
                let power = studies.iter().filter(|found| found[place]).count() as f64 / f64::from(STUDIES);
                powers.push(Power { participants: count, arm: arms[better_arm], effect, power });
            }
        }
        Ok(powers)
    }
}

impl Trial {
    /// Whether one simulated study has a finding, under each effect.
    fn has_findings(&self, participants: usize, effects: &[f64], seed: u64) -> Vec<bool> {
        let panel = self.null_panel(participants, &mut StdRng::seed_from_u64(seed));
        let sample = |terms: &[Term; 2]| {
            let sign = terms.iter().find(|(arm, _)| *arm == self.better_arm).map_or(0.0, |(_, sign)| *sign);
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
        let drawn: Vec<_> = self.cast.sample(random, participants).collect();
        let mut normal = |deviation: f64| deviation * random.sample::<f64, _>(StandardNormal);
        let pool: Vec<_> = (0..self.pool_size).map(|_| normal(BETWEEN_TRACKS)).collect();
        let mut people = Vec::new();
        for person in drawn {
            let generosity = normal(BETWEEN_PEOPLE);
            let answers = person.iter().map(|RatedTracks { tracks, are_named }| {
                let usual = generosity + normal(BETWEEN_PEOPLE_IN_AN_ARM);
                let rating = |track: &usize| {
                    let appeal = pool.get(*track).copied().unwrap_or_else(|| normal(BETWEEN_TRACKS));
                    usual + appeal + normal(NOISE)
                };
                Answers { values: tracks.iter().map(rating).collect(), tracks: are_named.then(|| tracks.clone()) }
            });
            people.push(answers.collect());
        }
        Panel::new(people, self.pool_size > 0)
    }
}
