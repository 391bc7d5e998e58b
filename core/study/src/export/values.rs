//! The only kinds of value that can leave the phone.

use std::fmt;

use serde::{Deserialize, Serialize};
use tactus_engine::Mumr;
use tactus_types::{Emotion, Mood, Stars};

use crate::{Arm, MAX_DAYS};

/// Marks a type that an export may hold. It is sealed, and plain text, plain numbers, times and readings lack it.
///
/// ```
/// fn leaves<T: tactus_study::export::Exportable>() {}
/// leaves::<tactus_types::Stars>();
/// ```
/// ```compile_fail,E0277
/// fn leaves<T: tactus_study::export::Exportable>() {}
/// leaves::<tactus_types::Moment>();
/// ```
pub trait Exportable: Sealed {}

#[allow(unreachable_pub, reason = "a sealed trait's bound must be public, yet out of reach")]
pub trait Sealed {}

impl<T: Sealed> Exportable for T {}
impl<T: Sealed> Sealed for Option<T> {}
impl<T: Sealed> Sealed for Vec<T> {}
impl Sealed for bool {}
impl Sealed for Arm {}
impl Sealed for Stars {}
impl Sealed for Emotion {}
impl Sealed for Label {}
impl Sealed for Count {}

/// A name from the study file, a pseudonym, or a hash. Never text from the participant's library.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Box<str>")]
pub struct Label(Box<str>);

impl Label {
    /// The most bytes in a label.
    pub const MAX_BYTES: usize = 255;

    pub(crate) fn new(text: &str) -> Result<Self, &'static str> {
        Box::<str>::from(text).try_into()
    }

    /// Sixty bits, in Crockford's alphabet, which can be read aloud. The prefix stops a spreadsheet seeing a number.
    pub(crate) fn pseudonym(bits: u64) -> Self {
        let letter = |place: u32| char::from(b"0123456789ABCDEFGHJKMNPQRSTVWXYZ"[(bits >> (5 * place)) as usize % 32]);
        let group = |group: u32| (4 * group..4 * group + 4).map(letter).collect::<String>();
        Self(format!("P-{}-{}-{}", group(0), group(1), group(2)).into())
    }

    pub(crate) fn of_model(model: &Mumr) -> Self {
        Self(model.version().into())
    }

    /// The prefix stops a spreadsheet seeing a number.
    pub(crate) fn of_hash(hash: u64) -> Self {
        Self(format!("h{hash:016x}").into())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<Box<str>> for Label {
    type Error = &'static str;

    fn try_from(text: Box<str>) -> Result<Self, Self::Error> {
        let fits = (1..=Self::MAX_BYTES).contains(&text.len()) && !text.contains(char::is_control);
        fits.then_some(Self(text)).ok_or("a name must be one line of 1 to 255 bytes")
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// How many tasks, prompts or exports.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Count(u16);

impl Count {
    pub(crate) fn of<T>(items: impl Iterator<Item = T>) -> Self {
        items.fold(Self::default(), |count, _| count.next())
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// The number.
    pub fn get(self) -> u16 {
        self.0
    }
}

macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident($inner:ty, $inner_name:literal) in $range:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(try_from = $inner_name)]
        pub struct $name($inner);

        impl Sealed for $name {}

        impl $name {
            /// The number.
            pub fn get(self) -> $inner {
                self.0
            }
        }

        impl TryFrom<$inner> for $name {
            type Error = &'static str;

            fn try_from(value: $inner) -> Result<Self, Self::Error> {
                $range.contains(&value).then_some(Self(value)).ok_or("a number is out of range")
            }
        }
    )*};
}

bounded! {
    /// A day of one participant's study, from 1.
    StudyDay(u16, "u16") in 1..=MAX_DAYS;
    /// A share of pairs, to the nearest 0.05. Guessing gives 0.5.
    Concordance(f32, "f32") in 0.0..=1.0;
    /// A valence or an arousal from −1 to 1, to two decimals.
    MoodAxis(f32, "f32") in -1.0..=1.0;
}

impl StudyDay {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index.min(usize::from(MAX_DAYS) - 1) as u16 + 1)
    }
}

impl Concordance {
    /// A finer share would show single pairs, to someone with an export from before a deletion and one from after.
    const STEPS: f64 = 20.0;

    pub(crate) fn rounded(share: f64) -> Self {
        Self(((share * Self::STEPS).round() / Self::STEPS) as f32)
    }
}

/// A point on the mood map.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CoarseMood {
    /// From unpleasant to pleasant.
    pub valence: MoodAxis,
    /// From sleepy to aroused.
    pub arousal: MoodAxis,
}

impl Sealed for CoarseMood {}

impl CoarseMood {
    pub(crate) fn rounded(mood: Mood) -> Self {
        let axis = |value: f32| MoodAxis(hundredths(value.clamp(-1.0, 1.0)));
        Self { valence: axis(mood.valence), arousal: axis(mood.arousal) }
    }
}

/// Adding zero turns −0 into 0.
fn hundredths(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}
