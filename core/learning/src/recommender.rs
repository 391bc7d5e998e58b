//! The library in memory, what has been learned, and the calls that use both.

use std::{cell::OnceCell, sync::Arc};

use serde::Serialize;
use tactus_models::{ModelError, Mumr};
use tactus_types::{Context, Emotion, Situation, TrackKey};

use crate::{
    Candidate, Choice, Listen, Priors, Query, Settings,
    learned::Learned,
    library::{Bearing, Library},
    queue::{Queue, Standing},
    snapshot,
};

/// What the agent expects of one emotion in one context.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct EmotionValue {
    /// The Q-value, in units of [reward](crate::reward()).
    pub value: f32,
    /// How many listens it has had there.
    pub listens: u32,
}

/// Picks tracks for one listener, and learns from their listens.
///
/// The library and what was learned are kept apart, so either can be replaced without the other. Keys that the library
/// does not have are passed over.
pub struct Recommender {
    pub(crate) library: Library,
    pub(crate) settings: Settings,
    seed: u64,
    learned: Learned,
    standing: OnceCell<Standing>,
}

impl Recommender {
    /// A recommender with no tracks that has learned nothing.
    pub fn new(model: Arc<Mumr>, settings: Settings, seed: u64) -> Result<Self, ModelError> {
        let (library, learned) = (Library::new(Priors::new(model)?), Learned::new(&settings));
        Ok(Self { library, settings, seed, learned, standing: OnceCell::new() })
    }

    /// Lets `tracks` add tracks one by one, and replace those whose keys are known. After an error, start afresh.
    ///
    /// What was learned from a track's old description stays, until the caller [forgets](Self::forget) it.
    pub fn upsert<E: From<ModelError>>(
        &mut self,
        tracks: impl FnOnce(&mut dyn FnMut(&Candidate) -> Result<(), ModelError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.standing.take();
        tracks(&mut |track| self.library.upsert(track))?;
        Ok(self.library.assess()?)
    }

    /// Learns from one listen, which must be no earlier than the last.
    pub fn learn(&mut self, listen: &Listen) -> Result<(), ModelError> {
        self.standing.take();
        self.learned.learn(&self.library, listen)
    }

    /// Forgets every listen, and keeps the library.
    pub fn forget(&mut self) {
        self.standing.take();
        self.learned = Learned::new(&self.settings);
    }

    /// The next tracks, in playing order. The same seed, library, history and query give the same picks.
    pub fn recommend(&self, query: &Query) -> Result<Vec<Choice>, ModelError> {
        let Self { library, learned, settings, .. } = self;
        let standing = self.standing.get_or_init(|| Standing::of(library, learned, settings));
        Queue { library, learned, standing, settings, query }.picks(self.seed)
    }

    /// The chance that each track would be finished if it were played next.
    pub fn predict(&self, situation: &Situation, keys: &[TrackKey]) -> Result<Vec<f32>, ModelError> {
        let signals = self.learned.signals(&self.library, situation, keys)?;
        Ok(signals.iter().map(|signals| self.settings.forecast.chance(signals)).collect())
    }

    /// The tracks most like one by sound and tags, the nearest first, whatever the listener's taste.
    ///
    /// Other versions of the same song are left out, and so is speech beside music, or music beside speech.
    pub fn similar(&self, key: TrackKey, count: usize) -> Vec<TrackKey> {
        let library = &self.library;
        let Some(start) = library.row_of(key) else { return Vec::new() };
        let (bearing, content) = (Bearing::new(library, &[(start, 1.0)]), library.rows[start].content);
        let versions: Vec<_> = library.layout().versions.around(start).collect();
        let others = library.rows.iter().enumerate().filter(|(_, row)| row.pickable && row.content == content);
        let mut ranked: Vec<_> = others.map(|(at, row)| (bearing.to(row), at)).collect();
        let nearer = |one: &(f32, usize), other: &(f32, usize)| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1));
        let needed = count + versions.len();
        if needed < ranked.len() {
            ranked.select_nth_unstable_by(needed, nearer);
            ranked.truncate(needed);
        }
        ranked.sort_unstable_by(nearer);
        let rows = ranked.into_iter().map(|(_, at)| at).filter(|at| !versions.contains(at));
        rows.take(count).map(|at| library.rows[at].key).collect()
    }

    /// The default agent's table, in the orders of [`Context::all`] and [`Emotion::ALL`].
    pub fn values(&self) -> [[EmotionValue; 8]; Context::COUNT] {
        let agent = &self.learned.agent;
        let cell = |context, emotion| EmotionValue {
            value: agent.value(context, emotion),
            listens: agent.listens(context, emotion),
        };
        Context::all().map(|context| Emotion::ALL.map(|emotion| cell(context, emotion)))
    }

    /// How many different tracks have been heard, which is what a snapshot grows with.
    pub fn tracks_heard(&self) -> usize {
        self.learned.records.plays.len()
    }

    /// What has been learned, without the library. It holds weights, counts and the times of plays, and no reading.
    pub fn snapshot(&self) -> Vec<u8> {
        snapshot::seal(&self.learned, &self.recipe())
    }

    /// Takes over a snapshot. One that is damaged, or of another model or other settings, is refused with `false`.
    pub fn restore(&mut self, bytes: &[u8]) -> bool {
        self.standing.take();
        snapshot::open(bytes, &self.recipe()).map(|learned| self.learned = learned).is_some()
    }

    fn recipe(&self) -> String {
        format!("{} {:?}", self.library.priors.model().version(), self.settings)
    }
}
