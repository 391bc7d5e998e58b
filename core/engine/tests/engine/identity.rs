//! One song has one history, whatever it is called and in whatever order the engine hears of it.

use std::collections::BTreeSet;

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use tactus_engine::AnalysedFile;

use crate::*;

const SONGS: usize = 4;

fn tags(id: &str, title: &str) -> Track {
    let (title, artist, album) = (Some(title.into()), Some("Ann".into()), Some("Kites".into()));
    Track { id: id.into(), title, artist, album, ..Track::default() }
}

fn analysed(track: Track, audio: &str, seconds: f32) -> Track {
    let features = TrackFeatures::default().with(Feature::Duration, seconds).unwrap();
    Track { fingerprint: Some(audio.into()), features, ..track }
}

fn add(engine: &Engine, track: Track) {
    engine.upsert_tracks(&[track]).unwrap();
}

fn analyse(engine: &Engine, track: &Track) {
    let file = AnalysedFile { track, unchanged: false, may_come_from: &|_, in_library| !in_library };
    engine.store_analysis(&file).unwrap();
}

fn remove(engine: &Engine, id: &str) {
    engine.remove_tracks(&[id.into()]).unwrap();
}

fn hear(engine: &Engine, id: &str) {
    engine.feedback(&Report::new(id, Feedback::Finish, monday())).unwrap();
}

/// Each track in the library, with its ban and its number of listens.
fn standing(engine: &Engine) -> BTreeSet<(String, bool, usize)> {
    let history = engine.history(None).unwrap();
    let listens = |id: &str| history.iter().filter(|listen| listen.id == id).count();
    engine.tracks().unwrap().into_iter().map(|row| (row.track.id.clone(), row.banned, listens(&row.track.id))).collect()
}

#[track_caller]
fn assert_standing<const N: usize>(engine: &Engine, expected: [(&str, bool, usize); N]) {
    assert_eq!(standing(engine), expected.map(|(id, banned, listens)| (id.into(), banned, listens)).into());
}

/// What becomes of one song on the new phone.
#[derive(Debug, Clone, Copy)]
enum Step {
    Restore,
    Tags(usize),
    Analyse(usize),
}

#[test]
fn a_new_phone_ends_the_same_in_any_order() {
    // Song n is heard n times, and the odd ones are banned. Song 2 was retagged on the way, and song 3 re-encoded.
    let seconds = |song| 100.0 + 20.0 * song as f32;
    let old = engine_with(0);
    for song in 0..SONGS {
        let id = song.to_string();
        analyse(&old, &analysed(tags(&id, &format!("Song {song}")), &format!("audio {song}"), seconds(song)));
        (0..song).for_each(|_| hear(&old, &id));
        old.set_banned(&id, song % 2 == 1).unwrap();
    }
    let backup = backup_of(&old);

    for seed in 0..150 {
        // The new phone numbers its songs afresh, in every other round with the old phone's numbers.
        let id = |song: usize| ((song + 1) % SONGS + 100 * (seed as usize % 2)).to_string();
        let tagged = |song| tags(&id(song), &if song == 2 { "Renamed".into() } else { format!("Song {song}") });
        let audio = |song| if song == 3 { "re-encoded".into() } else { format!("audio {song}") };
        let mut steps: Vec<_> = (0..SONGS).flat_map(|song| [Step::Tags(song), Step::Analyse(song)]).collect();
        steps.extend([Step::Restore; 2]);
        steps.shuffle(&mut StdRng::seed_from_u64(seed));

        let new = engine_with(0);
        for &step in &steps {
            match step {
                Step::Restore => _ = new.restore(&backup[..]).unwrap(),
                Step::Tags(song) => add(&new, tagged(song)),
                Step::Analyse(song) => analyse(&new, &analysed(tagged(song), &audio(song), seconds(song))),
            }
        }
        let expected = (0..SONGS).map(|song| (id(song), song % 2 == 1, song)).collect();
        assert_eq!(standing(&new), expected, "seed {seed}: {steps:?}");

        let next = engine_with(0);
        next.restore(&backup_of(&new)[..]).unwrap();
        assert_eq!(standing(&next), expected, "seed {seed}, restored once more: {steps:?}");
    }
}

