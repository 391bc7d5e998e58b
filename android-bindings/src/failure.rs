//! The one place where errors and panics become what Kotlin throws.

use std::any::Any;

use serde::Serialize;
use tactus_bracelet::BandError;
use tactus_engine::Error as EngineError;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// Kotlin's `Failure` reads it.
#[derive(Debug, Serialize)]
pub(crate) struct Failure {
    #[serde(flatten)]
    kind: Kind,
    message: String,
}

/// A subclass of `TactusException`, with the name of its problem.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Kind {
    InvalidArgument,
    NotFound,
    Closed,
    Storage { storage: &'static str },
    Backup,
    Band { band: &'static str },
    Study,
    Internal,
}

impl Failure {
    pub(crate) fn new(kind: Kind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::new(Kind::InvalidArgument, message)
    }

    pub(crate) fn internal(message: impl ToString) -> Self {
        Self::new(Kind::Internal, message)
    }

    pub(crate) fn closed() -> Self {
        Self::new(Kind::Closed, "Tactus has been closed")
    }

    pub(crate) fn unknown_call(name: &str) -> Self {
        Self::internal(format!("the native library has no call named {name}"))
    }

    /// Passes on a constant message only, since a formatted one may quote a reading.
    pub(crate) fn panic(payload: Box<dyn Any + Send>) -> Self {
        let cause = payload.downcast_ref::<&str>().unwrap_or(&"the log has its place");
        Self::internal(format!("native code panicked: {cause}"))
    }

    pub(crate) fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("texts are always valid JSON")
    }
}

impl From<EngineError> for Failure {
    fn from(error: EngineError) -> Self {
        let storage = |storage| Kind::Storage { storage };
        let kind = match error {
            EngineError::Invalid(_) => Kind::InvalidArgument,
            EngineError::UnknownTrack(_) | EngineError::UnknownFeedback(_) => Kind::NotFound,
            EngineError::Busy => storage("busy"),
            EngineError::DiskFull => storage("disk_full"),
            EngineError::ReadOnly => storage("read_only"),
            EngineError::Damaged => storage("damaged"),
            EngineError::NewerStore { .. } => storage("newer_store"),
            EngineError::NotAStore | EngineError::Storage(_) => storage("other"),
            EngineError::Backup(_) => Kind::Backup,
            _ => Kind::Internal,
        };
        Self::new(kind, error)
    }
}

impl From<BandError> for Failure {
    fn from(error: BandError) -> Self {
        let band = match error {
            BandError::NoPermission => "no_permission",
            BandError::BluetoothOff => "bluetooth_off",
            BandError::NotFound => "not_found",
            BandError::WrongKey => "wrong_key",
            BandError::NotConfirmed => "not_confirmed",
            BandError::NotPaired => "not_paired",
            BandError::KeyRequired => "key_required",
            BandError::InvalidKey => "invalid_key",
            BandError::Cancelled => "interrupted",
            BandError::Storage(_) => return Self::new(Kind::Storage { storage: "other" }, error),
            _ => "other",
        };
        Self::new(Kind::Band { band }, error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<jni::errors::Error> for Failure {
    fn from(error: jni::errors::Error) -> Self {
        Self::internal(error)
    }
}
