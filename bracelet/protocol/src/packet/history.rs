use serde::Serialize;
use tactus_types::{BandMinute, plausible_bpm};

use super::{BandTime, REPLY, SUCCESS};
use crate::Model;

/// Followed by the time to start from. The second byte selects activity data.
pub(crate) const ASK_HISTORY: [u8; 2] = [0x01, 0x01];
pub(crate) const SEND_HISTORY: u8 = 0x02;
pub(crate) const ACKNOWLEDGE: u8 = 0x03;

/// A reply on the history's control characteristic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum HistoryReply {
    /// What the next round will hold.
    Header {
        /// Minutes in the round.
        count: u32,
        /// The first minute, which may differ from the one asked for.
        start: BandTime,
    },
    /// The band has nothing to send, and names no date.
    Empty {
        /// Always zero.
        count: u32,
    },
    /// The end of a round, the answer to an acknowledgement, or a refusal.
    Status {
        /// 1 asked for history, 2 started the round, 3 acknowledged it.
        command: u8,
        /// The status as sent.
        status: u8,
        /// Only status 1 is success.
        ok: bool,
    },
}

impl HistoryReply {
    /// Reads `10`, the command, the status and any header.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        match *bytes {
            [REPLY, 0x01, SUCCESS, ref rest @ ..] => {
                let (count, rest) = rest.split_first_chunk()?;
                let count = u32::from_le_bytes(*count);
                match rest.get(..8).and_then(BandTime::parse) {
                    Some(start) => Some(Self::Header { count, start }),
                    None => (count == 0).then_some(Self::Empty { count }),
                }
            }
            [REPLY, command, status, ..] => Some(Self::Status { command, status, ok: status == SUCCESS }),
            _ => None,
        }
    }
}

/// One minute of history, not yet dated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Sample {
    /// The whole kind byte.
    pub raw_kind: u8,
    /// Movement, with no unit.
    pub intensity: u8,
    /// Steps in the minute.
    pub steps: u8,
    /// Absent for the failure codes 0, 3 and 255.
    pub heart_rate: Option<u8>,
}

impl Sample {
    pub(crate) fn from_bytes([raw_kind, intensity, steps, pulse]: [u8; 4]) -> Self {
        Self { raw_kind, intensity, steps, heart_rate: plausible_bpm(pulse) }
    }

    pub(crate) fn at(self, unix_minute: i64) -> BandMinute {
        let Self { raw_kind, intensity, steps, heart_rate } = self;
        BandMinute { unix_minute, raw_kind, intensity, steps, heart_rate }
    }
}

/// A few minutes of a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct HistoryPacket {
    /// Counts from 0 in each round, and wraps.
    pub counter: u8,
    /// Consecutive minutes.
    pub samples: Vec<Sample>,
}

impl HistoryPacket {
    /// Reads the counter and whole samples. Their size cannot be told from the packet, so the model gives it.
    pub fn parse(model: Model, bytes: &[u8]) -> Option<Self> {
        let (&counter, body) = bytes.split_first()?;
        let samples = body.chunks_exact(model.sample_bytes());
        if body.is_empty() || !samples.remainder().is_empty() {
            return None;
        }
        let samples = samples.filter_map(<[u8]>::first_chunk).copied().map(Sample::from_bytes).collect();
        Some(Self { counter, samples })
    }
}
