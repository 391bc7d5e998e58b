//! The network's layers in candle.

use anyhow::Result;
use candle_core::{Device, Tensor, Var};
use tactus_models::PULSE_CHANNELS;
use tactus_types::WINDOW_MINUTES;

use super::{gru, product::Product, weights::Weights};
use crate::network::{ACTIVITY_EMBEDDING, Layers, PULSE_KERNEL, PULSE_STRIDE};

/// One forward pass, and the variables that it used.
pub(crate) struct Tape<'a> {
    weights: &'a mut Weights,
    variables: Vec<(usize, Var)>,
}

impl<'a> Tape<'a> {
    pub(crate) fn new(weights: &'a mut Weights) -> Self {
        Self { weights, variables: Vec::new() }
    }

    /// Each parameter's index and gradient.
    pub(super) fn gradients(self, loss: &Tensor) -> Result<Vec<(usize, Vec<f32>)>> {
        let gradients = loss.backward()?;
        let used = self.variables.iter().filter_map(|(index, variable)| Some((*index, gradients.get(variable)?)));
        used.map(|(index, gradient)| Ok((index, gradient.flatten_all()?.to_vec1()?))).collect()
    }

    fn parameter(&mut self, name: String, shape: [usize; 2], fan_in: usize) -> Result<Tensor> {
        let index = self.weights.find_or_draw(name, shape, fan_in);
        let variable = Var::from_slice(&self.weights.parameters[index].values, &shape, &Device::Cpu)?;
        let tensor = variable.as_tensor().clone();
        self.variables.push((index, variable));
        Ok(tensor)
    }
}

impl Layers for Tape<'_> {
    type Value = Tensor;

    /// The bias is the weights' last row, met by a column of ones: candle multiplies far faster than it broadcasts.
    fn dense(&mut self, layer: &str, inputs: &[&Tensor], width: usize) -> Result<Tensor> {
        let ones = Tensor::ones((inputs[0].dim(0)?, 1), inputs[0].dtype(), &Device::Cpu)?;
        let inputs = Tensor::cat(&[inputs, &[&ones]].concat(), 1)?;
        let rows = inputs.dim(1)?;
        Ok(inputs.apply_op2(&self.parameter(layer.into(), [rows, width], rows - 1)?, Product)?)
    }

    /// A dense layer over each place's patch.
    fn convolve(&mut self, layer: &str, pulse: &Tensor) -> Result<Tensor> {
        let starts = (0..=WINDOW_MINUTES - PULSE_KERNEL).step_by(PULSE_STRIDE);
        let patches = starts.map(|start| pulse.narrow(2, start, PULSE_KERNEL)?.contiguous());
        let patches = Tensor::stack(&patches.collect::<Result<Vec<_>, _>>()?, 1)?;
        let filtered = self.dense(layer, &[&patches.reshape(((), PULSE_CHANNELS * PULSE_KERNEL))?], 1)?;
        Ok(filtered.reshape((pulse.dim(0)?, ()))?)
    }

    fn recur(&mut self, layer: &str, activity: &Tensor) -> Result<Tensor> {
        Ok(activity.apply_op2(&self.parameter(layer.into(), gru::WEIGHT_SHAPE, ACTIVITY_EMBEDDING)?, gru::Gru)?)
    }

    fn relu(&mut self, value: Tensor) -> Result<Tensor> {
        Ok(value.relu()?)
    }

    fn tanh(&mut self, value: Tensor) -> Result<Tensor> {
        Ok(value.tanh()?)
    }

    fn concat(&mut self, parts: &[&Tensor]) -> Result<Tensor> {
        Ok(Tensor::cat(parts, 1)?)
    }

    fn multiply_add(&mut self, value: &Tensor, factor: &Tensor, addend: &Tensor) -> Result<Tensor> {
        Ok((value.broadcast_mul(factor)? + addend)?)
    }

    fn shift(&mut self, value: Tensor, by: f32) -> Result<Tensor> {
        Ok((value + f64::from(by))?)
    }
}
