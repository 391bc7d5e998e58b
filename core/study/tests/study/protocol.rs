use std::collections::HashSet;

use tactus_study::{Consent, Design, Error, Invitation, Participant, Phase};
use tactus_types::{BandMinute, Feature, Moment, Recorder, Track};

use crate::*;

#[test]
fn nothing_is_recorded_before_consent_before_the_first_day_or_after_the_last() {
    let engine = engine(5);
    Invitation::to(&Design::parse(FILE).unwrap(), &engine).unwrap();
    assert!(Participant::join(&engine, FILE, Consent::Basic, ENTROPY, may(11, "00:00")).is_err());
    assert!(engine.records("study").all().unwrap().is_empty());

    let mut participant = join(&engine, FILE, Consent::Basic);
    assert!(Participant::join(&engine, FILE, Consent::Basic, ENTROPY, may(5, "12:00")).is_err());
    for (at, phase) in [(may(3, "23:59"), Phase::Waiting), (may(11, "00:00"), Phase::Ended)] {
        assert_eq!(participant.status(at).unwrap().phase, phase);
        assert!(matches!(participant.begin_task(CALM, at), Err(Error::NotNow(_))));
    }
    assert_eq!((participant.records().len(), engine.summary().unwrap().moods), (0, 0));

    participant.begin_task(CALM, may(10, "23:58")).unwrap();
    assert!(participant.rate(stars(5), may(11, "00:01")).is_err());
}

#[test]
fn a_reused_bands_earlier_minutes_are_neither_stored_nor_used() {
    let worn = |from: &str, until: &str, pulse| {
        let minute =
            |unix_minute| BandMinute { unix_minute, raw_kind: 0x50, intensity: 9, steps: 0, heart_rate: Some(pulse) };
        (may(4, from).unix_minute()..may(4, until).unix_minute()).map(minute).collect::<Vec<_>>()
    };
    let (engine, joined, later) = (engine(5), may(4, "09:00"), may(4, "09:10"));
    engine.record_history(&worn("07:00", "08:55", 150)).unwrap();
    assert_eq!(engine.situation(later).unwrap().mean_heart_rate, Some(150.0));
    Participant::join(&engine, FILE, Consent::Basic, ENTROPY, joined).unwrap();
    assert_eq!(engine.history_cursor().unwrap(), Some(joined.unix_minute()));

    // A band that is paired anew sends all that it holds.
    engine.record_history(&[worn("01:00", "09:00", 150), worn("09:00", "09:10", 60)].concat()).unwrap();
    let situation = engine.situation(later).unwrap();
    assert_eq!(situation.minutes.iter().filter_map(|minute| minute.heart_rate).collect::<Vec<_>>(), [60.0; 10]);
    assert_eq!((situation.mean_heart_rate, engine.summary().unwrap().minutes), (Some(60.0), 115 + 10));

    Participant::withdraw(&engine).unwrap();
    assert!(engine.situation(later).unwrap().mean_heart_rate > Some(140.0), "what was stored before is not lost");
}

#[test]
fn a_late_joiner_gets_their_own_days_within_the_studys_dates() {
    let file = FILE.replace("consent = \"I agree to take", "days_each = 3\nconsent = \"I agree to take");
    for (joined, days, ended) in [(6, 3, 9), (9, 2, 11)] {
        let engine = engine(5);
        let participant = Participant::join(&engine, &file, Consent::Basic, ENTROPY, may(joined, "15:00")).unwrap();
        let status = participant.status(may(ended, "00:00").plus_seconds(-1)).unwrap();
        assert_eq!((status.phase, status.day, status.days), (Phase::Running, days, days));
        assert_eq!(participant.status(may(ended, "00:00")).unwrap().phase, Phase::Ended);
        // The app sets the alarm for the end by this date.
        let invitation = Invitation::to(participant.design(), &engine).unwrap();
        assert_eq!(invitation.last_day, may(ended - 1, "12:00").local().date());
    }
}

#[test]
fn nobody_joins_until_nearly_all_the_pool_is_on_their_phone() {
    for (tracks, joins) in [(0, false), (17, false), (18, true)] {
        let engine = engine(tracks);
        match Participant::join(&engine, &with_pool(20), Consent::Basic, ENTROPY, may(3, "12:00")) {
            Ok(_) => assert!(joins),
            Err(error) => assert!(!joins && error.to_string().contains(&format!("has {tracks} of the study's 20"))),
        }
        assert_eq!(Participant::load(&engine).unwrap().is_some(), joins);
    }
}

