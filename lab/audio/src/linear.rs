//! The linear algebra of fitting.

use nalgebra::{DMatrix, DVector};
use tactus_audio::{Reach, model::Linear};

use crate::maths::{mean, variance};

pub(crate) type Matrix = DMatrix<f64>;

const LEAST_DEVIATION: f32 = 1e-6;

/// A model with no outputs yet, that standardises descriptors such as these.
pub(crate) fn standardising(examples: &[&[f32]], reach: Reach) -> Linear {
    let columns = (0..reach as usize).map(|index| examples.iter().map(move |descriptors| descriptors[index]));
    let scale = |column| (mean(Clone::clone(&column)), variance(column).sqrt().max(LEAST_DEVIATION));
    let (means, deviations) = columns.map(scale).unzip();
    Linear { means, deviations, weights: Vec::new() }
}

/// One row for each example.
pub(crate) fn matrix<Row: AsRef<[f32]>>(rows: impl Iterator<Item = Row>) -> Matrix {
    let rows: Vec<Row> = rows.collect();
    Matrix::from_fn(rows.len(), rows[0].as_ref().len(), |row, column| rows[row].as_ref()[column].into())
}

/// The weights of a [`Linear`], from a column for each output.
pub(crate) fn weights(columns: &Matrix) -> Vec<Vec<f32>> {
    columns.column_iter().map(|column| column.iter().map(|&weight| weight as f32).collect()).collect()
}

/// Ridge regression. The first input is the constant, which is not penalised.
pub(crate) struct Ridge {
    inputs_by_inputs: Matrix,
    inputs_by_targets: Matrix,
}

impl Ridge {
    pub(crate) fn new(inputs: &Matrix, targets: &Matrix) -> Self {
        Self { inputs_by_inputs: inputs.tr_mul(inputs), inputs_by_targets: inputs.tr_mul(targets) }
    }

    /// A column of weights for each target.
    pub(crate) fn solve(&self, penalty: f64) -> Matrix {
        let penalties =
            DVector::from_fn(self.inputs_by_inputs.nrows(), |input, _| if input == 0 { 0.0 } else { penalty });
        let penalised = &self.inputs_by_inputs + Matrix::from_diagonal(&penalties);
        penalised.cholesky().expect("the penalty makes it positive definite").solve(&self.inputs_by_targets)
    }
}

/// The `count` directions along which `wanted` is largest beside `unwanted`, which must be positive definite.
pub(crate) fn discriminants(wanted: &Matrix, unwanted: Matrix, count: usize) -> Matrix {
    let factor = unwanted.cholesky().expect("it is positive definite").unpack();
    let identity = Matrix::identity(factor.nrows(), factor.ncols());
    let whitening = factor.solve_lower_triangular(&identity).expect("its diagonal is positive").transpose();
    let eigen = whitening.tr_mul(&(wanted * &whitening)).symmetric_eigen();
    let mut order: Vec<usize> = (0..wanted.nrows()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    whitening * eigen.eigenvectors.select_columns(&order[..count])
}
