//! One connection, from authentication until it ends.

use super::{
    Event, Request, State,
    handshake::{Handshake, Verdict},
    history::History,
    pairing::{Attempt, Install, Pairing},
    port::Port,
    stream::Stream,
};
use crate::{
    BandError, Channel,
    now::{MINUTE, SECOND, earliest},
    packet::{BandTime, Battery, BatteryReport, ClockReading, pulse},
};

const READ_BATTERY_EVERY: i64 = 30 * MINUTE;
const BAND_CHANNELS: [Channel; 7] = [
    Channel::Auth,
    Channel::Clock,
    Channel::HistoryControl,
    Channel::HistoryData,
    Channel::Steps,
    Channel::HeartRate,
    Channel::HeartRateControl,
];

/// Why a connection cannot go on.
pub(super) enum End {
    Lost,
    Error(BandError),
}

impl From<BandError> for End {
    fn from(error: BandError) -> Self {
        Self::Error(error)
    }
}

/// What a session works on, and the client keeps from one connection to the next.
pub(super) struct Target {
    pub(super) pairing: Pairing,
    pub(super) attempt: Option<Attempt>,
}

pub(super) struct Session {
    channels: Vec<Channel>,
    handshake: Option<Handshake>,
    history: Option<History>,
    stream: Option<Stream>,
    wants_stream: bool,
    read_battery_at: Option<i64>,
    heard_pulse: bool,
}

impl Session {
    pub(super) fn open(
        channels: Vec<Channel>,
        wants_stream: bool,
        target: &mut Target,
        port: &mut Port,
    ) -> Result<Self, End> {
        let model = target.pairing.device.model;
        let needed: &[_] = if model.is_band() { &BAND_CHANNELS } else { &[Channel::HeartRate] };
        if !needed.iter().all(|channel| channels.contains(channel)) {
            log::warn!("the device lacks a characteristic that its model should have");
            return Err(End::Lost);
        }
        port.enter(State::Connected);
        let handshake = target.pairing.key.map(|key| Handshake::start(model, key, port));
        let mut session = Self {
            channels,
            handshake,
            history: None,
            stream: None,
            wants_stream,
            read_battery_at: None,
            heard_pulse: false,
        };
        if session.handshake.is_none() {
            session.become_ready(target, port)?;
            port.emit(Event::Synced(Ok(0)));
        }
        Ok(session)
    }

    /// Whether the connection has been of use, so that its end is no reason to back off.
    pub(super) fn has_worked(&self) -> bool {
        self.history.as_ref().map_or(self.heard_pulse, |history| history.has_caught_up)
    }

    pub(super) fn deadline(&self, port: &Port) -> Option<i64> {
        earliest([
            self.handshake.as_ref().and_then(|handshake| handshake.deadline),
            self.history.as_ref().and_then(|history| history.deadline(self.wants_stream)),
            self.stream.as_ref().and_then(|stream| stream.deadline(port)),
            self.read_battery_at,
        ])
    }

    pub(super) fn set_streaming(&mut self, wanted: bool, target: &Target, port: &mut Port) -> Result<(), End> {
        self.wants_stream = wanted;
        if let Some(stream) = self.stream.take_if(|_| !wanted) {
            stream.stop(port);
        } else if wanted && self.stream.is_none() && port.state == State::Ready {
            self.stream = Some(Stream::start(target.pairing.device.model, &self.channels, port));
            // A pick is about to need the half hour before this.
            self.history.as_mut().map_or(Ok(()), |history| history.fetch(&target.pairing, port))?;
        }
        Ok(())
    }

    /// Before the session is ready there is nothing to do, since becoming ready starts a fetch.
    pub(super) fn sync(&mut self, target: &Target, port: &mut Port) -> Result<(), End> {
        if !target.pairing.device.model.is_band() {
            port.emit(Event::Synced(Ok(0)));
        }
        self.history.as_mut().map_or(Ok(()), |history| history.fetch(&target.pairing, port))
    }

    pub(super) fn handle_written(&mut self, channel: Channel, port: &Port) {
        match (channel, &mut self.handshake, &mut self.history) {
            (Channel::Auth, Some(handshake), _) => handshake.handle_written(port),
            (Channel::HistoryControl, _, Some(history)) => history.handle_written(port),
            _ => {}
        }
    }

    pub(super) fn handle_read(
        &mut self,
        channel: Channel,
        bytes: &[u8],
        target: &mut Target,
        port: &mut Port,
    ) -> Result<(), End> {
        match channel {
            Channel::Clock => {
                // A clock that shows no valid time is set like one that is far behind.
                let clock = ClockReading::parse(bytes).map_or(BandTime::new(0, 0), |reading| reading.time);
                self.history = Some(History::start(clock, &mut target.pairing, port)?);
                self.become_ready(target, port)
            }
            Channel::Battery if BatteryReport::parse(bytes).is_none() => Ok(()),
            _ => self.handle_notification(channel, bytes, target, port),
        }
    }

