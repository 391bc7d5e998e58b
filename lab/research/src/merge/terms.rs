//! Exports that were made under another study file than the folder's.

use std::fmt;

use serde::Serialize;
use tactus_study::export::{Export, Label, Terms};

/// A participant whose study file differed. Their records are used all the same.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Mismatch {
    /// Who.
    pub pseudonym: Label,
    /// Whether the dates, prompts, task, arms, outcome or pool differed.
    pub protocol: bool,
    /// Whether a text that they agreed to differed.
    pub consent: bool,
}

impl Mismatch {
    /// An export of format 1 names no terms, and so has none.
    pub(super) fn of(export: &Export, expected: &Terms) -> Option<Self> {
        let terms = export.terms.as_ref()?;
        let second_differs = terms.context_consent.is_some() && terms.context_consent != expected.context_consent;
        let (protocol, consent) =
            (terms.protocol != expected.protocol, terms.consent != expected.consent || second_differs);
        (protocol || consent).then(|| Self { pseudonym: export.pseudonym.clone(), protocol, consent })
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = match (self.protocol, self.consent) {
            (true, true) => "protocol and consent text",
            (true, false) => "protocol",
            (false, _) => "consent text",
        };
        write!(formatter, "{} took part under another {part} than study.toml now has", self.pseudonym)
    }
}
