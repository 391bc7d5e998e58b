//! Fitting valence and arousal on DEAM, and measuring the thesis's Table 1 against the result.

use tactus_audio::{
    Reach,
    model::{Linear, Model, TableOne},
};
use tactus_types::{Emotion, Mood, TrackFeatures};

use crate::{
    data::{Clip, folds},
    linear::{Ridge, matrix, standardising, weights},
    maths::{correlation, r_squared, share},
};

const PENALTIES: [f64; 5] = [30.0, 100.0, 300.0, 1_000.0, 3_000.0];

/// One model for each of [`PENALTIES`].
fn fit_each(clips: &[&Clip]) -> [Linear; PENALTIES.len()] {
    let scales = standardising(&clips.iter().map(|clip| clip.descriptors()).collect::<Vec<_>>(), Reach::Treble);
    let inputs = matrix(clips.iter().map(|clip| scales.inputs(clip.descriptors())));
    let ridge = Ridge::new(&inputs, &matrix(clips.iter().map(|clip| clip.ratings())));
    PENALTIES.map(|penalty| Linear { weights: weights(&ridge.solve(penalty)), ..scales.clone() })
}

/// The penalty is chosen by cross-validation among these clips alone.
pub(crate) fn fit(clips: &[&Clip]) -> Linear {
    let mut errors = [0.0_f32; PENALTIES.len()];
    for (training, validation) in folds(clips) {
        for (error, model) in errors.iter_mut().zip(fit_each(&training)) {
            let pairs =
                validation.iter().flat_map(|clip| model.predict::<2>(&clip.sound).into_iter().zip(clip.ratings()));
            *error += pairs.map(|(guess, truth)| (guess - truth).powi(2)).sum::<f32>();
        }
    }
    let best = fit_each(clips).into_iter().zip(errors).min_by(|a, b| a.1.total_cmp(&b.1));
    best.expect("there are penalties").0
}

/// Prints the scores of both mappings, and returns each clip's prediction by a model that never met its artist.
pub(crate) fn cross_validate(clips: &[Clip], model: &Model) -> Vec<[f32; 2]> {
    let mut fitted = vec![[0.0; 2]; clips.len()];
    for (training, validation) in folds(&clips.iter().collect::<Vec<_>>()) {
        let (mood, fold) = (fit(&training), validation[0].label.artist_fold);
        for (guess, clip) in fitted.iter_mut().zip(clips).filter(|(_, clip)| clip.label.artist_fold == fold) {
            *guess = mood.predict(&clip.sound);
        }
    }
    let features: Vec<TrackFeatures> = clips.iter().map(|clip| model.features(&clip.sound)).collect();
    let table = TableOne::relative_to(&features);

    for (axis, name) in ["valence", "arousal"].into_iter().enumerate() {
        let against_ratings = |guesses: Vec<f32>| -> Vec<(f32, f32)> {
            guesses.into_iter().zip(clips.iter().map(|clip| clip.ratings()[axis])).collect()
        };
        let ours = against_ratings(fitted.iter().map(|guess| guess[axis]).collect());
        let moods = features.iter().map(|track| table.mood(track));
        let thesis = against_ratings(moods.map(|mood| [mood.valence, mood.arousal][axis]).collect());
        // Table 1 has no scale, so it is given the straight line that suits it best.
        println!("{name}: R² fitted {:.3}, Table 1 at best {:.3}", r_squared(&ours), correlation(&thesis).powi(2));
        for year in [2013, 2014, 2015] {
            let part: Vec<_> =
                ours.iter().zip(clips).filter(|(_, clip)| clip.label.subset == year).map(|x| *x.0).collect();
            println!("  release of {year}: {:.3} on {} clips", r_squared(&part), part.len());
        }
    }

    let emotion = |[valence, arousal]: [f32; 2]| Emotion::of(Mood { valence: valence - 5.0, arousal: arousal - 5.0 });
    let truths: Vec<Emotion> = clips.iter().map(|clip| emotion(clip.ratings())).collect();
    let commonest = Emotion::ALL.into_iter().max_by_key(|one| truths.iter().filter(|truth| *truth == one).count());
    for (name, guesses) in [
        ("fitted", fitted.iter().map(|&guess| emotion(guess)).collect::<Vec<_>>()),
        ("Table 1", features.iter().map(|track| table.emotion(track)).collect()),
        ("always the commonest", commonest.into_iter().cycle().take(clips.len()).collect()),
    ] {
        let steps = || guesses.iter().zip(&truths).map(|(&guess, &truth)| (8 + guess as u8 - truth as u8) % 8);
        let (exact, near) =
            (share(steps().map(|step| step == 0)), share(steps().map(|step| matches!(step, 7 | 0 | 1))));
        println!("emotion, {name}: exact {exact}, or a neighbour {near}");
    }
    fitted
}
