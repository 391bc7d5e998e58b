use std::{fs, path::Path, sync::Arc};

use serde_json::Value;
use tactus_engine::{Mumr, Report};
use tactus_study::{Consent, Error, Step};
use tactus_types::Feedback;

use crate::*;

fn open(folder: &Path) -> Engine {
    Engine::open(folder.join("store.db"), Options::default()).unwrap()
}

fn load(engine: &Engine) -> Participant<'_> {
    Participant::load(engine).unwrap().unwrap()
}

fn files_hold(folder: &Path, mark: impl AsRef<[u8]>) -> bool {
    let holds = |bytes: Vec<u8>| bytes.windows(mark.as_ref().len()).any(|window| window == mark.as_ref());
    fs::read_dir(folder).unwrap().any(|entry| holds(fs::read(entry.unwrap().path()).unwrap()))
}

#[test]
fn a_new_process_carries_on_after_any_step() {
    let (folder, at) = (tempfile::tempdir().unwrap(), may(4, "09:00"));
    // Never closed, as when a process is killed.
    let process = || &*Box::leak(Box::new(open(folder.path())));
    join(&stocked(open(folder.path()), 5), FILE, Consent::Basic);
    let task = load(process()).begin_task(CALM, at).unwrap();
    assert_eq!(load(process()).status(at).unwrap().task.as_ref(), Some(&task));
    load(process()).rate(stars(2), at).unwrap();
    assert_eq!(load(process()).status(at).unwrap().task, Some(Task { step: Step::MoodAfter, ..task }));
    load(process()).complete_task(CALM, at).unwrap();
    load(process()).finish(at).unwrap();
    assert_eq!(load(process()).preview(at).unwrap().listens[0].rating, Some(stars(2)));
}

#[test]
fn a_rating_that_was_stored_but_not_taught_is_taught_before_the_next_pick() {
    let (rated, interrupted) = (engine(5), engine(5));
    do_task(&mut join(&rated, FILE, Consent::Basic), may(4, "09:00"));
    interrupted.records("study").put(rated.records("study").all().unwrap()).unwrap();
    load(&interrupted).begin_task(CALM, may(4, "11:00")).unwrap();
    assert_eq!(interrupted.history(None).unwrap(), rated.history(None).unwrap());
}

#[test]
fn deleting_and_withdrawing_leave_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let engine = stocked(open(folder.path()), 5);
    let mut participant = join(&engine, FILE, Consent::Basic);
    let kept = do_task(&mut participant, may(4, "09:00"));
    let deleted = do_task(&mut participant, may(4, "11:11"));
    let pseudonym = participant.status(may(4, "12:00")).unwrap().pseudonym;
    let remembered = || engine.summary().map(|summary| (summary.listens, summary.moods)).unwrap();
    assert!(files_hold(folder.path(), "T11:11") && files_hold(folder.path(), &pseudonym));

    participant.delete(deleted.number).unwrap();
    participant.delete(deleted.number).unwrap();
    assert_eq!(participant.records().iter().map(|record| record.number).collect::<Vec<_>>(), [kept.number]);
    assert_eq!((remembered(), files_hold(folder.path(), "T11:11")), ((1, 1), false));

    Participant::withdraw(&engine).unwrap();
    assert_eq!((remembered(), files_hold(folder.path(), &pseudonym)), ((0, 0), false));
    assert!(Participant::load(&engine).unwrap().is_none());
}

#[test]
fn a_deleted_records_mood_leaves_the_listens_that_followed_it() {
    let folder = tempfile::tempdir().unwrap();
    let engine = stocked(open(folder.path()), 5);
    let mut participant = join(&engine, FILE, Consent::Basic);
    let moods = [Mood { valence: -0.8371, arousal: 0.6193 }, Mood { valence: -0.7219, arousal: 0.4877 }];
    for (mood, at) in moods.into_iter().zip([may(4, "09:00"), may(4, "09:20")]) {
        participant.begin_task(mood, at).unwrap();
        participant.abandon_task().unwrap();
        engine.feedback(&Report::new(track(0).id, Feedback::Finish, at.plus_seconds(600))).unwrap();
    }
    // As a listen's situation has it.
    let packed = |mood: Mood| [mood.valence, mood.arousal].map(f32::to_le_bytes).concat();
    let copies = || moods.map(|mood| files_hold(folder.path(), packed(mood)));
    assert_eq!(copies(), [true, true]);
    participant.delete(2).unwrap();
    assert_eq!(copies(), [true, false]);
    Participant::withdraw(&engine).unwrap();
    assert_eq!((copies(), engine.history(None).unwrap().len()), ([false, false], 2));
}

