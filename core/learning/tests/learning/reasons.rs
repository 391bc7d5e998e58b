//! A reason names what got a track picked, and is true.

use crate::*;

/// The reason for one track, when nothing else may be picked.
fn reason(recommender: &Recommender, (key, track): (u32, &Track), situation: &Situation) -> String {
    let mut choice =
        recommender.recommend(&Query { among: Some(&[TrackKey(key)]), ..Query::new(situation, 1) }).unwrap().remove(0);
    choice.reason.name_subject(track);
    choice.reason.in_english(Context::of(situation), choice.emotion)
}

#[test]
fn with_no_listens_nothing_is_claimed_about_taste() {
    let picks = recommender(400).recommend(&Query::new(&situation(0), 100)).unwrap();
    assert!(picks.iter().all(|pick| pick.reason.cause == Cause::Unheard));
}

#[test]
fn a_neglected_track_is_likelier_than_its_twins_and_says_so() {
    let twin = Track { title: None, artist: None, ..track(1) };
    let mut recommender = recommender_of((0..40).map(|_| twin.clone()));
    for key in 0..40 {
        hear(&mut recommender, key, &situation(if key == 0 { -90 } else { -1 } * DAY), Feedback::NotNow);
    }
    let firsts = (0..200).map(|second| keys(&recommender, &Query::new(&situation(second), 1))[0]);
    // Its fair share is one in 25, since the last 15 are resting.
    assert!(firsts.filter(|&key| key == 0).count() > 60);
    assert!(reason(&recommender, (0, &twin), &situation(0)).ends_with("not heard for over a month"));
}

#[test]
fn a_habit_is_claimed_only_in_the_context_where_it_was_seen() {
    let mut recommender = recommender(400);
    for (upbeat, quiet) in keys_of(Emotion::Relaxation).zip(keys_of(Emotion::Distress)).take(4) {
        hear(&mut recommender, upbeat, &on_foot(0, 100), Feedback::Finish);
        hear(&mut recommender, quiet, &on_foot(0, 100), Feedback::Skip);
    }
    let key = keys_of(Emotion::Relaxation).nth(19).unwrap();
    let reason = |situation| reason(&recommender, (key, &track(key)), &situation);
    assert_eq!(reason(on_foot(DAY, 100)), "walking, weekday morning: you usually finish mellow tracks");
    assert!(!reason(situation(DAY)).contains("usually"));
}

#[test]
fn the_artist_the_genre_and_the_cadence_are_named() {
    let tracks: Vec<_> = (0..40)
        .map(|key| match key % 4 {
            0 => Track { artist: Some("Ann Example".into()), ..Track::default() },
            2 => Track { genre: Some("Cool Jazz".into()), ..Track::default() },
            _ => with(Track::default(), Feature::Tempo, 82.0),
        })
        .collect();
    let mut recommender = recommender_of(tracks.iter().cloned());
    (0..24).for_each(|key| {
        hear(&mut recommender, key, &situation(0), [Feedback::Finish, Feedback::Skip][key as usize % 2])
    });
    let reason = |key: u32, situation| reason(&recommender, (key, &tracks[key as usize]), &situation);
    assert_eq!(reason(36, situation(DAY)), "weekday morning: you usually finish tracks by Ann Example");
    assert_eq!(reason(38, situation(DAY)), "weekday morning: you usually finish Cool Jazz");
    assert_eq!(reason(39, on_foot(DAY, 164)), "running, weekday morning: its beat fits your 164 steps a minute");
}
