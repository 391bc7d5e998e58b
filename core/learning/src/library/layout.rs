//! What follows from the library as a whole, and is worked out again when it changes.

use std::hash::Hash;

use foldhash::HashMap;
use tactus_types::{Emotion, Mood, SoundVector, names::Name};

use super::{
    Library,
    sounding::{Blend, Likeness},
};
use crate::{agent::EMOTIONS, traits::Trait};

/// The emotions, and last the tracks that have none.
pub(crate) const POOLS: usize = EMOTIONS + 1;
/// Each emotion's tracks fall into this many neighbourhoods, whose tracks sound more alike still.
pub(crate) const NEIGHBOURHOODS_A_POOL: usize = 8;
pub(crate) const NEIGHBOURHOODS: usize = POOLS * NEIGHBOURHOODS_A_POOL;
/// From this far out on the map, an emotion is a strong one.
const STRONG_EMOTION: f32 = 0.6;

fn pool_of(emotion: Option<Emotion>) -> usize {
    emotion.map_or(EMOTIONS, |emotion| emotion as usize)
}

/// By the emotion, its strength, and the two directions in which sound varies most.
pub(super) fn neighbourhood(mood: Option<Mood>, sound: Option<SoundVector>) -> u8 {
    let is_strong = mood.is_some_and(|mood| mood.valence.hypot(mood.arousal) > STRONG_EMOTION);
    let sides = sound.map_or(0, |sound| usize::from(sound.0[0] > 0) << 1 | usize::from(sound.0[1] > 0) << 2);
    (pool_of(mood.map(Emotion::of)) * NEIGHBOURHOODS_A_POOL + sides + usize::from(is_strong)) as u8
}

/// Rows that have something in common, each linked to the next and the last to the first.
pub(crate) struct Rings(Vec<u32>);

impl Rings {
    fn by<K: Hash + Eq>(keys: impl ExactSizeIterator<Item = Option<K>>) -> Self {
        let (mut next, mut firsts): (Vec<_>, HashMap<K, usize>) =
            ((0..keys.len() as u32).collect(), HashMap::default());
        for (at, key) in keys.enumerate() {
            next.swap(at, key.map_or(at, |key| *firsts.entry(key).or_insert(at)));
        }
        Self(next)
    }

    /// A row, and all others of its ring.
    pub(crate) fn around(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), move |&at| Some(self.0[at] as usize).filter(|&next| next != start))
    }
}

pub(crate) struct Layout {
    pub versions: Rings,
    pub by_artist: Rings,
    /// The mean sound of the library, and of each neighbourhood.
    pub mean_sound: Blend,
    pub neighbourhoods: Vec<Likeness>,
    /// The share of the library that each neighbourhood, artist and genre has.
    pub neighbourhood_shares: [f32; NEIGHBOURHOODS],
    shares: HashMap<Name, f32>,
}

impl Layout {
    pub(super) fn of(library: &Library) -> Self {
        let present = || library.rows.iter().filter(|row| row.pickable);
        let mut sizes = [0_u32; NEIGHBOURHOODS];
        let (mut credits, mut tags) = (vec![0_u32; library.credits.len()], vec![0_u32; library.tags.len()]);
        for row in present() {
            sizes[usize::from(row.neighbourhood)] += 1;
            credits[row.credit as usize] += 1;
            tags[row.tag as usize] += 1;
        }
        let mut means = vec![Blend::default(); NEIGHBOURHOODS];
        for row in present() {
            let home = usize::from(row.neighbourhood);
            means[home].add(&row.sounding, (sizes[home] as f32).recip());
        }
        let mut counts = HashMap::<Name, u32>::default();
        for (traits, count) in library.credits.iter().zip(credits).chain(library.tags.iter().zip(tags)) {
            traits.iter().for_each(|one| *counts.entry(one.name).or_default() += count);
        }
        let total = sizes.iter().sum::<u32>().max(1) as f32;
        let mut mean_sound = Blend::default();
        means.iter().zip(sizes).for_each(|(mean, size)| mean_sound.add_blend(mean, size as f32 / total));
        Self {
            mean_sound,
            versions: Rings::by(library.details.iter().map(|details| details.song)),
            by_artist: Rings::by(library.rows.iter().map(|row| row.artist)),
            neighbourhoods: means.iter().map(Blend::packed).collect(),
            neighbourhood_shares: sizes.map(|size| size as f32 / total),
            shares: counts.into_iter().map(|(name, count)| (name, count as f32 / total)).collect(),
        }
    }

    /// The share of the library that has an artist or a genre.
    pub(crate) fn share(&self, one: &Trait) -> f32 {
        self.shares.get(&one.name).copied().unwrap_or(0.0)
    }
}
