//! English for the report and the terminal.

use tactus_engine::Strategy;
use tactus_study::Counterbalance;

/// An arm's name in a sentence.
pub fn arm_name(arm: Strategy) -> &'static str {
    match arm {
        Strategy::Random => "Random",
        Strategy::MumrWithoutContext => "MUMR without context",
        Strategy::Mumr => "MUMR",
        Strategy::Caapg => "CAAPG",
        Strategy::Full => "Full Tactus",
    }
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
    }
}
