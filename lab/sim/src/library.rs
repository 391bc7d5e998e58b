//! A made-up library.

use std::array;

use rand::{RngExt, seq::SliceRandom};
use tactus_types::{Feature, Track, TrackFeatures};

use crate::noise::{Random, generator, normal};

const TRACKS_AN_ARTIST: usize = 8;
/// The share of each trait's variance that an artist's tracks have in common.
const ARTISTS_SHARE: f32 = 0.45;

const TITLE_WORDS: [&[&str]; 2] = [
    &[
        "Amber", "Paper", "Velvet", "Copper", "Hollow", "Neon", "Salt", "Glass", "Winter", "Tin", "Violet", "Distant",
        "Linen", "Cobalt", "Folded", "Moss", "Chalk", "Lunar", "Woollen", "Spare", "Indigo", "Rusty", "Marble",
        "Autumn", "Silver", "Wooden", "Saffron", "Cedar", "Polar", "Crooked", "Satin", "Pocket",
    ],
    &[
        "Kettle", "Orbit", "Ladder", "Harbour", "Comet", "Tram", "Meadow", "Signal", "Attic", "Tide", "Compass",
        "Lantern", "Pylon", "Orchard", "Ferry", "Kite", "Canal", "Magnet", "Awning", "Dynamo", "Balcony", "Glacier",
        "Postcard", "Engine", "Island", "Parade", "Thimble", "Valley", "Window", "Zeppelin", "Pebble", "Arcade",
    ],
];
const ARTIST_WORDS: [&[&str]; 2] = [
    &["Imaginary", "Pretend", "Fictional", "Invented", "Mock", "Made-Up", "Unreal", "Notional"],
    &[
        "Quartet", "Choir", "Brass", "Strings", "Trio", "Synths", "Drums", "Combo", "Octet", "Band", "Duo", "Horns",
        "Guitars", "Ensemble", "Pianos", "Voices",
    ],
];

/// Hidden traits, each standard normal, from which all features follow. Sharing them is what correlates the features.
#[derive(Clone, Copy)]
struct Sound {
    drive: f32,
    cheer: f32,
    groove: f32,
    fame: f32,
}

/// `count` tracks with the ids `made-up-1` onwards, whose features are correlated roughly as in popular music:
/// energetic tracks are louder, faster and less acoustic, and an artist's tracks sound alike.
pub fn made_up_library(count: usize, seed: u64) -> Vec<Track> {
    let random = &mut generator("library", seed);
    let artists = names(ARTIST_WORDS, count.div_ceil(TRACKS_AN_ARTIST), random);
    let styles: Vec<[f32; 4]> =
        artists.iter().map(|_| array::from_fn(|_| normal(random, ARTISTS_SHARE.sqrt()))).collect();
    let titles = names(TITLE_WORDS, count, random);
    let track = |(index, title): (usize, String)| {
        let artist = index % artists.len();
        let [drive, cheer, groove, fame] =
            styles[artist].map(|shared| shared + normal(random, (1.0 - ARTISTS_SHARE).sqrt()));
        Track {
            id: format!("made-up-{}", index + 1),
            title: Some(title),
            artist: Some(artists[artist].clone()),
            features: features(Sound { drive, cheer, groove, fame }, random),
            ..Track::default()
        }
    };
    titles.into_iter().enumerate().map(track).collect()
}

/// Distinct two-word names, numbered once the pairs run out.
fn names([firsts, seconds]: [&[&str]; 2], count: usize, random: &mut Random) -> Vec<String> {
    let mut pairs: Vec<_> =
        firsts.iter().flat_map(|first| seconds.iter().map(move |second| format!("{first} {second}"))).collect();
    pairs.shuffle(random);
    let name = |index: usize| match (&pairs[index % pairs.len()], index / pairs.len()) {
        (pair, 0) => pair.clone(),
        (pair, round) => format!("{pair} {}", round + 1),
    };
    (0..count).map(name).collect()
}

fn features(Sound { drive, cheer, groove, fame }: Sound, random: &mut Random) -> TrackFeatures {
    let share = |log_odds: f32| 1.0 / (1.0 + (-log_odds).exp());
    let values = [
        (Feature::Energy, share(0.3 + 1.2 * drive)),
        (Feature::Valence, share(0.35 * drive + 1.1 * cheer)),
        (Feature::Tempo, (120.0 + 11.0 * drive + normal(random, 22.0)).clamp(55.0, 200.0)),
        (Feature::Loudness, (-9.0 + 3.0 * drive + normal(random, 1.8)).min(-1.0)),
        (Feature::Danceability, share(0.2 + 0.35 * cheer + 0.65 * groove)),
        (Feature::Acousticness, share(-1.2 - 1.5 * drive + normal(random, 1.2))),
        (Feature::Instrumentalness, share(-3.5 - 0.7 * cheer - 0.7 * fame + normal(random, 2.5))),
        (Feature::Speechiness, share(-3.0 + 0.25 * drive + 0.3 * groove + normal(random, 0.5))),
        (Feature::Popularity, (100.0 * share(-0.4 + 0.8 * fame)).round()),
        (Feature::Duration, (225.0 * (normal(random, 0.2) - 0.06 * cheer).exp()).round()),
        (Feature::Key, f32::from(random.random_range(0..12_u8))),
        (Feature::Mode, f32::from(random.random::<f32>() < share(0.6 + 0.8 * cheer))),
    ];
    let with = |features: TrackFeatures, (feature, value)| features.with(feature, value);
    values.into_iter().try_fold(TrackFeatures::default(), with).expect("each formula stays in its feature's range")
}
