use std::{fmt, str::FromStr};

use aes::{
    Aes128,
    cipher::{BlockCipherEncrypt, KeyInit},
};
use hex::FromHex;
use serde::{Deserialize, Serialize};

use crate::BandError;

/// The secret that a band and its phone share. It never shows in `Debug` output.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(#[serde(with = "hex")] pub(crate) [u8; 16]);

impl Key {
    /// AES-128 of one block.
    pub(crate) fn answer(&self, challenge: [u8; 16]) -> [u8; 16] {
        let mut block = challenge.into();
        Aes128::new(&self.0.into()).encrypt_block(&mut block);
        block.into()
    }
}

impl From<[u8; 16]> for Key {
    fn from(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }
}

/// Takes 32 hexadecimal digits, with or without `0x`, or the 16 characters of a Gadgetbridge text key.
impl FromStr for Key {
    type Err = BandError;

    fn from_str(text: &str) -> Result<Self, BandError> {
        let text = text.trim();
        let bytes = match text.strip_prefix("0x") {
            Some(digits) => FromHex::from_hex(digits).ok(),
            None => FromHex::from_hex(text).ok().or_else(|| text.as_bytes().try_into().ok()),
        };
        bytes.map(Self).ok_or(BandError::InvalidKey)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Key(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_that_of_fips_197() {
        let key: Key = "0x000102030405060708090a0b0c0d0e0f".parse().unwrap();
        let challenge = FromHex::from_hex("00112233445566778899aabbccddeeff").unwrap();
        assert_eq!(hex::encode(key.answer(challenge)), "69c4e0d86a7b0430d8cdb78070b4c55a");
    }
}
