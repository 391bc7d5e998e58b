use crate::{Channel, Key, Model, now::SECOND};

/// The ways in which bands and their wearers differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quirks {
    /// What it is.
    pub model: Model,
    /// What it calls itself, if not by its model's name.
    pub name: Option<&'static str>,
    /// Characteristics of its model that it does not have.
    pub lacks: &'static [Channel],
    /// A characteristic, and the first byte of the writes to it that fail.
    pub refuses: Option<(Channel, u8)>,
    /// The key that it holds.
    pub key: Option<Key>,
    /// The flags byte that it wants, if not its model's. It refuses the other.
    pub auth_flags: Option<u8>,
    /// Until it holds a key, it answers nothing but the offer of one.
    pub silent_without_key: bool,
    /// Takes no new key, as when its app has locked pairing.
    pub refuses_keys: bool,
    /// Fills its replies in authentication up to 20 bytes.
    pub pads_replies: bool,
    /// How long the wearer takes to tap; `None` never does.
    pub tap_after_ms: Option<i64>,
    /// From starting the measurement to the first pulse.
    pub warm_up_ms: i64,
    /// While measuring; `None` is a second or two.
    pub seconds_between_pulses: Option<u8>,
    /// Lets a client without a key hear its own measurements, which come in a burst about once a minute.
    pub shares_pulse: bool,
    /// Sends step totals of 5 bytes rather than 13.
    pub short_steps: bool,
    /// Whether the accelerometer stream works. Turning it off makes streaming several times cheaper to simulate.
    pub accelerometer: bool,
    /// The most minutes in one round of history.
    pub longest_round: usize,
    /// Announces an empty round with a date of all zeros.
    pub undated_when_empty: bool,
    /// The time between packets of history.
    pub packet_interval_ms: i64,
    /// Its charge.
    pub battery_percent: u8,
}

impl Default for Quirks {
    fn default() -> Self {
        Self {
            model: Model::MiBand3,
            name: None,
            lacks: &[],
            refuses: None,
            key: None,
            auth_flags: None,
            silent_without_key: false,
            refuses_keys: false,
            pads_replies: false,
            tap_after_ms: Some(0),
            warm_up_ms: 2 * SECOND,
            seconds_between_pulses: None,
            shares_pulse: false,
            short_steps: false,
            accelerometer: true,
            longest_round: 2000,
            undated_when_empty: false,
            packet_interval_ms: 0,
            battery_percent: 80,
        }
    }
}
