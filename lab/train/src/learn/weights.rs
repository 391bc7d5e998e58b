use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// One array of weights, row-major.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) shape: [usize; 2],
    pub(crate) values: Vec<f32>,
}

/// A network's weights. Each is drawn when a layer first asks for it, so no list of shapes repeats the wiring.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weights {
    seed: u64,
    pub(super) parameters: Vec<Parameter>,
}

impl Weights {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, parameters: Vec::new() }
    }

    pub(crate) fn get(&self, name: &str) -> Result<&Parameter> {
        self.parameters
            .iter()
            .find(|parameter| parameter.name == name)
            .with_context(|| format!("no weights for {name}"))
    }

    /// The parameter's index. A new one is uniform within `1/√fan_in`, as in PyTorch.
    pub(super) fn find_or_draw(&mut self, name: String, shape: [usize; 2], fan_in: usize) -> usize {
        self.parameters.iter().position(|parameter| parameter.name == name).unwrap_or_else(|| {
            let mut random = StdRng::seed_from_u64(self.seed ^ ((self.parameters.len() as u64 + 1) << 48));
            let bound = (fan_in as f32).sqrt().recip();
            let values = (0..shape[0] * shape[1]).map(|_| random.random_range(-bound..bound)).collect();
            self.parameters.push(Parameter { name, shape, values });
            self.parameters.len() - 1
        })
    }
}
