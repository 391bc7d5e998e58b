//! Previewing and encrypting the export.

use tactus_types::Moment;

use super::{Participant, disclosure};
use crate::{
    Design, Error, Phase, Result,
    export::{Export, Format, Terms},
};

/// An encrypted export, ready to share.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExportFile {
    /// A name for the file.
    pub name: String,
    /// A binary age file.
    pub bytes: Vec<u8>,
}

impl Export {
    /// The text that is encrypted, byte for byte.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("an export has only text keys") + "\n"
    }

    /// Encrypts this to the study's public key.
    pub fn seal(&self, design: &Design) -> Result<ExportFile> {
        let bytes = age::encrypt(&design.public_key, self.to_json().as_bytes()).map_err(|_| Error::NoRandomness)?;
        Ok(ExportFile { name: format!("{}.age", self.pseudonym), bytes })
    }
}

impl Participant<'_> {
    /// Exactly what [`Self::export`] would encrypt.
    ///
    /// It shows the arms, so it needs the study to have ended, and makes that final whatever the clock does later.
    pub fn preview(&mut self, at: Moment) -> Result<Export> {
        if self.phase(at) != Phase::Ended {
            return Err(Error::NotNow("an export shows the hidden arms, so the study must end or be finished first"));
        }
        self.finish(at)?;
        let context_consent = self.terms.context_consent.clone().filter(|_| self.state.shares_context);
        Ok(Export {
            format: Format::V2,
            study: self.design.id.clone(),
            pseudonym: self.state.pseudonym.clone(),
            edition: self.state.exports.next(),
            simulated: false,
            terms: Some(Terms { context_consent, ..self.terms.clone() }),
            // The consent drafts of the first format do not mention it.
            band: (!self.design.is_first_format()).then(|| disclosure::band(&self.state)),
            accuracy: disclosure::accuracy(&self.state),
            // Long after the end, so that the result does not depend on when it is asked for.
            days: self.days_until(i64::MAX / 2).map(|(day, _)| day).collect(),
            listens: disclosure::listens(&self.state),
        })
    }

    /// Encrypts what [`Self::preview`] shows. The records stay, so it can be done again.
    pub fn export(&mut self, at: Moment) -> Result<ExportFile> {
        let export = self.preview(at)?;
        let file = export.seal(&self.design)?;
        self.update(|state| state.exports = export.edition)?;
        Ok(file)
    }
}
