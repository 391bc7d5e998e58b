//! A record of a link's packets and failures, for bug reports and tests: JSON Lines, after one line that names the format.
//!
//! A trace holds readings, and no address, key, challenge or answer.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, Read, Write},
};

use serde::{Deserialize, Serialize};
use tactus_types::{BandMinute, LiveSample};

use crate::{
    Channel, Model, Request,
    client::{round::Round, sampler::Sampler},
    now::SECOND,
    packet::{self, HistoryReply, Packet, SEND_HISTORY},
};

/// The first line of a trace.
pub const HEADER: &str = r#"{"tactus_band_trace":1}"#;

const LONGEST_LINE: u64 = 4096;
/// A longer gap between packets is a suspended phone or a jump of its clock, in which nothing was recorded.
const LONGEST_QUIET_SECONDS: i64 = 60;

/// One line of a trace.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// When, by the phone's clock.
    pub unix_ms: i64,
    /// What happened.
    #[serde(flatten)]
    pub step: Step,
}

/// Something that happened on the link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Step {
    Connected {
        model: Model,
        #[serde(default)]
        channels: Vec<Channel>,
    },
    Subscribed {
        channel: Channel,
    },
    Unsubscribed {
        channel: Channel,
    },
    Sent {
        channel: Channel,
        #[serde(with = "hex")]
        hex: Vec<u8>,
    },
    Received {
        channel: Channel,
        #[serde(with = "hex")]
        hex: Vec<u8>,
    },
    Failed {
        cause: String,
    },
    Closed,
}

impl Step {
    pub(crate) fn of_request(request: &Request) -> Option<Self> {
        match *request {
            Request::Subscribe(channel) => Some(Self::Subscribed { channel }),
            Request::Unsubscribe(channel) => Some(Self::Unsubscribed { channel }),
            Request::Write(channel, ref bytes) => Some(Self::Sent { channel, hex: without_secrets(channel, bytes) }),
            Request::Close => Some(Self::Closed),
            Request::Find(_) | Request::Connect(_) | Request::Read(_) => None,
        }
    }

    pub(crate) fn received(channel: Channel, bytes: &[u8]) -> Self {
        Self::Received { channel, hex: without_secrets(channel, bytes) }
    }
}

/// Keeps an authentication packet's step and its flags or status, and zeroes the rest.
fn without_secrets(channel: Channel, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if channel == Channel::Auth {
        let kept = if bytes.first() == Some(&packet::REPLY) { 3 } else { 2 };
        bytes.iter_mut().skip(kept).for_each(|byte| *byte = 0);
    }
    bytes
}

impl Entry {
    /// Writes this entry's line.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut writer, self)?;
        writeln!(writer)
    }
}

/// Why a trace could not be read.
#[derive(Debug, thiserror::Error)]
pub enum TraceError {
    /// Reading failed, or the file is not UTF-8.
    #[error("the trace could not be read: {0}")]
    Io(#[from] io::Error),
    /// The first line is not [`HEADER`].
    #[error("this is not a band trace, or it is of a later release")]
    NotATrace,
    /// This line is damaged.
    #[error("line {0} of the trace is damaged")]
    Line(usize),
}

/// What the packets of a trace come to.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The firmware version, if the device gave one.
    pub firmware: Option<String>,
    /// How often each thing went wrong.
    pub failures: BTreeMap<String, usize>,
    /// The live readings.
    pub samples: Vec<LiveSample>,
    /// The minutes of every whole round of history, each once and in order.
    pub minutes: Vec<BandMinute>,
    /// Rounds that ended damaged.
    pub discarded_rounds: usize,
    /// Packets that fit no known layout.
    pub unreadable_packets: usize,
}

/// Runs a trace through the client's own parsers, sampler and round assembly. It follows what the device
/// sent rather than what the client asked, so a trace outlives changes to the client's policy.
pub fn replay(mut trace: impl BufRead) -> Result<Replay, TraceError> {
    let mut player = Player {
        replay: Replay::default(),
        minutes: BTreeMap::new(),
        model: Model::MiBand3,
        sampler: None,
        round: None,
    };
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        let length = trace.by_ref().take(LONGEST_LINE).read_line(&mut line)?;
        match line.trim_start_matches('\u{feff}').trim() {
            HEADER if number == 1 => {}
            _ if number == 1 => return Err(TraceError::NotATrace),
            _ if length == 0 => break,
            "" => {}
            text => player.play(serde_json::from_str(text).map_err(|_| TraceError::Line(number))?),
        }
    }
    Ok(Replay { minutes: player.minutes.into_values().collect(), ..player.replay })
}

struct Player {
    replay: Replay,
    minutes: BTreeMap<i64, BandMinute>,
    model: Model,
    sampler: Option<Sampler>,
    round: Option<Round>,
}

impl Player {
    fn play(&mut self, Entry { unix_ms, step }: Entry) {
        let second = unix_ms.div_euclid(SECOND);
        if let Some(sampler) = &mut self.sampler {
            let is_continuous = (1..=LONGEST_QUIET_SECONDS).contains(&(second - sampler.second()));
            let seconds = if is_continuous { sampler.second() + 1 } else { second }..=second;
            self.replay.samples.extend(seconds.filter_map(|second| sampler.advance(second)).map(|it| it.sample));
        }
        match step {
            Step::Connected { model, .. } => self.model = model,
            Step::Subscribed { channel: Channel::HeartRate | Channel::Steps } => {
                self.sampler.get_or_insert_with(|| Sampler::new(second));
            }
            Step::Unsubscribed { channel: Channel::HeartRate | Channel::Steps } => self.sampler = None,
            Step::Failed { cause } => *self.replay.failures.entry(cause).or_default() += 1,
            Step::Closed => (self.sampler, self.round) = (None, None),
            Step::Received { channel, hex } => self.receive(channel, &hex),
            _ => {}
        }
    }

    fn receive(&mut self, channel: Channel, bytes: &[u8]) {
        match packet::decode(self.model, channel, bytes) {
            Some(Packet::Firmware { text }) => _ = self.replay.firmware.get_or_insert(text),
            Some(_) => {}
            None => self.replay.unreadable_packets += 1,
        }
        match (channel, &mut self.round, &mut self.sampler) {
            (Channel::HistoryData, Some(round), _) => round.push(bytes),
            (Channel::HistoryControl, ..) => match HistoryReply::parse(bytes) {
                Some(HistoryReply::Header { count, start }) => self.round = Some(Round::new(self.model, start, count)),
                Some(HistoryReply::Status { command: SEND_HISTORY, .. }) => {
                    match self.round.take().map(Round::finish) {
                        Some(Some(minutes)) => self.minutes.extend(minutes.into_iter().map(|it| (it.unix_minute, it))),
                        Some(None) => self.replay.discarded_rounds += 1,
                        None => {}
                    }
                }
                _ => {}
            },
            (_, _, Some(sampler)) => _ = sampler.push(channel, bytes),
            _ => {}
        }
    }
}