#[test]
fn a_spent_pool_ends_the_study_even_if_its_last_task_is_left() {
    let engine = engine(2);
    let mut participant = join(&engine, &with_pool(2), Consent::Basic);
    do_task(&mut participant, may(4, "09:00"));
    participant.begin_task(CALM, may(4, "10:00")).unwrap();
    let phases = ["10:59", "11:00"].map(|time| participant.status(may(4, time)).unwrap().phase);
    assert_eq!(phases, [Phase::Running, Phase::Ended]);
    assert_eq!(participant.preview(may(11, "00:00")).unwrap().days.len(), 1, "no later prompt counts as missed");
}

#[test]
fn a_rating_waits_for_the_set_time_and_the_export_says_whether_it_was_met() {
    let at = may(4, "09:00");
    for (file, is_required) in [(second_format(), true), (FILE.to_owned(), false)] {
        let engine = engine(5);
        let mut participant = join(&engine, &file, Consent::Basic);
        participant.begin_task(CALM, at).unwrap();
        let hasty = participant.rate(stars(3), at.plus_seconds(29));
        assert_eq!(matches!(hasty, Err(Error::RatedTooSoon { seconds: 45 })), is_required);
        participant.rate(stars(3), at.plus_seconds(45)).unwrap();
        assert_eq!(participant.preview(may(11, "00:00")).unwrap().listens[0].listened, Some(is_required));
    }
}

#[test]
fn unprompted_tasks_stop_at_the_days_limit_and_deleting_wins_no_more() {
    let engine = engine(10);
    let mut participant = join(&engine, &second_format(), Consent::Basic);
    do_task(&mut participant, may(4, "06:00"));
    let second = do_task(&mut participant, may(4, "06:10"));
    participant.delete(second.number).unwrap();
    let status = participant.status(may(4, "06:20")).unwrap();
    assert!(!status.can_begin_task && participant.begin_task(CALM, may(4, "06:20")).is_err());
    do_task(&mut participant, status.next_prompt.unwrap());
    do_task(&mut participant, may(5, "06:00"));
}

#[test]
fn each_pool_track_is_heard_once_even_when_its_file_is_moved_or_copied() {
    let engine = engine(30);
    let mut participant = join(&engine, &with_pool(10), Consent::WithContext);
    for number in 0..10 {
        let task = do_task(&mut participant, may(4, "09:00").plus_seconds(number * 600));
        let original = engine.track(&task.track_id).unwrap().unwrap().track;
        engine.change_track_id(&task.track_id, &format!("moved-{number}")).unwrap();
        engine.upsert_tracks(&[Track { id: format!("copy-{number}"), ..original }]).unwrap();
    }
    assert_eq!(participant.status(may(4, "10:35")).unwrap().phase, Phase::Ended);

    let listens = participant.preview(may(11, "09:00")).unwrap().listens;
    let heard: HashSet<_> = listens.iter().map(|listen| listen.track.as_ref().unwrap().to_string()).collect();
    assert_eq!(heard, (0..10).map(|number| format!("pool-{number}")).collect());
    for arm in &participant.design().arms.compare {
        assert_eq!(listens.iter().filter(|listen| listen.arm == *arm).count(), 2);
    }
    assert_eq!(listens[0].model.as_str(), engine.model().unwrap().version());
    assert_eq!(engine.history(None).unwrap().len(), 10);
}

#[test]
fn an_arms_goal_reaches_its_picks() {
    let [calming, lifting] = ["calm", "lift"].map(|arm| {
        let engine = engine(100);
        let mut participant = join(&engine, &with_one_arm(arm), Consent::Basic);
        let energy = |hour: i64| {
            let task = do_task(&mut participant, may(4, "09:00").plus_seconds(hour * 3600));
            engine.track(&task.track_id).unwrap().unwrap().track.features.get(Feature::Energy).unwrap()
        };
        (0..10).map(energy).sum::<f32>() / 10.0
    });
    assert!(calming + 0.1 < lifting, "{calming} {lifting}");
}

