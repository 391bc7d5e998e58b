/// A listener's mean counts for half after this many ratings: the ratio of the noise's variance to the habits'.
const PRIOR_RATINGS: f32 = 8.0;

/// How far above others one listener rates, shrunk towards zero while their ratings are few.
#[derive(Debug, Default)]
pub(crate) struct Habit {
    excess: f32,
    count: f32,
}

impl Habit {
    /// Counts a rating that was `excess` above what was expected.
    pub(crate) fn add(&mut self, excess: f32) {
        self.excess += excess;
        self.count += 1.0;
    }

    pub(crate) fn offset(&self) -> f32 {
        self.excess / (self.count + PRIOR_RATINGS)
    }
}
