//! The simulated band as a GATT server.

use std::{collections::VecDeque, ops::Range};

use rand::{SeedableRng, rngs::StdRng};
use tactus_types::{BandMinute, Moment};
use uuid::Uuid;

use super::{Quirks, Wearer, journal::Journal};
use crate::{
    Channel, Device, Key, Model, Now, Properties,
    gatt::{BAND_SERVICE, HEART_RATE_SERVICE},
    now::SECOND,
    packet::BandTime,
};

const HANGS_UP_AFTER: i64 = 30 * SECOND;

/// Why the band refused an operation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum GattError {
    /// There is no connection.
    #[error("not connected")]
    NotConnected,
    /// It is one of its quirks to refuse this.
    #[error("refused")]
    Refused,
    /// The client broke the protocol, in the way described.
    #[error("{0}")]
    Violation(&'static str),
}

/// A round of history, from its header to its acknowledgement.
pub(super) struct Transfer {
    pub(super) minutes: Range<i64>,
    pub(super) bytes: Vec<u8>,
    pub(super) packets_sent: usize,
    pub(super) next_packet_at: Option<i64>,
}

#[derive(Default)]
pub(super) struct Connection {
    /// Whether the client has yet to authenticate.
    pub(super) is_stranger: bool,
    pub(super) hang_up_at: Option<i64>,
    pub(super) subscribed: Vec<Channel>,
    pub(super) outbox: VecDeque<(Channel, Vec<u8>)>,
    pub(super) challenge: Option<[u8; 16]>,
    /// When the wait for a tap ends, and the key if it ends in one.
    pub(super) tap: Option<(i64, Option<Key>)>,
    pub(super) transfer: Option<Transfer>,
    pub(super) pulse_from: i64,
    pub(super) sensor_selected: bool,
    pub(super) optical_selected: bool,
    pub(super) sensor_until: i64,
    pub(super) next_tick: i64,
    pub(super) steps_sent: Option<u32>,
}

impl Connection {
    pub(super) fn notify(&mut self, channel: Channel, bytes: Vec<u8>) {
        if self.subscribed.contains(&channel) {
            self.outbox.push_back((channel, bytes));
        }
    }
}

/// A Mi Band 3, or a relative, that speaks the real bytes and is at least as strict. It hangs up on a client
/// that does not authenticate, stops measuring without keep-alives, logs no pulse until told to, and
/// refuses and remembers every breach of the protocol.
pub struct SimulatedBand {
    /// May be changed at any time.
    pub quirks: Quirks,
    pub(super) journal: Journal,
    pub(super) connection: Option<Connection>,
    pub(super) random: StdRng,
    violations: Vec<&'static str>,
}

impl SimulatedBand {
    /// Where every simulated band is.
    pub const ADDRESS: &str = "C8:0F:10:7A:C7:05";

    /// A band with no key, put on at `start` with its clock right.
    pub fn new(wearer: impl Wearer + 'static, start: Moment) -> Self {
        let journal = Journal::new(Box::new(wearer), Now::from(start).unix_ms, start.offset_seconds());
        let random = StdRng::seed_from_u64(start.unix_seconds().cast_unsigned());
        Self { quirks: Quirks::default(), journal, connection: None, random, violations: Vec::new() }
    }

    /// The same band with other quirks.
    pub fn with(self, quirks: Quirks) -> Self {
        Self { quirks, ..self }
    }

    /// As if another app had already turned on the pulse for each minute of history.
    pub fn measuring_all_day(mut self) -> Self {
        self.journal.pulse_interval = 1;
        self
    }

    /// How a scan lists it.
    pub fn device(&self) -> Device {
        let name = self.quirks.name.unwrap_or(self.quirks.model.name());
        let model = Model::identify(name, &[self.advertised_service()]).unwrap_or(self.quirks.model);
        Device { address: Self::ADDRESS.into(), name: name.into(), model, rssi: Some(-60) }
    }

    /// The service that it advertises.
    pub fn advertised_service(&self) -> Uuid {
        if self.quirks.model.is_band() { BAND_SERVICE } else { HEART_RATE_SERVICE }
    }

    /// Its characteristics. Each knows its UUID, service and properties.
    pub fn channels(&self) -> Vec<Channel> {
        Channel::ALL.into_iter().filter(|&channel| self.has(channel)).collect()
    }

    /// Accepts a connection, dropping any other.
    pub fn connect(&mut self, now: i64) {
        self.advance(now);
        self.disconnect();
        let is_stranger = self.quirks.model.is_band();
        let hang_up_at = (is_stranger && !self.quirks.shares_pulse).then_some(self.journal.now + HANGS_UP_AFTER);
        self.connection = Some(Connection { is_stranger, hang_up_at, ..Connection::default() });
    }

