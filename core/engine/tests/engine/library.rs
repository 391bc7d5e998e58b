use tactus_engine::{Error, Request};
use tactus_types::{Feature, Track, TrackFeatures};

use crate::*;

fn picked(engine: &Engine, request: &Request) -> Vec<String> {
    let mut ids: Vec<_> = engine.recommend(request).unwrap().into_iter().map(|pick| pick.id).collect();
    ids.sort();
    ids
}

#[test]
fn an_update_keeps_what_it_leaves_absent() {
    let engine = engine_with(2);
    let features = TrackFeatures::default().with(Feature::Tempo, 99.0).unwrap();
    assert_eq!(engine.upsert_tracks(&[Track { id: "t1".into(), features, ..Track::default() }]).unwrap(), 0);
    let expected = tracks(2).pop().unwrap();
    let expected = Track { features: expected.features.with(Feature::Tempo, 99.0).unwrap(), ..expected };
    assert_eq!(engine.track("t1").unwrap().unwrap().track, expected);
}

#[test]
fn one_bad_track_refuses_its_whole_batch() {
    let engine = engine_with(0);
    let error = engine.upsert_tracks(&[tracks(1), vec![Track::default()]].concat()).unwrap_err();
    assert_eq!(error.to_string(), "a track's id must not be empty");
    assert_eq!(engine.tracks().unwrap(), []);
}

#[test]
fn picks_follow_additions_removals_bans_and_exclusions() {
    let engine = engine_with(3);
    let request = Request::new(monday(), 10);
    assert_eq!(picked(&engine, &request), ["t0", "t1", "t2"]);
    engine.upsert_tracks(&[Track { id: "bare".into(), ..Track::default() }]).unwrap();
    assert_eq!(engine.remove_tracks(&["t0".into(), "unknown".into()]).unwrap(), 1);
    engine.set_banned("t1", true).unwrap();
    assert_eq!(picked(&engine, &request), ["bare", "t2"]);
    engine.set_banned("t1", false).unwrap();
    assert_eq!(picked(&engine, &Request { exclude: vec!["t2".into(), "unknown".into()], ..request }), ["bare", "t1"]);
    assert!(matches!(engine.set_banned("t0", true), Err(Error::UnknownTrack(_))));
}

#[test]
fn history_follows_a_track_through_removal_and_a_new_id() {
    let engine = engine_with(40);
    listen(&engine, 0..1);
    engine.remove_tracks(&["t0".into()]).unwrap();
    engine.change_track_id("t0", "moved").unwrap();
    assert_eq!(engine.upsert_tracks(&[Track { id: "moved".into(), ..Track::default() }]).unwrap(), 1);
    assert_eq!(engine.history(None).unwrap()[0].id, "moved");
    assert!(engine.change_track_id("t1", "moved").is_err());
}

#[test]
fn text_comes_back_as_it_went_in() {
    let engine = engine_with(0);
    let track =
        Track { id: "'); DROP TABLE tracks; --".into(), title: Some("🎵\0 \"é\"\n".into()), ..Track::default() };
    engine.upsert_tracks(std::slice::from_ref(&track)).unwrap();
    assert_eq!(engine.track(&track.id).unwrap().unwrap().track, track);
}
