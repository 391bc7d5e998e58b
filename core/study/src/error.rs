use tactus_types::InvalidValue;

/// A study's result.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. No message holds a reading, a time or a key.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The study file has a mistake.
    #[error("line {line}: {problem}")]
    Design {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The call does not fit the point that the study has reached.
    #[error("{0}")]
    NotNow(&'static str),
    /// Every track that the study could play has been heard, or none is in the library.
    #[error("the library has no track left for the study; add its audio and scan again")]
    NoTrackLeft,
    /// Too little of the study's pool is in the library to join.
    #[error("the library has {found} of the study's {size} tracks; copy its audio here, and join once it is analysed")]
    PoolMissing {
        /// How many were found.
        found: usize,
        /// How many the study has.
        size: usize,
    },
    /// The track has not been on for as long as the study asks.
    #[error("please listen a little longer: this study asks for {seconds} seconds before a rating")]
    RatedTooSoon {
        /// The study's time of listening.
        seconds: u32,
    },
    /// The stored study was left untouched, because this release cannot read it.
    #[error("the stored study is damaged, or was written by a newer Tactus")]
    Unreadable,
    /// The system gave no random numbers, which pseudonyms and encryption need.
    #[error("the system's source of random numbers failed")]
    NoRandomness,
    /// The engine failed, or refused an argument.
    #[error(transparent)]
    Engine(#[from] tactus_engine::Error),
}

impl From<InvalidValue> for Error {
    fn from(invalid: InvalidValue) -> Self {
        Self::Engine(invalid.into())
    }
}
