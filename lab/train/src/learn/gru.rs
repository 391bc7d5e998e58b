//! A whole GRU as one candle operation, with its gradient.
//!
//! Built from tensor operations, its 30 steps are a thousand tiny ones, whose overhead is nearly all of training.
//! The arithmetic is ONNX's GRU with `linear_before_reset`, which is also PyTorch's.

use candle_core::{CpuStorage, CustomOp2, Layout, Result, Shape, Tensor};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use tactus_models::{ACTIVITY_CHANNELS, simd_tanh};
use tactus_types::WINDOW_MINUTES;

use crate::network::ACTIVITY_EMBEDDING as STATE;

/// The weights have a row for each channel, then the input's bias, a row for each unit of the state, and its bias.
pub(crate) const INPUT_BIAS_ROW: usize = ACTIVITY_CHANNELS;
pub(crate) const FIRST_STATE_ROW: usize = INPUT_BIAS_ROW + 1;
pub(crate) const STATE_BIAS_ROW: usize = FIRST_STATE_ROW + STATE;
pub(crate) const WEIGHT_SHAPE: [usize; 2] = [STATE_BIAS_ROW + 1, 3 * STATE];

/// Added to the update gate's bias, so that small weights mean a memory of some 13 minutes rather than of two.
pub(crate) const RETENTION: f32 = 2.5;

type Minute = [f32; ACTIVITY_CHANNELS];
/// The update gate, the reset gate and the candidate.
type Gates<S> = [f32x16<S>; 3];

/// From minutes × listens × channels, and the weights, to each listen's last state.
pub(super) struct Gru;

impl CustomOp2 for Gru {
    fn name(&self) -> &'static str {
        "gru"
    }

    fn cpu_fwd(
        &self,
        minutes: &CpuStorage,
        at: &Layout,
        weights: &CpuStorage,
        _: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let listens = at.dims()[1];
        let (minutes, weights) = (minutes.as_slice::<f32>()?.as_chunks().0, weights.as_slice::<f32>()?);
        let states = dispatch!(Level::new(), simd => last_states(simd, minutes, listens, weights));
        Ok((CpuStorage::F32(states), (listens, STATE).into()))
    }

    fn bwd(
        &self,
        minutes: &Tensor,
        weights: &Tensor,
        _: &Tensor,
        errors: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let [minutes, values, errors] = [minutes, weights, errors].map(|tensor| tensor.flatten_all()?.to_vec1::<f32>());
        let (minutes, values, errors) = (minutes?, values?, errors?);
        let gradient =
            dispatch!(Level::new(), simd => gradient(simd, minutes.as_chunks().0, &values, errors.as_chunks().0));
        Ok((None, Some(Tensor::from_vec(gradient, weights.shape(), weights.device())?)))
    }
}

/// What the backward pass needs of one minute.
#[derive(Clone, Copy)]
struct Step<S: Simd> {
    before: f32x16<S>,
    gates: Gates<S>,
    /// The state's share of the candidate, before the reset gate.
    recalled: f32x16<S>,
}

#[inline(always)]
fn rows<S: Simd>(simd: S, weights: &[f32]) -> Vec<Gates<S>> {
    let rows = weights.as_chunks::<STATE>().0.as_chunks::<3>().0;
    let mut rows: Vec<_> = rows.iter().map(|row| row.map(|gate| f32x16::load_array(simd, gate))).collect();
    rows[INPUT_BIAS_ROW][0] += RETENTION;
    rows
}

/// `sums + Σ factor·row`.
#[inline(always)]
fn accumulate<S: Simd>(mut sums: Gates<S>, factors: &[f32], rows: &[Gates<S>]) -> Gates<S> {
    for (&factor, row) in factors.iter().zip(rows) {
        for gate in 0..3 {
            sums[gate] = row[gate].mul_add(factor, sums[gate]);
        }
    }
    sums
}

#[inline(always)]
fn step<S: Simd>(simd: S, weights: &[Gates<S>], minute: &Minute, before: f32x16<S>) -> (Step<S>, f32x16<S>) {
    let seen = accumulate(weights[INPUT_BIAS_ROW], minute, weights);
    let recalled = accumulate(weights[STATE_BIAS_ROW], before.as_slice(), &weights[FIRST_STATE_ROW..]);
    let update = simd_tanh(simd, (seen[0] + recalled[0]) * 0.5) * 0.5 + 0.5;
    let reset = simd_tanh(simd, (seen[1] + recalled[1]) * 0.5) * 0.5 + 0.5;
    let candidate = simd_tanh(simd, seen[2] + reset * recalled[2]);
    (
        Step { before, gates: [update, reset, candidate], recalled: recalled[2] },
        candidate + update * (before - candidate),
    )
}

/// Minute by minute over all listens, as they lie in memory, so that the processor can overlap their steps.
#[inline(always)]
fn last_states<S: Simd>(simd: S, minutes: &[Minute], listens: usize, weights: &[f32]) -> Vec<f32> {
    let weights = rows(simd, weights);
    let mut states = vec![f32x16::splat(simd, 0.0); listens];
    for minute in minutes.chunks_exact(listens) {
        for (state, minute) in states.iter_mut().zip(minute) {
            *state = step(simd, &weights, minute, *state).1;
        }
    }
    states.iter().flat_map(|state| state.to_array()).collect()
}

