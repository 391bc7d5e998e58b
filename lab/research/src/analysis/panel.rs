//! One outcome, with people and tracks as crossed random effects.
//!
//! The spread between participants' own means shows all that is personal: generosity, the arms that suit them, and
//! noise. It misses what a track does to everyone who hears it, so that variance is added. It is the variance between
//! tracks, times the mean overlap between two participants' tracks. Both come from moments, with nothing to converge.
//!
//! A mixed model would also take each track's effect out of the arms' means. But an arm acts only through the tracks
//! that it picks, so that would take out the very effect in question.

use serde::Serialize;
use tactus_study::{Counterbalance, Design};

use super::estimate::{Sample, Variance, mean};

/// With the tracks of fewer participants, their overlap and their spread are assumed and not measured.
const FEWEST_WITH_TRACKS: usize = 5;
/// Of the variance within one person's ratings, the share that was the tracks' in the MUMR field study.
const USUAL_TRACK_SHARE: f64 = 0.23;

/// One participant's answers in one arm.
#[derive(Debug, Clone, Default)]
pub(crate) struct Answers {
    pub values: Vec<f64>,
    /// The number of each value's track, if all are named.
    pub tracks: Option<Vec<usize>>,
}

impl Answers {
    fn mean(&self) -> Option<f64> {
        mean(self.values.iter().copied())
    }

    fn residuals(&self) -> impl Iterator<Item = f64> {
        let mean = self.mean().unwrap_or_default();
        self.values.iter().map(move |value| value - mean)
    }
}

/// What was known of the tracks behind a comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tracks {
    /// Each participant's came from their own library, and are taken to be theirs alone.
    OwnLibraries,
    /// Enough participants named their pool tracks.
    Named,
    /// Too few did, so an arm is taken to have given everyone the same ones.
    Assumed,
}

/// An arm's place among the study's, and the sign with which its mean counts.
pub(crate) type Term = (usize, f64);

pub(crate) struct Panel {
    /// Each participant's answers in each arm.
    people: Vec<Vec<Answers>>,
    has_one_arm_each: bool,
    /// The variance between tracks, if they come from a pool.
    between_tracks: Option<Variance>,
    /// One more than the highest track number.
    track_count: usize,
}

impl Panel {
    pub(crate) fn new(people: Vec<Vec<Answers>>, design: &Design) -> Self {
        let tracks = people.iter().flatten().filter_map(|answers| answers.tracks.as_ref()).flatten();
        let track_count = tracks.max().map_or(0, |last| last + 1);
        let has_one_arm_each = design.arms.counterbalance == Counterbalance::BetweenPeople;
        let mut panel = Self { people, has_one_arm_each, between_tracks: None, track_count };
        panel.between_tracks = (!design.pool.is_empty()).then(|| panel.variance_between_tracks());
        panel
    }

    /// The sum of some arms' means, from each participant who answered in all of those that they could meet.
    pub(crate) fn sample(&self, terms: &[Term]) -> Option<Sample> {
        let values = |terms: &[Term]| {
            let own = |person: &Vec<Answers>| -> Option<f64> {
                terms.iter().map(|&(arm, sign)| Some(sign * person[arm].mean()?)).sum()
            };
            self.people.iter().filter_map(own).collect()
        };
        let overlap = || self.by_group(terms).map(|terms| self.overlap(terms)).sum();
        let shared = self.between_tracks.map(|variance| variance.times(overlap()));
        Sample::new(&self.by_group(terms).map(values).collect::<Vec<_>>(), shared.unwrap_or_default())
    }

