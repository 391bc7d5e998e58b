//! A passing humour, which colours a few listens in a row and must not be blamed on their tracks.

use serde::{Deserialize, Serialize};

/// The weight of the newest listen in the running surprise.
const RATE: f32 = 0.35;
/// How much of the running surprise a new listener is expected to carry on, and on how much evidence that stands.
const USUAL_CARRY: f32 = 0.25;
const PRIOR_EVIDENCE: f32 = 5.0;
/// The share of the evidence that is kept at each listen.
const MEMORY: f32 = 0.998;

/// Some people skip in bursts, and others judge each track afresh. This learns which, by least squares.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Humour {
    running: f32,
    products: f32,
    squares: f32,
}

impl Humour {
    /// What it adds to the next rating.
    pub(super) fn expected(&self) -> f32 {
        let carry = (self.products + USUAL_CARRY * PRIOR_EVIDENCE) / (self.squares + PRIOR_EVIDENCE);
        carry.clamp(0.0, 1.0) * self.running
    }

    /// Takes in how far a rating lay above what taste explains: before taste learned from it, and after.
    pub(super) fn observe(&mut self, before: f32, after: f32) {
        self.products = MEMORY * self.products + self.running * before;
        self.squares = MEMORY * self.squares + self.running * self.running;
        self.running += RATE * (after - self.running);
    }

    pub(super) fn pass(&mut self) {
        self.running = 0.0;
    }
}
