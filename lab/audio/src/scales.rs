//! Carrying valence, arousal and loudness onto Spotify's scales.
//!
//! No track here has both audio and Spotify's figures, so distributions are matched, genre for genre.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use tactus_audio::model::{Model, Scale};

use crate::{
    data::{Clip, table},
    maths::{correlation, mean},
};

/// The genres that DEAM and the catalogue share. Each counts equally.
const GENRES: [&str; 9] = ["Blues", "Classical", "Country", "Electronic", "Folk", "Hip-Hop", "Jazz", "Pop", "Rock"];
const QUANTILES: [f32; 13] = [0.0, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.0];
/// Free music is mastered more quietly than commercial music, but the loudest of both meet the same ceiling.
const LOUDNESS_QUANTILE: f32 = 0.9;
/// The clips of this release were all brought to one level.
const LEVELLED_SUBSET: u16 = 2014;

#[derive(Deserialize)]
struct SpotifyTrack {
    genre: String,
    valence: f32,
    energy: f32,
    loudness: f32,
}

/// Values, grouped in the order of [`GENRES`].
struct ByGenre([Vec<f32>; GENRES.len()]);

impl ByGenre {
    fn new<'a>(values: impl Iterator<Item = (&'a String, f32)> + Clone) -> Self {
        Self(GENRES.map(|genre| values.clone().filter(|(name, _)| *name == genre).map(|(_, value)| value).collect()))
    }

    fn quantile(&self, share: f32) -> f32 {
        let genres = self.0.iter().filter(|values| !values.is_empty());
        let weighted = genres.clone().flat_map(|values| values.iter().map(|&value| (value, 1.0 / values.len() as f32)));
        let mut weighted: Vec<(f32, f32)> = weighted.collect();
        weighted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut remaining = share * genres.count() as f32;
        let reached = weighted.iter().find(|(_, weight)| {
            remaining -= weight;
            remaining <= 0.0
        });
        reached.or(weighted.last()).expect("some genre has tracks").0
    }
}

pub(crate) fn fit(model: &mut Model, clips: &[Clip], predictions: &[[f32; 2]], data: &Path) -> Result<()> {
    let catalogue: Vec<SpotifyTrack> = table(&data.join("catalogues/kaggle-spotify-features-232k-sample.csv"))?;
    let spotify = |value: fn(&SpotifyTrack) -> f32| ByGenre::new(catalogue.iter().map(|row| (&row.genre, value(row))));
    let scale = |name: &str, axis: usize, theirs: ByGenre| {
        let ours = ByGenre::new(clips.iter().zip(predictions).map(|(clip, guess)| (&clip.label.genre, guess[axis])));
        let [from, to] = [&ours, &theirs].map(|values| QUANTILES.map(|share| values.quantile(share)).to_vec());
        let scale = Scale { from, to };
        // Only the pooled distribution was matched, so the order of the genres is a check on the result.
        let means =
            ours.0.iter().zip(&theirs.0).map(|(ours, theirs)| {
                (mean(ours.iter().map(|&value| scale.convert(value))), mean(theirs.iter().copied()))
            });
        let means: Vec<(f32, f32)> = means.collect();
        let gap = mean(means.iter().map(|(ours, theirs)| (ours - theirs).abs()));
        println!("{name}: genre means against Spotify's: r = {:.2}, mean gap {gap:.3}", correlation(&means));
        scale
    };
    model.valence = scale("valence", 0, spotify(|row| row.valence));
    model.energy = scale("energy", 1, spotify(|row| row.energy));

    let as_mastered = clips.iter().filter(|clip| clip.label.subset != LEVELLED_SUBSET);
    let lufs = ByGenre::new(as_mastered.map(|clip| (&clip.label.genre, clip.sound.lufs())));
    model.loudness_offset = spotify(|row| row.loudness).quantile(LOUDNESS_QUANTILE) - lufs.quantile(LOUDNESS_QUANTILE);
    println!("loudness: LUFS {:+.1} dB", model.loudness_offset);
    Ok(())
}
