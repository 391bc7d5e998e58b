//! Naming what a participant takes part under. Every release must give the same names for the same study file.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Design;
use crate::{
    Prompts,
    export::{Label, Terms},
};

impl Design {
    /// Hashes of the protocol and the consent texts. Comments, layout, the title and the contact do not change them.
    pub fn terms(&self) -> Terms {
        let Prompts {
            min_gap_minutes,
            max_gap_minutes,
            quiet_from,
            quiet_until,
            answer_within_minutes,
            unprompted_per_day,
        } = &self.prompts;
        let pool: Vec<_> = self.pool.iter().map(|track| (&track.name, &track.fingerprint)).collect();
        let protocol = (
            (self.first_day, self.last_day, self.days_each),
            (min_gap_minutes, max_gap_minutes, quiet_from, quiet_until, answer_within_minutes, unprompted_per_day),
            self.listen_seconds,
            (&self.arms.compare, self.arms.counterbalance, self.outcome),
            pool,
        );
        let words = |text: &String| hash(&text.split_whitespace().collect::<Vec<_>>());
        Terms {
            protocol: hash(&protocol),
            consent: words(&self.consent),
            context_consent: self.context_consent.as_ref().map(words),
        }
    }
}

fn hash(value: &impl Serialize) -> Label {
    Label::of_hash(xxh3_64(&serde_json::to_vec(value).expect("the terms hold no maps")))
}
