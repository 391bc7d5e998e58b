//! Authentication: a challenge and its answer, after installing a key if need be.

use super::port::Port;
use crate::{
    Channel, Key, Model, Request,
    now::SECOND,
    packet::{ANSWER, ASK_CHALLENGE, AuthReply, INSTALL_KEY},
};

const REPLY_TIME: i64 = 5 * SECOND;
const TAP_TIME: i64 = 30 * SECOND;
const TRIES: u8 = 3;

pub(super) enum Verdict {
    Accepted,
    Refused,
    Silent,
}

pub(super) struct Handshake {
    model: Model,
    key: Key,
    /// The step whose reply is awaited. Nothing is written until it comes or times out, because
    /// Android keeps one buffer for a characteristic's writes and its notifications.
    step: u8,
    pub(super) deadline: Option<i64>,
    tries: u8,
}

impl Handshake {
    pub(super) fn start(model: Model, key: Key, port: &mut Port) -> Self {
        let mut handshake = Self { model, key, step: ASK_CHALLENGE, deadline: None, tries: 1 };
        port.ask(Request::Subscribe(Channel::Auth));
        handshake.ask_challenge(port);
        handshake
    }

    pub(super) fn install_key(&mut self, port: &mut Port) {
        let key = self.key;
        self.send(INSTALL_KEY, &key.0, port);
    }

    pub(super) fn handle_written(&mut self, port: &Port) {
        self.deadline = Some(port.after(if self.step == INSTALL_KEY { TAP_TIME } else { REPLY_TIME }));
    }

    pub(super) fn handle_reply(&mut self, bytes: &[u8], port: &mut Port) -> Option<Verdict> {
        let reply = AuthReply::parse(bytes).filter(|reply| reply.step == self.step)?;
        match (reply.ok, reply.challenge) {
            (false, _) => return Some(Verdict::Refused),
            (true, Some(challenge)) => self.send(ANSWER, &self.key.answer(challenge), port),
            (true, None) if self.step == INSTALL_KEY => self.ask_challenge(port),
            (true, None) => return Some(Verdict::Accepted),
        }
        None
    }

    /// A lost reply to the key is retried as a challenge too: the wearer may have tapped.
    pub(super) fn handle_timeout(&mut self, port: &mut Port) -> Option<Verdict> {
        if !port.is_due(self.deadline) {
            return None;
        }
        if self.tries == TRIES {
            return Some(Verdict::Silent);
        }
        self.tries += 1;
        self.ask_challenge(port);
        None
    }

    fn ask_challenge(&mut self, port: &mut Port) {
        self.send(ASK_CHALLENGE, if self.model.crypt_flag() == 0 { &[] } else { &[0x02, 0x01, 0x00] }, port);
    }

    fn send(&mut self, step: u8, body: &[u8], port: &mut Port) {
        let flags = port.settings.auth_flags.unwrap_or(self.model.auth_flags());
        port.write(Channel::Auth, &[&[step | self.model.crypt_flag(), flags], body].concat());
        (self.step, self.deadline) = (step, None);
    }
}
