use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index};
use rand_distr::StandardNormal;
use rayon::prelude::*;
use tactus_research::analysis::{Analysis, Tracks};
use tactus_study::{
    Arm::{self, *},
    Arms, Counterbalance, Design,
    export::Listen,
};

use crate::*;

const ARMS: [Arm; 5] = [Random, MumrWithoutContext, Mumr, Caapg, Full];
const RUNS: u64 = 2000;
const POOL_TRACKS: usize = 100;
const MOST_ROUNDS: usize = 12;
/// As in the MUMR field study.
const BETWEEN_TRACKS: f32 = 0.44;

/// A study, and the task from which its tables are made.
struct Setting {
    design: Design,
    blank: Export,
}

impl Setting {
    fn new(arms: &[Arm], pool: usize) -> Self {
        let (_guard, folder) = new_study();
        if pool > 0 {
            add_pool(&folder, pool);
        }
        let (_, mut design) = folder.design().unwrap();
        design.arms.compare = arms.into();
        Self { design, blank: blank_export() }
    }

    fn task(&self, arm: Arm, track: Option<usize>, stars: u8) -> Listen {
        let track = track.and_then(|track| self.design.pool.get(track)).map(|track| track.name.clone());
        Listen { arm, track, rating: stars.try_into().ok(), mood_after: None, ..self.blank.listens[0].clone() }
    }

    /// No arm is better on average. People differ in generosity, in which arms suit them, and in how much they rate.
    /// Every arm but the random one gives all of them the same tracks, whose ratings differ by `between_tracks`.
    fn null_table(&self, people: usize, naming_tracks: usize, between_tracks: f32, seed: u64) -> Vec<Export> {
        let random = &mut StdRng::seed_from_u64(seed);
        let normal = |deviation: f32, random: &mut StdRng| deviation * random.sample::<f32, _>(StandardNormal);
        let appeal: Vec<_> = (0..POOL_TRACKS).map(|_| normal(between_tracks, random)).collect();
        let person = |number: usize| {
            let (rounds, generosity) = (random.random_range(2..=MOST_ROUNDS), normal(0.5, random));
            let mut listens = Vec::new();
            let Arms { compare, counterbalance } = &self.design.arms;
            let meets =
                |place: usize| *counterbalance != Counterbalance::BetweenPeople || place == number % compare.len();
            for (place, &arm) in compare.iter().enumerate().filter(|(place, _)| meets(*place)) {
                let usual = 3.0 + generosity + normal(0.4, random);
                let first = POOL_TRACKS - place * MOST_ROUNDS;
                let tracks: Vec<_> = match arm {
                    Random => index::sample(random, POOL_TRACKS / 2, rounds).into_vec(),
                    _ => (first..first + rounds).collect(),
                };
                for track in tracks {
                    let stars = (usual + appeal[track] + normal(0.9, random)).round().clamp(1.0, 5.0) as u8;
                    listens.push(self.task(arm, (arm == Random || number < naming_tracks).then_some(track), stars));
                }
            }
            Export { listens, ..self.blank.clone() }
        };
        (0..people).map(person).collect()
    }

    /// The percentages of tables with a finding, and of the last arm's intervals that hold its true mean.
    fn error_rates(&self, people: usize, naming_tracks: usize, between_tracks: f32) -> [f64; 2] {
        let outcome = |seed| {
            let analysis = Analysis::of(&self.design, &self.null_table(people, naming_tracks, between_tracks, seed));
            let [low, high] = analysis.arms.last().unwrap().rating.as_ref().unwrap().interval.unwrap();
            [analysis.comparisons.iter().any(|comparison| comparison.significant), (low..high).contains(&3.0)]
        };
        let outcomes: Vec<_> = (0..RUNS).into_par_iter().map(outcome).collect();
        let rates = [0, 1].map(|kind| 100.0 * outcomes.iter().filter(|one| one[kind]).count() as f64 / RUNS as f64);
        let (arms, pool) = (self.design.arms.compare.len(), self.design.pool.len());
        println!("{arms} arms, {people} people, pool {pool}, {naming_tracks} name tracks: found, covered {rates:?}");
        rates
    }
}

