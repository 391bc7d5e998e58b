//! What is learned is a function of what is stored.

use std::{fs, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use tactus_engine::AnalysedFile;

use crate::*;

const TRACKS: usize = 12;

#[derive(Debug, Clone)]
enum Step {
    /// A table describes a track, with more detail the higher the number.
    Import(usize, u8),
    Scan(usize, u8),
    Remove(usize),
    /// Listens from one minute of the week on, so that they often land among earlier ones.
    Feedback(i64, usize),
    Undo(usize),
    Backup,
    Restore,
    Reopen,
    Pick,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        2 => (0..TRACKS, 0..4_u8).prop_map(|(track, detail)| Step::Import(track, detail)),
        2 => (0..TRACKS, 0..4_u8).prop_map(|(track, detail)| Step::Scan(track, detail)),
        1 => (0..TRACKS).prop_map(Step::Remove),
        4 => (0..5000_i64, 1..45_usize).prop_map(|(minute, count)| Step::Feedback(minute, count)),
        2 => any::<usize>().prop_map(Step::Undo),
        1 => Just(Step::Backup),
        1 => Just(Step::Restore),
        1 => Just(Step::Reopen),
        4 => Just(Step::Pick),
    ]
}

fn described(index: usize, detail: u8) -> Track {
    let track = tracks(TRACKS).remove(index);
    Track {
        artist: Some(format!("Artist {}", (index + usize::from(detail / 3)) % 4)),
        genre: (detail > 0).then(|| ["rock", "jazz"][index % 2].into()),
        features: track.features.with(Feature::Loudness, -4.0 * f32::from(detail)).unwrap(),
        ..track
    }
}

/// Each track's chance of a finish and its rating, and the agent's table.
fn predictions(engine: &Engine) -> Vec<f32> {
    let at = monday().plus_seconds(7 * 86_400);
    let ids: Vec<_> = engine.tracks().unwrap().into_iter().map(|entry| entry.track.id).collect();
    let mut picks = engine.recommend(&Request::new(at, TRACKS)).unwrap();
    picks.sort_by(|one, other| one.id.cmp(&other.id));
    let values = engine.learned().unwrap().into_iter().flatten().map(|cell| cell.value / 100.0);
    engine.predict(&ids, at).unwrap().into_iter().chain(picks.iter().map(|pick| pick.rating)).chain(values).collect()
}

fn assert_alike(one: &Engine, other: &Engine) {
    let (one, other) = (predictions(one), predictions(other));
    // MUMR rounds a little differently in batches of different sizes.
    assert!(
        one.len() == other.len() && one.iter().zip(&other).all(|(one, other)| (one - other).abs() < 1e-4),
        "{one:?}\n{other:?}"
    );
}

fn without_snapshots(path: &Path) -> Engine {
    let copy = path.with_file_name("copy.db");
    fs::copy(path, &copy).unwrap();
    rusqlite::Connection::open(&copy).unwrap().execute("DELETE FROM snapshots", []).unwrap();
    open(&copy)
}

fn live_through(steps: &[Step], path: &Path) -> Engine {
    let (mut engine, mut backup) = (open(path), Vec::new());
    engine.upsert_tracks(&(0..TRACKS).map(|index| described(index, 0)).collect::<Vec<_>>()).unwrap();
    for step in steps {
        match *step {
            Step::Import(index, detail) => _ = engine.upsert_tracks(&[described(index, detail)]).unwrap(),
            Step::Scan(index, detail) => {
                let track = &Track { fingerprint: Some(format!("audio {index}")), ..described(index, detail) };
                engine.store_analysis(&AnalysedFile { track, unchanged: false, may_come_from: &|_, _| false }).unwrap();
            }
            Step::Remove(index) => _ = engine.remove_tracks(&[format!("t{index}")]).unwrap(),
            Step::Feedback(minute, count) => {
                for play in 0..count {
                    let feedback =
                        [Feedback::Finish, Feedback::Skip, Feedback::Replay, Feedback::Skip, Feedback::Left][play % 5];
                    let at = monday().plus_seconds(60 * (minute + play as i64 / 2));
                    engine
                        .feedback(&Report::new(format!("t{}", (minute as usize + play) % TRACKS), feedback, at))
                        .unwrap();
                }
            }
            Step::Undo(index) => {
                let history = engine.history(None).unwrap();
                history.iter().cycle().nth(index % 500).inspect(|listen| engine.undo(&listen.feedback_id).unwrap());
            }
            Step::Backup => {
                backup.clear();
                engine.backup(&mut backup).unwrap();
            }
            Step::Restore if backup.is_empty() => {}
            Step::Restore => _ = engine.restore(&backup[..]).unwrap(),
            Step::Reopen => engine = open(path),
            Step::Pick => _ = engine.recommend(&Request::new(monday().plus_seconds(3 * 86_400), 1)).unwrap(),
        }
    }
    engine
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_live_engine_a_reopened_one_and_one_with_no_snapshot_agree(steps in prop::collection::vec(step(), 5..25)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tactus.db");
        let live = live_through(&steps, &path);
        assert_alike(&live, &open(&path));
        drop(live);
        let bare = without_snapshots(&path);
        assert_alike(&open(&path), &bare);
    }
}

