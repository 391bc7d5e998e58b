//! The study file.

mod file;
mod spelling;
mod terms;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{Arms, Error, Prompts, Result, export::Label};

/// The largest study file that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The most days for which one person may take part.
pub const MAX_DAYS: u16 = 366;

/// The key that exports are encrypted to.
#[expect(deprecated, reason = "the `age` program in Debian 12 cannot read post-quantum keys")]
pub type PublicKey = age::x25519::Recipient;

/// A study, as its researcher designed it.
#[derive(Debug, Clone, PartialEq)]
pub struct Design {
    /// The version of the file's syntax.
    pub format: u32,
    /// Tells this study's exports from another's.
    pub id: Label,
    /// The name that participants see.
    pub title: String,
    /// Whom participants can ask.
    pub contact: String,
    /// The key that exports are encrypted to.
    pub public_key: PublicKey,
    /// The first day, on each participant's own calendar.
    pub first_day: Date,
    /// The last day, which is included.
    pub last_day: Date,
    /// The most days that one participant spends in it.
    pub days_each: u16,
    /// What a participant agrees to by joining.
    pub consent: String,
    /// What they may also agree to, if the study asks for the coarse context.
    pub context_consent: Option<String>,
    /// When tasks are asked for.
    pub prompts: Prompts,
    /// How long a track must have been on before it can be rated, if the study requires that.
    pub listen_seconds: Option<u32>,
    /// What is compared.
    pub arms: Arms,
    /// What the arms are compared on.
    pub outcome: Outcome,
    /// The only tracks to play. If it is empty, each participant's own library is used and no track is exported.
    pub pool: Vec<PoolTrack>,
}

/// The one measure that a study tests. It is named beforehand, so that it cannot be chosen to suit the data.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The rating, in stars.
    #[default]
    Rating,
    /// Valence after listening, less valence before.
    ValenceChange,
    /// Arousal after listening, less arousal before.
    ArousalChange,
}

/// A track that the researcher hands out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PoolTrack {
    /// Its name in exports.
    pub name: Label,
    /// The hash of its audio.
    pub fingerprint: String,
}

impl Design {
    /// Whether release 0.1.0 reads the file too, and so may have drafted its consent texts.
    pub fn is_first_format(&self) -> bool {
        self.format == file::FIRST_FORMAT
    }

    /// Reads the text of a `study.toml`. A mistake is reported with its line.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::Design { line: 1, problem: "a study file may be at most 1 MiB".into() });
        }
        file::read(text).map_err(|file::Mistake { offset, problem }| {
            let line = 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
            Error::Design { line, problem }
        })
    }
}
