use serde::{Serialize, Serializer};

use super::{REPLY, SUCCESS};

pub(crate) const INSTALL_KEY: u8 = 1;
pub(crate) const ASK_CHALLENGE: u8 = 2;
pub(crate) const ANSWER: u8 = 3;
/// The status when the wearer did not confirm a key.
pub(crate) const NOT_TAPPED: u8 = 0x02;
/// The status of a band that wants a newer kind of handshake.
pub(crate) const OUTDATED_HANDSHAKE: u8 = 0x07;
/// The flags byte is this or zero. Its meaning is unknown.
pub(crate) const OTHER_AUTH_FLAG: u8 = 0x08;

/// The band's reply to one step of authentication.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct AuthReply {
    /// 1 installs a key, 2 asks for a challenge, 3 answers it.
    pub step: u8,
    /// `0x80` on models with a server's key.
    pub crypt_flag: u8,
    /// The status as sent.
    pub status: u8,
    /// Only status 1 is success.
    pub ok: bool,
    /// The block to encrypt, in a successful reply to step 2.
    #[serde(serialize_with = "as_hex", skip_serializing_if = "Option::is_none")]
    pub challenge: Option<[u8; 16]>,
}

impl AuthReply {
    /// Reads `10`, the step, the status and any challenge, and ignores what follows.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let &[REPLY, command, status, ref rest @ ..] = bytes else { return None };
        let (step, ok) = (command & 0x0f, status == SUCCESS);
        let challenge = if ok && step == ASK_CHALLENGE { Some(*rest.first_chunk()?) } else { None };
        Some(Self { step, crypt_flag: command & 0x80, status, ok, challenge })
    }
}

fn as_hex<S: Serializer>(challenge: &Option<[u8; 16]>, serializer: S) -> Result<S::Ok, S::Error> {
    challenge.map(hex::encode).serialize(serializer)
}