/// Runs forward again, which costs less than keeping the steps between candle's two calls.
#[inline(always)]
fn gradient<S: Simd>(simd: S, minutes: &[Minute], weights: &[f32], errors: &[[f32; STATE]]) -> Vec<f32> {
    let (weights, zero, listens) = (rows(simd, weights), f32x16::splat(simd, 0.0), errors.len());
    let turned: [[f32x16<S>; STATE]; 3] = std::array::from_fn(|gate| {
        std::array::from_fn(|unit| f32x16::from_fn(simd, |from| weights[FIRST_STATE_ROW + from][gate][unit]))
    });
    let mut steps = Vec::with_capacity(listens * WINDOW_MINUTES);
    let mut states = vec![zero; listens];
    for minute in minutes.chunks_exact(listens) {
        for (state, minute) in states.iter_mut().zip(minute) {
            let (record, after) = step(simd, &weights, minute, *state);
            steps.push(record);
            *state = after;
        }
    }

    let mut gradient = vec![[zero; 3]; weights.len()];
    let mut errors: Vec<_> = errors.iter().map(|&error| f32x16::load_array(simd, error)).collect();
    for (steps, minute) in steps.chunks_exact(listens).zip(minutes.chunks_exact(listens)).rev() {
        for ((step, minute), error) in steps.iter().zip(minute).zip(&mut errors) {
            let Step { before, gates: [update, reset, candidate], recalled } = *step;
            let through_candidate = *error * (1.0 - update) * (1.0 - candidate * candidate);
            let through_update = *error * (before - candidate) * update * (1.0 - update);
            let through_reset = through_candidate * recalled * reset * (1.0 - reset);
            let of_seen = [through_update, through_reset, through_candidate];
            let of_recalled = [through_update, through_reset, through_candidate * reset];
            spread(&mut gradient[..FIRST_STATE_ROW], minute, of_seen);
            spread(&mut gradient[FIRST_STATE_ROW..], before.as_slice(), of_recalled);

            let mut earlier = [*error * update, zero, zero];
            for gate in 0..3 {
                for (&share, column) in of_recalled[gate].as_slice().iter().zip(&turned[gate]) {
                    earlier[gate] = column.mul_add(share, earlier[gate]);
                }
            }
            *error = earlier[0] + earlier[1] + earlier[2];
        }
    }
    gradient.as_flattened().iter().flat_map(|gate| gate.to_array()).collect()
}

/// Adds `factor·error` to each factor's row, and `error` to the bias row after them.
#[inline(always)]
fn spread<S: Simd>(rows: &mut [Gates<S>], factors: &[f32], error: Gates<S>) {
    for (row, &factor) in rows.iter_mut().zip(factors) {
        *row = accumulate(*row, &[factor], &[error]);
    }
    rows[factors.len()] = accumulate(rows[factors.len()], &[1.0], &[error]);
}

#[cfg(test)]
mod tests {
    use candle_core::{DType, Device, Var};

    use super::*;

    fn waves(shape: &[usize], frequency: f32) -> Result<Tensor> {
        let values = (0..shape.iter().product()).map(|index: usize| 0.5 * (index as f32 * frequency).sin());
        Tensor::from_vec(values.collect(), shape, &Device::Cpu)
    }

    fn from_tensor_operations(minutes: &Tensor, weights: &Tensor) -> Result<Tensor> {
        let project = |input: &Tensor, row: usize| {
            let count = input.dim(1)?;
            input.matmul(&weights.narrow(0, row, count)?)?.broadcast_add(&weights.get(row + count)?)?.chunk(3, 1)
        };
        let sigmoid = |sum: Tensor| (sum.neg()?.exp()? + 1.0)?.recip();
        let mut state = Tensor::zeros((minutes.dim(1)?, STATE), DType::F32, &Device::Cpu)?;
        for minute in 0..WINDOW_MINUTES {
            let (seen, recalled) = (project(&minutes.get(minute)?, 0)?, project(&state, FIRST_STATE_ROW)?);
            let (update, reset) =
                (sigmoid(((&seen[0] + &recalled[0])? + f64::from(RETENTION))?)?, sigmoid((&seen[1] + &recalled[1])?)?);
            let candidate = (&seen[2] + (reset * &recalled[2])?)?.tanh()?;
            state = (&candidate + (update * (state - &candidate)?)?)?;
        }
        Ok(state)
    }

    #[test]
    fn the_state_and_the_gradient_match_candles_autodiff() -> Result<()> {
        let minutes = waves(&[WINDOW_MINUTES, 3, ACTIVITY_CHANNELS], 0.77)?;
        let weights = Var::from_tensor(&waves(&WEIGHT_SHAPE, 1.93)?)?;
        let state_and_gradient = |state: Tensor| {
            let gradients = (&state * waves(&[3, STATE], 0.4)?)?.sum_all()?.backward()?;
            Tensor::cat(&[state.flatten_all()?, gradients.get(&weights).unwrap().flatten_all()?], 0)
        };
        let fused = state_and_gradient(minutes.apply_op2(&weights, Gru)?)?;
        let reference = state_and_gradient(from_tensor_operations(&minutes, &weights)?)?;
        let largest_difference = (fused - reference)?.abs()?.max_all()?.to_scalar::<f32>()?;
        assert!(largest_difference < 1e-5, "{largest_difference}");
        Ok(())
    }
}
