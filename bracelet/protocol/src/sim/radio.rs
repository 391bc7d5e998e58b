//! A phone's Bluetooth and the air, with all that goes wrong in them.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::SimulatedBand;
use crate::{Device, Fault, Incoming, Outcome, Properties, Reply, Request};

/// The chance of each fault. All are zero by default.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Faults {
    /// That a notification never arrives.
    pub lose: f64,
    /// That a notification arrives twice.
    pub repeat: f64,
    /// That a notification arrives shortened.
    pub cut: f64,
    /// That the link drops in place of a notification.
    pub drop_link: f64,
    /// That an operation fails, as with Android's status 133.
    pub fail: f64,
    /// That an operation's callback never comes.
    pub hang: f64,
}

/// Carries out a client's requests on a [`SimulatedBand`]. Its public fields may be changed at any time.
pub struct SimulatedRadio {
    /// The one device within reach.
    pub band: SimulatedBand,
    /// Random faults.
    pub faults: Faults,
    /// Whether the band is near.
    pub in_range: bool,
    /// Makes everything fail for want of permission, or with Bluetooth off.
    pub unavailable: Option<Fault>,
    /// False after a reboot: connecting fails until a scan has seen the band.
    pub knows_address: bool,
    /// Notifications stop arriving until the next connection, while operations still succeed.
    pub deaf: bool,
    /// GATT clients opened and not closed. Android has only a few dozen.
    pub open_clients: usize,
    /// Connections attempted.
    pub attempts: usize,
    random: StdRng,
    linked: bool,
    repeated: Option<Incoming>,
}

impl SimulatedRadio {
    /// A faultless radio near `band`. The seed decides when faults strike, once there are any.
    pub fn new(band: SimulatedBand, seed: u64) -> Self {
        Self {
            band,
            faults: Faults::default(),
            in_range: true,
            unavailable: None,
            knows_address: true,
            deaf: false,
            open_clients: 0,
            attempts: 0,
            random: StdRng::seed_from_u64(seed),
            linked: false,
            repeated: None,
        }
    }

    /// What a scan finds.
    pub fn scan(&mut self) -> Result<Option<Device>, Fault> {
        self.unavailable.map_or(Ok(()), Err)?;
        self.knows_address |= self.in_range;
        Ok(self.in_range.then(|| self.band.device()))
    }

    /// Carries out a request. `None` is a callback that never comes.
    pub fn perform(&mut self, request: &Request, now: i64) -> Option<Outcome> {
        if *request != Request::Close {
            if let Request::Connect(_) = request {
                self.attempts += 1;
                self.open_clients += 1;
            }
            if let Some(fault) = self.unavailable {
                return Some(Err(fault));
            }
            if self.strikes(self.faults.hang) {
                return None;
            }
            if !self.in_range || self.strikes(self.faults.fail) {
                return Some(Err(Fault::Failed));
            }
        }
        Some(self.reach_band(request, now).ok_or(Fault::Failed))
    }

    /// The next thing to report by `now`.
    pub fn poll(&mut self, now: i64) -> Option<Incoming> {
        if !self.in_range || self.unavailable.is_some() {
            self.band.disconnect();
        }
        if let Some(repeated) = self.repeated.take() {
            return Some(repeated);
        }
        while let Some((channel, mut bytes)) = self.band.poll_notification(now) {
            if self.strikes(self.faults.drop_link) {
                self.band.disconnect();
            } else if !self.deaf && !self.strikes(self.faults.lose) {
                if self.strikes(self.faults.repeat) {
                    self.repeated = Some(Incoming::Notification(channel, bytes.clone()));
                }
                if self.strikes(self.faults.cut) {
                    bytes.truncate(self.random.random_range(0..bytes.len()));
                }
                return Some(Incoming::Notification(channel, bytes));
            }
        }
        let was_linked = std::mem::replace(&mut self.linked, self.band.is_connected());
        (was_linked && !self.linked).then_some(Incoming::Disconnected)
    }

    fn reach_band(&mut self, request: &Request, now: i64) -> Option<Reply> {
        let band = &mut self.band;
        match *request {
            Request::Find(ref address) => _ = self.scan().ok()?.filter(|device| device.address == *address)?,
            Request::Connect(ref address) if self.knows_address && address == SimulatedBand::ADDRESS => {
                band.connect(now);
                (self.linked, self.deaf) = (true, false);
                return Some(Reply::Channels(band.channels()));
            }
            Request::Connect(_) => return None,
            Request::Read(channel) => return band.read(channel, now).ok().map(Reply::Value),
            Request::Write(channel, ref bytes) => {
                band.write(channel, bytes, channel.properties().has(Properties::WRITE), now).ok()?;
            }
            Request::Subscribe(channel) => band.subscribe(channel, true, now).ok()?,
            Request::Unsubscribe(channel) => band.subscribe(channel, false, now).ok()?,
            Request::Close => {
                band.disconnect();
                (self.linked, self.repeated) = (false, None);
                self.open_clients = self.open_clients.saturating_sub(1);
            }
        }
        Some(Reply::Done)
    }

    fn strikes(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.random.random_bool(chance.min(1.0))
    }
}
