//! Reaching the device, running one operation at a time, and recovering when either fails.

use super::{
    Client, Event, Fault, Outcome, Reply, Request, State,
    pairing::{Install, Pairing},
    port::Port,
    session::{End, Session, Target},
};
use crate::{
    Answer, BandError, Channel, Now, Stage,
    now::{MINUTE, earliest},
    packet::pulse,
    trace::Step,
};

const LONGEST_WAIT: i64 = 5 * MINUTE;
const FAILURES_BEFORE_NOT_FOUND: u32 = 3;

pub(super) enum Phase {
    Stopped,
    /// With no deadline, until told that the radio or the permissions have changed.
    Waiting {
        until: Option<i64>,
    },
    Connecting {
        scanned: bool,
    },
    Open(Box<Session>),
}

impl Client {
    /// The next operation for the radio. While one is running, only a [`Request::Close`] can follow.
    pub fn poll_request(&mut self) -> Option<Request> {
        if self.running.is_some() {
            return None;
        }
        let request = self.port.requests.pop_front()?;
        self.needs_close = request != Request::Close;
        self.running = Some((request.clone(), self.port.after(request.time_allowed())));
        self.port.trace(|| Step::of_request(&request));
        Some(request)
    }

    /// The uptime at which [`Self::handle_timeout`] is next due.
    pub fn poll_deadline(&self) -> Option<i64> {
        let phase = match &self.phase {
            Phase::Waiting { until } => *until,
            Phase::Open(session) => session.deadline(&self.port),
            Phase::Stopped | Phase::Connecting { .. } => None,
        };
        earliest([phase, self.running.as_ref().map(|&(_, deadline)| deadline)])
    }

