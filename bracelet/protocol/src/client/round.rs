//! Puts one round of history together, and refuses it unless it is whole.

use tactus_types::BandMinute;

use crate::{
    Model,
    now::MINUTES_A_DAY,
    packet::{BandTime, HistoryPacket},
};

/// No band holds a year. The limit bounds the memory that a faulty one can claim.
const LONGEST: usize = 366 * MINUTES_A_DAY as usize;

pub(crate) struct Round {
    model: Model,
    first_minute: i64,
    pub(crate) announced: usize,
    next_counter: u8,
    minutes: Vec<BandMinute>,
    damaged: bool,
}

impl Round {
    pub(crate) fn new(model: Model, start: BandTime, count: u32) -> Self {
        let announced = count as usize;
        let first_minute = start.unix_minute();
        Self { model, first_minute, announced, next_counter: 0, minutes: Vec::new(), damaged: announced > LONGEST }
    }

    pub(crate) fn received(&self) -> usize {
        self.minutes.len()
    }

    /// Minutes are dated by position, so one packet lost, repeated or cut would misdate all that follow.
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        match HistoryPacket::parse(self.model, bytes) {
            Some(packet) if !self.damaged && packet.counter == self.next_counter => {
                let dates = self.first_minute + self.minutes.len() as i64..;
                self.minutes.extend(packet.samples.iter().zip(dates).map(|(sample, minute)| sample.at(minute)));
                self.next_counter = self.next_counter.wrapping_add(1);
                self.damaged = self.minutes.len() > self.announced;
            }
            _ => self.damaged = true,
        }
    }

    pub(crate) fn finish(self) -> Option<Vec<BandMinute>> {
        (!self.damaged && self.minutes.len() == self.announced).then_some(self.minutes)
    }
}
