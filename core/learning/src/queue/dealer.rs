//! Deals one request's picks from the urn, so that no artist or song comes back too soon.

use std::collections::VecDeque;

use super::urn::Urn;
use crate::library::Library;

/// An artist is not picked again until this many other tracks have passed.
pub(super) const ARTIST_GAP: usize = 2;

/// A row that was dealt.
pub(super) struct Dealt {
    pub at: usize,
    pub probability: f32,
    pub was_resting: bool,
}

pub(super) struct Dealer<'a> {
    library: &'a Library,
    urn: Urn<'a>,
    /// The newest first.
    resting: VecDeque<usize>,
    /// How many tracks must pass before an artist returns.
    artist_gap: usize,
    /// For each of the last tracks, oldest first, the rows of its artist that are held back, with their weights.
    held: VecDeque<Vec<(usize, f32)>>,
}

impl<'a> Dealer<'a> {
    /// `before` are the rows that come just before the first pick, oldest first.
    pub(super) fn new(
        library: &'a Library,
        urn: Urn<'a>,
        resting: Vec<usize>,
        artist_gap: usize,
        before: &[usize],
    ) -> Self {
        let mut dealer = Self { library, urn, resting: resting.into(), artist_gap, held: VecDeque::new() };
        before.iter().for_each(|&at| dealer.hold_artist_of(at));
        dealer
    }

    /// Takes the row that `choose` finds, with its probability. If it finds none, the rules give way one by one.
    pub(super) fn deal(&mut self, mut choose: impl FnMut(&mut Urn) -> Option<(usize, f32)>) -> Option<Dealt> {
        let chosen = loop {
            let chosen = choose(&mut self.urn);
            if chosen.is_some() || !self.release_oldest() {
                break chosen;
            }
        };
        let (at, probability) = chosen.or_else(|| Some((self.resting.pop_back()?, 1.0)))?;
        self.urn.replace(at, 0.0);
        for version in self.library.layout().versions.around(at).skip(1) {
            if self.urn.replace(version, 0.0) > 0.0 {
                self.resting.push_front(version);
            }
        }
        self.hold_artist_of(at);
        Some(Dealt { at, probability, was_resting: chosen.is_none() })
    }

    fn hold_artist_of(&mut self, at: usize) {
        if self.artist_gap == 0 {
            return;
        }
        if self.held.len() == self.artist_gap {
            self.release_oldest();
        }
        let rows = self.library.layout().by_artist.around(at);
        let held = rows.map(|row| (row, self.urn.replace(row, 0.0))).filter(|(_, weight)| *weight > 0.0);
        self.held.push_back(held.collect());
    }

    /// Says whether anything was held.
    fn release_oldest(&mut self) -> bool {
        let Some(rows) = self.held.pop_front() else { return false };
        rows.into_iter().for_each(|(at, weight)| _ = self.urn.replace(at, weight));
        true
    }
}