    /// Whether the radio has nothing left to do.
    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.port.requests.is_empty()
    }

    /// The operation last given by [`Self::poll_request`] has ended.
    pub fn handle_outcome(&mut self, outcome: Outcome, now: Now) {
        self.port.now = now;
        let Some((request, _)) = self.running.take() else { return };
        match (request, outcome) {
            (Request::Close, _) => {}
            (request, Err(Fault::Failed)) if is_optional(&request) => {
                let failure = Stage::of(&request).met(Answer::Error);
                self.port.note(failure);
                self.port.emit(Event::Skipped(failure));
            }
            (request, Err(Fault::Failed)) => self.handle_failure(&request, Answer::Error),
            (_, Err(fault)) => {
                let state = if fault == Fault::NoPermission { State::NoPermission } else { State::BluetoothOff };
                self.port.note(BandError::from(fault));
                self.wait(Some((state, fault.into())), false);
            }
            (Request::Find(address), Ok(_)) => self.port.ask(Request::Connect(address)),
            (Request::Connect(_), Ok(Reply::Channels(channels))) => self.open(channels),
            (Request::Read(channel), Ok(Reply::Value(bytes))) => {
                self.port.trace(|| Some(Step::received(channel, &bytes)));
                self.in_session(|session, target, port| session.handle_read(channel, &bytes, target, port));
            }
            (Request::Write(channel, _), Ok(_)) => {
                if let Phase::Open(session) = &mut self.phase {
                    session.handle_written(channel, &self.port);
                }
            }
            (request @ (Request::Connect(_) | Request::Read(_)), Ok(_)) => self.handle_failure(&request, Answer::Error),
            (Request::Subscribe(Channel::HeartRate), Ok(_)) => self.in_session(Session::handle_pulse_subscribed),
            (Request::Subscribe(_) | Request::Unsubscribe(_), Ok(_)) => {}
        }
    }

    /// The device sent a notification.
    pub fn handle_notification(&mut self, channel: Channel, bytes: &[u8], now: Now) {
        self.port.now = now;
        self.port.trace(|| Some(Step::received(channel, bytes)));
        self.in_session(|session, target, port| session.handle_notification(channel, bytes, target, port));
    }

    /// The radio link went down.
    pub fn handle_disconnected(&mut self, now: Now) {
        self.port.now = now;
        let running = self.running.as_ref().map(|(request, _)| Stage::of(request));
        self.in_session(|session, _, _| Err(End::Lost(running.unwrap_or(session.stage()).met(Answer::HungUp))));
    }

    /// Does whatever is due. Calling it early is harmless.
    pub fn handle_timeout(&mut self, now: Now) {
        self.port.now = now;
        if let Some((request, _)) = self.running.take_if(|(_, deadline)| self.port.is_due(*deadline)) {
            // An operation that never ends blocks all later ones, so even an optional one costs the link.
            if request != Request::Close {
                self.handle_failure(&request, Answer::Silence);
            }
        }
        match self.phase {
            Phase::Waiting { until } if self.port.is_due(until) => self.reach(Request::Connect),
            _ => self.in_session(Session::handle_timeout),
        }
    }

    pub(super) fn in_session(&mut self, act: impl FnOnce(&mut Session, &mut Target, &mut Port) -> Result<(), End>) {
        if let (Phase::Open(session), Some(target)) = (&mut self.phase, &mut self.target)
            && let Err(end) = act(session, target, &mut self.port)
        {
            self.end(end);
        }
    }

    pub(super) fn start(&mut self) {
        self.failures = 0;
        self.port.enter(State::Connecting);
        self.reach(Request::Connect);
    }

    /// Gives up until the program asks again.
    pub(super) fn stop(&mut self, error: BandError) {
        self.close();
        self.phase = Phase::Stopped;
        let attempt = self.target.as_mut().and_then(|target| target.attempt.take());
        let was_pairing = attempt.is_some();
        // A key that was sent and not refused may be in the band, so it stays.
        if let Some(attempt) = attempt.filter(|it| it.install != Install::Sent) {
            if attempt.install == Install::Refused
                && Pairing::save(attempt.previous.as_ref(), &*self.port.recorder).is_err()
            {
                log::warn!("the earlier pairing could not be restored");
            }
            self.target = attempt.previous.map(|pairing| Target { pairing, attempt: None });
        }
        self.port.enter(match (&error, &self.target) {
            (BandError::WrongKey(_), _) => State::WrongKey,
            (_, Some(_)) => State::Disconnected,
            (_, None) => State::Unpaired,
        });
        if was_pairing {
            self.port.emit(Event::Paired(Err(error.clone())));
        }
        self.port.emit(Event::Synced(Err(error)));
    }

    fn reach(&mut self, request: fn(String) -> Request) {
        let Some(device) = self.device() else { return };
        let request = request(device.address.clone());
        self.phase = Phase::Connecting { scanned: matches!(request, Request::Find(_)) };
        self.port.ask(request);
    }

    fn open(&mut self, channels: Vec<Channel>) {
        let Some(target) = &mut self.target else { return };
        self.port.trace(|| Some(Step::Connected { model: target.pairing.device.model, channels: channels.clone() }));
        match Session::open(channels, self.streaming, target, &mut self.port) {
            Ok(session) => self.phase = Phase::Open(Box::new(session)),
            Err(end) => self.end(end),
        }
    }

    fn handle_failure(&mut self, request: &Request, answer: Answer) {
        let failure = Stage::of(request).met(answer);
        match (request, &self.phase) {
            (Request::Find(_), _) => {
                self.port.note(BandError::NotFound);
                self.wait(Some((State::NotFound, BandError::NotFound)), true);
            }
            // Android forgets an address's type when it restarts, until a scan has seen the device.
            (_, Phase::Connecting { scanned: false }) => {
                self.port.note(failure);
                self.close();
                self.reach(Request::Find);
            }
            _ => self.end(End::Lost(failure)),
        }
    }

    fn end(&mut self, end: End) {
        self.port.note(&end);
        match end {
            End::Error(error @ BandError::Storage(_)) => self.wait(Some((State::Connecting, error)), true),
            End::Error(error) => self.stop(error),
            End::Lost(_) if matches!(&self.phase, Phase::Open(session) if session.has_worked()) => {
                self.close();
                self.failures = 0;
                self.phase = Phase::Waiting { until: Some(self.port.after(self.retry_delay())) };
                self.port.enter(State::Connecting);
            }
            End::Lost(failure) => {
                let has_given_up = self.failures + 1 >= FAILURES_BEFORE_NOT_FOUND;
                self.wait(has_given_up.then_some((State::NotFound, BandError::Failed(failure))), true);
            }
        }
    }

    /// Waits before trying again. A `setback` is told to whoever awaits a back-fill, and ends a pairing.
    fn wait(&mut self, setback: Option<(State, BandError)>, retry_by_itself: bool) {
        let is_pairing = self.target.as_ref().is_some_and(|target| target.attempt.is_some());
        match setback {
            Some((_, error)) if is_pairing => return self.stop(error),
            Some((state, error)) => {
                self.port.enter(state);
                self.port.emit(Event::Synced(Err(error)));
            }
            None => self.port.enter(State::Connecting),
        }
        self.close();
        self.failures = self.failures.saturating_add(1);
        self.phase = Phase::Waiting { until: retry_by_itself.then(|| self.port.after(self.retry_delay())) };
    }

    fn retry_delay(&self) -> i64 {
        (i64::from(self.port.settings.first_retry_ms.max(1)) << self.failures.min(20)).min(LONGEST_WAIT)
    }

    fn close(&mut self) {
        self.port.requests.clear();
        if self.needs_close {
            self.running = None;
            self.port.ask(Request::Close);
        }
    }
}

fn is_optional(request: &Request) -> bool {
    use Channel::{Battery, BatteryLevel, Firmware, FirmwareRevision, HeartRateControl, SensorControl, SensorData};
    matches!(request.channel(), Some(SensorControl | SensorData | Battery | BatteryLevel | Firmware | FirmwareRevision))
        || matches!(request, Request::Write(HeartRateControl, bytes) if bytes.starts_with(&[pulse::ALL_DAY]))
}
