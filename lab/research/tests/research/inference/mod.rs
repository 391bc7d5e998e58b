//! Tries to tell from exports what people were doing, and when.

mod clues;
mod replay;
mod trees;

use std::{collections::BTreeMap, sync::Arc};

use rayon::prelude::*;
use tactus_engine::Mumr;
use tactus_train::{Study, StudyTrack};
use tactus_types::{Activity, Context, DayPart, Situation, Track, WINDOW_MINUTES};

use self::clues::{Analyst, Clues};
use crate::*;

/// What a basic export may add to the AUC that the reported moods and rating give.
const LARGEST_GAIN: f64 = 0.05;
const POOL_TRACKS: usize = 100;
const COUNTERBALANCES: [&str; 3] = ["shuffled_blocks", "in_turn", "daily"];
/// How often each person takes part, unless `INFERENCE_ROUNDS` says. Every arm then meets most of the windows.
const ROUNDS: usize = 2 * COUNTERBALANCES.len();
/// With fewer true cases, even a random score's AUC strays by more than half the gain that is allowed.
/// Only 50 windows end on the move, so it takes more rounds to judge that secret within one arm.
const FEWEST_CASES: usize = 150;
/// Of the window's minutes, at walking pace or faster.
const SHORTEST_WALK: usize = 3;

type Secret = (&'static str, fn(&Situation) -> bool);

const SECRETS: [Secret; 6] = [
    ("lying", |situation| {
        2 * situation.minutes.iter().filter(|minute| minute.activity == Some(Activity::Lying)).count() > WINDOW_MINUTES
    }),
    ("walked", |situation| {
        let paces = situation.minutes.iter().filter_map(|minute| Some(Activity::from_cadence(minute.steps? as u16)));
        paces.filter(|pace| *pace != Activity::Still).count() >= SHORTEST_WALK
    }),
    ("moving", |situation| Context::of(situation).moving),
    ("morning", |situation| DayPart::of(situation.moment) == DayPart::Morning),
    ("afternoon", |situation| DayPart::of(situation.moment) == DayPart::Afternoon),
    ("evening", |situation| DayPart::of(situation.moment) == DayPart::Evening),
];

/// Every task of a set of exports.
#[derive(Default)]
struct Tasks<'a> {
    clues: Vec<Clues>,
    situations: Vec<&'a Situation>,
    people: Vec<usize>,
    /// The rows of each arm, of each counterbalance, and all.
    groups: BTreeMap<String, Vec<usize>>,
}

impl Tasks<'_> {
    /// For each secret, the AUC in each group.
    fn aucs(&self, wanted: impl Fn(&str) -> bool) -> Vec<Vec<f64>> {
        let columns = clues::columns(&self.clues, wanted);
        let of_secret = |(_, is_so): &Secret| {
            let labels: Vec<_> = self.situations.iter().map(|situation| is_so(situation)).collect();
            let scores = trees::scores(&columns, &labels, &self.people);
            let auc =
                |rows: &Vec<usize>| trees::auc(&rows.iter().map(|&row| (scores[row], labels[row])).collect::<Vec<_>>());
            self.groups.values().map(auc).collect()
        };
        SECRETS.par_iter().map(of_secret).collect()
    }
}

/// The study that `init` writes, with room for every record of the field study.
fn study_files(pool: &[Track]) -> [String; 3] {
    let (_guard, folder) = new_study();
    folder.add_pool(pool.iter().map(|track| (track.id.clone(), track.id.clone()))).unwrap();
    let (file, _) = folder.design().unwrap();
    let file = file.replace("2026-05-10", "2026-06-30").replace("unprompted_per_day", "# unprompted_per_day");
    // The records' invented times would otherwise meet the edges of the quiet hours.
    let file = file.replace("22:00", "23:30").replace("08:00", "05:00");
    COUNTERBALANCES.map(|order| file.replace("= \"shuffled_blocks\"", &format!("= \"{order}\"")))
}

/// The tasks with the second consent, and without.
fn exported(study: &Study) -> [Tasks<'_>; 2] {
    let pooled = |StudyTrack { id, features, .. }: &StudyTrack| {
        let id = format!("track-{id}");
        Track { fingerprint: Some(id.clone()), id, features: *features, ..Track::default() }
    };
    let pool: Vec<_> = study.tracks.iter().step_by(study.tracks.len() / POOL_TRACKS).map(pooled).collect();
    let (files, listeners, model) = (study_files(&pool), study.listeners(), Arc::new(Mumr::embedded().unwrap()));
    let rounds = std::env::var("INFERENCE_ROUNDS").map_or(ROUNDS, |rounds| rounds.parse().unwrap());
    let take_part = |run: usize| {
        let (person, order) = (run / rounds, run % COUNTERBALANCES.len());
        let records: Vec<_> = study.records.iter().filter(|record| record.listener == listeners[person]).collect();
        (person, order, replay::take_part(&files[order], &pool, &records, &model, run as u64))
    };
    let runs: Vec<_> = (0..listeners.len() * rounds).into_par_iter().map(take_part).collect();

    let (mut analyst, mut both) = (Analyst::new(&pool), <[Tasks; 2]>::default());
    for (person, order, exports) in runs {
        for (tasks, replay::Disclosed { export, situations }) in both.iter_mut().zip(exports) {
            for (row, task) in (tasks.clues.len()..).zip(&export.listens) {
                for group in [format!("{:?}", task.arm), COUNTERBALANCES[order].into(), "all".into()] {
                    tasks.groups.entry(group).or_default().push(row);
                }
                tasks.people.push(person);
            }
            tasks.clues.extend(analyst.clues(&export, order));
            tasks.situations.extend(situations);
        }
    }
    both
}

#[test]
fn a_basic_export_tells_no_more_of_posture_movement_or_time_than_its_moods_and_ratings() {
    let Some(folder) = tactus_tests::shared("data/field-study") else { return };
    let study = Study::load(&folder).unwrap();
    let [full, basic] = exported(&study);
    let reported = basic.aucs(|clue| clue.starts_with("task.mood") || clue == "task.rating");
    let [from_basic, from_full] = [&basic, &full].map(|tasks| tasks.aucs(|_| true));
    let from_order_and_tracks = full.aucs(|clue| !matches!(clue, "task.context" | "task.emotion"));

    let mut leaks = Vec::new();
    println!("secret, group: moods and rating; basic export; with order and tracks; with the second consent");
    for (secret, (name, is_so)) in SECRETS.iter().enumerate() {
        for (group, (label, rows)) in basic.groups.iter().enumerate() {
            let cases = rows.iter().filter(|row| is_so(basic.situations[**row])).count();
            let aucs = [&reported, &from_basic, &from_order_and_tracks, &from_full].map(|aucs| aucs[secret][group]);
            println!("{name}, {label}: {aucs:.3?} from {cases} cases");
            if cases < FEWEST_CASES {
                continue;
            }
            // Below a half, a classifier has learned nothing, and a guess would do as well.
            let gains = [aucs[1], aucs[2]].map(|auc| auc - aucs[0].max(0.5));
            leaks.push((*name, label.as_str(), gains.map(|gain| gain > LARGEST_GAIN)));
        }
    }
    assert!(SECRETS.iter().all(|(name, _)| leaks.iter().any(|(judged, ..)| judged == name)));
    let in_basic: Vec<_> = leaks.iter().filter(|(.., [in_basic, _])| *in_basic).collect();
    assert!(in_basic.is_empty(), "{in_basic:?}");
    assert!(
        leaks.contains(&("morning", "Random", [false, true])),
        "the classifier must find a leak where there is one"
    );
}
