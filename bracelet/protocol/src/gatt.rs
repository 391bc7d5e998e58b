//! The characteristics that Tactus knows, and where they are.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

const fn standard(short: u16) -> Uuid {
    Uuid::from_u128((short as u128) << 96 | 0x1000_8000_0080_5f9b_34fb)
}

const fn huami(short: u16) -> Uuid {
    Uuid::from_u128((short as u128) << 96 | 0x3512_2118_0009_af10_0700)
}

pub(crate) const BAND_SERVICE: Uuid = standard(0xfee0);
pub(crate) const HEART_RATE_SERVICE: Uuid = standard(0x180d);

/// What a scan filters on. With the screen off, Android gives an unfiltered scan no results.
pub const SCANNED_SERVICES: [Uuid; 2] = [BAND_SERVICE, HEART_RATE_SERVICE];

/// A GATT characteristic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// Pairing and authentication.
    Auth,
    /// Starts and stops the accelerometer stream.
    SensorControl,
    /// The accelerometer stream.
    SensorData,
    /// Settings.
    Config,
    /// Asks for history, and frames each round of it.
    HistoryControl,
    /// The minutes of a round.
    HistoryData,
    /// A Mi Band's battery.
    Battery,
    /// The day's running step total.
    Steps,
    /// The band's clock.
    Clock,
    /// The standard heart-rate measurement.
    HeartRate,
    /// Starts, stops and keeps alive a Mi Band's pulse measurement.
    HeartRateControl,
    /// A Mi Band's firmware version, as text.
    Firmware,
    /// The standard battery level, which straps have and Mi Bands lack.
    BatteryLevel,
    /// The standard firmware version, which straps have and Mi Bands lack.
    FirmwareRevision,
}

/// What a characteristic allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Properties(
    /// The bits of the Bluetooth specification, which Android's `PROPERTY_*` constants share.
    pub u8,
);

impl Properties {
    /// May be read.
    pub const READ: u8 = 0x02;
    /// May be written without a response.
    pub const WRITE_WITHOUT_RESPONSE: u8 = 0x04;
    /// May be written with a response.
    pub const WRITE: u8 = 0x08;
    /// May be subscribed to.
    pub const NOTIFY: u8 = 0x10;

    /// Whether one of the constants above is set.
    pub fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }
}

impl Channel {
    /// Every channel.
    pub const ALL: [Self; 14] = [
        Self::Auth,
        Self::SensorControl,
        Self::SensorData,
        Self::Config,
        Self::HistoryControl,
        Self::HistoryData,
        Self::Battery,
        Self::Steps,
        Self::Clock,
        Self::HeartRate,
        Self::HeartRateControl,
        Self::Firmware,
        Self::BatteryLevel,
        Self::FirmwareRevision,
    ];

    /// The channel with this characteristic UUID.
    pub fn from_uuid(uuid: Uuid) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.uuid() == uuid)
    }

    /// The characteristic's UUID.
    pub fn uuid(self) -> Uuid {
        match self {
            Self::Auth => huami(0x0009),
            Self::SensorControl => huami(0x0001),
            Self::SensorData => huami(0x0002),
            Self::Config => huami(0x0003),
            Self::HistoryControl => huami(0x0004),
            Self::HistoryData => huami(0x0005),
            Self::Battery => huami(0x0006),
            Self::Steps => huami(0x0007),
            Self::Clock => standard(0x2a2b),
            Self::HeartRate => standard(0x2a37),
            Self::HeartRateControl => standard(0x2a39),
            Self::Firmware => standard(0x2a28),
            Self::BatteryLevel => standard(0x2a19),
            Self::FirmwareRevision => standard(0x2a26),
        }
    }

    /// The UUID of the service that holds it.
    pub fn service(self) -> Uuid {
        match self {
            Self::Auth => standard(0xfee1),
            Self::HeartRate | Self::HeartRateControl => HEART_RATE_SERVICE,
            Self::Firmware | Self::FirmwareRevision => standard(0x180a),
            Self::BatteryLevel => standard(0x180f),
            _ => BAND_SERVICE,
        }
    }

    /// Its properties on a Mi Band 3. A link to a real device goes by what it discovers instead.
    pub fn properties(self) -> Properties {
        use Properties as P;
        Properties(match self {
            Self::Auth => P::READ | P::WRITE_WITHOUT_RESPONSE | P::NOTIFY,
            Self::SensorControl | Self::Config | Self::HistoryControl => P::WRITE_WITHOUT_RESPONSE | P::NOTIFY,
            Self::SensorData | Self::HistoryData | Self::HeartRate => P::NOTIFY,
            Self::Battery | Self::Steps | Self::BatteryLevel => P::READ | P::NOTIFY,
            Self::Clock => P::READ | P::WRITE | P::NOTIFY,
            Self::HeartRateControl => P::READ | P::WRITE,
            Self::Firmware | Self::FirmwareRevision => P::READ,
        })
    }
}
