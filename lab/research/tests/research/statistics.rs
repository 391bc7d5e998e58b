use rand::{RngExt, SeedableRng, rngs::StdRng};
use rand_distr::StandardNormal;
use tactus_engine::Strategy::{self, *};
use tactus_research::analysis::Analysis;
use tactus_study::export::Listen;

use crate::*;

const ARMS: [Strategy; 5] = [Random, MumrWithoutContext, Mumr, Caapg, Full];
const RUNS: usize = 2000;

/// No arm is better on average. People differ in generosity, in which arms suit them, and in how much they rate,
/// each of which would mislead an analysis that took ratings as independent.
fn null_table(arms: &[Strategy], people: usize, blank: &Export, random: &mut StdRng) -> Vec<Export> {
    let mut person = || {
        let (rounds, mut listens) = (random.random_range(2..=12), Vec::new());
        let mut normal = |deviation: f32| deviation * random.sample::<f32, _>(StandardNormal);
        let generosity = normal(0.5);
        for &arm in arms {
            let usual = 3.0 + generosity + normal(0.4);
            for _ in 0..rounds {
                let rating = ((usual + normal(0.9)).round().clamp(1.0, 5.0) as u8).try_into().ok();
                listens.push(Listen { arm, rating, ..blank.listens[0].clone() });
            }
        }
        Export { listens, ..blank.clone() }
    };
    (0..people).map(|_| person()).collect()
}

#[test]
fn with_no_effect_about_one_table_in_twenty_has_a_finding() {
    let (blank, mut random) = (blank_export(), StdRng::seed_from_u64(1));
    for (arms, people) in [(&ARMS[..2], 30), (&ARMS[..3], 10), (&ARMS[..], 30)] {
        let (mut findings, mut covered) = (0, 0);
        for _ in 0..RUNS {
            let analysis = Analysis::of(arms, &null_table(arms, people, &blank, &mut random));
            findings += usize::from(analysis.comparisons.iter().any(|comparison| comparison.significant));
            let [low, high] = analysis.arms[0].rating.as_ref().unwrap().interval.unwrap();
            covered += usize::from((low..high).contains(&3.0));
        }
        let [findings, covered] = [findings, covered].map(|count| 100.0 * count as f64 / RUNS as f64);
        println!("{} arms, {people} people: findings in {findings}%, the true mean covered in {covered}%", arms.len());
        assert!((3.0..6.5).contains(&findings) && (93.0..97.0).contains(&covered));
    }
}
