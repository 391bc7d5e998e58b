//! What the simulated band does with each write.

use rand::RngExt;

use super::band::{Connection, SimulatedBand, Transfer};
use crate::{
    Channel, Key,
    now::SECOND,
    packet::{
        ACKNOWLEDGE, ANSWER, ASK_CHALLENGE, ASK_HISTORY, BandTime, ClockReading, FAILURE, INSTALL_KEY, REPLY,
        SEND_HISTORY, SUCCESS, pulse, sensor,
    },
};

const TAP_WINDOW: i64 = 20 * SECOND;
const PULSE_LASTS: i64 = 15 * SECOND;
const SENSOR_LASTS: i64 = 60 * SECOND;
const UNKNOWN: &str = "a command that the band does not know";

type Obeyed = Result<(), &'static str>;

impl SimulatedBand {
    pub(super) fn obey(&mut self, channel: Channel, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        if bytes.len() > 20 {
            return Err("a write of more than 20 bytes");
        }
        if matches!(channel, Channel::Auth | Channel::HistoryControl) {
            if !connection.subscribed.contains(&channel) {
                return Err("a command before subscribing to its reply");
            }
            let is_working = match channel {
                Channel::Auth => connection.tap.is_some(),
                _ => connection.transfer.as_ref().is_some_and(|transfer| transfer.next_packet_at.is_some()),
            };
            if is_working || connection.outbox.iter().any(|(pending, _)| *pending == channel) {
                return Err("a command while a reply was pending");
            }
        }
        match channel {
            Channel::Auth => self.authenticate(bytes, connection),
            Channel::HistoryControl => self.serve_history(bytes, connection),
            Channel::HeartRateControl => self.control_pulse(bytes, connection),
            Channel::SensorControl => self.control_sensor(bytes, connection),
            Channel::Clock => {
                let reading = ClockReading::parse(bytes).ok_or("a malformed time")?;
                self.journal.set_clock(reading.time);
                Ok(())
            }
            _ => Err(UNKNOWN),
        }
    }

    fn authenticate(&mut self, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        let model = self.quirks.model;
        let &[command, flags, ref body @ ..] = bytes else { return Err(UNKNOWN) };
        if flags != model.auth_flags() || command & 0xf0 != model.crypt_flag() {
            return Err("another model's authentication flags");
        }
        let reply = match (command & 0x0f, <[u8; 16]>::try_from(body)) {
            (INSTALL_KEY, Ok(key)) if self.quirks.key == Some(Key(key)) => vec![FAILURE],
            (INSTALL_KEY, Ok(key)) if !model.needs_server_key() => {
                let tap = self.quirks.tap_after_ms.filter(|&after| after < TAP_WINDOW);
                connection.tap = Some((self.journal.now + tap.unwrap_or(TAP_WINDOW), tap.map(|_| Key(key))));
                return Ok(());
            }
            (ASK_CHALLENGE, _) if body.is_empty() || body == [0x02, 0x01, 0x00] => {
                [&[SUCCESS][..], connection.challenge.insert(self.random.random())].concat()
            }
            (ANSWER, Ok(answer)) => {
                let challenge = connection.challenge.take().ok_or("an answer without a challenge")?;
                if self.quirks.key.is_some_and(|key| key.answer(challenge) == answer) {
                    connection.hang_up_at = None;
                    vec![SUCCESS]
                } else {
                    vec![if model.needs_server_key() { 0x08 } else { FAILURE }]
                }
            }
            _ => return Err(UNKNOWN),
        };
        connection.notify(Channel::Auth, [vec![REPLY, command], reply].concat());
        Ok(())
    }

    fn serve_history(&mut self, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        let reply = match (bytes, &mut connection.transfer) {
            ([SEND_HISTORY], Some(transfer)) if !transfer.bytes.is_empty() && transfer.packets_sent == 0 => {
                transfer.next_packet_at = Some(self.journal.now);
                return Ok(());
            }
            ([SEND_HISTORY], _) => vec![REPLY, SEND_HISTORY, FAILURE],
            ([ACKNOWLEDGE], Some(transfer)) if transfer.packets_sent > 0 => {
                self.journal.erase(transfer.minutes.clone());
                vec![REPLY, ACKNOWLEDGE, SUCCESS]
            }
            ([ACKNOWLEDGE], _) => return Err("an acknowledgement of a round that was not sent"),
            _ => {
                let since = bytes.strip_prefix(&ASK_HISTORY).and_then(BandTime::parse).ok_or(UNKNOWN)?;
                let (start, samples) = self.journal.round(since.unix_minute(), self.quirks.longest_round);
                let size = self.quirks.model.sample_bytes();
                // The second half of a long sample is about sleep, and reads as 128 steps if misread.
                let bytes = samples.iter().flat_map(|&it| it.into_iter().chain([5, 0, 0x80, 0]).take(size)).collect();
                let minutes = start.unix_minute()..start.unix_minute() + samples.len() as i64;
                connection.transfer = Some(Transfer { minutes, bytes, packets_sent: 0, next_packet_at: None });
                [&[REPLY, 0x01, SUCCESS][..], &(samples.len() as u32).to_le_bytes(), &start.to_bytes()].concat()
            }
        };
        connection.notify(Channel::HistoryControl, reply);
        Ok(())
    }

    fn control_pulse(&mut self, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        let journal = &mut self.journal;
        match bytes {
            pulse::START => {
                connection.pulse_from = journal.now + self.quirks.warm_up_ms;
                journal.measuring_until = journal.now + PULSE_LASTS;
            }
            pulse::KEEP_ALIVE if journal.now < journal.measuring_until => {
                journal.measuring_until = journal.now + PULSE_LASTS;
            }
            pulse::STOP => journal.measuring_until = i64::MIN,
            pulse::KEEP_ALIVE | pulse::CANCEL_SINGLE => {}
            &[pulse::ALL_DAY, minutes @ 0..=120] => journal.pulse_interval = minutes,
            _ => return Err(UNKNOWN),
        }
        Ok(())
    }

    fn control_sensor(&self, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        match bytes {
            sensor::SELECT_ACCELEROMETER => connection.sensor_selected = true,
            sensor::START if connection.sensor_selected => connection.sensor_until = self.journal.now + SENSOR_LASTS,
            sensor::START => {}
            sensor::STOP => connection.sensor_until = 0,
            _ => return Err(UNKNOWN),
        }
        Ok(())
    }
}
