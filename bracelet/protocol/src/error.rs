use tactus_types::RecorderError;

use crate::Failure;

/// Why something asked of a band did not happen. No message holds a reading, an address or a key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BandError {
    /// The system refuses this program the use of Bluetooth.
    #[error("no permission to use Bluetooth")]
    NoPermission,
    /// The radio is off, or there is none.
    #[error("Bluetooth is switched off, or there is no adapter")]
    BluetoothOff,
    /// The device is out of reach.
    #[error("the band was not found; bring it close, and disconnect it from other apps")]
    NotFound,
    /// The device is within reach, and a step in talking to it failed.
    #[error("{0}{advice}", advice = .0.advice())]
    Failed(Failure),
    /// The band holds another key.
    #[error("the band refused the key ({0}); give the right key, or pair again")]
    WrongKey(Failure),
    /// The wearer did not tap the band.
    #[error("pairing was not confirmed ({0}); tap the band when it vibrates")]
    NotConfirmed(Failure),
    /// No device has been paired.
    #[error("no band is paired")]
    NotPaired,
    /// This model takes only the key that its maker's server issued.
    #[error("this model cannot be paired with a tap; give the key that its maker's app obtained")]
    KeyRequired,
    /// The text is not a key.
    #[error("a key must be 32 hexadecimal digits, or a Gadgetbridge text key of exactly 16 characters")]
    InvalidKey,
    /// Several rounds of history in a row arrived damaged.
    #[error("the band's history arrived damaged; nothing of it was stored, and the band still holds it")]
    DamagedHistory,
    /// The recorder failed.
    #[error("the store failed: {0}")]
    Storage(String),
    /// The system's Bluetooth failed in some other way.
    #[error("Bluetooth failed: {0}")]
    Bluetooth(&'static str),
    /// The caller withdrew the request, disconnected or closed the link.
    #[error("cancelled")]
    Cancelled,
}

impl From<RecorderError> for BandError {
    fn from(error: RecorderError) -> Self {
        Self::Storage(error.to_string())
    }
}