    pub(super) fn handle_notification(
        &mut self,
        channel: Channel,
        bytes: &[u8],
        target: &mut Target,
        port: &mut Port,
    ) -> Result<(), End> {
        match channel {
            Channel::Auth => {
                let verdict = self.handshake.as_mut().and_then(|handshake| handshake.handle_reply(bytes, port));
                self.handle_verdict(verdict, target, port)?;
            }
            Channel::HistoryControl | Channel::HistoryData => {
                if let Some(history) = &mut self.history {
                    history.handle_packet(channel, bytes, &mut target.pairing, port)?;
                }
            }
            Channel::Battery => match BatteryReport::parse(bytes) {
                Some(report) => port.emit(Event::Battery(report.battery)),
                // A short notification only says that something changed.
                None => self.read_battery_at = self.read_battery_at.and(Some(port.after(5 * SECOND))),
            },
            Channel::BatteryLevel => port.events.extend(Battery::parse_level(bytes).map(Event::Battery)),
            _ => {
                self.heard_pulse |= channel == Channel::HeartRate;
                if let Some(stream) = &mut self.stream {
                    stream.record(port)?;
                    stream.handle_packet(channel, bytes, port);
                }
            }
        }
        Ok(())
    }

    pub(super) fn handle_timeout(&mut self, target: &mut Target, port: &mut Port) -> Result<(), End> {
        let verdict = self.handshake.as_mut().and_then(|handshake| handshake.handle_timeout(port));
        self.handle_verdict(verdict, target, port)?;
        if let Some(stream) = &mut self.stream {
            stream.record(port)?;
            if stream.handle_timeout(port) {
                // A band off the wrist is silent too. A fetch tells it from a link that has gone deaf.
                self.history.as_mut().ok_or(End::Lost)?.fetch(&target.pairing, port)?;
            }
        }
        if let Some(history) = &mut self.history {
            history.handle_timeout(self.wants_stream, &mut target.pairing, port)?;
        }
        if port.is_due(self.read_battery_at) {
            self.read_battery(port);
        }
        Ok(())
    }

    fn handle_verdict(&mut self, verdict: Option<Verdict>, target: &mut Target, port: &mut Port) -> Result<(), End> {
        let (Some(verdict), Some(handshake)) = (verdict, &mut self.handshake) else { return Ok(()) };
        match (verdict, &mut target.attempt) {
            (Verdict::Silent, _) => return Err(End::Lost),
            (Verdict::Refused, Some(Attempt { install: install @ Install::Allowed, .. })) => {
                // Saved first: a key that the band holds and the phone has lost would lock us out.
                Pairing::save(Some(&target.pairing), &*port.recorder)?;
                *install = Install::Sent;
                handshake.install_key(port);
                port.enter(State::AwaitingTap);
            }
            (Verdict::Refused, Some(Attempt { install: Install::Sent, .. })) => {
                return Err(BandError::NotConfirmed.into());
            }
            (Verdict::Refused, _) => return Err(BandError::WrongKey.into()),
            (Verdict::Accepted, _) => {
                self.handshake = None;
                // Without this the history has no pulse.
                port.write(Channel::HeartRateControl, &[pulse::ALL_DAY, 1]);
                port.ask(Request::Subscribe(Channel::HistoryControl));
                port.ask(Request::Subscribe(Channel::HistoryData));
                if self.channels.contains(&Channel::Battery) {
                    port.ask(Request::Subscribe(Channel::Battery));
                }
                port.ask(Request::Read(Channel::Clock));
            }
        }
        Ok(())
    }

    fn become_ready(&mut self, target: &mut Target, port: &mut Port) -> Result<(), End> {
        if target.attempt.is_some() {
            Pairing::save(Some(&target.pairing), &*port.recorder)?;
        }
        port.enter(State::Ready);
        if target.attempt.take().is_some() {
            port.emit(Event::Paired(Ok(())));
        }
        self.read_battery(port);
        self.set_streaming(self.wants_stream, target, port)
    }

    fn read_battery(&mut self, port: &mut Port) {
        let channel = [Channel::Battery, Channel::BatteryLevel].into_iter().find(|it| self.channels.contains(it));
        port.requests.extend(channel.map(Request::Read));
        self.read_battery_at = channel.map(|_| port.after(READ_BATTERY_EVERY));
    }
}
