use serde::{Deserialize, Serialize};

use crate::InvalidValue;

/// Where a track lies among others by its sound alone. As text it is hexadecimal.
///
/// It is a direction, so tracks that sound alike have a high [`Self::likeness`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SoundVector(pub [i8; Self::DIMENSIONS]);

impl SoundVector {
    /// Its size, in numbers and in bytes. Stored data depends on it.
    pub const DIMENSIONS: usize = 32;
    /// The length of every vector, but for rounding.
    pub const LENGTH: f32 = i8::MAX as f32;

    /// The vector that points the way of `values`.
    pub fn towards(values: [f32; Self::DIMENSIONS]) -> Self {
        let length = values.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        Self(values.map(|value| (value / length * Self::LENGTH).round() as i8))
    }

    /// The cosine between two sounds: 1 for the same, and about 0 for unrelated ones.
    #[inline]
    pub fn likeness(&self, other: &Self) -> f32 {
        let products = self.0.iter().zip(&other.0).map(|(&one, &other)| i32::from(one) * i32::from(other));
        // The sum cannot overflow; saying so lets it be vectorised in every profile.
        products.fold(0, i32::wrapping_add) as f32 / (Self::LENGTH * Self::LENGTH)
    }

    /// The stored form.
    pub fn to_bytes(self) -> [u8; Self::DIMENSIONS] {
        self.0.map(i8::cast_unsigned)
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(bytes: [u8; Self::DIMENSIONS]) -> Self {
        Self(bytes.map(u8::cast_signed))
    }
}

impl TryFrom<String> for SoundVector {
    type Error = InvalidValue;

    fn try_from(text: String) -> Result<Self, InvalidValue> {
        let mut bytes = [0; Self::DIMENSIONS];
        hex::decode_to_slice(text, &mut bytes)
            .map_err(|_| InvalidValue(format!("a sound vector must be {} bytes in hexadecimal", Self::DIMENSIONS)))?;
        Ok(Self::from_bytes(bytes))
    }
}

impl From<SoundVector> for String {
    fn from(sound: SoundVector) -> Self {
        hex::encode(sound.to_bytes())
    }
}
