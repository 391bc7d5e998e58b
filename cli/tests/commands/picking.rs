//! Predicting, starting from a track, keeping to a group and keeping one out.

use serde_json::json;

use crate::*;

fn user() -> User {
    let user = User::new();
    let rows = (0..40).map(|id| {
        let (genre, energy) = [("Indie Rock", 0.9), ("cool jazz", 0.2)][id % 2];
        format!("{id},Song {id},Artist {},{genre},0.{},{energy}\n", id % 10, 1 + id % 8)
    });
    fs::write(user.path("tracks.csv"), format!("id,title,artist,genre,valence,energy\n{}", String::from_iter(rows)))
        .unwrap();
    user.text(&["import", "tracks.csv"]);
    user
}

fn ids(user: &User, args: &[&str]) -> Vec<u32> {
    user.json(args).as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn feedback_moves_the_chance_of_a_finish_and_keeps_how_it_was_heard() {
    let user = user();
    user.text(&["feedback", "0", "finish", "--heard", "200", "--chosen", "--at", MONDAY]);
    user.text(&["feedback", "1", "skip", "--heard", "12.5", "--at", MONDAY]);
    user.text(&["feedback", "5", "left", "--at", MONDAY]);
    let chances = user.json(&["predict", "0", "2", "3", "1"]);
    let chances = chances.as_array().unwrap().iter().map(|row| row["finish"].as_f64().unwrap());
    assert!(chances.is_sorted_by(|more, less| 1.0 > *more && more > less && *less > 0.0));
    let history = user.json(&["history"]);
    assert_eq!(
        [&history[0]["chosen"], &history[1]["heard_seconds"], &history[2]["feedback"]],
        [&json!(true), &json!(12.5), &json!("left")]
    );
    assert!(user.error(&["predict", "0", "nope"]).contains("\"nope\""));
}

#[test]
fn similar_tracks_and_picks_like_one_keep_to_its_kind_without_it() {
    let user = user();
    for args in [&["similar", "1", "-n", "8"][..], &["recommend", "--like", "1", "-n", "8", "--at", MONDAY]] {
        let found = ids(&user, args);
        assert!(found.len() == 8 && found.iter().all(|&id| id % 2 == 1 && id != 1), "{found:?}");
    }
}

#[test]
fn a_group_is_kept_to_or_kept_out_until_that_is_lifted() {
    let user = user();
    assert!(ids(&user, &["recommend", "--artist", "artist 3"]).iter().all(|id| id % 10 == 3));
    assert_eq!(user.json(&["exclude", "--genre", "rock"]), json!([{ "kind": "genre", "name": "rock" }]));
    assert_eq!(ids(&user, &["recommend", "-n", "99"]).iter().map(|id| id % 2).collect::<Vec<_>>(), [1; 20]);
    user.text(&["exclude", "--genre", "rock", "--lift"]);
    assert_eq!(ids(&user, &["recommend", "-n", "99"]).len(), 40);

    assert_eq!(user.json(&["adventure", "0.25"]), json!({ "adventure": 0.25 }));
    assert!(user.error(&["adventure", "-1"]).contains("from 0 to 1"));
}

#[test]
fn a_backtest_scores_tactus_and_the_count_and_names_a_broken_log() {
    let Some(log) = tactus_tests::shared("data/listening-logs/g") else { return };
    let user = User::new();
    let rows = user.json(&["backtest", log.to_str().unwrap(), "--plays", "1000"]);
    assert_eq!([&rows[0]["model"], &rows[1]["model"]], ["tactus", "count"]);
    assert!(rows[0]["concordance"].as_f64().unwrap() > rows[1]["concordance"].as_f64().unwrap(), "{rows}");
    assert!(user.error(&["backtest", "nowhere"]).contains("tracks.csv"));
}
