//! Fetches the minutes that the band holds and the recorder lacks, round by round.

use std::{mem, ops::Range};

use tactus_types::BandMinute;

use super::{Event, pairing::Pairing, port::Port, round::Round};
use crate::{
    Answer, BandError, Channel, Failure, Stage,
    now::{MINUTES_A_DAY, SECOND},
    packet::{ACKNOWLEDGE, ASK_HISTORY, BandTime, HistoryReply, SEND_HISTORY},
};

pub(super) const FIRST_FETCH_MINUTES: i64 = 30 * MINUTES_A_DAY;
const REPLY_TIME: i64 = 5 * SECOND;
const TRIES: u8 = 3;
const MINUTES_BETWEEN_REPORTS: usize = 256;

pub(super) enum Ending {
    CaughtUp,
    /// The band refused, or its rounds arrived damaged.
    Unfinished(BandError),
    /// Nothing answers, although writes succeed: notifications have stopped arriving.
    Silent(Failure),
}

type Step = Result<Option<Ending>, BandError>;

/// The reply that is awaited. Nothing is written before it comes or times out.
enum Awaiting {
    Header,
    End { round: Round, wanted: Range<i64> },
    Acknowledgement,
}

pub(super) struct Backfill {
    /// The first minute still wanted, in UTC.
    since: i64,
    awaiting: Awaiting,
    pub(super) deadline: Option<i64>,
    /// What to report if the deadline passes.
    heard: Answer,
    pub(super) stored: usize,
    failures: u8,
}

impl Backfill {
    /// `band_minute` is the minute that the band's own clock is in, here and below.
    pub(super) fn start(pairing: &Pairing, band_minute: i64, port: &mut Port) -> Result<Self, BandError> {
        let cursor = port.recorder.history_cursor()?.unwrap_or(band_minute - FIRST_FETCH_MINUTES);
        let since = cursor.min(pairing.refetch_from.unwrap_or(cursor));
        // Something else has put the band's clock back, at an unknown time.
        let since = if since > band_minute + 1 { band_minute - MINUTES_A_DAY } else { since };
        let mut backfill =
            Self { since, awaiting: Awaiting::Header, deadline: None, heard: Answer::Silence, stored: 0, failures: 0 };
        backfill.ask(port);
        Ok(backfill)
    }

    pub(super) fn stage(&self) -> Stage {
        match self.awaiting {
            Awaiting::Header => Stage::HistoryRequest,
            Awaiting::End { .. } => Stage::HistoryTransfer,
            Awaiting::Acknowledgement => Stage::Acknowledgement,
        }
    }

    pub(super) fn handle_written(&mut self, port: &Port) {
        self.deadline = Some(port.after(REPLY_TIME));
    }

    pub(super) fn handle_data(&mut self, bytes: &[u8], port: &mut Port) {
        let Awaiting::End { round, .. } = &mut self.awaiting else { return };
        let before = round.received();
        round.push(bytes);
        if round.received() / MINUTES_BETWEEN_REPORTS > before / MINUTES_BETWEEN_REPORTS {
            port.emit(Event::Progress { done: self.stored + round.received(), total: self.stored + round.announced });
        }
        self.deadline = Some(port.after(REPLY_TIME));
    }

