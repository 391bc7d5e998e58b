//! What listens teach.

use crate::*;

#[test]
fn a_skip_says_most_about_similar_tracks_in_similar_situations() {
    let [skipped, similar] = [0, 1].map(|nth| keys_of(Emotion::Excitement).nth(nth).unwrap());
    let unlike = keys_of(Emotion::Depression).next().unwrap();
    let (morning, weekend_evening) = (situation(0), situation(5 * DAY + 12 * 3600));
    let subject = |key| Subject::new(TrackKey(key), &track(key).features, Prior::default());
    let mut model = PersonalModel::new(PersonalSettings::default());
    let before = model.predict(&subject(skipped), &morning);
    model.learn(&subject(skipped), &morning, 1.0);
    let after = [(skipped, &morning), (similar, &morning), (similar, &weekend_evening), (unlike, &weekend_evening)]
        .map(|(key, situation)| model.predict(&subject(key), situation));
    assert!(after.is_sorted() && after[2] < before, "{after:?}");
}

#[test]
fn each_listener_raises_or_lowers_mumrs_weight() {
    let [follower, stranger, rebel] = [1.0, 0.0, -1.0].map(|agreement| {
        let subject =
            |key, general| Subject::new(TrackKey(key), &TrackFeatures::default(), Prior { general, situated: 0.0 });
        let mut model = PersonalModel::new(PersonalSettings::default());
        for (key, general) in
            (0..(agreement * agreement * 100.0) as u32).zip([0.6, 0.6, -0.6, 0.6, -0.6, -0.6].into_iter().cycle())
        {
            model.learn(&subject(key, general), &situation(0), 2.0 + agreement * general);
        }
        model.predict(&subject(900, 0.5), &situation(0)) - model.predict(&subject(900, -0.5), &situation(0))
    });
    assert!(follower > 0.8 && (0.1..0.8).contains(&stranger) && rebel < -0.5, "{follower} {stranger} {rebel}");
}

#[test]
fn a_quick_skip_in_a_burst_says_less_than_one_after_a_minute() {
    let loss = |before: Feedback, heard_seconds: f32| {
        let mut recommender = recommender_of((0..12).map(|_| Track::default()));
        for key in 0..10 {
            let (now, feedback) = (situation(i64::from(key) * 200), if key < 9 { before } else { Feedback::Skip });
            let heard_seconds = (feedback == Feedback::Skip).then_some(heard_seconds);
            recommender.learn(&Listen { heard_seconds, ..Listen::new(TrackKey(key), &now, feedback) }).unwrap();
        }
        chance(&recommender, 11) - chance(&recommender, 9)
    };
    let (in_a_burst, after_a_minute) = (loss(Feedback::Skip, 2.0), loss(Feedback::Finish, 60.0));
    assert!(0.0 < in_a_burst && in_a_burst < after_a_minute, "{in_a_burst} {after_a_minute}");
}

#[test]
fn choosing_a_track_counts_for_it_and_leaving_it_less_against_it_than_a_skip() {
    let after = [(Feedback::Skip, false), (Feedback::Left, false), (Feedback::Finish, false), (Feedback::Finish, true)];
    let after = after.map(|(feedback, chosen)| {
        let (mut recommender, now) = (recommender_of((0..2).map(|_| Track::default())), situation(0));
        recommender.learn(&Listen { chosen, ..Listen::new(TrackKey(0), &now, feedback) }).unwrap();
        chance(&recommender, 0) - chance(&recommender, 1)
    });
    assert!(after.is_sorted_by(|less, more| less < more), "{after:?}");
}

#[test]
fn a_tracks_record_outlasts_thousands_of_others() {
    let mut recommender = recommender_of((0..3002).map(|_| Track::default()));
    for day in 0..3 {
        hear(&mut recommender, 0, &situation((day - 90) * DAY), Feedback::Skip);
        hear(&mut recommender, 1, &situation((day - 90) * DAY + 3600), Feedback::Finish);
    }
    for key in 2..3002 {
        hear(
            &mut recommender,
            key,
            &situation(i64::from(key) * 200 - 60 * DAY),
            [Feedback::Skip, Feedback::Finish][key as usize % 2],
        );
    }
    assert!(chance(&recommender, 1) > chance(&recommender, 0) + 0.2);
}