#[test]
fn a_task_keeps_its_order_cannot_be_drawn_again_and_runs_out() {
    let engine = engine(20);
    let (mut participant, at) = (join(&engine, FILE, Consent::Basic), may(4, "09:00"));
    assert!(participant.rate(stars(3), at).is_err());
    let task = participant.begin_task(CALM, at).unwrap();
    assert_eq!(participant.begin_task(CALM, at.plus_seconds(5)).unwrap(), task);
    assert!(participant.complete_task(CALM, at).is_err());
    participant.rate(stars(3), at).unwrap();
    participant.rate(stars(3), at).unwrap();
    assert!(participant.rate(stars(5), at).is_err());
    assert!(participant.complete_task(CALM, may(4, "10:00")).is_err());
    assert_ne!(participant.begin_task(CALM, may(4, "10:00")).unwrap().track_id, task.track_id);
    assert_eq!(engine.history(None).unwrap().len(), 1);
}

#[test]
fn each_prompt_is_logged_as_answered_missed_or_paused() {
    let engine = engine(20);
    let mut participant = join(&engine, &FILE.replace("tasks = true", "tasks = false"), Consent::Basic);
    let after = |participant: &Participant, at| participant.status(at).unwrap().next_prompt;
    let prompts: Vec<Moment> =
        std::iter::successors(after(&participant, may(3, "12:00")), |at| after(&participant, *at)).collect();
    assert!(participant.begin_task(CALM, prompts[0].plus_seconds(-1)).is_err());
    assert_eq!(participant.status(prompts[0]).unwrap().prompt_open_until, Some(prompts[0].plus_seconds(45 * 60)));
    do_task(&mut participant, prompts[0]);
    assert!(!participant.status(prompts[0].plus_seconds(300)).unwrap().can_begin_task);
    assert!(participant.begin_task(CALM, prompts[1].plus_seconds(45 * 60)).is_err());

    participant.pause(prompts[2].plus_seconds(-60)).unwrap();
    assert!(participant.begin_task(CALM, prompts[2]).is_err());
    assert_eq!(after(&participant, prompts[2]), None);
    participant.resume(prompts[4].plus_seconds(-60)).unwrap();
    do_task(&mut participant, prompts[4]);

    let days = participant.preview(may(11, "00:00")).unwrap().days;
    assert_eq!((days.len(), days[0].answered.get(), days[0].paused.get()), (7, 2, 2));
    assert_eq!(days.iter().map(|day| usize::from(day.missed.get())).sum::<usize>(), prompts.len() - 4);
}

#[test]
fn the_arms_stay_hidden_until_the_study_is_over_for_good() {
    let engine = engine(20);
    let mut participant = join(&engine, FILE, Consent::Basic);
    let at = may(4, "09:00");
    participant.begin_task(CALM, at).unwrap();
    let shown = (participant.status(at).unwrap(), participant.records(), participant.coverage(at).unwrap());
    let shown = serde_json::to_string(&shown).unwrap();
    assert!(["\"arm", "probability", "predicted", "reason"].iter().all(|word| !shown.contains(word)), "{shown}");
    assert!(participant.preview(at).is_err() && participant.export(at).is_err());

    participant.preview(may(11, "00:00")).unwrap();
    assert!(participant.begin_task(CALM, may(5, "09:00")).is_err(), "the clock was set back");
}

#[test]
fn coverage_shows_a_dead_band_on_day_two() {
    let engine = engine(5);
    let mut participant = join(&engine, FILE, Consent::Basic);
    let minute = |unix_minute| BandMinute { unix_minute, raw_kind: 0x50, intensity: 9, steps: 0, heart_rate: Some(71) };
    let worn: Vec<_> = (may(3, "00:00").unix_minute()..may(5, "02:00").unix_minute()).map(minute).collect();
    engine.import_wear(&worn, &[]).unwrap();
    participant.pause(may(4, "10:00")).unwrap();
    participant.resume(may(4, "14:00")).unwrap();

    let text = participant.coverage(may(5, "18:00")).unwrap().to_string();
    let [_, first, second] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert!(first.starts_with("Day 1: band 20 h and pulse 20 h of 20 h") && !first.contains("Check"), "{first}");
    assert!(second.starts_with("Day 2: band 2 h and pulse 2 h of 18 h") && second.ends_with("Check the band."));
}
