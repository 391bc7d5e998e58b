//! The network's layers as ONNX nodes.

use anyhow::{Result, bail};
use prost::Message;
use tactus_models::{
    ACTIVITY_CHANNELS, PULSE_CHANNELS,
    interface::{Axis, Port},
};
use tactus_types::WINDOW_MINUTES;
use tract_onnx::pb::{AttributeProto, GraphProto, NodeProto};

use super::proto;
use crate::{
    learn::{Weights, gru},
    network::{ACTIVITY_EMBEDDING, Layers, PULSE_KERNEL, PULSE_STRIDE},
};

pub(super) enum Value {
    /// Known at export, as a stranger's embedding is. It is folded into the biases that it meets.
    Constant(Vec<f32>),
    /// A tensor's name, and the length of its last axis.
    Wire(String, usize),
}

impl Value {
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Constant(values) => values.len(),
            Self::Wire(_, width) => *width,
        }
    }

    fn name(&self) -> Result<&str> {
        match self {
            Self::Wire(name, _) => Ok(name),
            Self::Constant(_) => bail!("only dense layers and ReLU take a constant"),
        }
    }
}

pub(super) struct Builder<'a> {
    weights: &'a Weights,
    graph: GraphProto,
    /// Whether the context comes once for each track.
    repeated: bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(name: &str, weights: &'a Weights, repeated: bool) -> Self {
        Self { weights, graph: GraphProto { name: name.into(), ..Default::default() }, repeated }
    }

    /// `free_width` is the length of the port's free axis, if it has one.
    pub(super) fn input(&mut self, port: &Port, free_width: usize) -> Value {
        let shape = self.shape(port, free_width);
        let width = shape.last().copied().flatten().unwrap_or_default();
        self.graph.input.push(proto::port(port.name, shape));
        Value::Wire(port.name.into(), width)
    }

    pub(super) fn finish(mut self, ports: &[Port], outputs: &[&Value]) -> Result<Vec<u8>> {
        for (port, value) in ports.iter().zip(outputs) {
            let old = value.name()?;
            let names = self.graph.node.iter_mut().flat_map(|node| node.input.iter_mut().chain(&mut node.output));
            names.filter(|name| *name == old).for_each(|name| *name = port.name.into());
            self.graph.output.push(proto::port(port.name, self.shape(port, value.width())));
        }
        Ok(proto::model(self.graph).encode_to_vec())
    }

    fn shape(&self, port: &Port, free_width: usize) -> Vec<Option<usize>> {
        let mut shape: Vec<_> = (port.shape.iter())
            .map(|axis| match axis {
                Axis::Fixed(length) => Some(*length),
                Axis::Free => Some(free_width),
                Axis::Tracks => None,
            })
            .collect();
        // A context's batch axis is the first of length 1.
        if self.repeated
            && !shape.contains(&None)
            && let Some(batch) = shape.iter_mut().find(|length| **length == Some(1))
        {
            *batch = None;
        }
        shape
    }

    fn node(&mut self, operator: &str, inputs: &[&str], attributes: &[AttributeProto], width: usize) -> Value {
        let name = format!("{}_{}", operator.to_lowercase(), self.graph.node.len());
        // A GRU's first output is its every state, which is not wanted.
        let skipped = (operator == "GRU").then(String::new);
        self.graph.node.push(NodeProto {
            name: name.clone(),
            op_type: operator.into(),
            input: inputs.iter().map(|&input| input.into()).collect(),
            output: skipped.into_iter().chain([name.clone()]).collect(),
            attribute: attributes.to_vec(),
            ..Default::default()
        });
        Value::Wire(name, width)
    }

    fn constant(&mut self, name: String, shape: &[usize], values: &[f32]) -> String {
        self.graph.initializer.push(proto::tensor(name.clone(), shape, values));
        name
    }

    fn unary(&mut self, operator: &str, value: &Value) -> Result<Value> {
        Ok(self.node(operator, &[value.name()?], &[], value.width()))
    }
}

