//! Tactus, its parts and other agents, each meeting the same listeners.

use std::{fmt, ops::Range, sync::Arc};

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use tactus_learning::{
    AgentSettings, Candidate, Listen, PersonalSettings, Query, Recommender, Settings, Strategy,
    forecast::{RANKING_SIGNALS, Signal, Weights},
};
use tactus_models::Mumr;
use tactus_types::{Context, Feedback, Track, TrackKey};

use super::{
    Curve, Spread,
    peer::Peer,
    trial::{EPISODE, Player, Trial, situation_of},
};
use crate::{Family, Listener};

/// An agent to compare.
#[derive(Debug, Clone, PartialEq)]
pub enum Contender {
    /// Tactus's recommender, under a name.
    Ours(&'static str, Strategy, Box<Settings>),
    /// A program and its arguments; see `docs/simulations.md` for what it reads and writes.
    Peer(Vec<String>),
}

impl Contender {
    /// Tactus as it ships.
    pub fn whole() -> Self {
        Self::Ours("Tactus", Strategy::Full, Box::default())
    }

    /// The baselines, Tactus's parts, and last the whole.
    pub fn all() -> Vec<Self> {
        let agent_alone =
            Settings { personal: PersonalSettings::indifferent(), forecast: without_records(), ..Settings::default() };
        let no_agent =
            Settings { agent: AgentSettings { variance: 0.0, ..AgentSettings::default() }, ..Settings::default() };
        vec![
            Self::Ours("random", Strategy::Random, Box::default()),
            Self::Ours("the thesis's agent", Strategy::Caapg, Box::default()),
            Self::Ours("MUMR alone", Strategy::Mumr, Box::default()),
            Self::Ours("our agent alone", Strategy::Full, agent_alone.into()),
            Self::Ours("MUMR and personal model", Strategy::Full, no_agent.into()),
            Self::whole(),
        ]
    }
}

/// A forecast that goes by nothing but the personal model.
fn without_records() -> Weights {
    let mut weights = Weights::default();
    weights.0[Signal::Taste as usize + 1..RANKING_SIGNALS].fill(0.0);
    weights
}

impl fmt::Display for Contender {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if let Self::Ours(name, ..) = self { name } else { "peer" })
    }
}

/// Who listens, and to what.
#[derive(Debug, Clone)]
pub struct Experiment<'a> {
    /// The rating model.
    pub model: Arc<Mumr>,
    /// The tracks.
    pub library: &'a [Track],
    /// The kind of listener.
    pub family: Family,
    /// One listener is made from each.
    pub seeds: Range<u64>,
    /// The plays that are scored. Those before them are played too.
    pub plays: Range<usize>,
}

/// How one agent did.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    /// The kind of listener.
    pub listener: Family,
    /// The agent.
    pub agent: String,
    /// How many plays were scored.
    pub plays: usize,
    /// How many of them were skipped.
    pub skips: Spread,
    /// Their reward, for each 120.
    pub reward: Spread,
    /// How many different tracks they had.
    pub distinct_tracks: Spread,
    /// The percentage skipped, as the plays went by.
    #[serde(skip)]
    pub curve: Curve,
}

impl Experiment<'_> {
    /// Plays `contender` to each listener.
    pub fn run(&self, contender: &Contender) -> Result<Comparison> {
        const CURVE_POINTS: usize = 16;

        ensure!(!self.library.is_empty(), "the library has no tracks");
        let trial = |seed| {
            let mut player: Box<dyn Player> = match contender {
                Contender::Ours(_, strategy, settings) => Box::new(Ours::new(self, *strategy, settings, seed)?),
                Contender::Peer(command) => Box::new(Peer::start(command, self.library, seed)?),
            };
            Trial::run(player.as_mut(), Listener::new(self.family, self.library, seed), self.library, self.plays.end)
        };
        let trials = self.seeds.clone().into_par_iter().map(trial).collect::<Result<Vec<_>>>()?;
        let scored = || self.plays.clone();
        let percent_skipped = |trial: &Trial, plays: Range<usize>| {
            100.0 * trial.count(plays.clone(), Feedback::Skip) / plays.len() as f64
        };
        Ok(Comparison {
            listener: self.family,
            agent: contender.to_string(),
            plays: scored().len(),
            skips: Spread::over(&trials, |trial| trial.count(scored(), Feedback::Skip)),
            reward: Spread::over(&trials, |trial| trial.reward(scored()) * EPISODE as f64 / scored().len() as f64),
            distinct_tracks: Spread::over(&trials, |trial| trial.distinct_tracks(scored())),
            curve: Curve::over(
                contender.to_string(),
                &trials,
                self.plays.end,
                self.plays.end.div_ceil(CURVE_POINTS),
                percent_skipped,
            ),
        })
    }
}

struct Ours {
    recommender: Recommender,
    strategy: Strategy,
}

impl Ours {
    fn new(experiment: &Experiment, strategy: Strategy, settings: &Settings, seed: u64) -> Result<Self> {
        let mut recommender = Recommender::new(experiment.model.clone(), settings.clone(), seed)?;
        let mut tracks = (0..).map(TrackKey).zip(experiment.library);
        recommender.upsert(|add| tracks.try_for_each(|(key, track)| add(&Candidate::of(key, track))))?;
        Ok(Self { recommender, strategy })
    }
}

impl Player for Ours {
    fn pick(&mut self, _: Context, play: usize) -> Result<usize> {
        let choices =
            self.recommender.recommend(&Query { strategy: self.strategy, ..Query::new(&situation_of(play), 1) })?;
        Ok(choices.first().context("nothing was picked")?.key.0 as usize)
    }

    fn hear(&mut self, _: Context, play: usize, track: usize, feedback: Feedback) -> Result<()> {
        Ok(self.recommender.learn(&Listen::new(TrackKey(track as u32), &situation_of(play), feedback))?)
    }
}
