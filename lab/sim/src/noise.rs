use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rand_distr::StandardNormal;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Unlike the standard generator, it can be cloned, and gives the same numbers in every release of `rand`.
pub(crate) type Random = Xoshiro256PlusPlus;

/// A generator for one purpose, so that a library and a listener made from the same seed have nothing in common.
pub(crate) fn generator(purpose: &str, seed: u64) -> Random {
    Random::seed_from_u64(xxh3_64_with_seed(purpose.as_bytes(), seed))
}

pub(crate) fn normal(random: &mut Random, deviation: f32) -> f32 {
    deviation * random.sample::<f32, _>(StandardNormal)
}
