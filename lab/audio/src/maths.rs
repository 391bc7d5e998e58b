//! Statistics.

pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}

pub(crate) fn variance(values: impl Iterator<Item = f32> + Clone) -> f32 {
    let centre = mean(values.clone());
    mean(values.map(|value| (value - centre).powi(2)))
}

/// The share that is true, as "12 of 20 (60%)".
pub(crate) fn share(outcomes: impl IntoIterator<Item = bool>) -> String {
    let (hits, count) =
        outcomes.into_iter().fold((0_u32, 0_u32), |(hits, count), hit| (hits + u32::from(hit), count + 1));
    format!("{hits} of {count} ({:.0}%)", 100.0 * f64::from(hits) / f64::from(count))
}

pub(crate) fn correlation(pairs: &[(f32, f32)]) -> f32 {
    let (xs, ys) = (pairs.iter().map(|pair| pair.0), pairs.iter().map(|pair| pair.1));
    let (x_mean, y_mean) = (mean(xs.clone()), mean(ys.clone()));
    mean(pairs.iter().map(|(x, y)| (x - x_mean) * (y - y_mean))) / (variance(xs) * variance(ys)).sqrt()
}

/// The share of variance explained, from pairs of prediction and truth.
pub(crate) fn r_squared(pairs: &[(f32, f32)]) -> f32 {
    1.0 - mean(pairs.iter().map(|(guess, truth)| (guess - truth).powi(2))) / variance(pairs.iter().map(|pair| pair.1))
}