#[test]
fn what_is_learned_spreads_by_genre_word_guest_artist_album_and_decade() {
    let describes: [fn(bool, bool) -> Track; 4] = [
        |liked, heard| Track {
            genre: Some([["jazz", "cool jazz"], ["Rock", "indie rock"]][usize::from(liked)][usize::from(heard)].into()),
            ..Track::default()
        },
        |liked, heard| Track {
            artist: Some([["Bo", "Cy feat. Bo"], ["Ann", "Di; ANN"]][usize::from(liked)][usize::from(heard)].into()),
            ..Track::default()
        },
        |liked, _| Track { album: Some(["First", "Second"][usize::from(liked)].into()), ..Track::default() },
        |liked, heard| Track { year: Some([1975, 2012][usize::from(liked)] + u16::from(heard)), ..Track::default() },
    ];
    for (which, describe) in describes.into_iter().enumerate() {
        let mut recommender = recommender_of((0..14).map(|key| describe(key % 2 == 1, key < 12)));
        for key in 0..12 {
            hear(
                &mut recommender,
                key,
                &situation(i64::from(key) * 200),
                [Feedback::Skip, Feedback::Finish][key as usize % 2],
            );
        }
        assert!(chance(&recommender, 13) > chance(&recommender, 12) + 0.1, "{which}");
    }
}

#[test]
fn finishes_count_for_less_when_nobody_attends_and_least_in_sleep() {
    let gain = |apart: i64, asleep: bool| {
        let mut recommender =
            recommender_of((0..62).map(|key| Track { artist: (key < 61).then(|| "Ann".into()), ..Track::default() }));
        for key in 0..60 {
            let mut now = situation(-8 * DAY + 16 * 3600 + 1800 + i64::from(key) * apart);
            if asleep {
                now.minutes.fill(Minute {
                    heart_rate: Some(52.0),
                    steps: Some(0.0),
                    activity: Some(Activity::Lying),
                    ..Minute::default()
                });
            }
            let weight = attention(Feedback::Finish, false, &now);
            recommender.learn(&Listen { weight, ..Listen::new(TrackKey(key), &now, Feedback::Finish) }).unwrap();
        }
        chance(&recommender, 60) - chance(&recommender_of([Track::default()].into_iter()), 0)
    };
    let (attended, in_one_run, asleep) = (gain(3600, false), gain(200, false), gain(200, true));
    assert!(in_one_run < attended && asleep < in_one_run / 2.0, "{attended} {in_one_run} {asleep}");
}

#[test]
fn not_now_rests_a_track_for_a_day_and_teaches_nothing() {
    let (mut put_off, untouched) = (recommender(40), recommender(40));
    hear(&mut put_off, 7, &situation(0), Feedback::NotNow);
    assert_eq!(keys(&put_off, &Query::new(&situation(DAY / 2), 40)).last(), Some(&7));
    let rating = |recommender: &Recommender| {
        recommender.recommend(&Query { among: Some(&[TrackKey(7)]), ..Query::new(&situation(DAY), 1) }).unwrap()[0]
            .rating
    };
    assert_eq!((rating(&put_off), chance(&put_off, 8)), (rating(&untouched), chance(&untouched, 8)));
}

#[test]
fn a_snapshot_carries_the_learning_and_a_damaged_or_foreign_one_is_refused() {
    let (mut taught, mut fresh) = (recommender(50), recommender(50));
    for play in 0..2000 {
        hear(&mut taught, play % 50, &situation(play.into()), [Feedback::Skip, Feedback::Finish][play as usize % 2]);
    }
    let mut snapshot = taught.snapshot();
    assert!(fresh.restore(&snapshot) && snapshot.len() < 200_000);
    let picks = |recommender: &Recommender| recommender.recommend(&Query::new(&situation(DAY), 50)).unwrap();
    assert_eq!((fresh.values(), picks(&fresh)), (taught.values(), picks(&taught)));

    let other_settings = Settings { personal: PersonalSettings::indifferent(), ..Settings::default() };
    assert!(!Recommender::new(model(), other_settings, 1).unwrap().restore(&snapshot));
    snapshot[100] ^= 1;
    assert!(!fresh.restore(&snapshot) && !fresh.restore(&[]));
}
