//! A small study in which people like energetic tracks when they walk and quiet ones when they sit.

use std::{fs, path::Path};

use npyz::WriterBuilder;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Map, Value, json};
use tactus_train::Study;
use tempfile::TempDir;

const LISTENERS: usize = 6;
const TRACKS: usize = 24;
const FOLDS: usize = 3;

pub(crate) fn folder(records: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    ["field_study", "music_metadata", "split/CV"].iter().for_each(|name| fs::create_dir_all(root.join(name)).unwrap());
    let energy = |track: usize| track as f32 / TRACKS as f32;
    let rows =
        (0..TRACKS).map(|track| format!("{track}.0,{},{},200000.0\n", energy(track), 20.0 * energy(track) - 22.0));
    let table = format!("i_id_c,energy,loudness,duration\n{}", rows.collect::<String>());
    fs::write(root.join("music_metadata/music_info.csv"), table).unwrap();

    let mut random = StdRng::seed_from_u64(7);
    let (mut files, mut wrist) = ([(); 3].map(|()| Map::new()), Vec::new());
    for row in 0..records {
        let (track, walking) = (random.random_range(0..TRACKS), random.random_bool(0.5));
        let stars = if walking == (energy(track) > 0.5) { 5 } else { 1 };
        let entries = [
            json!([row % LISTENERS, track]),
            json!([stars, 0.2, -0.1, f64::from(stars - 3) / 4.0, energy(track) - 0.5]),
            json!({"time": random.random_range(1..=3), "weather": [0.0, 1000.0, 20.0, null], "GPS": [1.0, 2.0, 0.5]}),
        ];
        files.iter_mut().zip(entries).for_each(|(file, entry)| _ = file.insert((row + 1).to_string(), entry));
        wrist.extend(if walking { [20.0, 90.0, 100.0, 2.0] } else { [-5.0, 10.0, 0.0, 0.0] }.repeat(30));
    }
    for (name, entries) in ["interaction", "label", "env"].into_iter().zip(files) {
        fs::write(root.join(format!("field_study/{name}.json")), Value::Object(entries).to_string()).unwrap();
    }
    write_npy::<f64>(&root.join("field_study/wrist.npy"), &[records as u64, 30, 4], wrist);
    for fold in 0..FOLDS {
        let (test, train) =
            (1..=records as i64).partition::<Vec<_>, _>(|id| (*id as usize / LISTENERS) % FOLDS == fold);
        for (part, ids) in [("test", test), ("train", train)] {
            write_npy(&root.join(format!("split/CV/fold{fold}_{part}.npy")), &[ids.len() as u64], ids);
        }
    }
    folder
}

pub(crate) fn study(records: usize) -> Study {
    Study::load(folder(records).path()).unwrap()
}

pub(crate) fn write_npy<T: npyz::AutoSerialize>(path: &Path, shape: &[u64], values: Vec<T>) {
    let options = npyz::WriteOptions::new().default_dtype().shape(shape);
    let mut writer = options.writer(fs::File::create(path).unwrap()).begin_nd().unwrap();
    writer.extend(values).unwrap();
    writer.finish().unwrap();
}
