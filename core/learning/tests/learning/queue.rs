//! How picks are drawn and steered.

use crate::*;

#[test]
fn a_queue_has_each_track_once_and_no_run_of_an_artist() {
    let mut recommender = recommender(200);
    (0..5).for_each(|key| hear(&mut recommender, key, &situation(key.into()), Feedback::Replay));
    let queue = keys(&recommender, &Query::new(&situation(60), 1000));
    assert_eq!((queue.len(), queue.iter().collect::<HashSet<_>>().len()), (200, 200));
    assert!(queue[..150].windows(2).all(|pair| pair[0] / 5 != pair[1] / 5));
    assert_eq!(queue[195..], [0, 1, 2, 3, 4]);
}

#[test]
fn one_pick_at_a_time_also_changes_artist_and_three_tracks_go_round() {
    for (tracks, apart) in [(60, 5), (3, 1)] {
        let mut recommender = recommender(tracks);
        let played: Vec<_> = (0..30)
            .map(|play| {
                let key = keys(&recommender, &Query::new(&situation(play * 200), 1))[0];
                hear(&mut recommender, key, &situation(play * 200), Feedback::Replay);
                key / apart
            })
            .collect();
        assert!(played.windows(3).all(|run| run.iter().collect::<HashSet<_>>().len() == 3), "{played:?}");
    }
}

#[test]
fn every_strategy_picks_tracks_that_have_no_features_but_never_banned_ones() {
    let mut recommender = recommender_of((0..4).map(|_| Track::default()));
    recommender
        .upsert(|add| add(&Candidate { pickable: false, ..Candidate::of(TrackKey(0), &Track::default()) }))
        .unwrap();
    for strategy in [Strategy::Random, Strategy::MumrWithoutContext, Strategy::Mumr, Strategy::Caapg, Strategy::Full] {
        let mut picked = keys(&recommender, &Query { strategy, ..Query::new(&situation(0), 9) });
        picked.sort();
        assert_eq!(picked, [1, 2, 3], "{strategy:?}");
    }
}

#[test]
fn goals_and_a_reported_mood_move_the_picks_their_way() {
    let recommender = recommender(400);
    let mean_mood = |goal, valence, arousal| {
        let situation = Situation { mood: Some(Mood { valence, arousal }), ..situation(0) };
        let picks = keys(&recommender, &Query { goal, ..Query::new(&situation, 20) });
        (2.0 * mean(&picks, Feature::Valence) - 1.0, 2.0 * mean(&picks, Feature::Energy) - 1.0)
    };
    assert!(mean_mood(Some(Goal::Calm), -0.3, 0.7).1 < -0.4);
    let (lifted, kept) = (mean_mood(Some(Goal::Lift), -0.5, -0.5), mean_mood(Some(Goal::Keep), -0.5, -0.5));
    assert!(lifted.0 > 0.4 && lifted.1 > 0.2 && kept.0 < -0.2 && kept.1 < -0.2, "{lifted:?} {kept:?}");
    assert!(mean_mood(None, 0.0, 0.7).1 > mean_mood(None, 0.0, -0.7).1 + 0.5);
}

#[test]
fn stated_probabilities_match_how_often_picks_come_up() {
    for strategy in [Strategy::Random, Strategy::Caapg, Strategy::Full] {
        let mut recommender = recommender(30);
        (0..4).for_each(|key| {
            hear(&mut recommender, key * 7, &situation(-DAY), [Feedback::Skip, Feedback::Finish][key as usize % 2])
        });
        // The second changes the draw, but hardly anything that the draw is from.
        let pick =
            |second| recommender.recommend(&Query { strategy, ..Query::new(&situation(second), 1) }).unwrap().remove(0);
        let picks: Vec<_> = (0..2000).map(pick).collect();
        for choice in &picks[..20] {
            let share = picks.iter().filter(|other| other.key == choice.key).count() as f32 / 2000.0;
            let is_near = (share - choice.probability).abs() < 4.0 * (choice.probability / 2000.0).sqrt();
            assert!(is_near, "{strategy:?} {share} {choice:?}");
        }
    }
}

#[test]
fn no_pick_depends_on_a_tempos_octave() {
    let [plain, shifted] = [[1.0, 1.0], [2.0, 0.5]].map(|factors| {
        let mut recommender = recommender_of((0..200).map(|key| {
            let tempo = track(key).features.get(Feature::Tempo).unwrap();
            with(track(key), Feature::Tempo, tempo * factors[key as usize % 2])
        }));
        (0..20).for_each(|key| {
            hear(&mut recommender, key, &on_foot(key.into(), 160), [Feedback::Skip, Feedback::Finish][key as usize % 2])
        });
        recommender.recommend(&Query::new(&on_foot(60, 160), 30)).unwrap()
    });
    assert_eq!(plain, shifted);
}

