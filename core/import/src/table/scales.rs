//! The scale of a column's bare numbers, which only the whole table can show.

use tactus_types::{Feature, Stars};

use super::{
    cells::{self, Cell},
    row::Row,
};

/// As milliseconds this is shorter than any song, and as seconds longer.
const DURATION_UNIT_DIVIDE: f32 = 5000.0;
const RATINGS_PER_STRAY: usize = 20;
const SHARES: [Feature; 6] = [
    Feature::Valence,
    Feature::Energy,
    Feature::Danceability,
    Feature::Acousticness,
    Feature::Instrumentalness,
    Feature::Speechiness,
];

/// What a column's numbers are divided by, and its name in the report.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Scale {
    pub divisor: f32,
    pub name: &'static str,
}

const MILLISECONDS: Scale = Scale { divisor: cells::MILLISECONDS, name: "in milliseconds" };
const OUT_OF_TEN: Scale = Scale { divisor: 10.0, name: "out of 10" };
const PERCENT: Scale = Scale { divisor: 100.0, name: "out of 100" };
const STARS: Scale = Scale { divisor: 5.0, name: "out of 5" };
const FRACTION: Scale = Scale { divisor: 1.0, name: "out of 1" };
/// ID3 keeps a rating in one byte.
const BYTE: Scale = Scale { divisor: 255.0, name: "out of 255" };

/// Shares may be whole percentages, or levels up to 10 as DJs give them, and a duration may be in milliseconds.
/// Most cells decide.
pub(super) fn of_features(rows: &[Row]) -> [Option<Scale>; Feature::ALL.len()] {
    let mostly = |features: &[Feature], test: fn(f32) -> bool| {
        let values = rows.iter().flat_map(|row| features.iter().map(|&feature| row.bare[feature as usize]));
        values.filter(|&value| value > 0.0).map(|value| if test(value) { 1 } else { -1 }).sum::<i64>() > 0
    };
    // A 1 is on every scale, so it must not outvote the other levels.
    let levels = |feature: Feature| {
        let values = rows.iter().map(|row| row.bare[feature as usize]).filter(|&value| value > 0.0 && value != 1.0);
        values.map(|value| if value.fract() == 0.0 { 1 } else { -1 }).sum::<i64>()
    };
    // One whole number beside fractions is a mistake, but a column of them is a scale.
    let levels = SHARES.map(levels);
    let is_whole = levels.iter().sum::<i64>() > 0 || levels.iter().any(|&lead| lead > 1);
    let scaled: Vec<_> =
        SHARES.into_iter().filter(|&share| is_whole && !mostly(&[share], |value| value < 1.0)).collect();
    let past_ten = rows.iter().any(|row| scaled.iter().any(|&share| row.bare[share as usize] > OUT_OF_TEN.divisor));
    Feature::ALL.map(|feature| match feature {
        Feature::Duration => mostly(&[feature], |value| value > DURATION_UNIT_DIVIDE).then_some(MILLISECONDS),
        _ => scaled.contains(&feature).then_some(if past_ten { PERCENT } else { OUT_OF_TEN }),
    })
}

/// The smallest scale that holds nearly every bare rating, so that one slip does not rescale them all.
pub(super) fn of_ratings(rows: &[Row]) -> Option<Scale> {
    let ratings = || {
        rows.iter().filter_map(|row| match row.tally.as_ref()?.rating? {
            Cell::Bare(rating) if rating > 0.0 => Some(rating),
            _ => None,
        })
    };
    let strays = ratings().count().checked_sub(1)? / RATINGS_PER_STRAY;
    let holds = |scale: &Scale| ratings().filter(|&rating| rating > scale.divisor).count() <= strays;
    let fractions = ratings().any(|rating| rating < 1.0).then_some(FRACTION);
    fractions.into_iter().chain([STARS, OUT_OF_TEN, PERCENT, BYTE]).find(holds)
}

/// A rating in stars, or the cause if it is off the scale. Players write 0 for none.
pub(super) fn stars(rating: Cell, scale: Option<Scale>) -> Result<Option<Stars>, String> {
    let stars = match rating {
        Cell::Absent => 0.0,
        Cell::Exact(stars) => stars,
        Cell::Bare(rating) => scale.map_or(0.0, |scale| rating * STARS.divisor / scale.divisor),
    };
    let whole = (stars > 0.0).then(|| Stars::try_from((stars.round() as u8).max(1)));
    whole.transpose().map_err(|_| format!("the rating is not {}, as the others are", scale.unwrap_or(STARS).name))
}