#[test]
fn with_no_effect_about_one_table_in_twenty_has_a_finding() {
    for (arms, people) in [(2, 30), (3, 10), (5, 30)] {
        let [findings, covered] = Setting::new(&ARMS[..arms], 0).error_rates(people, 0, 0.0);
        assert!((3.0..6.5).contains(&findings) && (93.0..97.0).contains(&covered));
    }
}

#[test]
fn with_no_effect_shared_tracks_make_no_findings_whether_or_not_they_are_named() {
    for (arms, people, naming_tracks) in [(2, 30, 24), (3, 10, 10), (5, 30, 24), (3, 30, 0)] {
        let [findings, covered] =
            Setting::new(&ARMS[..arms], POOL_TRACKS).error_rates(people, naming_tracks, BETWEEN_TRACKS);
        assert!(findings < 6.5 && covered > 93.0);
    }
    let [findings_if_ignored, _] = Setting::new(&ARMS[..2], 0).error_rates(30, 0, BETWEEN_TRACKS);
    assert!(findings_if_ignored > 15.0, "the tracks must matter for this test to mean anything");
}

#[test]
fn with_no_effect_arms_between_people_make_no_more_findings() {
    for (pool, between_tracks) in [(0, 0.0), (POOL_TRACKS, BETWEEN_TRACKS)] {
        let mut setting = Setting::new(&ARMS[..2], pool);
        setting.design.arms.counterbalance = Counterbalance::BetweenPeople;
        let [findings, covered] = setting.error_rates(30, 24, between_tracks);
        assert!((3.0..6.5).contains(&findings) && covered > 93.0);
    }
}

#[test]
fn only_the_outcome_that_the_study_names_is_tested() {
    let (_guard, folder) = study_from(Template::Calming);
    let (_, design) = folder.design().unwrap();
    // Calming music is rated lower, and leaves arousal lower by about 0.3.
    let person = |number: u8| {
        let task = |arm, stars: u8, arousal: f32| Listen {
            arm,
            rating: stars.try_into().ok(),
            mood_after: serde_json::from_value(json!({"valence": 0.0, "arousal": arousal})).unwrap(),
            ..blank_export().listens.remove(0)
        };
        let listens = vec![task(Full, 5, 0.5), task(Calm, 1 + number % 2, 0.18 + 0.01 * f32::from(number))];
        Export { listens, ..blank_export() }
    };
    let analysis = Analysis::of(&design, &(0..5).map(person).collect::<Vec<_>>());
    let findings: Vec<_> = analysis.comparisons.iter().filter_map(|comparison| comparison.finding()).collect();
    assert_eq!(
        findings,
        ["Tactus set to calm left arousal 0.30 points lower than Full Tactus (95% interval 0.28 to 0.32)."]
    );
}

/// Where everyone rates every track, moments and REML agree exactly. The figures are those of lme4 1.1.31 and
/// lmerTest 3.1.3 for `rating ~ arm + (1 | person) + (1 | person:arm) + (1 | track)`.
#[test]
fn a_balanced_table_gives_what_lme4_gives() {
    let made_up = "122333323441 112222224343 111223121312 444454435543 111332343442 \
                   232223233432 421442433433 423333444553 433433445535 212352445554";
    let setting = Setting::new(&ARMS[..2], 12);
    let person = |ratings: &str| {
        let task = |(track, digit): (usize, u8)| setting.task(ARMS[track / 6], Some(track), digit - b'0');
        Export { listens: ratings.bytes().enumerate().map(task).collect(), ..blank_export() }
    };
    let analysis = Analysis::of(&setting.design, &made_up.split(' ').map(person).collect::<Vec<_>>());
    let comparison = &analysis.comparisons[0];
    let difference = comparison.difference.as_ref().unwrap();
    assert_eq!(comparison.tracks, Tracks::Named);
    for (ours, theirs) in [
        (Some(difference.mean), 0.833_333),
        (difference.standard_error, 0.333_335),
        (difference.degrees_of_freedom, 13.632_27),
        (comparison.p, 0.025_859),
        (analysis.track_deviation, 0.438_853),
    ] {
        assert!((ours.unwrap() / theirs - 1.0).abs() < 1e-3, "{ours:?} against {theirs}");
    }
}
