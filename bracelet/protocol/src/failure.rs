//! Which step failed, and what the device did instead. Nothing here can hold a key, an address or a reading.

use crate::{Channel, Request, packet::REPLY};

/// A step that failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{stage} failed: {answer}")]
pub struct Failure {
    /// What was being done.
    pub stage: Stage,
    /// What came of it.
    pub answer: Answer,
}

impl Failure {
    /// What the user can do about it, if that is known, as the end of a sentence.
    pub(crate) fn advice(self) -> &'static str {
        match (self.stage, self.answer) {
            (Stage::Connection, _) => "; bring it close, and disconnect it from other apps",
            (Stage::Subscription(Channel::HeartRate), _)
            | (Stage::Listening, Answer::Silence)
            | (_, Answer::Lacks(Channel::HeartRate)) => "; wear it, and turn on its pulse sharing or broadcast",
            _ => "",
        }
    }
}

/// A step in talking to a device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case is described by its message")]
pub enum Stage {
    #[error("scanning")]
    Search,
    #[error("connecting")]
    Connection,
    #[error("discovering characteristics")]
    Discovery,
    #[error("reading {0:?}")]
    Read(Channel),
    #[error("writing command {command:02x} to {channel:?}")]
    Write { channel: Channel, command: u8 },
    #[error("subscribing to {0:?}")]
    Subscription(Channel),
    #[error("unsubscribing from {0:?}")]
    Unsubscription(Channel),
    #[error("installing the key")]
    KeyInstallation,
    #[error("asking for a challenge")]
    Challenge,
    #[error("answering the challenge")]
    Proof,
    #[error("asking for history")]
    HistoryRequest,
    #[error("receiving history")]
    HistoryTransfer,
    #[error("acknowledging history")]
    Acknowledgement,
    #[error("waiting for readings")]
    Listening,
}

impl Stage {
    pub(crate) fn of(request: &Request) -> Self {
        match *request {
            Request::Find(_) => Self::Search,
            Request::Connect(_) | Request::Close => Self::Connection,
            Request::Read(channel) => Self::Read(channel),
            Request::Write(channel, ref bytes) => Self::Write { channel, command: bytes.first().map_or(0, |it| *it) },
            Request::Subscribe(channel) => Self::Subscription(channel),
            Request::Unsubscribe(channel) => Self::Unsubscription(channel),
        }
    }

    pub(crate) fn met(self, answer: Answer) -> Failure {
        Failure { stage: self, answer }
    }
}

/// What a device did in place of what was expected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case is described by its message")]
pub enum Answer {
    #[error("the device did not answer")]
    Silence,
    #[error("the system reported an error")]
    Error,
    #[error("the connection ended")]
    HungUp,
    #[error("the device has no {0:?} characteristic")]
    Lacks(Channel),
    #[error("the device answered {REPLY:02x} {command:02x} {status:02x}")]
    Status { command: u8, status: u8 },
    #[error("the device answered with {length} bytes that fit no known reply")]
    Unreadable { length: usize },
}
