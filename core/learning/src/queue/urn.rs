//! The tracks that may still be picked, each with its weight, kept by neighbourhood.
//!
//! A draw takes a neighbourhood and then a track in it, so it costs far less than a pass over the library, and its
//! probability is exact.

use rand::{Rng, RngExt};

use crate::{
    chance::{draw, normalised},
    library::{Library, NEIGHBOURHOODS},
};

const NOWHERE: u32 = u32::MAX;

#[derive(Default)]
struct Neighbourhood {
    rows: Vec<u32>,
    /// Zero for a track that is held back or taken.
    weights: Vec<f32>,
    /// `None` after a change. It is summed afresh, since subtracting a great weight would leave only rounding.
    total: Option<f32>,
}

impl Neighbourhood {
    fn total(&mut self) -> f32 {
        const LANES: usize = 8;

        *self.total.get_or_insert_with(|| {
            let (chunks, rest) = self.weights.as_chunks::<LANES>();
            let lanes =
                chunks.iter().fold([0.0; LANES], |sums, chunk| std::array::from_fn(|lane| sums[lane] + chunk[lane]));
            lanes.iter().chain(rest).sum()
        })
    }
}

pub(super) struct Urn<'a> {
    library: &'a Library,
    neighbourhoods: [Neighbourhood; NEIGHBOURHOODS],
    /// Each row's index in its neighbourhood.
    places: Vec<u32>,
}

impl<'a> Urn<'a> {
    /// From rows, each with a weight above zero.
    pub(super) fn new(library: &'a Library, weighed: impl Iterator<Item = (usize, f32)>) -> Self {
        let mut neighbourhoods = library.layout().neighbourhood_shares.map(|share| {
            let room = (share * library.rows.len() as f32).ceil() as usize;
            Neighbourhood { rows: Vec::with_capacity(room), weights: Vec::with_capacity(room), total: None }
        });
        let mut places = vec![NOWHERE; library.rows.len()];
        weighed.for_each(|(at, weight)| {
            let home = &mut neighbourhoods[usize::from(library.rows[at].neighbourhood)];
            places[at] = home.rows.len() as u32;
            home.rows.push(at as u32);
            home.weights.push(weight);
        });
        Self { library, neighbourhoods, places }
    }

    /// Gives a row another weight, and returns the one that it had. A row that was never in the urn stays out.
    pub(super) fn replace(&mut self, at: usize, weight: f32) -> f32 {
        let home = &mut self.neighbourhoods[usize::from(self.library.rows[at].neighbourhood)];
        let Some(slot) = home.weights.get_mut(self.places[at] as usize) else { return 0.0 };
        home.total = None;
        std::mem::replace(slot, weight)
    }

    pub(super) fn totals(&mut self) -> [f32; NEIGHBOURHOODS] {
        self.neighbourhoods.each_mut().map(Neighbourhood::total)
    }

    /// A row and its probability, from neighbourhoods that have these `odds`. An empty one must have none.
    pub(super) fn draw(&mut self, odds: [f32; NEIGHBOURHOODS], random: &mut impl Rng) -> Option<(usize, f32)> {
        let chances = normalised(odds);
        let drawn = draw(&chances, random)?;
        let home = &mut self.neighbourhoods[drawn];
        let total = home.total();
        let mut left = random.random::<f64>() * f64::from(total);
        let index = home.weights.iter().position(|&weight| {
            left -= f64::from(weight);
            left < 0.0
        });
        // Rounding may leave the sum a hair under the total.
        let index = index.or_else(|| home.weights.iter().rposition(|&weight| weight > 0.0))?;
        Some((home.rows[index] as usize, chances[drawn] * home.weights[index] / total))
    }

    /// The row of the greatest weight.
    pub(super) fn heaviest(&self) -> Option<usize> {
        let entries = self.neighbourhoods.iter().flat_map(|home| home.weights.iter().zip(&home.rows));
        let present = entries.filter(|(weight, _)| **weight > 0.0);
        present.max_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, &at)| at as usize)
    }
}