    /// The terms that each separate group of participants has.
    fn by_group<'a>(&self, terms: &'a [Term]) -> impl Iterator<Item = &'a [Term]> {
        terms.chunks(if self.has_one_arm_each { 1 } else { terms.len() })
    }

    pub(super) fn tracks(&self, terms: &[Term]) -> Tracks {
        match self.between_tracks {
            None => Tracks::OwnLibraries,
            Some(_) if self.by_group(terms).all(|terms| self.measured_overlap(terms).is_some()) => Tracks::Named,
            Some(_) => Tracks::Assumed,
        }
    }

    pub(super) fn deviation_between_tracks(&self) -> Option<f64> {
        self.between_tracks.map(|variance| variance.value.sqrt())
    }

    /// Tracks that two arms share would cancel, so summing the arms' own overlaps errs on the safe side.
    fn overlap(&self, terms: &[Term]) -> f64 {
        let of_one_arm = |&term: &Term| self.measured_overlap(&[term]).unwrap_or_else(|| self.largest_overlap(term.0));
        self.measured_overlap(terms).unwrap_or_else(|| terms.iter().map(of_one_arm).sum())
    }

    /// A participant's value weighs each of their tracks. This is the mean product of two participants' weights.
    fn measured_overlap(&self, terms: &[Term]) -> Option<f64> {
        let weights = |person: &Vec<Answers>| {
            let mut weights = Vec::new();
            for &(arm, sign) in terms {
                let tracks = person[arm].tracks.as_ref().filter(|tracks| !tracks.is_empty())?;
                weights.extend(tracks.iter().map(|&track| (track, sign / tracks.len() as f64)));
            }
            Some(weights)
        };
        let named: Vec<_> = self.people.iter().filter_map(weights).collect();
        let count = named.len();
        (count >= FEWEST_WITH_TRACKS)
            .then(|| (self.products_by_track(named.into_iter().flatten()) / ordered_pairs(count)).max(0.0))
    }

    /// The overlap if everyone worked down one list, when two people's is one over the longer of their counts.
    fn largest_overlap(&self, arm: usize) -> f64 {
        let mut counts: Vec<_> = self.people.iter().map(|person| person[arm].values.len()).collect();
        counts.retain(|count| *count > 0);
        counts.sort_unstable();
        let with_shorter = counts.iter().enumerate().map(|(shorter, count)| shorter as f64 / *count as f64);
        2.0 * with_shorter.sum::<f64>() / ordered_pairs(counts.len()).max(1.0)
    }

    /// The sum of the products of each two values that have the same track. Nobody has a track twice.
    fn products_by_track(&self, values: impl Iterator<Item = (usize, f64)>) -> f64 {
        let (mut sums, mut squares) = (vec![0.0; self.track_count], 0.0);
        for (track, value) in values {
            sums[track] += value;
            squares += value * value;
        }
        sums.iter().map(|sum| sum * sum).sum::<f64>() - squares
    }

    /// How far two people agree on a track, once each one's mean in the arm is taken away.
    fn variance_between_tracks(&self) -> Variance {
        let within = self.variance_within_arms();
        let named = self.people.iter().flatten().filter_map(|answers| Some((answers.tracks.as_deref()?, answers)));
        let named: Vec<_> = named.filter(|(tracks, _)| tracks.len() > 1).collect();
        let mut lists_with = vec![Vec::new(); self.track_count];
        for &(tracks, _) in &named {
            tracks.iter().for_each(|&track| lists_with[track].push(tracks));
        }
        let expected = expected_agreement(&lists_with);
        if expected < ordered_pairs(FEWEST_WITH_TRACKS) {
            return Variance { value: USUAL_TRACK_SHARE * within, doubt: 0.0 };
        }
        let residuals = named.iter().flat_map(|(tracks, answers)| tracks.iter().copied().zip(answers.residuals()));
        let value = (self.products_by_track(residuals) / expected).max(0.0);

        let noise = (within - value).max(0.0);
        let (mut pairs, mut doubt) = (0.0, 0.0);
        for raters in lists_with.iter().map(Vec::len).filter(|raters| *raters > 1) {
            let in_mean = noise / raters as f64;
            let own_doubt = 2.0 * ((value + in_mean).powi(2) + in_mean.powi(2) / (raters - 1) as f64);
            pairs += ordered_pairs(raters);
            doubt += ordered_pairs(raters).powi(2) * own_doubt;
        }
        Variance { value, doubt: doubt / (pairs * expected) }
    }

    fn variance_within_arms(&self) -> f64 {
        let all = || self.people.iter().flatten();
        let freedom: usize = all().map(|answers| answers.values.len().saturating_sub(1)).sum();
        all().flat_map(Answers::residuals).map(|residual| residual * residual).sum::<f64>() / freedom.max(1) as f64
    }
}

/// What the residuals' products would sum to if the variance between tracks were 1, given the lists that hold each
/// track. Centring a list is a projection, and this is the sum of the traces of each two lists' product.
fn expected_agreement(lists_with: &[Vec<&[usize]>]) -> f64 {
    let (mut row, mut total) = (vec![0.0; lists_with.len()], 0.0);
    for (track, lists) in lists_with.iter().enumerate() {
        for list in lists {
            let share = 1.0 / list.len() as f64;
            list.iter().for_each(|&other| row[other] -= share);
            row[track] += 1.0;
            // A list does not pair with itself.
            total -= 1.0 - share;
        }
        let touched = lists.iter().copied().flatten();
        total += touched.map(|&other| std::mem::take::<f64>(&mut row[other]).powi(2)).sum::<f64>();
    }
    total
}

fn ordered_pairs(count: usize) -> f64 {
    (count * count.saturating_sub(1)) as f64
}
