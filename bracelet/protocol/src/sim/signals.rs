//! The notifications that the simulated band sends as time passes.

use std::f32::consts::{FRAC_PI_2, TAU};

use rand::RngExt;

use super::band::{Connection, SimulatedBand};
use crate::{
    Channel,
    client::sampler::INTENSITY_PER_G,
    now::{SECOND, earliest},
    packet::{INSTALL_KEY, NOT_TAPPED, Optical, REPLY, SEND_HISTORY, SUCCESS},
};

const COUNTS_PER_G: f32 = 128.0;
/// A band buffers little. Live packets that a client is later than this in collecting are gone.
const OLDEST_TICK: i64 = 3 * SECOND;
/// A Mi Band 4 that was not told to measure sent a few values, and then paused for 63 s.
const SECONDS_BETWEEN_BURSTS: i64 = 65;
const BURST_SECONDS: i64 = 3;
const OPTICAL_PACKETS_A_SECOND: u8 = 3;

impl SimulatedBand {
    /// The next notification that is due by `now`.
    pub fn poll_notification(&mut self, now: i64) -> Option<(Channel, Vec<u8>)> {
        loop {
            if let Some(notification) = self.connection.as_mut().and_then(|it| it.outbox.pop_front()) {
                return Some(notification);
            }
            let Some(due) = self.next_event().filter(|&due| due <= now) else {
                self.advance(now);
                return None;
            };
            self.advance(due);
            let mut connection = self.connection.take()?;
            self.finish_tap(due, &mut connection);
            self.send_history(due, &mut connection);
            if is_live(&connection) && connection.next_tick <= due {
                connection.next_tick += SECOND * ((now - OLDEST_TICK - due) / SECOND).max(1);
                self.tick(&mut connection);
            }
            self.connection = Some(connection);
        }
    }

    /// When the band may next notify or hang up.
    pub fn next_event(&self) -> Option<i64> {
        let connection = self.connection.as_ref()?;
        earliest([
            connection.outbox.front().map(|_| self.journal.now),
            connection.hang_up_at,
            connection.tap.map(|(at, _)| at),
            connection.transfer.as_ref().and_then(|transfer| transfer.next_packet_at),
            is_live(connection).then_some(connection.next_tick),
        ])
    }

    pub(super) fn steps_packet(&self) -> Vec<u8> {
        let steps = self.journal.steps_today();
        if self.quirks.short_steps {
            return [&[0x00][..], &steps.to_le_bytes()].concat();
        }
        [&[0x0c][..], [steps, steps * 7 / 10, steps / 30].map(u32::to_le_bytes).as_flattened()].concat()
    }

    fn finish_tap(&mut self, now: i64, connection: &mut Connection) {
        if let Some((_, key)) = connection.tap.take_if(|(at, _)| *at <= now) {
            self.quirks.key = key.or(self.quirks.key);
            connection
                .notify(Channel::Auth, vec![REPLY, INSTALL_KEY, if key.is_some() { SUCCESS } else { NOT_TAPPED }]);
        }
    }

    fn send_history(&self, now: i64, connection: &mut Connection) {
        let Some(transfer) = &mut connection.transfer else { return };
        if transfer.next_packet_at.take_if(|at| *at <= now).is_none() {
            return;
        }
        match transfer.bytes.chunks(16).nth(transfer.packets_sent) {
            Some(samples) => {
                let packet = [&[transfer.packets_sent as u8], samples].concat();
                transfer.packets_sent += 1;
                transfer.next_packet_at = Some(now + self.quirks.packet_interval_ms);
                connection.notify(Channel::HistoryData, packet);
            }
            None => connection.notify(Channel::HistoryControl, vec![REPLY, SEND_HISTORY, SUCCESS]),
        }
    }

    fn tick(&mut self, connection: &mut Connection) {
        let (now, Some(minute)) = (self.journal.now, self.journal.current) else { return };
        let bpm = minute.heart_rate;
        if !self.quirks.model.is_band() {
            connection.notify(Channel::HeartRate, vec![if bpm.is_some() { 0x06 } else { 0x04 }, bpm.unwrap_or(0)]);
            return;
        }
        // Every second or two, as a real band does.
        let skips = (now / SECOND) % 2 == 1 && self.random.random_bool(0.5);
        let is_measuring = (connection.pulse_from..self.journal.measuring_until).contains(&now);
        let sends_pulse = match (is_measuring, self.quirks.seconds_between_pulses) {
            (true, Some(seconds)) => (now / SECOND).checked_rem(seconds.into()) == Some(0),
            (true, None) => !skips,
            (false, _) => self.quirks.shares_pulse && (now / SECOND) % SECONDS_BETWEEN_BURSTS < BURST_SECONDS,
        };
        if sends_pulse {
            connection.notify(Channel::HeartRate, vec![0x00, bpm.unwrap_or(0)]);
        }
        let steps = Some(self.journal.steps_today());
        if connection.steps_sent != steps || (now / SECOND) % 60 == 59 {
            connection.steps_sent = steps;
            connection.notify(Channel::Steps, self.steps_packet());
        }
        if self.quirks.accelerometer && now < connection.sensor_until {
            for (counter, triples) in swing(minute.intensity).chunks(3).enumerate() {
                connection.notify(Channel::SensorData, [&[0x01, counter as u8], triples.as_flattened()].concat());
            }
            if connection.optical_selected && is_measuring {
                for counter in 0..OPTICAL_PACKETS_A_SECOND {
                    connection.notify(Channel::SensorData, [&[Optical::TAG, counter][..], &[0x20; 16]].concat());
                }
            }
        }
    }
}

fn is_live(connection: &Connection) -> bool {
    connection.subscribed.iter().any(|it| matches!(it, Channel::HeartRate | Channel::Steps | Channel::SensorData))
}

/// One second at 25 Hz of an arm that swings twice along gravity, as hard as `intensity` says.
fn swing(intensity: u8) -> [[u8; 6]; 25] {
    let amplitude = f32::from(intensity) / INTENSITY_PER_G * FRAC_PI_2;
    std::array::from_fn(|index| {
        let g = 1.0 + amplitude * (TAU * 2.0 * index as f32 / 25.0).sin();
        let [low, high] = ((g * COUNTS_PER_G).round() as i16).to_le_bytes();
        [4, 0, low, high, 11, 0]
    })
}
