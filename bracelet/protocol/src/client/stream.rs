//! Starts the live streams, keeps them alive, and notices when they fall silent.

use super::{Event, Request, port::Port, sampler::Sampler};
use crate::{
    BandError, Channel, Model,
    now::{SECOND, earliest},
    packet::{pulse, sensor},
};

/// The band stops measuring about 15 s after the last one.
const KEEP_ALIVE_EVERY: i64 = 10 * SECOND;
const RENEW_SENSOR_EVERY: i64 = 30 * SECOND;
/// A Mi Band 3 can take over 20 s to find a pulse, and each restart begins that wait again.
const WARM_UP: i64 = 45 * SECOND;
const SILENCE: i64 = 15 * SECOND;
/// A band that only shares its pulse sends a few values about once a minute, and one burst may fail.
const MONITOR_SILENCE: i64 = 150 * SECOND;

/// How a device gives its pulse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pulse {
    /// It has no sensor, like the Mi Band HRX.
    Absent,
    /// While it is told to measure.
    Commanded,
    /// When it sees fit.
    Shared,
}

impl Pulse {
    pub(super) fn of(model: Model, channels: &[Channel]) -> Self {
        if !model.is_band() {
            Self::Shared
        } else if channels.contains(&Channel::HeartRate) && channels.contains(&Channel::HeartRateControl) {
            Self::Commanded
        } else {
            Self::Absent
        }
    }
}

pub(super) struct Stream {
    pulse: Pulse,
    sampler: Sampler,
    keep_alive_at: Option<i64>,
    /// Absent when the accelerometer is unwanted, or has proved not to work.
    renew_sensor_at: Option<i64>,
    sensor_heard: bool,
    silent_at: Option<i64>,
}

impl Stream {
    pub(super) fn start(model: Model, channels: &[Channel], port: &mut Port) -> Self {
        let pulse = Pulse::of(model, channels);
        let mut stream = Self {
            pulse,
            sampler: Sampler::new(port.now.unix_seconds()),
            keep_alive_at: None,
            renew_sensor_at: None,
            sensor_heard: false,
            silent_at: (pulse == Pulse::Shared).then(|| port.after(MONITOR_SILENCE)),
        };
        if pulse != Pulse::Absent {
            port.ask(Request::Subscribe(Channel::HeartRate));
        }
        if pulse != Pulse::Shared {
            port.ask(Request::Subscribe(Channel::Steps));
            port.ask(Request::Read(Channel::Steps));
            if port.settings.accelerometer && channels.contains(&Channel::SensorData) {
                port.ask(Request::Subscribe(Channel::SensorData));
                stream.renew_sensor_at = Some(port.after(RENEW_SENSOR_EVERY));
            }
            stream.start_measuring(port);
        }
        stream
    }

    /// Also unsubscribes: a band goes on sending steps and its own measurements, and each wakes the phone.
    pub(super) fn stop(mut self, port: &mut Port) {
        if self.pulse != Pulse::Absent {
            port.ask(Request::Unsubscribe(Channel::HeartRate));
        }
        if self.pulse == Pulse::Commanded {
            port.write(Channel::HeartRateControl, pulse::STOP);
        }
        if self.pulse != Pulse::Shared {
            port.ask(Request::Unsubscribe(Channel::Steps));
            self.stop_sensor(port);
        }
    }

    pub(super) fn deadline(&self, port: &Port) -> Option<i64> {
        let has_ended = self.sampler.second() != port.now.unix_seconds();
        let next_second = port.after(if has_ended { 0 } else { SECOND - port.now.unix_ms.rem_euclid(SECOND) });
        earliest([Some(next_second), self.keep_alive_at, self.renew_sensor_at, self.silent_at])
    }

    pub(super) fn handle_packet(&mut self, channel: Channel, bytes: &[u8], port: &Port) {
        if self.sampler.push(channel, bytes) {
            self.sensor_heard |= channel == Channel::SensorData;
            if channel == Channel::HeartRate {
                let patience = if self.pulse == Pulse::Shared { MONITOR_SILENCE } else { SILENCE };
                self.silent_at = self.silent_at.and(Some(port.after(patience)));
            }
        }
    }

    /// Hands over the second that has just ended, if one has.
    pub(super) fn record(&mut self, port: &mut Port) -> Result<(), BandError> {
        if let Some(reading) = self.sampler.advance(port.now.unix_seconds()) {
            port.recorder.record_live(&[reading.sample])?;
            port.emit(Event::Live(reading));
        }
        Ok(())
    }

    /// Returns whether the pulse has fallen silent. A band is then told to measure again.
    pub(super) fn handle_timeout(&mut self, port: &mut Port) -> bool {
        if port.is_due(self.renew_sensor_at) {
            if self.sensor_heard { self.renew_sensor(port) } else { self.stop_sensor(port) }
        }
        let is_silent = port.is_due(self.silent_at);
        if is_silent && self.pulse == Pulse::Commanded {
            self.start_measuring(port);
        } else if port.is_due(self.keep_alive_at) {
            port.write(Channel::HeartRateControl, pulse::KEEP_ALIVE);
            self.keep_alive_at = Some(port.after(KEEP_ALIVE_EVERY));
        }
        is_silent
    }

    /// In the order that working clients use: select the raw sensors, start the pulse, start the raw sensors.
    fn start_measuring(&mut self, port: &mut Port) {
        let (has_pulse, has_sensor) = (self.pulse == Pulse::Commanded, self.renew_sensor_at.is_some());
        let commands = [
            (has_pulse, Channel::HeartRateControl, pulse::CANCEL_SINGLE),
            (has_pulse, Channel::HeartRateControl, pulse::STOP),
            (has_sensor, Channel::SensorControl, self.sensor_selection()),
            (has_pulse, Channel::HeartRateControl, pulse::START),
            (has_sensor, Channel::SensorControl, sensor::START),
        ];
        for (_, channel, command) in commands.into_iter().filter(|&(applies, ..)| applies) {
            port.write(channel, command);
        }
        self.keep_alive_at = has_pulse.then(|| port.after(KEEP_ALIVE_EVERY));
        self.silent_at = has_pulse.then(|| port.after(WARM_UP));
    }

    /// No client that is known to work selects the accelerometer alone while the pulse is measured.
    fn sensor_selection(&self) -> &'static [u8] {
        if self.pulse == Pulse::Commanded { sensor::SELECT_BOTH } else { sensor::SELECT_ACCELEROMETER }
    }

    fn renew_sensor(&mut self, port: &mut Port) {
        port.write(Channel::SensorControl, self.sensor_selection());
        port.write(Channel::SensorControl, sensor::START);
        self.renew_sensor_at = Some(port.after(RENEW_SENSOR_EVERY));
    }

    fn stop_sensor(&mut self, port: &mut Port) {
        if self.renew_sensor_at.take().is_some() {
            port.write(Channel::SensorControl, sensor::STOP);
            port.ask(Request::Unsubscribe(Channel::SensorData));
        }
    }
}
