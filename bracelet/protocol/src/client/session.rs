//! One connection, from authentication until it ends.

use super::{
    Event, Request, State,
    handshake::{Handshake, Verdict},
    history::History,
    pairing::{Attempt, Install, Pairing},
    port::Port,
    stream::{Pulse, Stream},
};
use crate::{
    Answer, BandError, Channel, Failure, Stage,
    now::{MINUTE, SECOND, earliest},
    packet::{BandTime, Battery, BatteryReport, ClockReading, NOT_TAPPED, OUTDATED_HANDSHAKE, pulse},
};

const READ_BATTERY_EVERY: i64 = 30 * MINUTE;
const BAND_CHANNELS: [Channel; 5] =
    [Channel::Auth, Channel::Clock, Channel::HistoryControl, Channel::HistoryData, Channel::Steps];

/// Why a connection cannot go on.
#[derive(Debug, thiserror::Error)]
pub(super) enum End {
    /// Another connection may fare better.
    #[error(transparent)]
    Lost(Failure),
    #[error(transparent)]
    Error(#[from] BandError),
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
        if let Some(&missing) = needed.iter().find(|channel| !channels.contains(channel)) {
            return Err(End::Lost(Stage::Discovery.met(Answer::Lacks(missing))));
        }
        port.enter(State::Connected);
        if port.settings.trace {
            // Before authentication, which is the likeliest subject of a bug report.
            let versions = [Channel::Firmware, Channel::FirmwareRevision].into_iter();
            port.requests.extend(versions.filter(|it| channels.contains(it)).map(Request::Read));
        }
        let is_pairing = target.attempt.is_some();
        let handshake = target.pairing.key.map(|key| Handshake::start(&target.pairing, key, is_pairing, port));
        let mut session = Self {
            channels,
            handshake,
            history: None,
            stream: None,
            wants_stream,
            read_battery_at: None,
            heard_pulse: false,
        };
        match (&session.handshake, is_pairing) {
            (Some(_), _) => {}
            // A watch that keeps its pulse to itself must not take the place of the paired device.
            (None, true) => port.ask(Request::Subscribe(Channel::HeartRate)),
            (None, false) => session.become_ready(target, port)?,
        }
        Ok(session)
    }

    /// What the session is waiting for.
    pub(super) fn stage(&self) -> Stage {
        let stage = self.handshake.as_ref().map(Handshake::stage);
        stage.or_else(|| self.history.as_ref()?.stage()).unwrap_or(Stage::Listening)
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

    /// Completes the pairing of a monitor.
    pub(super) fn handle_pulse_subscribed(&mut self, target: &mut Target, port: &mut Port) -> Result<(), End> {
        if target.attempt.is_none() {
            return Ok(());
        }
        port.ask(Request::Unsubscribe(Channel::HeartRate));
        self.become_ready(target, port)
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
                let history = self.history.as_mut().ok_or(End::Lost(Stage::Listening.met(Answer::Silence)))?;
                history.fetch(&target.pairing, port)?;
            }
        }
        if let Some(history) = &mut self.history {
            history.handle_timeout(self.wants_stream, &mut target.pairing, port)?;
        }
        if port.is_due(self.read_battery_at) {
            self.read_battery(target, port);
        }
        Ok(())
    }

    fn handle_verdict(&mut self, verdict: Option<Verdict>, target: &mut Target, port: &mut Port) -> Result<(), End> {
        let (Some(verdict), Some(handshake)) = (verdict, &mut self.handshake) else { return Ok(()) };
        let Err(failure) = verdict else {
            target.pairing.auth_flags = Some(handshake.flags);
            self.set_up_band(target, port);
            return Ok(());
        };
        match &mut target.attempt {
            // After silence too: a band that has never held a key may ignore everything else.
            Some(Attempt { install: install @ Install::Allowed, .. }) => {
                port.note(failure);
                // Saved first: a key that the band holds and the phone has lost would lock us out.
                Pairing::save(Some(&target.pairing), &*port.recorder)?;
                *install = Install::Sent;
                handshake.install_key(port);
                port.enter(State::AwaitingTap);
                Ok(())
            }
            _ if !is_about_the_key(failure) => Err(End::Lost(failure)),
            Some(Attempt { install: install @ Install::Sent, .. }) => {
                *install = Install::Refused;
                let was_tap_missed = failure.stage == Stage::Proof
                    || matches!(failure.answer, Answer::Status { status: NOT_TAPPED, .. });
                Err(if was_tap_missed { BandError::NotConfirmed(failure) } else { BandError::Failed(failure) }.into())
            }
            _ => Err(BandError::WrongKey(failure).into()),
        }
    }

    fn set_up_band(&mut self, target: &Target, port: &mut Port) {
        self.handshake = None;
        if Pulse::of(target.pairing.device.model, &self.channels) == Pulse::Commanded {
            // Without this the history has no pulse.
            port.write(Channel::HeartRateControl, &[pulse::ALL_DAY, 1]);
        }
        port.ask(Request::Subscribe(Channel::HistoryControl));
        port.ask(Request::Subscribe(Channel::HistoryData));
        if self.channels.contains(&Channel::Battery) {
            port.ask(Request::Subscribe(Channel::Battery));
        }
        port.ask(Request::Read(Channel::Clock));
    }

    fn become_ready(&mut self, target: &mut Target, port: &mut Port) -> Result<(), End> {
        if target.attempt.is_some() {
            Pairing::save(Some(&target.pairing), &*port.recorder)?;
        }
        port.enter(State::Ready);
        if target.attempt.take().is_some() {
            port.emit(Event::Paired(Ok(())));
        }
        self.read_battery(target, port);
        self.set_streaming(self.wants_stream, target, port)?;
        self.sync(target, port)
    }

    /// A band that only shares its pulse keeps its own battery characteristic for those who authenticate.
    fn read_battery(&mut self, target: &Target, port: &mut Port) {
        let channel = if target.pairing.device.model.is_band() { Channel::Battery } else { Channel::BatteryLevel };
        if self.channels.contains(&channel) {
            port.ask(Request::Read(channel));
            self.read_battery_at = Some(port.after(READ_BATTERY_EVERY));
        }
    }
}

/// Whether the band has said that it does not hold the key.
fn is_about_the_key(Failure { stage, answer }: Failure) -> bool {
    match (stage, answer) {
        (Stage::KeyInstallation, Answer::Status { .. }) => true,
        (Stage::Proof, Answer::Status { status, .. }) => status != OUTDATED_HANDSHAKE,
        _ => false,
    }
}