#[test]
fn a_few_skips_overturn_the_bodys_default() {
    let mut recommender = recommender(1000);
    let energy =
        |recommender: &Recommender| mean(&keys(recommender, &Query::new(&on_foot(DAY, 160), 40)), Feature::Energy);
    assert!(energy(&recommender) > 0.8);
    for play in 0..5 {
        let now = on_foot(play * 30, 160);
        let key = keys(&recommender, &Query::new(&now, 1))[0];
        hear(&mut recommender, key, &now, Feedback::Skip);
    }
    assert!(energy(&recommender) < 0.5);
}

/// The mean distance on the map from one track to many first picks.
fn distance(recommender: &Recommender, from: u32, seconds: i64, adjust: impl Fn(&mut Query)) -> f32 {
    let place = |key| track(key).features.mood().unwrap();
    let distances = (0..100).map(|second| {
        let now = situation(seconds + second);
        let mut query = Query::new(&now, 1);
        adjust(&mut query);
        let (one, other) = (place(from), place(keys(recommender, &query)[0]));
        (one.valence - other.valence).hypot(one.arousal - other.arousal)
    });
    distances.sum::<f32>() / 100.0
}

#[test]
fn what_came_just_before_steers_what_follows() {
    let upbeat: Vec<_> =
        keys_of(Emotion::Excitement).filter(|&key| mean(&[key], Feature::Energy) > 0.8).take(3).collect();
    let steering = |feedback, chosen, goal| {
        let mut recommender = recommender(500);
        for &key in &upbeat {
            recommender.learn(&Listen { chosen, ..Listen::new(TrackKey(key), &situation(0), feedback) }).unwrap();
        }
        // Two hours on, the context and all that was learned are the same, but the sitting is over.
        distance(&recommender, upbeat[2], 200, |query| query.goal = goal)
            - distance(&recommender, upbeat[2], 7200, |_| ())
    };
    let (skipped, finished) = (steering(Feedback::Skip, false, None), steering(Feedback::Finish, false, None));
    let (chosen, kept) = (steering(Feedback::Finish, true, None), steering(Feedback::Finish, false, Some(Goal::Keep)));
    assert!(skipped > 0.05 && finished < -0.05 && chosen.max(kept) < finished, "{skipped} {finished} {chosen} {kept}");

    let recommender = recommender(500);
    let like = distance(&recommender, upbeat[0], 0, |query| query.like = Some(TrackKey(upbeat[0])));
    assert!(like < distance(&recommender, upbeat[0], 0, |_| ()) / 2.0, "{like}");
}

#[test]
fn the_nearest_tracks_go_by_sound_then_genre_and_leave_out_versions() {
    let sounding = |title: &str, angle: f32, genre: &str| Track {
        title: Some(title.into()),
        artist: Some("Ann".into()),
        genre: Some(genre.into()),
        sound: Some(SoundVector::towards(std::array::from_fn(|axis| [angle.cos(), angle.sin(), 0.0][axis.min(2)]))),
        ..Track::default()
    };
    let tracks = [
        ("Kite", 0.0, "rock"),
        ("Far", 3.0, "rock"),
        ("Kite (Live)", 0.0, "rock"),
        ("Near", 0.4, "jazz"),
        ("Nearer", 0.5, "indie rock"),
    ];
    let recommender = recommender_of(tracks.into_iter().map(|(title, angle, genre)| sounding(title, angle, genre)));
    assert_eq!(recommender.similar(TrackKey(0), 9), [4, 3, 1].map(TrackKey));
    assert_eq!(recommender.similar(TrackKey(0), 1), [TrackKey(4)]);
}

#[test]
fn adventure_runs_from_known_tracks_to_new_ones() {
    let mut recommender = recommender(1000);
    (0..100).for_each(|key| {
        hear(&mut recommender, key * 10, &situation(i64::from(key) * 3600 - 20 * DAY), Feedback::Finish)
    });
    let [familiar, balanced, adventurous] = [0.0, 0.5, 1.0].map(|adventure| {
        keys(&recommender, &Query { adventure, ..Query::new(&situation(0), 40) })
            .iter()
            .filter(|&key| key % 10 == 0)
            .count()
    });
    assert!(familiar >= 30 && (1..20).contains(&balanced) && adventurous == 0, "{familiar} {balanced} {adventurous}");
}
