//! Authentication: a challenge and its answer, after installing a key if need be.

use super::{pairing::Pairing, port::Port};
use crate::{
    Answer, Channel, Failure, Key, Model, Request, Stage,
    now::SECOND,
    packet::{ANSWER, ASK_CHALLENGE, AuthReply, INSTALL_KEY, NOT_TAPPED, OTHER_AUTH_FLAG},
};

const REPLY_TIME: i64 = 5 * SECOND;
const TAP_TIME: i64 = 30 * SECOND;
const TRIES: u8 = 3;
/// One for each flags byte. The band hangs up after half a minute, and the wearer still has to tap.
const TRIES_WHILE_PAIRING: u8 = 2;

pub(super) type Verdict = Result<(), Failure>;

pub(super) struct Handshake {
    model: Model,
    key: Key,
    pub(super) flags: u8,
    /// Clients disagree on the flags byte, so a pairing tries the other when the band will not talk.
    may_change_flags: bool,
    /// The step whose reply is awaited. Nothing is written until it comes or times out, because
    /// Android keeps one buffer for a characteristic's writes and its notifications.
    step: u8,
    pub(super) deadline: Option<i64>,
    /// What to report if the deadline passes.
    heard: Answer,
    tries_left: u8,
}

impl Handshake {
    pub(super) fn start(pairing: &Pairing, key: Key, is_pairing: bool, port: &mut Port) -> Self {
        let (model, chosen_flags) = (pairing.device.model, port.settings.auth_flags);
        let mut handshake = Self {
            model,
            key,
            flags: chosen_flags.or(pairing.auth_flags).unwrap_or(model.auth_flags()),
            may_change_flags: is_pairing && chosen_flags.is_none() && !model.needs_server_key(),
            step: ASK_CHALLENGE,
            deadline: None,
            heard: Answer::Silence,
            tries_left: if is_pairing { TRIES_WHILE_PAIRING } else { TRIES },
        };
        port.ask(Request::Subscribe(Channel::Auth));
        handshake.ask_challenge(port);
        handshake
    }

    pub(super) fn stage(&self) -> Stage {
        match self.step {
            INSTALL_KEY => Stage::KeyInstallation,
            ASK_CHALLENGE => Stage::Challenge,
            _ => Stage::Proof,
        }
    }

    pub(super) fn install_key(&mut self, port: &mut Port) {
        self.tries_left = TRIES_WHILE_PAIRING;
        self.send_key(port);
    }

    pub(super) fn handle_written(&mut self, port: &Port) {
        self.deadline = Some(port.after(if self.step == INSTALL_KEY { TAP_TIME } else { REPLY_TIME }));
    }

    pub(super) fn handle_reply(&mut self, bytes: &[u8], port: &mut Port) -> Option<Verdict> {
        let Some(reply) = AuthReply::parse(bytes) else {
            self.heard = Answer::Unreadable { length: bytes.len() };
            return None;
        };
        if reply.step != self.step {
            return None;
        }
        match (reply.ok, reply.challenge) {
            (false, _) => {
                return self
                    .retry(Answer::Status { command: reply.step | reply.crypt_flag, status: reply.status }, port);
            }
            (true, Some(challenge)) => self.send(ANSWER, &self.key.answer(challenge), port),
            (true, None) if self.step == INSTALL_KEY => self.ask_challenge(port),
            (true, None) => return Some(Ok(())),
        }
        None
    }

    pub(super) fn handle_timeout(&mut self, port: &mut Port) -> Option<Verdict> {
        if port.is_due(self.deadline) { self.retry(self.heard, port) } else { None }
    }

    fn retry(&mut self, answer: Answer, port: &mut Port) -> Option<Verdict> {
        let failure = self.stage().met(answer);
        let is_refusal = matches!(answer, Answer::Status { .. });
        let changes_flags = self.may_change_flags
            && match (self.step, answer) {
                (INSTALL_KEY, Answer::Status { status, .. }) => status != NOT_TAPPED,
                (step, _) => step == ASK_CHALLENGE,
            };
        if changes_flags {
            self.flags ^= OTHER_AUTH_FLAG;
        }
        self.tries_left = self.tries_left.saturating_sub(1);
        if self.tries_left == 0 || (is_refusal && !changes_flags) {
            return Some(Err(failure));
        }
        port.note(failure);
        // A lost reply to the key is retried as a challenge: the wearer may have tapped.
        if is_refusal && self.step == INSTALL_KEY {
            self.send_key(port)
        } else {
            self.ask_challenge(port)
        }
        None
    }

    fn send_key(&mut self, port: &mut Port) {
        let Key(key) = self.key;
        self.send(INSTALL_KEY, &key, port);
    }

    fn ask_challenge(&mut self, port: &mut Port) {
        self.send(ASK_CHALLENGE, if self.model.crypt_flag() == 0 { &[] } else { &[0x02, 0x01, 0x00] }, port);
    }

    fn send(&mut self, step: u8, body: &[u8], port: &mut Port) {
        port.write(Channel::Auth, &[&[step | self.model.crypt_flag(), self.flags], body].concat());
        (self.step, self.deadline, self.heard) = (step, None, Answer::Silence);
    }
}
