//! The client's side of the link. This file takes the program's commands; `connection` talks to the radio.

mod backfill;
mod connection;
mod handshake;
mod history;
mod interface;
mod pairing;
mod port;
pub(crate) mod round;
pub(crate) mod sampler;
mod session;
mod stream;

use std::{collections::VecDeque, sync::Arc};

use connection::Phase;
pub use interface::{
    Credential, Event, Fault, Incoming, LiveReading, Outcome, Reply, Request, SCAN_MS, Settings, State,
};
use pairing::{Attempt, Install, Pairing};
use port::Port;
use session::Target;
use tactus_types::Recorder;

use crate::{BandError, Device, Now};

/// Keeps one device connected all day, and feeds a [`Recorder`].
///
/// After any command or `handle_*` call, a driver does three things:
///
/// 1. starts the operation that [`Self::poll_request`] gives, abandoning any still running, and later
///    reports its end to [`Self::handle_outcome`];
/// 2. drains [`Self::poll_event`];
/// 3. arranges to call [`Self::handle_timeout`] at [`Self::poll_deadline`].
pub struct Client {
    port: Port,
    target: Option<Target>,
    phase: Phase,
    /// The operation that the radio is working on, and its deadline.
    running: Option<(Request, i64)>,
    /// Whether the radio holds anything that a `Close` must release.
    needs_close: bool,
    failures: u32,
    streaming: bool,
}

impl Client {
    /// A client that is not connected, and streams once it is. A saved pairing that cannot be read
    /// leaves it unpaired, and [`Self::connect`] says why.
    pub fn new(recorder: Arc<dyn Recorder>, settings: Settings, now: Now) -> Self {
        let target = Pairing::load(&*recorder).ok().flatten().map(|pairing| Target { pairing, attempt: None });
        let state = if target.is_some() { State::Disconnected } else { State::Unpaired };
        let port = Port { now, settings, recorder, requests: VecDeque::new(), events: VecDeque::new(), state };
        Self { port, target, phase: Phase::Stopped, running: None, needs_close: false, failures: 0, streaming: true }
    }

    /// Where the link stands.
    pub fn state(&self) -> State {
        self.port.state
    }

    /// The device that is paired, or being paired.
    pub fn device(&self) -> Option<&Device> {
        self.target.as_ref().map(|target| &target.pairing.device)
    }

    /// Pairs with `device` and stays connected; ends in [`Event::Paired`]. If the band refuses, the earlier
    /// pairing stands. A band that still holds the key saved for it is not given a new one.
    pub fn pair(&mut self, device: Device, credential: Credential, now: Now) -> Result<(), BandError> {
        if device.model.needs_server_key() && matches!(credential, Credential::Install(_)) {
            return Err(BandError::KeyRequired);
        }
        self.disconnect(now);
        let previous = self.target.take().map(|target| target.pairing);
        let known = previous.as_ref().filter(|previous| previous.device.address == device.address);
        let (key, install) = match credential {
            Credential::Install(fresh) => (known.and_then(|known| known.key).unwrap_or(fresh), Install::Allowed),
            Credential::Existing(key) => (key, Install::Forbidden),
        };
        // The recorder's cursor says nothing of what another device holds.
        let from_the_start = now.unix_seconds().div_euclid(60) - backfill::FIRST_FETCH_MINUTES;
        let refetch_from = known.map_or(Some(from_the_start), |known| known.refetch_from);
        let auth_flags = known.and_then(|known| known.auth_flags);
        let pairing = Pairing { key: device.model.is_band().then_some(key), device, refetch_from, auth_flags };
        self.target = Some(Target { pairing, attempt: Some(Attempt { previous, install }) });
        self.start();
        Ok(())
    }

    /// Connects to the paired device and keeps reconnecting. During a wait between tries, tries at once.
    pub fn connect(&mut self, now: Now) -> Result<(), BandError> {
        self.port.now = now;
        if matches!(self.phase, Phase::Stopped) {
            self.target = Pairing::load(&*self.port.recorder)?.map(|pairing| Target { pairing, attempt: None });
            if self.target.is_none() {
                self.port.enter(State::Unpaired);
                return Err(BandError::NotPaired);
            }
        }
        if matches!(self.phase, Phase::Stopped | Phase::Waiting { .. }) {
            self.start();
        }
        Ok(())
    }

    /// Hangs up and stops trying. A pairing or back-fill under way ends as cancelled.
    pub fn disconnect(&mut self, now: Now) {
        self.port.now = now;
        if !matches!(self.phase, Phase::Stopped) {
            self.stop(BandError::Cancelled);
        }
    }

    /// Hangs up, and forgets the device and its key.
    pub fn forget(&mut self, now: Now) -> Result<(), BandError> {
        self.disconnect(now);
        Pairing::save(None, &*self.port.recorder)?;
        self.target = None;
        self.port.enter(State::Unpaired);
        Ok(())
    }

    /// Back-fills now, connecting first if need be; ends in [`Event::Synced`].
    pub fn sync(&mut self, now: Now) -> Result<(), BandError> {
        self.connect(now)?;
        self.in_session(|session, target, port| session.sync(target, port));
        Ok(())
    }

    /// Turns the 1 Hz streams on or off. Without them, readings come from the history alone.
    pub fn set_streaming(&mut self, streaming: bool, now: Now) {
        (self.streaming, self.port.now) = (streaming, now);
        self.in_session(|session, target, port| session.set_streaming(streaming, target, port));
    }

    /// The radio, the permissions or the clock may have changed: ends a wait, and checks the band's clock.
    pub fn refresh(&mut self, now: Now) {
        self.port.now = now;
        if matches!(self.phase, Phase::Waiting { .. }) {
            self.start();
        }
        self.handle_timeout(now);
    }

    /// The next thing to tell the program.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.port.events.pop_front()
    }
}