#[test]
fn tags_alone_bring_the_history_before_any_analysis() {
    let old = engine_with(0);
    analyse(&old, &analysed(tags("old", "Paper Kite"), "audio", 200.0));
    hear(&old, "old");
    old.set_banned("old", true).unwrap();
    let (before, after) = (engine_with(0), engine_with(0));
    add(&before, tags("new", "PAPER KITE"));
    for engine in [&before, &after] {
        engine.restore(&backup_of(&old)[..]).unwrap();
        add(engine, tags("new", "PAPER KITE"));
        assert_standing(engine, [("new", true, 1)]);
    }
}

#[test]
fn a_copy_holds_the_history_only_while_the_original_is_away() {
    let engine = engine_with(0);
    let [card, copy] = ["card", "copy"].map(|id| analysed(tags(id, "Paper Kite"), "audio", 200.0));
    [&card, &copy].into_iter().for_each(|track| analyse(&engine, track));
    hear(&engine, "card");
    engine.set_banned("card", true).unwrap();
    assert_standing(&engine, [("card", true, 1), ("copy", false, 0)]);

    remove(&engine, "card");
    let late = Report { feedback_id: Some("late".into()), ..Report::new("card", Feedback::Skip, monday()) };
    assert_eq!([(); 2].map(|()| engine.feedback(&late).unwrap().duplicate), [false, true]);
    assert_standing(&engine, [("copy", true, 2)]);
    analyse(&engine, &card);
    assert_standing(&engine, [("card", true, 2), ("copy", false, 0)]);

    remove(&engine, "card");
    engine.set_banned("copy", false).unwrap();
    analyse(&engine, &card);
    assert_standing(&engine, [("card", false, 2), ("copy", false, 0)]);
}

#[test]
fn other_recordings_of_a_song_inherit_nothing() {
    let engine = engine_with(0);
    analyse(&engine, &analysed(tags("deleted", "Intro"), "audio", 200.0));
    hear(&engine, "deleted");
    engine.set_banned("deleted", true).unwrap();
    remove(&engine, "deleted");
    add(&engine, tags("live", "Intro (Live)"));
    add(&engine, Track { album: Some("Another".into()), ..tags("namesake", "Intro") });
    add(&engine, tags("longer", "Intro"));
    assert_standing(&engine, [("live", false, 0), ("namesake", false, 0), ("longer", true, 1)]);
    analyse(&engine, &analysed(tags("longer", "Intro"), "other audio", 300.0));
    assert_standing(&engine, [("live", false, 0), ("namesake", false, 0), ("longer", false, 0)]);
}

#[test]
fn a_file_whose_id_is_made_of_its_tags_keeps_everything_through_retagging() {
    let engine = engine_with(0);
    let file = |title| Track { location: Some("content://media/17".into()), ..tags(title, title) };
    add(&engine, file("First"));
    hear(&engine, "First");
    remove(&engine, "First");
    analyse(&engine, &analysed(file("Second"), "audio", 200.0));
    hear(&engine, "Second");
    add(&engine, file("Third"));
    engine.set_banned("Third", true).unwrap();
    remove(&engine, "Second");
    assert_standing(&engine, [("Third", true, 2)]);
    analyse(&engine, &analysed(file("Third"), "audio", 200.0));
    assert_standing(&engine, [("Third", true, 2)]);
}

#[test]
fn imported_plays_go_to_the_best_version_whenever_it_arrives_or_gets_its_tags() {
    let engine = engine_with(0);
    add(&engine, tags("history:1", "Paper Kite"));
    hear(&engine, "history:1");
    remove(&engine, "history:1");
    add(&engine, Track { id: "studio".into(), ..Track::default() });
    add(&engine, tags("live", "Paper Kite (Live)"));
    assert_standing(&engine, [("live", false, 1), ("studio", false, 0)]);
    add(&engine, tags("studio", "Paper Kite"));
    assert_standing(&engine, [("live", false, 0), ("studio", false, 1)]);
    remove(&engine, "live");
    add(&engine, tags("studio", "A title of my own"));
    assert_standing(&engine, [("studio", false, 1)]);
}
