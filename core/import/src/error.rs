use std::io;

/// Why a whole file could not be read. No message quotes a history, which may hold addresses.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is past a limit.
    #[error("a file may have at most {limit} {what}; split it and import the parts")]
    TooLarge {
        /// The limit.
        limit: u64,
        /// What it counts.
        what: &'static str,
    },
    /// No line names enough known columns.
    #[error(
        "found no header: one of the first lines must name an id or title column (such as track_id or Track Name) \
         and one more that Tactus knows (such as artist or energy), separated by commas, semicolons, tabs or bars"
    )]
    NoHeader,
    /// An archive, a folder or a database, with no history in it.
    #[error(
        "it holds no listening history from Spotify or ListenBrainz; give any other history as a single unpacked file, and save \
         a workbook as CSV"
    )]
    NoHistory,
    /// The file is of a known kind, but broken or open to two readings.
    #[error("{0}")]
    Malformed(String),
}

impl ReadError {
    /// Fails if there are more than `limit` of `what`.
    pub(crate) fn check(count: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if count > limit { Err(Self::TooLarge { limit: limit as u64, what }) } else { Ok(()) }
    }
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed(format!("the JSON is malformed: {error}"))
    }
}

impl From<zip::result::ZipError> for ReadError {
    fn from(error: zip::result::ZipError) -> Self {
        Self::Malformed(format!("the ZIP archive is cut short, damaged or encrypted: {error}"))
    }
}
