//! Single packets. Every parser takes any bytes, and gives `None` for what does not fit its layout.

mod auth;
mod clock;
mod history;
mod live;
mod status;

pub use auth::AuthReply;
pub(crate) use auth::{ANSWER, ASK_CHALLENGE, INSTALL_KEY, NOT_TAPPED, OTHER_AUTH_FLAG, OUTDATED_HANDSHAKE};
pub use clock::{BandTime, ClockReading};
pub(crate) use history::{ACKNOWLEDGE, ASK_HISTORY, SEND_HISTORY};
pub use history::{HistoryPacket, HistoryReply, Sample};
pub use live::{Acceleration, HeartRate, Optical, Steps};
pub(crate) use live::{pulse, sensor};
use serde::Serialize;
pub use status::{Battery, BatteryReport, ConfigReply};

use crate::{Channel, Model};

/// The first byte of a reply to a command.
pub(crate) const REPLY: u8 = 0x10;
pub(crate) const SUCCESS: u8 = 0x01;
pub(crate) const FAILURE: u8 = 0x04;

/// Any packet from a device. It serialises as its fields alone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "each case is described by its type")]
pub enum Packet {
    Auth(AuthReply),
    HeartRate(HeartRate),
    Steps(Steps),
    Acceleration(Acceleration),
    Optical(Optical),
    Battery(BatteryReport),
    BatteryLevel(Battery),
    Clock(ClockReading),
    HistoryReply(HistoryReply),
    History(HistoryPacket),
    Config(ConfigReply),
    Firmware { text: String },
}

/// Reads a packet that `model` sent on `channel`.
pub fn decode(model: Model, channel: Channel, bytes: &[u8]) -> Option<Packet> {
    match channel {
        Channel::Auth => AuthReply::parse(bytes).map(Packet::Auth),
        Channel::HeartRate => HeartRate::parse(bytes).map(Packet::HeartRate),
        Channel::Steps => Steps::parse(bytes).map(Packet::Steps),
        Channel::SensorData => {
            Acceleration::parse(bytes).map(Packet::Acceleration).or_else(|| Optical::parse(bytes).map(Packet::Optical))
        }
        Channel::Battery => BatteryReport::parse(bytes).map(Packet::Battery),
        Channel::BatteryLevel => Battery::parse_level(bytes).map(Packet::BatteryLevel),
        Channel::Clock => ClockReading::parse(bytes).map(Packet::Clock),
        Channel::HistoryControl => HistoryReply::parse(bytes).map(Packet::HistoryReply),
        Channel::HistoryData => HistoryPacket::parse(model, bytes).map(Packet::History),
        Channel::Config | Channel::SensorControl => ConfigReply::parse(bytes).map(Packet::Config),
        Channel::Firmware | Channel::FirmwareRevision => {
            str::from_utf8(bytes).ok().map(|text| Packet::Firmware { text: text.into() })
        }
        Channel::HeartRateControl => None,
    }
}
