use std::{fs, path::Path};

use tactus_train::{INVENTED_MEAN_PULSE, Protocol, Study};
use tactus_types::{Feature, WINDOW_MINUTES};

use crate::made_up::{self, write_npy};

const TABLE: &str = "music_metadata/music_info.csv";

fn refusal(spoil: impl FnOnce(&Path)) -> String {
    let folder = made_up::folder(30);
    spoil(folder.path());
    let folds = Study::load(folder.path()).and_then(|study| study.folds(folder.path(), Protocol::Folds));
    format!("{:#}", folds.unwrap_err())
}

fn replace(file: &'static str, old: &'static str, new: &'static str) -> impl FnOnce(&Path) {
    move |root| fs::write(root.join(file), fs::read_to_string(root.join(file)).unwrap().replacen(old, new, 1)).unwrap()
}

#[test]
fn records_become_situations_in_the_phones_units() {
    let study = made_up::study(120);
    let record = &study.records[0];
    assert_eq!(study.tracks[record.track].features.get(Feature::Duration), Some(200.0));
    assert!([20.0, -5.0].contains(&(record.situation.minutes[0].heart_rate.unwrap() - INVENTED_MEAN_PULSE)));
    assert_eq!((record.situation.speed, record.situation.weather.humidity_percent), (Some(0.5), None));
    for listener in study.listeners() {
        let own = study.records.iter().filter(|record| record.listener == listener);
        let minutes = own.map(|record| record.situation.moment.unix_minute());
        assert!(minutes.is_sorted_by(|earlier, later| later - earlier > WINDOW_MINUTES as i64));
    }
}

#[test]
fn labels_saved_on_windows_read_the_same() {
    let folder = made_up::folder(30);
    let (path, expected) = (folder.path().join("field_study/label.json"), Study::load(folder.path()).unwrap());
    let text = format!("\u{feff}{}\r\n", fs::read_to_string(&path).unwrap());
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(Study::load(folder.path()).unwrap(), expected);
    }
}

#[test]
fn faults_are_named_with_their_file_and_place() {
    let cases = [
        (refusal(|root| fs::remove_file(root.join("field_study/env.json")).unwrap()), "env.json"),
        (refusal(replace("field_study/label.json", "\"2\":", "\"99\":")), "record 2: it is not in label.json"),
        (refusal(replace("field_study/label.json", ",0.2,", ",7.0,")), "label.json: a mood's valence"),
        (refusal(replace("field_study/env.json", "1000.0", "100000.0")), "env.json: pressure_hpa"),
        (refusal(replace(TABLE, "200000.0", "long")), "line 2: cannot read \"long\" as duration"),
        (refusal(replace(TABLE, "\n3.0,", "\nthree,")), "the id \"three\" is not a whole number"),
        (refusal(|root| write_npy(&root.join("field_study/wrist.npy"), &[1, 4], vec![0.0; 4])), "not [1, 4]"),
        (
            refusal(|root| write_npy(&root.join("split/CV/fold1_test.npy"), &[1], vec![1_i64])),
            "tests records that it trains on",
        ),
        (refusal(|root| fs::remove_dir_all(root.join("split")).unwrap()), "fold0_train.npy"),
    ];
    for (message, cause) in cases {
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
}

#[test]
fn an_unseen_fold_trains_on_neither_its_listeners_nor_its_tracks() {
    let study = made_up::study(120);
    let folds = study.folds(Path::new(""), Protocol::Unseen).unwrap();
    assert!(folds.iter().map(|fold| fold.test.len()).sum::<usize>() > 60);
    for fold in folds {
        for tested in fold.test.iter().map(|&index| &study.records[index]) {
            let mut learned = fold.train.iter().map(|&index| &study.records[index]);
            assert!(learned.all(|record| record.listener != tested.listener && record.track != tested.track));
        }
    }
}