    pub(super) fn handle_reply(
        &mut self,
        bytes: &[u8],
        pairing: &mut Pairing,
        band_minute: i64,
        port: &mut Port,
    ) -> Step {
        let Some(reply) = HistoryReply::parse(bytes) else {
            self.heard = Answer::Unreadable { length: bytes.len() };
            return Ok(None);
        };
        let stage = self.stage();
        let refusal = |command, status| BandError::Failed(stage.met(Answer::Status { command, status }));
        match (mem::replace(&mut self.awaiting, Awaiting::Header), reply) {
            (Awaiting::Header, HistoryReply::Header { count, start }) => {
                Ok(self.handle_header(Round::new(pairing.device.model, start, count), start, band_minute, port))
            }
            (Awaiting::Header, HistoryReply::Empty { .. }) => Ok(Some(Ending::CaughtUp)),
            (Awaiting::Header, HistoryReply::Status { command: command @ 1, status, .. }) => {
                Ok(self.retry_after(refusal(command, status), port))
            }
            (Awaiting::End { round, wanted }, HistoryReply::Status { command: SEND_HISTORY, status, ok }) => {
                match round.finish() {
                    Some(minutes) => self.commit(minutes, wanted, pairing, band_minute, port),
                    None if ok => Ok(self.retry_after(BandError::DamagedHistory, port)),
                    None => Ok(self.retry_after(refusal(SEND_HISTORY, status), port)),
                }
            }
            (Awaiting::Acknowledgement, HistoryReply::Status { command: ACKNOWLEDGE, .. }) => {
                Ok(self.go_on(band_minute, port))
            }
            (awaiting, _repeated) => {
                self.awaiting = awaiting;
                Ok(None)
            }
        }
    }

    pub(super) fn handle_timeout(&mut self, port: &mut Port) -> Option<Ending> {
        if !port.is_due(self.deadline) {
            return None;
        }
        let failure = self.stage().met(self.heard);
        let ending = self.retry(Ending::Silent(failure), port);
        if ending.is_none() {
            port.note(failure);
        }
        ending
    }

    fn handle_header(&mut self, round: Round, start: BandTime, band_minute: i64, port: &mut Port) -> Option<Ending> {
        let first = start.unix_minute();
        // Minutes that the band dates in its own future are left from before its clock was put back.
        // Storing them would move the cursor past minutes that it has yet to record.
        let wanted = first.max(self.since)..band_minute.min(first + round.announced as i64);
        if !wanted.is_empty() {
            port.emit(Event::Progress { done: self.stored, total: self.stored + round.announced });
            self.send(&[SEND_HISTORY], Awaiting::End { round, wanted }, port);
            None
        } else if first > self.since {
            self.since = first;
            self.go_on(band_minute, port)
        } else {
            Some(Ending::CaughtUp)
        }
    }

    fn commit(
        &mut self,
        mut minutes: Vec<BandMinute>,
        wanted: Range<i64>,
        pairing: &mut Pairing,
        band_minute: i64,
        port: &mut Port,
    ) -> Step {
        let received = minutes.len();
        minutes.retain(|minute| wanted.contains(&minute.unix_minute));
        port.recorder.record_history(&minutes)?;
        if pairing.refetch_from.take().is_some() {
            Pairing::save(Some(pairing), &*port.recorder)?;
        }
        (self.since, self.failures) = (wanted.end, 0);
        self.stored += minutes.len();
        port.emit(Event::Progress { done: self.stored, total: self.stored });
        if port.settings.free_band_memory && minutes.len() == received {
            self.send(&[ACKNOWLEDGE], Awaiting::Acknowledgement, port);
            return Ok(None);
        }
        Ok(self.go_on(band_minute, port))
    }

    fn go_on(&mut self, band_minute: i64, port: &mut Port) -> Option<Ending> {
        if self.since >= band_minute {
            return Some(Ending::CaughtUp);
        }
        self.ask(port);
        None
    }

    fn retry_after(&mut self, error: BandError, port: &mut Port) -> Option<Ending> {
        port.note(&error);
        self.retry(Ending::Unfinished(error), port)
    }

    fn retry(&mut self, if_last: Ending, port: &mut Port) -> Option<Ending> {
        self.failures += 1;
        if self.failures == TRIES {
            return Some(if_last);
        }
        self.ask(port);
        None
    }

    /// Asks in the phone's zone, which the band normally shares, in case it does not convert zones.
    fn ask(&mut self, port: &mut Port) {
        let since = BandTime::new(self.since * 60, port.now.offset_seconds);
        self.send(&[&ASK_HISTORY[..], &since.to_bytes()].concat(), Awaiting::Header, port);
    }

    fn send(&mut self, command: &[u8], awaiting: Awaiting, port: &mut Port) {
        port.write(Channel::HistoryControl, command);
        (self.awaiting, self.deadline, self.heard) = (awaiting, None, Answer::Silence);
    }
}
