//! Gradient-boosted regression trees, the paper's first baseline.

use anyhow::Result;
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    Fold, Study,
    learn::{self, Batch, Example, PATIENCE},
};

/// The paper's limits.
const MOST_TREES: usize = 200;
const DEPTH: usize = 5;
/// scikit-learn's default.
const SHRINKAGE: f32 = 0.1;
const SMALLEST_LEAF: usize = 10;

/// The ratings of the fold's test records. Like the networks, it stops on a tenth of the training records.
pub(super) fn predict(study: &Study, examples: &[Example], fold: &Fold, seed: u64) -> Result<Vec<f32>> {
    let columns = learn::summary(&Batch::new(examples, study.listeners().len())?)?.t()?.to_vec2::<f32>()?;
    let [lessons, held_out] = learn::hold_out(&fold.train, &mut StdRng::seed_from_u64(seed))?;
    let level = |index: usize| study.records[index].stars.level();
    let sorted_by = |column: &Vec<f32>| {
        let mut order = lessons.clone();
        order.sort_by(|&left, &right| column[left].total_cmp(&column[right]));
        order
    };
    let orders: Vec<_> = columns.iter().map(sorted_by).collect();

    let mut ratings = vec![study.mean_level(&lessons); examples.len()];
    let mut residuals = vec![0.0; examples.len()];
    let mut best = (0, f32::INFINITY, Vec::new());
    for count in 0..=MOST_TREES {
        let error = held_out.iter().map(|&index| (ratings[index] - level(index)).powi(2)).sum();
        if error < best.1 {
            best = (count, error, fold.test.iter().map(|&index| ratings[index].clamp(1.0, 3.0)).collect());
        } else if count >= best.0 + PATIENCE {
            break;
        }
        lessons.iter().for_each(|&index| residuals[index] = level(index) - ratings[index]);
        let mut tree = Tree { columns: &columns, residuals: &residuals, ratings: &mut ratings };
        tree.grow(&orders, &(0..examples.len()).collect::<Vec<_>>(), DEPTH);
    }
    Ok(best.2)
}

/// A tree is never stored: each leaf is added to the ratings of the records that reach it.
struct Tree<'a> {
    columns: &'a [Vec<f32>],
    residuals: &'a [f32],
    ratings: &'a mut [f32],
}

impl Tree<'_> {
    /// `orders` has this node's training records, sorted by each column; `reached` has all of its records.
    fn grow(&mut self, orders: &[Vec<usize>], reached: &[usize], depth: usize) {
        let total: f32 = orders[0].iter().map(|&index| self.residuals[index]).sum();
        let Some((column, threshold)) = (depth > 0).then(|| self.best_split(orders, total)).flatten() else {
            let step = SHRINKAGE * total / orders[0].len() as f32;
            return reached.iter().for_each(|&index| self.ratings[index] += step);
        };
        let column = &self.columns[column];
        for side in [false, true] {
            let keep = |indexes: &[usize]| -> Vec<_> {
                indexes.iter().copied().filter(|&index| (column[index] > threshold) == side).collect()
            };
            self.grow(&orders.iter().map(|order| keep(order)).collect::<Vec<_>>(), &keep(reached), depth - 1);
        }
    }

    fn best_split(&self, orders: &[Vec<usize>], total: f32) -> Option<(usize, f32)> {
        let count = orders[0].len();
        let (mut best_score, mut best) = (total * total / count as f32, None);
        for (place, (order, column)) in orders.iter().zip(self.columns).enumerate() {
            let mut below = 0.0;
            for left in 1..=count.saturating_sub(SMALLEST_LEAF) {
                below += self.residuals[order[left - 1]];
                if left >= SMALLEST_LEAF && column[order[left - 1]] < column[order[left]] {
                    let score = below * below / left as f32 + (total - below).powi(2) / (count - left) as f32;
                    if score > best_score {
                        (best_score, best) = (score, Some((place, column[order[left - 1]])));
                    }
                }
            }
        }
        best
    }
}
