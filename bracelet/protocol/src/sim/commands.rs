//! What the simulated band does with each write.

use rand::RngExt;

use super::band::{Connection, SimulatedBand, Transfer};
use crate::{
    Channel, Key,
    now::SECOND,
    packet::{
        ACKNOWLEDGE, ANSWER, ASK_CHALLENGE, ASK_HISTORY, BandTime, ClockReading, FAILURE, INSTALL_KEY, OTHER_AUTH_FLAG,
        REPLY, SEND_HISTORY, SUCCESS, pulse, sensor,
    },
};

const LONGEST_PACKET: usize = 20;
const TAP_WINDOW: i64 = 20 * SECOND;
const PULSE_LASTS: i64 = 15 * SECOND;
const SENSOR_LASTS: i64 = 60 * SECOND;
const UNKNOWN: &str = "a command that the band does not know";

type Obeyed = Result<(), &'static str>;

impl SimulatedBand {
    pub(super) fn obey(&mut self, channel: Channel, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        if bytes.len() > LONGEST_PACKET {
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
        let wanted_flags = self.quirks.auth_flags.unwrap_or(model.auth_flags());
        let is_disputed = !model.needs_server_key() && flags == wanted_flags ^ OTHER_AUTH_FLAG;
        if (flags != wanted_flags && !is_disputed) || command & 0xf0 != model.crypt_flag() {
            return Err("another model's authentication flags");
        }
        let step = command & 0x0f;
        if self.quirks.silent_without_key && self.quirks.key.is_none() && step != INSTALL_KEY {
            return Ok(());
        }
        let reply = match (step, <[u8; 16]>::try_from(body)) {
            _ if is_disputed => vec![FAILURE],
            (INSTALL_KEY, Ok(key)) if self.quirks.refuses_keys || self.quirks.key == Some(Key(key)) => vec![FAILURE],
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
                    (connection.is_stranger, connection.hang_up_at) = (false, None);
                    vec![SUCCESS]
                } else {
                    vec![if model.needs_server_key() { 0x08 } else { FAILURE }]
                }
            }
            _ => return Err(UNKNOWN),
        };
        let mut reply = [vec![REPLY, command], reply].concat();
        if self.quirks.pads_replies {
            reply.resize(LONGEST_PACKET, 0);
        }
        connection.notify(Channel::Auth, reply);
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
                let date = if samples.is_empty() && self.quirks.undated_when_empty { [0; 8] } else { start.to_bytes() };
                [&[REPLY, 0x01, SUCCESS][..], &(samples.len() as u32).to_le_bytes(), &date].concat()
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

    fn control_sensor(&mut self, bytes: &[u8], connection: &mut Connection) -> Obeyed {
        match bytes {
            sensor::SELECT_BOTH => (connection.sensor_selected, connection.optical_selected) = (true, true),
            sensor::SELECT_ACCELEROMETER => {
                (connection.sensor_selected, connection.optical_selected) = (true, false);
                // The worst that a real band might do: the pulse comes from the sensor that was left out.
                self.journal.measuring_until = i64::MIN;
            }
            sensor::START if connection.sensor_selected => connection.sensor_until = self.journal.now + SENSOR_LASTS,
            sensor::START => {}
            sensor::STOP => connection.sensor_until = 0,
            _ => return Err(UNKNOWN),
        }
        Ok(())
    }
}