#[test]
fn richer_features_teach_alike_whether_they_come_before_the_listens_or_after() {
    let [first, imported, restored] = [3, 0, 0].map(|detail| {
        let engine = engine_with(40);
        engine.upsert_tracks(&(0..TRACKS).map(|index| described(index, detail)).collect::<Vec<_>>()).unwrap();
        listen(&engine, 0..40);
        engine.learned().unwrap();
        engine
    });
    assert_ne!(predictions(&first), predictions(&imported));
    imported.upsert_tracks(&(0..TRACKS).map(|index| described(index, 3)).collect::<Vec<_>>()).unwrap();
    assert_alike(&first, &imported);

    let (mut backup, with_genres) = (Vec::new(), engine_with(40));
    with_genres
        .upsert_tracks(
            &(0..TRACKS).map(|index| Track { genre: Some("folk".into()), ..described(index, 0) }).collect::<Vec<_>>(),
        )
        .unwrap();
    with_genres.backup(&mut backup).unwrap();
    restored.restore(&backup[..]).unwrap();
    listen(&with_genres, 0..40);
    assert_alike(&with_genres, &restored);
}

#[test]
fn deleting_skipped_tracks_leaves_the_dislike_of_their_artist() {
    let engine = engine_with(40);
    let chance = || engine.predict(&["t34".into()], monday().plus_seconds(86_400)).unwrap()[0];
    let untaught = chance();
    for (play, id) in (0..).zip(["t0", "t17", "t0", "t17"]) {
        engine.feedback(&Report::new(id, Feedback::Skip, monday().plus_seconds(60 * play))).unwrap();
    }
    let taught = chance();
    engine.remove_tracks(&["t0".into(), "t17".into()]).unwrap();
    engine.set_model(None);
    assert!(taught < untaught && chance() == taught);
}

#[test]
fn listens_in_the_future_do_not_disturb_the_present() {
    let [plain, misdated] = [0, 3].map(|count| {
        let (engine, far_off): (_, Moment) = (engine_with(30), "2099-01-02T10:00:00Z".parse().unwrap());
        for index in 0..count {
            engine
                .feedback(&Report::new(format!("t{index}"), "5".parse().unwrap(), far_off.plus_seconds(60 * index)))
                .unwrap();
        }
        let play = |index: i64| {
            let at = monday().plus_seconds(180 * index);
            let id = engine.recommend(&Request::new(at, 1)).unwrap().remove(0).id;
            engine.feedback(&Report::new(&id, Feedback::Finish, at)).unwrap();
            id
        };
        (0..40).map(play).collect::<Vec<_>>()
    });
    assert_eq!(plain, misdated);
}

#[test]
fn a_clock_that_has_fallen_years_behind_forgets_nothing() {
    let engine = engine_with(40);
    listen(&engine, 0..40);
    let rating = |at: &str| {
        engine.recommend(&Request { among: Some(vec!["t3".into()]), ..Request::new(at.parse().unwrap(), 1) }).unwrap()
            [0]
        .rating
    };
    assert_eq!(rating("2010-01-04T08:30:00Z"), rating("2026-06-01T08:30:00Z"));
}
