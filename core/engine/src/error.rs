use std::io;

use rusqlite::{ErrorCode, ffi};
use tactus_models::ModelError;
use tactus_types::InvalidValue;

/// The engine's result.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. A failed call changes nothing in the store, and no message holds a reading or a key.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is out of range or past a limit.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// The library has no track with this id.
    #[error("the library has no track with the id {0:?}")]
    UnknownTrack(String),
    /// The history has no feedback with this id.
    #[error("the history has no feedback with the id {0:?}")]
    UnknownFeedback(String),
    /// No imported history has this id.
    #[error("there is no import with the id {0:?}")]
    UnknownImport(String),
    /// The file to import is not a listening history that can be read.
    #[error("{0}")]
    Import(String),
    /// Another process kept the store locked for too long.
    #[error("another process is holding the store locked; try again when it has finished")]
    Busy,
    /// There is no room to write.
    #[error("the disk is full; free some space and try again")]
    DiskFull,
    /// The store or its folder cannot be opened for writing.
    #[error("the store cannot be opened for writing; check that it is a file in a folder that is not read-only")]
    ReadOnly,
    /// The store is damaged in a way that the repair, which the call has tried, did not mend.
    #[error("the store is damaged and could not be repaired; keep its file, and restore a backup into a new store")]
    Damaged,
    /// A later release wrote this store. It was left untouched.
    #[error("the store has format {found}, but this Tactus reads only up to {supported}; upgrade Tactus to open it")]
    NewerStore {
        /// The store's format version.
        found: u32,
        /// The newest format that this release reads.
        supported: u32,
    },
    /// The file belongs to something else. It was left untouched.
    #[error("the file is not a Tactus store")]
    NotAStore,
    /// The file to restore is not a backup that this release can read.
    #[error("cannot restore the backup: {0}")]
    Backup(String),
    /// The model could not be loaded or run.
    #[error("{0}")]
    Model(String),
    /// Any other failure of the disk or of SQLite.
    #[error("storage failed: {0}")]
    Storage(String),
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(InvalidValue(message.into()))
    }
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        Self::Model(error.to_string())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::*;
        match (&error, error.sqlite_error_code()) {
            (_, Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked)) => Self::Busy,
            (_, Some(ErrorCode::DiskFull)) => Self::DiskFull,
            // On a full disk, the first thing that fails is making the WAL's index.
            (SqliteFailure(failure, _), _) if failure.extended_code.get() == ffi::SQLITE_IOERR_SHMSIZE => {
                Self::DiskFull
            }
            (_, Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied)) => Self::ReadOnly,
            (_, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) => Self::Damaged,
            // The tables are strict, so a value of the wrong shape is damage. These messages would also quote it.
            (FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..), _) => {
                Self::Damaged
            }
            _ => Self::Storage(error.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Storage(error.to_string()),
        }
    }
}
