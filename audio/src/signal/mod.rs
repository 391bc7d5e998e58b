//! Signal processing that knows nothing of music.

mod resample;
mod spectrum;

pub(crate) use resample::{RESAMPLING_SPAN, resample};
pub(crate) use spectrum::{MelBank, Stft, hann};

/// Keeps ratios and logarithms of silence finite.
pub(crate) const TINY: f32 = 1e-12;

/// Sums are kept in this many lanes, so that the compiler may vectorise them.
const LANES: usize = 8;

/// The sum of `term` over pairs, up to the end of the shorter slice.
#[inline(always)]
pub(crate) fn sum_pairs(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<LANES>(), b[..length].as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] += term(a[lane], b[lane]);
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    let rest: f32 = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).sum();
    ((a + e) + (c + g)) + ((b + f) + (d + h)) + rest
}

#[inline]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    sum_pairs(a, b, |a, b| a * b)
}

/// The mean of `term` over `values`, or 0 if there are none.
#[inline(always)]
pub(crate) fn mean_of(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    sum_pairs(values, values, |value, _| term(value)) / values.len().max(1) as f32
}

pub(crate) fn mean(values: &[f32]) -> f32 {
    mean_of(values, |value| value)
}

pub(crate) fn deviation(values: &[f32]) -> f32 {
    let mean = mean(values);
    mean_of(values, |value| (value - mean).powi(2)).sqrt()
}

/// The mean size of the change over `lag` places.
pub(crate) fn mean_change(values: &[f32], lag: usize) -> f32 {
    let later = values.get(lag..).unwrap_or_default();
    sum_pairs(values, later, |a, b| (a - b).abs()) / later.len().max(1) as f32
}

pub(crate) fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a).sqrt() * dot(b, b).sqrt() + TINY)
}

/// The values at these shares of the way from the least to the greatest. `values` must not be empty.
pub(crate) fn quantiles<const N: usize>(values: &[f32], shares: [f32; N]) -> [f32; N] {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f32::total_cmp);
    shares.map(|share| sorted[(share * (sorted.len() - 1) as f32) as usize])
}

/// The mean of each value and its neighbours within `radius`.
pub(crate) fn smooth(values: &[f32], radius: usize) -> Vec<f32> {
    (0..values.len()).map(|at| mean(&values[at.saturating_sub(radius)..values.len().min(at + radius + 1)])).collect()
}

/// The value at a fractional index, or 0 past the end.
#[inline]
pub(crate) fn interpolate(values: &[f32], index: f32) -> f32 {
    match values.get(index as usize..) {
        Some(&[low, high, ..]) => low + (high - low) * (index - (index as u32) as f32),
        _ => 0.0,
    }
}

/// The local maxima, as fractional indices (by a parabola through three points) and heights.
pub(crate) fn peaks(values: &[f32]) -> impl Iterator<Item = (f32, f32)> {
    // A spectrum's peaks are too irregular for a branch to predict, so every index is written and few are kept.
    let (mut starts, mut count) = (vec![0_u32; values.len() / 2 + 1], 0);
    for (start, [before, top, after]) in values.array_windows().enumerate() {
        starts[count] = start as u32;
        count = count.wrapping_add(usize::from((top > before) & (top >= after)));
    }
    starts.into_iter().take(count).map(|start| {
        let [before, top, after] = [0, 1, 2].map(|offset| values[start as usize + offset]);
        (start as f32 + 1.0 + 0.5 * (after - before) / ((top - before) + (top - after)), top)
    })
}

/// The base-2 logarithm of `value + TINY` to within 0.01, in a form that vectorises.
#[inline(always)]
pub(crate) fn rough_log2(value: f32) -> f32 {
    let bits = (value + TINY).to_bits();
    let fraction = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    bits as i32 as f32 / 8_388_608.0 - 127.0 + 0.346 * fraction * (1.0 - fraction)
}

/// How far the geometric mean of a power spectrum lies under its mean, in doublings. Noise gives about 0.8.
pub(crate) fn peakiness(power: &[f32]) -> f32 {
    let mean = mean(power);
    // The floor hides the holes that lossy codecs leave.
    rough_log2(mean) - mean_of(power, |power| rough_log2(power + 1e-3 * mean))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_logarithm_is_within_its_stated_error() {
        for value in (-200..200).map(|step| 1.07_f32.powi(step)) {
            assert!((rough_log2(value) - value.log2()).abs() < 0.01, "{value}");
        }
    }

    #[test]
    fn a_peak_is_placed_between_samples() {
        let parabola: Vec<f32> = (0..6).map(|x| -(x as f32 - 2.25).powi(2)).collect();
        assert_eq!(peaks(&parabola).map(|(index, _)| index).collect::<Vec<_>>(), [2.25]);
    }
}
