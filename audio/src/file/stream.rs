//! A file's audio packets, by time, through all of its parts.

use std::{fs::File, slice};

use symphonia::core::{codecs::audio::AudioCodecParameters, packet::Packet};

use super::{
    demuxer::{Demuxer, unless_damaged},
    layout::{Layout, Part},
};
use crate::AudioError;

/// Reading on is cheaper than seeking over less than this.
const SHORTEST_SEEK_SECONDS: f64 = 8.0;

pub(super) struct Stream<'a> {
    file: &'a File,
    demuxer: Demuxer<'a>,
    later_parts: slice::Iter<'a, Part>,
    /// When the demuxer's part began.
    origin_seconds: f64,
    /// `None` for a stream that must be read through: it has no index that can be trusted.
    stated_seconds: Option<f64>,
    peeked: Option<(f64, Packet)>,
    /// The end of the last packet that was read.
    reached_seconds: f64,
}

impl<'a> Stream<'a> {
    pub(super) fn open(file: &'a File, layout: &'a Layout, trusts_index: bool) -> Result<Self, AudioError> {
        let mut later_parts = layout.parts.iter();
        let demuxer = Demuxer::open(file, later_parts.next().expect("a layout has a part"))?;
        let stated_seconds = demuxer.stated_seconds.filter(|_| trusts_index && later_parts.len() == 0);
        Ok(Self { file, demuxer, later_parts, origin_seconds: 0.0, stated_seconds, peeked: None, reached_seconds: 0.0 })
    }

    pub(super) fn demuxer(&mut self) -> &mut Demuxer<'a> {
        &mut self.demuxer
    }

    /// A number that tells the last packet's part from the others, and what decodes that part.
    pub(super) fn part(&self) -> (usize, &AudioCodecParameters) {
        (self.later_parts.len(), &self.demuxer.parameters)
    }

    pub(super) fn stated_seconds(&self) -> Option<f64> {
        self.stated_seconds
    }

    pub(super) fn reached_seconds(&self) -> f64 {
        self.reached_seconds
    }

    /// The next packet and its time, if it starts before `seconds`.
    pub(super) fn next_before(&mut self, seconds: f64) -> Result<Option<(f64, Packet)>, AudioError> {
        self.peek()?;
        Ok(self.peeked.take_if(|(start, _)| *start < seconds))
    }

    /// Moves forward to the first packet at or after `seconds`. False if there is none before the stated end.
    pub(super) fn advance_to(&mut self, seconds: f64) -> Result<bool, AudioError> {
        if self.stated_seconds.is_some_and(|stated| seconds >= stated) {
            return Ok(false);
        }
        if self.stated_seconds.is_some() && seconds - self.reached_seconds > SHORTEST_SEEK_SECONDS {
            self.peeked = None;
            self.demuxer.seek(seconds)?;
        }
        self.read_to(seconds)
    }

    /// Reads on to the first packet at or after `seconds`, whatever is stated. False if there is none.
    pub(super) fn read_to(&mut self, seconds: f64) -> Result<bool, AudioError> {
        while self.next_before(seconds)?.is_some() {}
        Ok(self.peeked.is_some())
    }

    fn peek(&mut self) -> Result<(), AudioError> {
        while self.peeked.is_none() {
            if let Some((packet, start, length)) = self.demuxer.next_packet()? {
                self.reached_seconds = self.origin_seconds + start + length;
                self.peeked = Some((self.origin_seconds + start, packet));
            } else if !self.open_next_part()? {
                break;
            }
        }
        Ok(())
    }

    /// A part that cannot be opened is passed over, as a player would.
    fn open_next_part(&mut self) -> Result<bool, AudioError> {
        for part in &mut self.later_parts {
            if let Some(demuxer) = unless_damaged(Demuxer::open(self.file, part))? {
                (self.demuxer, self.origin_seconds) = (demuxer, self.reached_seconds);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
