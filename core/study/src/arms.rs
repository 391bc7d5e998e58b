//! Which arm picks each task's track.

use serde::{Deserialize, Serialize};
use tactus_engine::Strategy;
use tactus_types::Goal;

use crate::chance::draw;

/// A way to pick a task's track.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    /// [`Strategy::Random`].
    Random,
    /// [`Strategy::MumrWithoutContext`].
    MumrWithoutContext,
    /// [`Strategy::Mumr`].
    Mumr,
    /// [`Strategy::Caapg`].
    Caapg,
    /// [`Strategy::Full`], with no goal.
    Full,
    /// The same, with [`Goal::Calm`].
    Calm,
    /// The same, with [`Goal::Keep`].
    Keep,
    /// The same, with [`Goal::Lift`].
    Lift,
}

impl Arm {
    pub(crate) fn strategy(self) -> Strategy {
        match self {
            Self::Random => Strategy::Random,
            Self::MumrWithoutContext => Strategy::MumrWithoutContext,
            Self::Mumr => Strategy::Mumr,
            Self::Caapg => Strategy::Caapg,
            Self::Full | Self::Calm | Self::Keep | Self::Lift => Strategy::Full,
        }
    }

    pub(crate) fn goal(self) -> Option<Goal> {
        match self {
            Self::Calm => Some(Goal::Calm),
            Self::Keep => Some(Goal::Keep),
            Self::Lift => Some(Goal::Lift),
            Self::Random | Self::MumrWithoutContext | Self::Mumr | Self::Caapg | Self::Full => None,
        }
    }
}

/// The arms that a study compares.
#[derive(Debug, Clone, PartialEq)]
pub struct Arms {
    /// At least one, none twice. The first is the report's baseline.
    pub compare: Vec<Arm>,
    /// How they are ordered.
    pub counterbalance: Counterbalance,
}

/// How arms are ordered, so that none gains from always coming early or late.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counterbalance {
    /// Each run of as many tasks as there are arms has every arm once, in a new random order.
    ShuffledBlocks,
    /// The arms take turns in the file's order, from a random one.
    InTurn,
    /// One arm a day, along a random row of a Williams square: each arm follows each other equally often.
    Daily,
    /// Each participant stays in one arm, drawn at random, so that no arm's effect can carry over into another.
    BetweenPeople,
}

impl Arms {
    /// The arm of a task. Tasks and days count from 0.
    pub(crate) fn assign(&self, seed: u64, task: usize, day: usize) -> Arm {
        let count = self.compare.len();
        self.compare[match self.counterbalance {
            Counterbalance::ShuffledBlocks => shuffled(seed, task / count, count)[task % count],
            Counterbalance::InTurn => (draw(seed, 0, 0, count) + task) % count,
            Counterbalance::Daily => williams(draw(seed, (day / count) as i64, 0, 2 * count), day % count, count),
            Counterbalance::BetweenPeople => draw(seed, 0, 0, count),
        }]
    }
}

fn shuffled(seed: u64, block: usize, count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    for last in (1..count).rev() {
        order.swap(last, draw(seed, block as i64, last, last + 1));
    }
    order
}

/// Rows from `count` on mirror the first ones, which an odd number of arms needs for balance.
fn williams(row: usize, column: usize, count: usize) -> usize {
    let column = if row < count { column } else { count - 1 - column };
    let zigzag = if column % 2 == 1 { column.div_ceil(2) } else { count - column / 2 };
    (row + zigzag) % count
}

#[cfg(test)]
mod tests {
    use super::{Counterbalance::*, *};

    const ALL: [Arm; 5] = [Arm::Random, Arm::MumrWithoutContext, Arm::Mumr, Arm::Caapg, Arm::Full];

    #[test]
    fn each_block_holds_every_arm_and_each_place_is_fair() {
        for counterbalance in [ShuffledBlocks, InTurn, Daily] {
            let arms = Arms { compare: ALL.into(), counterbalance };
            let mut counts = [[0; 5]; 5];
            for seed in 0..2000 {
                let block: Vec<_> = (5..10).map(|step| arms.assign(seed, step, step)).collect();
                for (arm, places) in ALL.iter().zip(&mut counts) {
                    places[block.iter().position(|other| other == arm).unwrap()] += 1;
                }
            }
            assert!(counts.as_flattened().iter().all(|count| (330..470).contains(count)), "{counts:?}");
        }
    }

    #[test]
    fn between_people_each_keeps_one_arm_and_each_arm_gets_its_share() {
        let arms = Arms { compare: ALL.into(), counterbalance: BetweenPeople };
        assert!((0..100).all(|seed| arms.assign(seed, 0, 0) == arms.assign(seed, 17, 3)));
        let people = |arm| (0..2000).filter(|seed| arms.assign(*seed, 0, 0) == arm).count();
        assert!(ALL.map(people).iter().all(|count| (330..470).contains(count)));
    }

    #[test]
    fn in_a_williams_square_each_arm_follows_each_other_equally_often() {
        for count in 2..=5 {
            let mut follows = vec![vec![0; count]; count];
            for (row, column) in (0..2 * count).flat_map(|row| (1..count).map(move |column| (row, column))) {
                follows[williams(row, column - 1, count)][williams(row, column, count)] += 1;
            }
            for (arm, counts) in follows.iter().enumerate() {
                assert!(counts.iter().enumerate().all(|(next, times)| *times == if next == arm { 0 } else { 2 }));
            }
        }
    }
}
