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

pub(super) struct Stream {
    model: Model,
    sampler: Sampler,
    keep_alive_at: Option<i64>,
    /// Absent when the accelerometer is unwanted, or has proved not to work.
    renew_sensor_at: Option<i64>,
    sensor_heard: bool,
    silent_at: i64,
}

impl Stream {
    pub(super) fn start(model: Model, channels: &[Channel], port: &mut Port) -> Self {
        let mut stream = Self {
            model,
            sampler: Sampler::new(port.now.unix_seconds()),
            keep_alive_at: None,
            renew_sensor_at: None,
            sensor_heard: false,
            silent_at: port.after(WARM_UP),
        };
        port.ask(Request::Subscribe(Channel::HeartRate));
        if model.is_band() {
            stream.start_pulse(port);
            port.ask(Request::Read(Channel::Steps));
            port.ask(Request::Subscribe(Channel::Steps));
            if port.settings.accelerometer && channels.contains(&Channel::SensorData) {
                port.ask(Request::Subscribe(Channel::SensorData));
                stream.start_sensor(port);
            }
        }
        stream
    }

    /// Also unsubscribes: a band goes on sending steps and its own measurements, and each wakes the phone.
    pub(super) fn stop(mut self, port: &mut Port) {
        port.ask(Request::Unsubscribe(Channel::HeartRate));
        if self.model.is_band() {
            port.write(Channel::HeartRateControl, pulse::STOP);
            port.ask(Request::Unsubscribe(Channel::Steps));
            self.stop_sensor(port);
        }
    }

    pub(super) fn deadline(&self, port: &Port) -> Option<i64> {
        let has_ended = self.sampler.second() != port.now.unix_seconds();
        let next_second = port.after(if has_ended { 0 } else { SECOND - port.now.unix_ms.rem_euclid(SECOND) });
        earliest([Some(next_second), self.keep_alive_at, self.renew_sensor_at, Some(self.silent_at)])
    }

    pub(super) fn handle_packet(&mut self, channel: Channel, bytes: &[u8], port: &Port) {
        if self.sampler.push(channel, bytes) {
            self.sensor_heard |= channel == Channel::SensorData;
            if channel == Channel::HeartRate {
                self.silent_at = port.after(SILENCE);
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
            if self.sensor_heard { self.start_sensor(port) } else { self.stop_sensor(port) }
        }
        let is_silent = port.is_due(self.silent_at);
        if is_silent && self.model.is_band() {
            self.start_pulse(port);
        } else if port.is_due(self.keep_alive_at) {
            port.write(Channel::HeartRateControl, pulse::KEEP_ALIVE);
            self.keep_alive_at = Some(port.after(KEEP_ALIVE_EVERY));
        }
        is_silent
    }

    fn start_pulse(&mut self, port: &mut Port) {
        for command in [pulse::CANCEL_SINGLE, pulse::STOP, pulse::START] {
            port.write(Channel::HeartRateControl, command);
        }
        self.keep_alive_at = Some(port.after(KEEP_ALIVE_EVERY));
        self.silent_at = port.after(WARM_UP);
    }

    fn start_sensor(&mut self, port: &mut Port) {
        port.write(Channel::SensorControl, sensor::SELECT_ACCELEROMETER);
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
