use std::io;

/// Why a track has no features. Messages never hold a path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// The file could not be opened or read. A later try may succeed.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// There is no decoder for it here. The platform may have one.
    #[error("unsupported: {0}")]
    Unsupported(String),
    /// It is of a known format, but cannot be decoded.
    #[error("damaged: {0}")]
    Damaged(String),
    /// Nothing in the excerpts is audible.
    #[error("silent: the audio is below -70 dB")]
    Silent,
    /// There is under half a second of audio.
    #[error("too short: under half a second of audio")]
    TooShort,
}

impl From<io::Error> for AudioError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl AudioError {
    pub(crate) fn no_decoder(format: &str) -> Self {
        Self::Unsupported(format!("there is no decoder for {format}"))
    }

    pub(crate) fn cut_short() -> Self {
        Self::Damaged("the file is cut short".into())
    }

    pub(crate) fn undecodable() -> Self {
        Self::Damaged("most of its audio cannot be decoded".into())
    }
}
