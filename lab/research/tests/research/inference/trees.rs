//! A small boosted classifier, scored only on people whom it has not seen.

const FOLDS: usize = 3;
const TREES: usize = 40;
const DEPTH: usize = 4;
const SHRINKAGE: f32 = 0.15;
const SMALLEST_LEAF: usize = 20;
const BINS: usize = 32;

/// A feature, cut at its quantiles.
pub(super) struct Column(Vec<u8>);

impl Column {
    /// There is none for a feature that never varies.
    pub(super) fn new(values: &[f32]) -> Option<Self> {
        let mut distinct = values.to_vec();
        distinct.sort_by(f32::total_cmp);
        distinct.dedup();
        let bin = |value: &f32| (distinct.partition_point(|other| other < value) * BINS / distinct.len()) as u8;
        (distinct.len() > 1).then(|| Self(values.iter().map(bin).collect()))
    }
}

/// A score for each row, from trees that were grown without any row of its person.
pub(super) fn scores(columns: &[Column], labels: &[bool], people: &[usize]) -> Vec<f32> {
    let mut scores = vec![0.0; labels.len()];
    let rows: Vec<_> = (0..labels.len()).collect();
    for fold in 0..FOLDS {
        let is_lesson: Vec<_> = people.iter().map(|person| person % FOLDS != fold).collect();
        let mut forest = Forest { columns, labels, is_lesson: &is_lesson, scores: vec![0.0; labels.len()] };
        (0..TREES).for_each(|_| forest.grow(&rows, DEPTH));
        rows.iter().filter(|row| !is_lesson[**row]).for_each(|&row| scores[row] = forest.scores[row]);
    }
    scores
}

/// The chance that a true row outscores a false one.
pub(super) fn auc(rows: &[(f32, bool)]) -> f64 {
    let mut negatives: Vec<_> = rows.iter().filter(|(_, label)| !label).map(|(score, _)| *score).collect();
    negatives.sort_by(f32::total_cmp);
    let half_wins = |(score, _): &(f32, bool)| {
        negatives.partition_point(|other| other < score) + negatives.partition_point(|other| other <= score)
    };
    let pairs = negatives.len() * (rows.len() - negatives.len());
    rows.iter().filter(|(_, label)| *label).map(half_wins).sum::<usize>() as f64 / (2 * pairs) as f64
}

struct Forest<'a> {
    columns: &'a [Column],
    labels: &'a [bool],
    is_lesson: &'a [bool],
    scores: Vec<f32>,
}

impl Forest<'_> {
    fn grow(&mut self, rows: &[usize], depth: usize) {
        let residual = |&row: &usize| (row, f32::from(self.labels[row]) - self.scores[row]);
        let lessons: Vec<_> = rows.iter().filter(|row| self.is_lesson[**row]).map(residual).collect();
        let total: f32 = lessons.iter().map(|(_, residual)| residual).sum();
        let columns = self.columns.iter().filter(|_| depth > 0);
        let splits = columns.filter_map(|column| Some((best_cut(column, &lessons, total)?, column)));
        match splits.max_by(|((one, _), _), ((other, _), _)| one.total_cmp(other)) {
            Some(((_, cut), column)) => {
                let sides: (Vec<_>, Vec<_>) = rows.iter().partition(|row| column.0[**row] <= cut);
                self.grow(&sides.0, depth - 1);
                self.grow(&sides.1, depth - 1);
            }
            None => rows.iter().for_each(|&row| self.scores[row] += SHRINKAGE * total / lessons.len() as f32),
        }
    }
}

/// The merit of a column's best cut, and the last bin below it.
fn best_cut(column: &Column, lessons: &[(usize, f32)], total: f32) -> Option<(f32, u8)> {
    let mut bins = [(0.0, 0); BINS];
    for &(row, residual) in lessons {
        let bin = &mut bins[usize::from(column.0[row])];
        *bin = (bin.0 + residual, bin.1 + 1);
    }
    let (mut sum, mut below) = (0.0_f32, 0);
    let cuts = (0..).zip(bins).filter_map(|(cut, bin)| {
        (sum, below) = (sum + bin.0, below + bin.1);
        let above = lessons.len() - below;
        let merit = sum.powi(2) / below as f32 + (total - sum).powi(2) / above as f32;
        (below.min(above) >= SMALLEST_LEAF).then_some((merit, cut))
    });
    cuts.max_by(|(one, _), (other, _)| one.total_cmp(other))
}
