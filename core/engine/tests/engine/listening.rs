use tactus_engine::Error;
use tactus_types::{Mood, Recorder, Weather};

use crate::*;

#[test]
fn feedback_delivered_twice_counts_once_even_after_an_undo() {
    let engine = engine_with(40);
    listen(&engine, 0..2);
    engine.undo("listen 0").unwrap();
    listen(&engine, 0..2);
    let history = engine.history(None).unwrap();
    assert_eq!(history.iter().map(|listen| listen.feedback_id.as_str()).collect::<Vec<_>>(), ["listen 1"]);

    let reused = Report { feedback_id: Some("listen 1".into()), ..Report::new("t5", Feedback::Skip, monday()) };
    assert!(engine.feedback(&reused).unwrap_err().to_string().contains("already used"));
    assert!(matches!(engine.feedback(&Report::new("nope", Feedback::Skip, monday())), Err(Error::UnknownTrack(_))));
}

#[test]
fn late_feedback_is_filed_under_the_context_of_its_own_time() {
    let engine = engine_with(40);
    let now = monday().unix_minute();
    engine.record_history(&(now - 10..now).map(|minute| band_minute(minute, 1, 110, 100)).collect::<Vec<_>>()).unwrap();
    engine.feedback(&Report::new("t1", Feedback::Finish, monday().plus_seconds(12 * 3600))).unwrap();
    engine.feedback(&Report::new("t2", Feedback::Finish, monday())).unwrap();
    let contexts: Vec<_> = engine.history(None).unwrap().iter().map(|listen| listen.context.to_string()).collect();
    assert_eq!(contexts, ["moving, weekday morning", "still, weekday evening"]);
    assert_eq!(engine.last_reported().unwrap().unwrap().id, "t2");
}

#[test]
fn undo_unlearns_exactly_from_either_side_of_a_snapshot() {
    for undone in [3, 69] {
        let (engine, without) = (engine_with(40), engine_with(40));
        ratings(&engine);
        listen(&engine, 0..70);
        listen(&without, 0..undone);
        listen(&without, undone + 1..70);
        assert_ne!(ratings(&engine), ratings(&without));
        engine.undo(&format!("listen {undone}")).unwrap();
        assert_eq!(ratings(&engine), ratings(&without));
    }
}

#[test]
fn listens_during_a_pause_never_teach() {
    let engine = engine_with(40);
    let before = ratings(&engine);
    engine.set_learning_paused(true).unwrap();
    listen(&engine, 0..5);
    engine.set_learning_paused(false).unwrap();
    engine.set_model(None);
    assert_eq!(ratings(&engine), before);
    assert_eq!(engine.history(None).unwrap().iter().filter(|listen| !listen.learned).count(), 5);
}

#[test]
fn a_reopened_or_second_engine_knows_what_the_first_learned() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tactus.db");
    let (first, second) = (open(&path), open(&path));
    first.upsert_tracks(&tracks(40)).unwrap();
    let untaught = (ratings(&first), ratings(&second));
    listen(&first, 0..45);
    let taught = ratings(&first);
    assert_ne!(taught, untaught.0);
    assert_eq!(ratings(&second), taught);
    drop((first, second));
    assert_eq!(ratings(&open(&path)), taught);
}

#[test]
fn mood_weather_and_speed_expire_and_absurd_ones_are_refused_by_name() {
    let engine = engine_with(0);
    let (mood, weather) =
        (Mood { valence: 0.5, arousal: -0.5 }, Weather { humidity_percent: Some(80.0), ..Weather::default() });
    engine.report_mood(mood, monday()).unwrap();
    engine.report_weather(weather, monday()).unwrap();
    engine.report_speed(1.5, monday()).unwrap();
    let after = |minutes: i64| {
        engine.situation(monday().plus_seconds(minutes * 60)).map(|s| (s.mood, s.weather, s.speed)).unwrap()
    };
    assert_eq!(after(1), (Some(mood), weather, Some(1.5)));
    assert_eq!(after(90), (None, weather, None));
    assert_eq!(after(200), (None, Weather::default(), None));

    let pascals = Weather { pressure_hpa: Some(101_325.0), ..weather };
    assert!(engine.report_weather(pascals, monday()).unwrap_err().to_string().starts_with("pressure_hpa must"));
    assert!(engine.report_speed(f32::NAN, monday()).unwrap_err().to_string().starts_with("speed must"));
}

#[test]
fn listens_from_before_a_track_was_analysed_teach_once_it_is() {
    let (late, early) = (engine_with(0), engine_with(40));
    let titles_only = tracks(40).into_iter().map(|track| Track { features: TrackFeatures::default(), ..track });
    late.upsert_tracks(&titles_only.collect::<Vec<_>>()).unwrap();
    for engine in [&late, &early] {
        listen(engine, 0..35);
        engine.learned().unwrap();
    }
    late.upsert_tracks(&tracks(40)).unwrap();
    assert_eq!((late.learned().unwrap(), ratings(&late)), (early.learned().unwrap(), ratings(&early)));
}
