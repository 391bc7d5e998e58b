use serde_json::Value;
use tactus_study::{Arm, Consent, export::Export};
use tactus_types::BandMinute;

use crate::*;

fn export(participant: &mut Participant) -> Export {
    participant.preview(may(11, "12:00")).unwrap()
}

fn fields(participant: &mut Participant) -> String {
    let export: Value = serde_json::from_str(&export(participant).to_json()).unwrap();
    let mut fields: Vec<_> = export["listens"][0].as_object().unwrap().keys().cloned().collect();
    fields.sort();
    fields.join(" ")
}

#[test]
fn the_day_and_the_context_leave_only_while_their_own_consent_stands() {
    let basic = "arm listened model mood_after mood_before prompted rating";
    let not_asked = FILE.replace("level = \"context\"", "level = \"basic\"");
    for (file, consent, expected) in [
        (FILE, Consent::Basic, basic),
        (&not_asked, Consent::WithContext, basic),
        (FILE, Consent::WithContext, "arm context day emotion listened model mood_after mood_before prompted rating"),
    ] {
        let engine = engine(5);
        let mut participant = join(&engine, file, consent);
        do_task(&mut participant, may(4, "09:00"));
        assert_eq!(fields(&mut participant), expected);
        assert_eq!(export(&mut participant).terms.unwrap().context_consent.is_some(), expected != basic);
        participant.stop_sharing_context().unwrap();
        assert_eq!(fields(&mut participant), basic);
    }
}

#[test]
fn a_basic_export_is_the_same_whenever_and_in_whatever_order_the_tasks_were_done() {
    let file = with_one_arm("mumr");
    let [one, other] = [[(4, 1), (4, 2), (5, 3)], [(6, 3), (9, 1), (9, 2)]].map(|tasks| {
        let engine = engine(5);
        let mut participant = join(&engine, &file, Consent::Basic);
        for (minutes, (day, rating)) in (0..).step_by(10).zip(tasks) {
            let at = may(day, "06:00").plus_seconds(60 * minutes);
            participant.begin_task(CALM, at).unwrap();
            participant.rate(stars(rating), at).unwrap();
            participant.abandon_task().unwrap();
        }
        export(&mut participant)
    });
    assert_eq!(one, other);
}

#[test]
fn a_basic_export_names_only_the_tracks_that_were_drawn_at_random() {
    let engine = engine(20);
    let mut participant = join(&engine, &with_pool(20), Consent::Basic);
    (0..10).for_each(|hour| _ = do_task(&mut participant, may(4, "09:00").plus_seconds(hour * 3600)));
    let listens = export(&mut participant).listens;
    assert!(listens.len() == 10 && listens.iter().all(|task| task.track.is_some() == (task.arm == Arm::Random)));
}

#[test]
fn accuracy_is_a_total_of_ten_tasks_or_more() {
    let engine = engine(20);
    let file = with_one_arm("mumr_without_context");
    let mut participant = join(&engine, &file, Consent::Basic);
    // This arm works down its own predictions, so falling ratings agree with all of them.
    for (hour, rating) in (0..).zip([5, 5, 4, 4, 3, 3, 2, 2, 1, 1]) {
        let at = may(4, "09:00").plus_seconds(hour * 3600);
        participant.begin_task(CALM, at).unwrap();
        participant.rate(stars(rating), at).unwrap();
        participant.complete_task(CALM, at).unwrap();
    }
    let accuracy = export(&mut participant).accuracy.unwrap();
    assert!(accuracy.rating_concordance.unwrap().get() >= 0.9, "{accuracy:?}");
    assert_eq!(accuracy.valence_concordance, None, "no two moods differ");
    participant.delete(1).unwrap();
    assert_eq!(export(&mut participant).accuracy, None);
}

#[test]
fn a_dead_band_is_unknown_and_not_still() {
    let engine = engine(5);
    let mut participant = join(&engine, &second_format(), Consent::WithContext);
    let minute = |unix_minute| BandMinute { unix_minute, raw_kind: 0x50, intensity: 9, steps: 0, heart_rate: Some(71) };
    let worn: Vec<_> = (may(4, "08:00").unix_minute()..may(4, "09:00").unix_minute()).map(minute).collect();
    engine.import_wear(&worn, &[]).unwrap();
    do_task(&mut participant, may(4, "09:00"));
    do_task(&mut participant, may(4, "19:00"));

    let export: Export = serde_json::from_str(&export(&mut participant).to_json()).unwrap();
    let contexts: Vec<_> = export.listens.iter().map(|task| task.context.unwrap().to_string()).collect();
    assert_eq!(contexts, ["still, weekday morning", "unknown, weekday evening"]);
    let band = export.band.unwrap();
    assert_eq!((band.tasks_with_pulse.get(), band.tasks_with_movement.get()), (1, 1));
}
