//! What passes between a [`Client`](super::Client), the radio that it drives and the program that it serves.

use std::fmt;

use serde::Serialize;
use tactus_types::{Activity, LiveSample};

use crate::{BandError, Channel, Failure, Key, now::SECOND, packet::Battery, trace::Entry};

/// How long a radio should look for a device when asked to [`Request::Find`] it.
pub const SCAN_MS: i64 = 10 * SECOND;

/// Choices that hold for a client's life.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    /// Tell the band to drop each round of history once it is on disk. Off by default: nobody has
    /// established what exactly the band then erases, and other apps could no longer fetch it.
    pub free_band_memory: bool,
    /// Ask for the accelerometer while streaming. With the optical sensor, it sends twelve packets a second.
    pub accelerometer: bool,
    /// Fixes the flags byte of authentication. Otherwise a pairing finds out whether the band wants 0 or 8.
    pub auth_flags: Option<u8>,
    /// The wait before reconnecting. It doubles with each failure, up to five minutes; from the default
    /// of a second, that also keeps within Android's five scans in 30 s.
    pub first_retry_ms: u32,
    /// Report every packet and failure, and the firmware version, as an [`Event::Trace`].
    pub trace: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { free_band_memory: false, accelerometer: true, auth_flags: None, first_retry_ms: 1000, trace: false }
    }
}

/// How to be let in by a band.
#[derive(Debug, Clone, Copy)]
pub enum Credential {
    /// Install this random key, which the wearer confirms with a tap. Other apps lose the band.
    Install(Key),
    /// Use a key that the band already holds.
    Existing(Key),
}

/// Where the link stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// No device is paired.
    Unpaired,
    /// A device is paired, and no connection is wanted.
    Disconnected,
    /// Waiting for the permission to use Bluetooth.
    NoPermission,
    /// Waiting for Bluetooth to be switched on.
    BluetoothOff,
    /// Trying to reach the device.
    Connecting,
    /// The device is out of reach, or three connections in a row failed. The link keeps trying, ever less often.
    NotFound,
    /// The radio link is up, and not yet authenticated.
    Connected,
    /// The band vibrates, and the wearer must tap it.
    AwaitingTap,
    /// The band holds another key. The link has stopped, and never pairs again by itself.
    WrongKey,
    /// Authenticated and set up.
    Ready,
}

/// One second of a stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct LiveReading {
    /// What was recorded.
    #[serde(flatten)]
    pub sample: LiveSample,
    /// The total that the band shows.
    pub steps_today: Option<u32>,
    /// Steps a minute, over the last ten seconds.
    pub cadence: Option<u16>,
    /// From the accelerometer and the cadence, or from the cadence alone.
    pub activity: Option<Activity>,
}

/// Something that the program may want to show.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// The state changed.
    State(State),
    /// A second of readings went to the recorder.
    Live(LiveReading),
    /// The device reported its charge.
    Battery(Battery),
    /// A back-fill advanced. The total grows if the band turns out to hold a further round.
    Progress {
        /// Minutes received.
        done: usize,
        /// Minutes announced.
        total: usize,
    },
    /// A back-fill ended, with the number of minutes that it stored.
    Synced(Result<usize, BandError>),
    /// A pairing ended.
    Paired(Result<(), BandError>),
    /// A step failed that the link can do without.
    Skipped(Failure),
    /// A packet or a failure, if [`Settings::trace`] is on.
    Trace(Entry),
}

/// One operation for the radio.
#[derive(Clone, PartialEq, Eq)]
pub enum Request {
    /// Scan until the device with this address is seen, for at most [`SCAN_MS`].
    Find(String),
    /// Connect to this address, and discover its characteristics.
    Connect(String),
    /// Read a value.
    Read(Channel),
    /// Write a value of at most 20 bytes.
    Write(Channel, Vec<u8>),
    /// Turn notifications on.
    Subscribe(Channel),
    /// Turn notifications off.
    Unsubscribe(Channel),
    /// Abandon any operation still running, hang up, and release the system's GATT client.
    Close,
}

impl Request {
    pub(super) fn channel(&self) -> Option<Channel> {
        match *self {
            Self::Read(channel) | Self::Write(channel, _) | Self::Subscribe(channel) | Self::Unsubscribe(channel) => {
                Some(channel)
            }
            Self::Find(_) | Self::Connect(_) | Self::Close => None,
        }
    }

    pub(super) fn time_allowed(&self) -> i64 {
        match self {
            // Android gives up after 30 s, and service discovery follows.
            Self::Connect(_) => 40 * SECOND,
            // A scan that the user started may have to end first.
            Self::Find(_) => 4 * SCAN_MS,
            _ => 10 * SECOND,
        }
    }
}

/// Leaves out addresses and bytes, so that a request may be logged.
impl fmt::Debug for Request {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Find(_) => write!(formatter, "Find"),
            Self::Connect(_) => write!(formatter, "Connect"),
            Self::Read(channel) => write!(formatter, "Read({channel:?})"),
            Self::Write(channel, _) => write!(formatter, "Write({channel:?})"),
            Self::Subscribe(channel) => write!(formatter, "Subscribe({channel:?})"),
            Self::Unsubscribe(channel) => write!(formatter, "Unsubscribe({channel:?})"),
            Self::Close => write!(formatter, "Close"),
        }
    }
}

/// How a [`Request`] ended.
pub type Outcome = Result<Reply, Fault>;

/// The result of a [`Request`] that succeeded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// Nothing to report.
    Done,
    /// The characteristics of the device just connected.
    Channels(Vec<Channel>),
    /// The value read.
    Value(Vec<u8>),
}

/// Why a [`Request`] failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The program may not use Bluetooth.
    NoPermission,
    /// The radio is off or missing.
    BluetoothOff,
    /// Anything else, such as Android's status 133 or a scan that saw nothing.
    Failed,
}

impl From<Fault> for BandError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::NoPermission => Self::NoPermission,
            Fault::BluetoothOff => Self::BluetoothOff,
            Fault::Failed => Self::Bluetooth("the system refused the operation"),
        }
    }
}

/// What a radio reports unasked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Incoming {
    /// A notification.
    Notification(Channel, Vec<u8>),
    /// The link went down.
    Disconnected,
}