#[test]
fn an_update_of_the_model_does_not_reach_a_running_study() {
    let updated = Arc::new(another_model());
    let [before, after, joined_after] = [None, Some(false), Some(true)].map(|update_first| {
        let engine = engine(20);
        if update_first == Some(true) {
            engine.set_model(Some(updated.clone()));
        }
        let mut participant = join(&engine, FILE, Consent::Basic);
        engine.set_model(update_first.map(|_| updated.clone()));
        do_task(&mut participant, may(4, "09:00"));
        assert_eq!(engine.model().unwrap().version() == updated.version(), update_first.is_some());
        let state: Value = serde_json::from_slice(&engine.records("study").get("state").unwrap().unwrap()).unwrap();
        let field = |name: &str| state["entries"][0]["listen"][name].to_string();
        (field("model"), ["predicted_rating", "predicted_mood_after"].map(field))
    });
    assert_eq!(before, after);
    assert_ne!(before.1, joined_after.1, "the two models must differ for this test to mean anything");
}

/// The embedded model, with the signs of its ranking weights turned over.
fn another_model() -> Mumr {
    let mut files = Mumr::embedded().unwrap().files().map(|(_, bytes)| bytes.to_vec());
    let is_weight = |bytes: &[u8; 4]| f32::from_le_bytes(*bytes).abs() < 10.0;
    for alignment in 0..4 {
        // Only in a tensor do so many words in a row read as small numbers.
        let runs = files[2][alignment..].as_chunks_mut().0.split_mut(|word| !is_weight(word));
        for run in runs.filter(|run| run.len() >= 64) {
            let end = run.len() - 16;
            run[16..end].iter_mut().for_each(|weight| weight[3] ^= 0x80);
        }
    }
    Mumr::from_bytes(files).unwrap()
}

#[test]
fn a_study_stored_by_the_first_release_carries_on_with_the_same_prompts_and_arms() {
    let engine = engine(5);
    let state = include_str!("state-v1.json").replace("MODEL", engine.model().unwrap().version());
    engine.records("study").put([("file", FILE), ("state", &state)]).unwrap();
    let mut participant = load(&engine);
    assert_eq!(participant.status(may(5, "12:00")).unwrap().next_prompt, Some(may(5, "13:38")));
    (0..4).for_each(|hour| _ = do_task(&mut participant, may(5, "12:00").plus_seconds(hour * 3600)));
    let export = participant.preview(may(11, "00:00")).unwrap();
    assert_eq!((export.pseudonym.as_str(), export.listens[0].rating), ("P-FFKQ-RMYC-8AS4", Some(stars(4))));
    let arms: Vec<_> = export.listens.iter().map(|listen| listen.arm).collect();
    assert_eq!(format!("{arms:?}"), "[Random, Mumr, Full, Caapg, MumrWithoutContext]");
}

#[test]
fn a_newer_releases_study_is_refused_untouched_and_can_be_withdrawn_from() {
    let engine = engine(5);
    let newer = include_str!("state-v1.json").replace("\"version\": 1", "\"version\": 2");
    engine.records("study").put([("file", FILE), ("state", &newer)]).unwrap();
    assert!(matches!(Participant::load(&engine), Err(Error::Unreadable)));
    assert_eq!(engine.records("study").get("state").unwrap().unwrap(), newer.as_bytes());
    Participant::withdraw(&engine).unwrap();
    join(&engine, FILE, Consent::Basic);
}
