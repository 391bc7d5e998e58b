use std::array;

use rand::{RngExt, seq::IndexedRandom};
use tactus_types::{Context, Emotion, Track};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Play,
    space::{Point, Space},
};
use crate::noise::Random;

/// A larger library is ranked by a sample of this size.
const RANKED_TRACKS: usize = 2000;
// How far each thing moves the ideal track, in the library's own spread.
const OWN_PULL: f32 = 0.6;
const MOVEMENT_PULL: f32 = 0.6;
const DAY_PART_PULL: f32 = 0.5;
const WEEKEND_PULL: f32 = 0.3;
/// The gap between the best and the worst artist, in spreads. It is about four times what sound accounts for.
const LOYALTY: f32 = 10.0;

#[derive(Debug, Clone)]
pub(super) enum Taste {
    /// A liking for each emotion in each context.
    Emotions(Box<[[f32; Emotion::ALL.len()]; Context::COUNT]>),
    /// A score, turned into a rank by the library's sorted scores in each context.
    Ranking(Box<(Scorer, [Vec<f32>; Context::COUNT])>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    MovingRegion,
    FixedRegion,
    Direction,
    Artists,
}

#[derive(Debug, Clone)]
pub(super) struct Scorer {
    shape: Shape,
    space: Space,
    ideals: [Point; Context::COUNT],
    weights: Point,
    artist_salt: u64,
}

impl Taste {
    pub(super) fn ranking(shape: Shape, library: &[Track], random: &mut Random) -> Self {
        let sample: Vec<_> = library.sample(random, RANKED_TRACKS).collect();
        let scorer = Scorer::new(shape, &sample, random);
        let scores = Context::all().map(|context| {
            let mut scores: Vec<_> = sample.iter().map(|track| scorer.score(&Play::of(track, context, 0))).collect();
            scores.sort_by(f32::total_cmp);
            scores
        });
        Self::Ranking(Box::new((scorer, scores)))
    }

    pub(super) fn liking(&self, play: &Play) -> f32 {
        let context = play.context.index();
        match self {
            Self::Emotions(likings) => play.features.emotion().map_or(0.0, |heard| likings[context][heard as usize]),
            Self::Ranking(ranking) => {
                let (score, scores) = (ranking.0.score(play), &ranking.1[context]);
                let worse = scores.partition_point(|&other| other < score);
                let no_better = scores.partition_point(|&other| other <= score);
                // Ties share the middle of their ranks.
                (worse + no_better + 1) as f32 / (2 * scores.len() + 2) as f32
            }
        }
    }
}

impl Scorer {
    fn new(shape: Shape, tracks: &[&Track], random: &mut Random) -> Self {
        let space = Space::of(tracks);
        // Pulls towards the library's own tracks keep the ideal among sounds that exist.
        let mut pull = |strength: f32| {
            let towards = tracks.choose(random).map(|track| space.place(&track.features));
            towards.unwrap_or_default().map(|distance| strength * distance)
        };
        let own = pull(OWN_PULL);
        let movement = [MOVEMENT_PULL; 2].map(&mut pull);
        let day_part = [DAY_PART_PULL; 3].map(&mut pull);
        let weekend = [WEEKEND_PULL; 2].map(&mut pull);
        let ideals = Context::all().map(|context| {
            let context = if shape == Shape::FixedRegion { Context::all()[0] } else { context };
            let pulls = [
                own,
                movement[usize::from(context.moving)],
                day_part[context.day_part as usize],
                weekend[usize::from(context.weekend)],
            ];
            array::from_fn(|axis| pulls.iter().map(|pull| pull[axis]).sum())
        });
        let weights = array::from_fn(|_| random.random_range(0.5..1.5));
        Self { shape, space, ideals, weights, artist_salt: random.random() }
    }

    fn score(&self, play: &Play) -> f32 {
        let (place, ideal) = (self.space.place(play.features), self.ideals[play.context.index()]);
        let weighted = |term: fn(f32, f32) -> f32| -> f32 {
            (0..place.len()).map(|axis| self.weights[axis] * term(place[axis], ideal[axis])).sum()
        };
        let nearness = || -weighted(|place, ideal| (place - ideal).powi(2)).sqrt();
        match self.shape {
            Shape::MovingRegion | Shape::FixedRegion => nearness(),
            Shape::Direction => weighted(|place, ideal| place * ideal),
            Shape::Artists => nearness() + LOYALTY * self.fondness(play.artist),
        }
    }

    /// From 0 to 1, and fixed for each name.
    fn fondness(&self, artist: Option<&str>) -> f32 {
        artist.map_or(0.5, |name| xxh3_64_with_seed(name.as_bytes(), self.artist_salt) as f32 / u64::MAX as f32)
    }
}