impl Layers for Builder<'_> {
    type Value = Value;

    /// One Gemm for each input, each adding to the last, so that what all tracks share is computed once.
    fn dense(&mut self, layer: &str, inputs: &[&Value], width: usize) -> Result<Value> {
        let weights = &self.weights.get(layer)?.values;
        let (mut rows, bias) = weights.split_at(weights.len() - width);
        let (mut bias, mut wires) = (bias.to_vec(), Vec::new());
        for input in inputs {
            let own_rows;
            (own_rows, rows) = rows.split_at(input.width() * width);
            match input {
                Value::Wire(name, _) => wires.push((name, own_rows)),
                Value::Constant(values) => {
                    for (value, row) in values.iter().zip(own_rows.chunks(width)) {
                        bias.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
                    }
                }
            }
        }
        if wires.is_empty() {
            return Ok(Value::Constant(bias));
        }
        let mut sum = Value::Wire(self.constant(format!("{layer}.bias"), &[width], &bias), width);
        for (place, (input, rows)) in wires.into_iter().enumerate() {
            let factor = self.constant(format!("{layer}.weights.{place}"), &[rows.len() / width, width], rows);
            sum = self.node("Gemm", &[input, &factor, sum.name()?], &[], width);
        }
        Ok(sum)
    }

    fn convolve(&mut self, layer: &str, pulse: &Value) -> Result<Value> {
        let (filter, bias) = self.weights.get(layer)?.values.split_at(PULSE_CHANNELS * PULSE_KERNEL);
        let filter = self.constant(format!("{layer}.filter"), &[1, PULSE_CHANNELS, PULSE_KERNEL], filter);
        let bias = self.constant(format!("{layer}.bias"), &[1], bias);
        let attributes =
            [proto::list_of_one("kernel_shape", PULSE_KERNEL), proto::list_of_one("strides", PULSE_STRIDE)];
        let places = (WINDOW_MINUTES - PULSE_KERNEL) / PULSE_STRIDE + 1;
        let filtered = self.node("Conv", &[pulse.name()?, &filter, &bias], &attributes, places);
        self.unary("Flatten", &filtered)
    }

    fn recur(&mut self, layer: &str, activity: &Value) -> Result<Value> {
        let gates = gru::WEIGHT_SHAPE[1];
        let rows: Vec<_> = self.weights.get(layer)?.values.chunks(gates).collect();
        let turned = |rows: &[&[f32]]| -> Vec<f32> {
            (0..gates).flat_map(|gate| rows.iter().map(move |row| row[gate])).collect()
        };
        let (input, state) = (&rows[..gru::INPUT_BIAS_ROW], &rows[gru::FIRST_STATE_ROW..gru::STATE_BIAS_ROW]);
        let mut biases = [rows[gru::INPUT_BIAS_ROW], rows[gru::STATE_BIAS_ROW]].concat();
        biases[..ACTIVITY_EMBEDDING].iter_mut().for_each(|bias| *bias += gru::RETENTION);
        let input = self.constant(format!("{layer}.input"), &[1, gates, ACTIVITY_CHANNELS], &turned(input));
        let state = self.constant(format!("{layer}.state"), &[1, gates, ACTIVITY_EMBEDDING], &turned(state));
        let biases = self.constant(format!("{layer}.bias"), &[1, 2 * gates], &biases);
        let attributes = [proto::integer("hidden_size", ACTIVITY_EMBEDDING), proto::integer("linear_before_reset", 1)];
        let last = self.node("GRU", &[activity.name()?, &input, &state, &biases], &attributes, ACTIVITY_EMBEDDING);
        Ok(self.node("Flatten", &[last.name()?], &[proto::integer("axis", 2)], ACTIVITY_EMBEDDING))
    }

    fn relu(&mut self, value: Value) -> Result<Value> {
        match value {
            Value::Constant(values) => Ok(Value::Constant(values.into_iter().map(|value| value.max(0.0)).collect())),
            wire => self.unary("Relu", &wire),
        }
    }

    fn tanh(&mut self, value: Value) -> Result<Value> {
        self.unary("Tanh", &value)
    }

    fn concat(&mut self, parts: &[&Value]) -> Result<Value> {
        let names = parts.iter().map(|part| part.name()).collect::<Result<Vec<_>>>()?;
        Ok(self.node("Concat", &names, &[proto::integer("axis", 1)], parts.iter().map(|part| part.width()).sum()))
    }

    fn multiply_add(&mut self, value: &Value, factor: &Value, addend: &Value) -> Result<Value> {
        let product = self.node("Mul", &[value.name()?, factor.name()?], &[], value.width());
        Ok(self.node("Add", &[product.name()?, addend.name()?], &[], value.width()))
    }

    fn shift(&mut self, value: Value, by: f32) -> Result<Value> {
        let by = self.constant(format!("{}.shift", value.name()?), &[1], &[by]);
        Ok(self.node("Add", &[value.name()?, &by], &[], value.width()))
    }
}
