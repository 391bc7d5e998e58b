use serde::Serialize;

use super::{BandTime, REPLY, SUCCESS};

/// A device's charge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Battery {
    /// 0 to 100.
    pub percent: u8,
    /// Absent where the device does not say.
    pub charging: Option<bool>,
}

impl Battery {
    /// Reads the one byte of the standard Battery Service.
    pub fn parse_level(bytes: &[u8]) -> Option<Self> {
        let &[percent @ 0..=100] = bytes else { return None };
        Some(Self { percent, charging: None })
    }
}

/// All that a Mi Band says about its battery. A notification may stop after the charge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct BatteryReport {
    /// The charge now.
    #[serde(flatten)]
    pub battery: Battery,
    /// A date whose meaning is disputed; 1970 if unset.
    pub first_date: Option<BandTime>,
    /// When it was last charged.
    pub latest_charge: Option<BandTime>,
    /// The charge that it then reached.
    pub latest_charge_percent: Option<u8>,
}

impl BatteryReport {
    /// Reads up to 20 bytes.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let &[_, percent @ 0..=100, charging, ..] = bytes else { return None };
        Some(Self {
            battery: Battery { percent, charging: Some(charging == 1) },
            first_date: bytes.get(3..11).and_then(BandTime::parse),
            latest_charge: bytes.get(11..19).and_then(BandTime::parse),
            latest_charge_percent: bytes.get(19).copied(),
        })
    }
}

/// The band's answer to a setting.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ConfigReply {
    /// The start of the command, in hexadecimal.
    pub command: String,
    /// Whether it was accepted.
    pub ok: bool,
}

impl ConfigReply {
    /// Reads `10`, the command's first bytes, and a status.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let &[REPLY, ref command @ .., status] = bytes else { return None };
        let command: Vec<_> = command.iter().map(|byte| format!("{byte:02x}")).collect();
        (!command.is_empty()).then(|| Self { command: command.join(" "), ok: status == SUCCESS })
    }
}
