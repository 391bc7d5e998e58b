use serde::{Deserialize, Serialize};

/// Carries a value to the same rank in another distribution.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Scale {
    /// Rising quantiles of the one.
    pub from: Vec<f32>,
    /// The same quantiles of the other.
    pub to: Vec<f32>,
}

impl Scale {
    /// Interpolates between quantiles, and holds the ends beyond them.
    pub fn convert(&self, value: f32) -> f32 {
        let above = self.from.partition_point(|&quantile| quantile <= value);
        match (above.checked_sub(1), self.from.get(above)) {
            (Some(below), Some(high)) => {
                let low = self.from[below];
                self.to[below] + (self.to[above] - self.to[below]) * (value - low) / (high - low)
            }
            (below, _) => self.to.get(below.unwrap_or(0)).copied().unwrap_or(f32::NAN),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_interpolates_and_holds_its_ends() {
        let scale = Scale { from: vec![2.0, 4.0, 8.0], to: vec![0.0, 0.5, 1.0] };
        assert_eq!([1.0, 3.0, 4.0, 6.0, 9.0].map(|value| scale.convert(value)), [0.0, 0.25, 0.5, 0.75, 1.0]);
    }
}
