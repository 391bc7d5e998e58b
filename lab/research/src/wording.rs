//! English for the report and the terminal.

use tactus_study::{Arm, Counterbalance, Outcome};

/// An arm's name in a sentence.
pub fn arm_name(arm: Arm) -> &'static str {
    match arm {
        Arm::Random => "Random",
        Arm::MumrWithoutContext => "MUMR without context",
        Arm::Mumr => "MUMR",
        Arm::Caapg => "CAAPG",
        Arm::Full => "Full Tactus",
        Arm::Calm => "Tactus set to calm",
        Arm::Keep => "Tactus set to keep",
        Arm::Lift => "Tactus set to lift",
    }
}

/// An outcome's name in a sentence.
pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Rating => "rating",
        Outcome::ValenceChange => "change in valence",
        Outcome::ArousalChange => "change in arousal",
    }
}

/// What an outcome is counted in.
pub fn unit(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Rating { "stars" } else { "points" }
}

/// As in `1 task` and `2 tasks`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn order(counterbalance: Counterbalance) -> &'static str {
    match counterbalance {
        Counterbalance::ShuffledBlocks => "in shuffled blocks",
        Counterbalance::InTurn => "in turn, from a random start",
        Counterbalance::Daily => "one a day, along a Williams square",
        Counterbalance::BetweenPeople => "one to each participant, at random",
    }
}