    /// Ends the connection, and with it all streams.
    pub fn disconnect(&mut self) {
        self.connection = None;
        self.journal.measuring_until = i64::MIN;
    }

    /// As of the last call that gave the time. The band may hang up by itself.
    pub fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// Lets time pass. A time that has already passed is ignored.
    pub fn advance(&mut self, now: i64) {
        self.journal.advance(now);
        if self.connection.as_ref().and_then(|connection| connection.hang_up_at).is_some_and(|at| at <= now) {
            self.disconnect();
        }
    }

    /// Reads a characteristic.
    pub fn read(&mut self, channel: Channel, now: i64) -> Result<Vec<u8>, GattError> {
        self.admit(channel, Properties::READ, now)?;
        let never = BandTime::new(0, 0).to_bytes();
        let percent = self.quirks.battery_percent;
        Ok(match channel {
            Channel::Clock => self.journal.clock().to_clock_bytes(),
            Channel::Steps => self.steps_packet(),
            Channel::Battery => [&[0x0f, percent, 0][..], &never, &never, &[100]].concat(),
            Channel::BatteryLevel => vec![percent],
            Channel::Firmware => b"V2.4.0.32".to_vec(),
            Channel::FirmwareRevision => b"5.0.0".to_vec(),
            _ => Vec::new(),
        })
    }

    /// Writes a characteristic. Each takes only one of the two kinds of write.
    pub fn write(&mut self, channel: Channel, bytes: &[u8], with_response: bool, now: i64) -> Result<(), GattError> {
        self.admit(channel, if with_response { Properties::WRITE } else { Properties::WRITE_WITHOUT_RESPONSE }, now)?;
        if self.quirks.refuses.is_some_and(|(refused, command)| channel == refused && bytes.starts_with(&[command])) {
            return Err(GattError::Refused);
        }
        let Some(mut connection) = self.connection.take() else { return Err(GattError::NotConnected) };
        let outcome = self.obey(channel, bytes, &mut connection);
        self.connection = Some(connection);
        outcome.map_err(|violation| self.refuse(violation))
    }

    /// Turns a characteristic's notifications on or off.
    pub fn subscribe(&mut self, channel: Channel, on: bool, now: i64) -> Result<(), GattError> {
        self.admit(channel, Properties::NOTIFY, now)?;
        let connection = self.connection.as_mut().ok_or(GattError::NotConnected)?;
        connection.subscribed.retain(|&other| other != channel);
        connection.subscribed.extend(on.then_some(channel));
        // Half-way through a second, so that each tick falls clearly within one.
        connection.next_tick = self.journal.now + SECOND - (self.journal.now + SECOND / 2).rem_euclid(SECOND);
        Ok(())
    }

    /// Sets the band's clock, as another app might.
    pub fn set_clock(&mut self, time: Moment) {
        self.journal.set_clock(BandTime::new(time.unix_seconds(), time.offset_seconds()));
    }

    /// What the band's clock shows.
    pub fn clock(&self) -> BandTime {
        self.journal.clock()
    }

    /// Every minute logged before the present one, whether or not it was since acknowledged. It keeps 30 days.
    pub fn logged_minutes(&self) -> Vec<BandMinute> {
        self.journal.minutes(false)
    }

    /// The minutes that a client told it to drop.
    pub fn acknowledged_minutes(&self) -> Vec<BandMinute> {
        self.journal.minutes(true)
    }

    /// Every breach of the protocol so far.
    pub fn violations(&self) -> &[&'static str] {
        &self.violations
    }

    fn has(&self, channel: Channel) -> bool {
        match channel {
            _ if self.quirks.lacks.contains(&channel) => false,
            Channel::HeartRate => true,
            Channel::BatteryLevel | Channel::FirmwareRevision => !self.quirks.model.is_band(),
            _ => self.quirks.model.is_band(),
        }
    }

    fn admit(&mut self, channel: Channel, property: u8, now: i64) -> Result<(), GattError> {
        self.advance(now);
        let connection = self.connection.as_ref().ok_or(GattError::NotConnected)?;
        if !self.has(channel) || !channel.properties().has(property) {
            return Err(self.refuse("an operation that the characteristic does not offer"));
        }
        match channel {
            _ if !connection.is_stranger => Ok(()),
            Channel::Auth | Channel::Firmware => Ok(()),
            Channel::HeartRate if self.quirks.shares_pulse => Ok(()),
            _ => Err(self.refuse("an operation before authentication")),
        }
    }

    fn refuse(&mut self, violation: &'static str) -> GattError {
        self.violations.push(violation);
        GattError::Violation(violation)
    }
}
