//! The one place where errors and panics become what Kotlin throws.

use std::any::Any;

use tactus_bracelet::BandError;
use tactus_engine::Error as EngineError;
use tactus_types::InvalidValue;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The subclasses of `TactusException`.
pub(crate) enum Failure {
    InvalidArgument { message: String },
    NotFound { message: String },
    Closed { message: String },
    Storage { problem: StorageProblem, message: String },
    InvalidBackup { message: String },
    InvalidHistory { message: String },
    Band { problem: BandProblem, message: String },
    Study { message: String },
    Internal { message: String },
}

pub(crate) enum StorageProblem {
    DiskFull,
    ReadOnly,
    Busy,
    Damaged,
    NewerStore,
    Other,
}

pub(crate) enum BandProblem {
    NoPermission,
    BluetoothOff,
    NotFound,
    WrongKey,
    NotConfirmed,
    NotPaired,
    KeyRequired,
    InvalidKey,
    Interrupted,
    Other,
}

cases! {
    Sealed Failure as "TactusException" {
        InvalidArgument { message: String },
        NotFound { message: String },
        Closed { message: String },
        Storage { problem: StorageProblem, message: String },
        InvalidBackup { message: String },
        InvalidHistory { message: String },
        Band { problem: BandProblem, message: String },
        Study { message: String },
        Internal { message: String },
    }
    Enum StorageProblem as "StorageProblem" { DiskFull, ReadOnly, Busy, Damaged, NewerStore, Other }
    Enum BandProblem as "BandProblem" {
        NoPermission, BluetoothOff, NotFound, WrongKey, NotConfirmed, NotPaired, KeyRequired, InvalidKey, Interrupted,
        Other,
    }
}

impl Failure {
    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::InvalidArgument { message: message.to_string() }
    }

    pub(crate) fn internal(message: impl ToString) -> Self {
        Self::Internal { message: message.to_string() }
    }

    pub(crate) fn closed() -> Self {
        Self::Closed { message: "Tactus has been closed".into() }
    }

    /// Passes on a constant message only, since a formatted one may quote a reading.
    pub(crate) fn panic(payload: Box<dyn Any + Send>) -> Self {
        let cause = payload.downcast_ref::<&str>().unwrap_or(&"the log has its place");
        Self::internal(format!("native code panicked: {cause}"))
    }
}

impl From<EngineError> for Failure {
    fn from(error: EngineError) -> Self {
        let message = error.to_string();
        let problem = match error {
            EngineError::Invalid(_) => return Self::InvalidArgument { message },
            EngineError::UnknownTrack(_) | EngineError::UnknownFeedback(_) | EngineError::UnknownImport(_) => {
                return Self::NotFound { message };
            }
            EngineError::Backup(_) => return Self::InvalidBackup { message },
            EngineError::Import(_) => return Self::InvalidHistory { message },
            EngineError::Busy => StorageProblem::Busy,
            EngineError::DiskFull => StorageProblem::DiskFull,
            EngineError::ReadOnly => StorageProblem::ReadOnly,
            EngineError::Damaged => StorageProblem::Damaged,
            EngineError::NewerStore { .. } => StorageProblem::NewerStore,
            EngineError::NotAStore | EngineError::Storage(_) => StorageProblem::Other,
            _ => return Self::Internal { message },
        };
        Self::Storage { problem, message }
    }
}

impl From<BandError> for Failure {
    fn from(error: BandError) -> Self {
        let message = error.to_string();
        let problem = match error {
            BandError::NoPermission => BandProblem::NoPermission,
            BandError::BluetoothOff => BandProblem::BluetoothOff,
            BandError::NotFound => BandProblem::NotFound,
            BandError::WrongKey(_) => BandProblem::WrongKey,
            BandError::NotConfirmed(_) => BandProblem::NotConfirmed,
            BandError::NotPaired => BandProblem::NotPaired,
            BandError::KeyRequired => BandProblem::KeyRequired,
            BandError::InvalidKey => BandProblem::InvalidKey,
            BandError::Cancelled => BandProblem::Interrupted,
            BandError::Storage(_) => return Self::Storage { problem: StorageProblem::Other, message },
            _ => BandProblem::Other,
        };
        Self::Band { problem, message }
    }
}

impl From<tactus_study::Error> for Failure {
    fn from(error: tactus_study::Error) -> Self {
        match error {
            tactus_study::Error::Engine(error) => error.into(),
            _ => Self::Study { message: error.to_string() },
        }
    }
}

impl From<InvalidValue> for Failure {
    fn from(error: InvalidValue) -> Self {
        Self::invalid(error)
    }
}

impl From<jni::errors::Error> for Failure {
    fn from(error: jni::errors::Error) -> Self {
        Self::internal(error)
    }
}
