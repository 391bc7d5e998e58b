use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    gatt::{BAND_SERVICE, HEART_RATE_SERVICE},
    packet::OTHER_AUTH_FLAG,
};

/// A kind of device, with everything in which the kinds differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Model {
    /// Mi Band 2, and the HRX, which has no pulse sensor.
    MiBand2,
    /// Mi Band 3.
    MiBand3,
    /// Mi Smart Band 4.
    MiBand4,
    /// Mi Smart Band 5.
    MiBand5,
    /// Any strap, watch or band with the standard Heart Rate Service: a pulse, and no steps or history.
    HeartRateMonitor,
}

impl Model {
    /// The model that advertises like this, if Tactus can use it.
    pub fn identify(name: &str, services: &[Uuid]) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "mi band 2" | "mi band hrx" => Some(Self::MiBand2),
            "mi band 3" | "xiaomi band 3" => Some(Self::MiBand3),
            "mi smart band 4" => Some(Self::MiBand4),
            "mi smart band 5" => Some(Self::MiBand5),
            // Huami's devices share their pulse without advertising that. A band's name may be still to come.
            name if !name.is_empty() && services.contains(&BAND_SERVICE) => Some(Self::HeartRateMonitor),
            _ => services.contains(&HEART_RATE_SERVICE).then_some(Self::HeartRateMonitor),
        }
    }

    /// The model's usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::MiBand2 => "MI Band 2",
            Self::MiBand3 => "Mi Band 3",
            Self::MiBand4 => "Mi Smart Band 4",
            Self::MiBand5 => "Mi Smart Band 5",
            Self::HeartRateMonitor => "Heart-rate monitor",
        }
    }

    /// Whether it authenticates, counts steps and keeps a history.
    pub fn is_band(self) -> bool {
        self != Self::HeartRateMonitor
    }

    /// Whether the key comes from the maker's server, so that the user must supply it.
    pub fn needs_server_key(self) -> bool {
        matches!(self, Self::MiBand4 | Self::MiBand5)
    }

    pub(crate) fn auth_flags(self) -> u8 {
        if self == Self::MiBand2 { OTHER_AUTH_FLAG } else { 0x00 }
    }

    pub(crate) fn crypt_flag(self) -> u8 {
        if self.needs_server_key() { 0x80 } else { 0x00 }
    }

    pub(crate) fn sample_bytes(self) -> usize {
        if self == Self::MiBand5 { 8 } else { 4 }
    }
}

/// A device that a scan found.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// Its Bluetooth address, or the identifier that Apple's systems give instead.
    pub address: String,
    /// The name that it advertises.
    pub name: String,
    /// What it is.
    pub model: Model,
    /// Signal strength in dBm when it was seen. Absent for one that the system knows and the scan did not hear.
    pub rssi: Option<i16>,
}

/// Shows only the model: straps put their serial number in their name.
impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Device").field("model", &self.model).finish_non_exhaustive()
    }
}
