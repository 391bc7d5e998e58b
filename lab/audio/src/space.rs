//! Fitting the sound vector on DEAM's genres and artists.

use std::collections::BTreeMap;

use tactus_audio::{
    Reach,
    model::{Linear, SoundSpace},
};
use tactus_types::{SoundVector, names::fold};

use crate::{
    data::{Clip, folds},
    linear::{Matrix, Ridge, discriminants, matrix, standardising, weights},
    maths::mean,
};

/// Each genre's words, as DEAM's three releases spell them.
const GENRES: [&[&str]; 12] = [
    &["blues"],
    &["classical"],
    &["country"],
    &["electronic"],
    &["experimental"],
    &["folk"],
    &["hip", "hiphop", "rap"],
    &["international", "world"],
    &["jazz"],
    &["pop"],
    &["rock"],
    &["soulrb"],
];
const AXES: usize = SoundVector::DIMENSIONS - GENRES.len();
const PENALTIES: [f64; 3] = [200.0, 500.0, 1_200.0];
/// From a genre's predicted share to its log-odds.
const SHARPNESSES: [f64; 3] = [4.0, 7.0, 10.0];
/// Variance added to what one artist's clips differ by, since most artists have only one or two.
const SHRINKAGE: f64 = 1.0;
/// The axes' spread beside the genres'. They tell apart what DEAM has no genre for, such as metal from rock.
const AXES_WEIGHT: f64 = 0.8;
const NEIGHBOURS: usize = 5;
/// The one release that gives each clip a single genre.
const SINGLE_GENRE_SUBSET: u16 = 2013;

/// A clip's share in each of [`GENRES`].
fn genre_shares(clip: &Clip) -> [f32; GENRES.len()] {
    let label = fold(&clip.label.genre);
    let named = GENRES.map(|words| f32::from(label.split(' ').any(|word| words.contains(&word))));
    named.map(|is_named| is_named / named.iter().sum::<f32>().max(1.0))
}

/// One space for each pair of [`PENALTIES`] and [`SHARPNESSES`].
fn fit_each(clips: &[&Clip]) -> Vec<SoundSpace> {
    let scales = standardising(&clips.iter().map(|clip| clip.descriptors()).collect::<Vec<_>>(), Reach::Colour);
    let inputs = matrix(clips.iter().map(|clip| scales.inputs(clip.descriptors())));
    let mut artists: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    clips.iter().enumerate().for_each(|(row, clip)| artists.entry(&clip.label.artist).or_default().push(row));
    let axes = weights(&artist_axes(&inputs, &artists));

    // An artist with n clips counts as √n. Least squares squares each row's factor.
    let weighted = |mut rows: Matrix| {
        for (mut row, clip) in rows.row_iter_mut().zip(clips) {
            row /= (artists[&*clip.label.artist].len() as f64).sqrt().sqrt();
        }
        rows
    };
    let shares = centred(&matrix(clips.iter().map(|clip| genre_shares(clip))));
    let ridge = Ridge::new(&weighted(inputs), &weighted(shares));
    let space = |log_odds: Matrix| {
        let projection = Linear { weights: [weights(&log_odds), axes.clone()].concat(), ..scales.clone() };
        let plain = SoundSpace { projection, usual_chances: vec![0.0; GENRES.len()], genre_weight: 1.0 };
        let chances = matrix(clips.iter().map(|clip| plain.place(&clip.sound))).columns(0, GENRES.len()).into_owned();
        let usual_chances = chances.row_mean().iter().map(|&chance| chance as f32).collect();
        SoundSpace { usual_chances, genre_weight: spread(&chances).recip() as f32, ..plain }
    };
    let solutions = PENALTIES.map(|penalty| ridge.solve(penalty));
    solutions.iter().flat_map(|shares| SHARPNESSES.map(|sharpness| space(shares * sharpness))).collect()
}

/// The directions in which music differs most, beside how one artist's clips differ from each other.
fn artist_axes(inputs: &Matrix, artists: &BTreeMap<&str, Vec<usize>>) -> Matrix {
    let mut within = Matrix::identity(inputs.ncols(), inputs.ncols()) * SHRINKAGE;
    let freedom = (inputs.nrows() - artists.len()) as f64;
    for rows in artists.values().filter(|rows| rows.len() > 1) {
        let differences = centred(&inputs.select_rows(rows));
        within.gemm_tr(freedom.recip(), &differences, &differences, 1.0);
    }
    let differences = centred(inputs);
    let mut axes = discriminants(&differences.tr_mul(&differences), within, AXES);
    let places = inputs * &axes;
    // The constant's weights centre the axes.
    axes.set_row(0, &(axes.row(0) - places.row_mean()));
    axes * (AXES_WEIGHT / spread(&places))
}

fn centred(rows: &Matrix) -> Matrix {
    let means = rows.row_mean();
    rows.map_with_location(|_, column, value| value - means[column])
}

/// The root mean square distance of the rows from their mean.
fn spread(rows: &Matrix) -> f64 {
    rows.row_variance().sum().sqrt()
}

/// For each clip, the nearest by other artists, as pairs.
fn neighbours<'a>(space: &SoundSpace, clips: &[&'a Clip]) -> Vec<(&'a Clip, &'a Clip)> {
    let placed: Vec<(&Clip, SoundVector)> = clips.iter().map(|&clip| (clip, space.vector(&clip.sound))).collect();
    let nearest = |&(clip, vector): &(&'a Clip, SoundVector)| {
        let others = placed.iter().filter(|(other, _)| other.label.artist != clip.label.artist);
        let mut others: Vec<(&Clip, f32)> = others.map(|(other, theirs)| (*other, vector.likeness(theirs))).collect();
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        others.into_iter().take(NEIGHBOURS).map(move |(other, _)| (clip, other))
    };
    placed.iter().flat_map(nearest).collect()
}

/// The penalty and sharpness are chosen by cross-validation among these clips alone.
pub(crate) fn fit(clips: &[&Clip]) -> SoundSpace {
    let overlap = |(one, other)| genre_shares(one).into_iter().zip(genre_shares(other)).map(|(a, b)| a.min(b));
    let mut scores = [0.0_f32; PENALTIES.len() * SHARPNESSES.len()];
    for (training, validation) in folds(clips) {
        for (score, space) in scores.iter_mut().zip(fit_each(&training)) {
            *score += neighbours(&space, &validation).into_iter().flat_map(overlap).sum::<f32>();
        }
    }
    fit_each(clips).into_iter().zip(scores).max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are penalties").0
}

/// Scores each fold in a space that was fitted and chosen without it.
pub(crate) fn cross_validate(clips: &[&Clip]) {
    let (mut hits, mut likenesses) = (Vec::new(), Vec::new());
    for (training, mut validation) in folds(clips) {
        let space = fit(&training);
        validation.retain(|clip| clip.label.subset == SINGLE_GENRE_SUBSET);
        hits.extend(neighbours(&space, &validation).iter().map(|(a, b)| f32::from(a.label.genre == b.label.genre)));
        let vectors: Vec<SoundVector> = validation.iter().map(|clip| space.vector(&clip.sound)).collect();
        for (index, vector) in vectors.iter().enumerate() {
            likenesses.extend(vectors[..index].iter().map(|other| vector.likeness(other)));
        }
    }
    let (hits, likeness) = (100.0 * mean(hits), mean(likenesses));
    println!("sound: {hits:.1}% of the nearest five share the genre; any two clips have a likeness of {likeness:.2}");
}
