//! The one mapping between a band's kind byte, the field study's codes and Tactus's activities.

use serde::{Deserialize, Serialize};

/// What the wearer did during a minute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Sitting or standing.
    Still,
    /// Walking or light activity.
    Walking,
    /// Running.
    Running,
    /// Cycling. The field study has none, so the model reads it as unknown.
    Cycling,
    /// Lying down or asleep.
    Lying,
    /// The band was off the wrist or charging.
    NotWorn,
}

impl Activity {
    /// Reads a Mi Band kind byte. Some bytes mean "as before", so pass the preceding minute's activity.
    /// Unknown codes give `None`.
    pub fn from_band(raw_kind: u8, previous: Option<Self>) -> Option<Self> {
        match (raw_kind >> 4, raw_kind & 0x0f) {
            (_, 3 | 6) => Some(Self::NotWorn),
            (_, 1) | (1, 0) => Some(Self::Walking),
            (_, 2) => Some(Self::Running),
            (_, 4) => Some(Self::Cycling),
            // Read before the low nibble's "as before", or a desk-bound hour would inherit a walk.
            (5 | 6, _) | (_, 12) => Some(Self::Still),
            (7 | 15, _) | (_, 9 | 11) => Some(Self::Lying),
            (_, 0 | 10) => previous,
            _ => None,
        }
    }

    /// A kind byte that [`Self::from_band`] reads as this activity, whatever came before.
    pub fn band_byte(self) -> u8 {
        match self {
            Self::Still => 0x50,
            Self::Walking => 0x01,
            Self::Running => 0x02,
            Self::Cycling => 0x04,
            Self::Lying => 0x70,
            Self::NotWorn => 0x03,
        }
    }

    /// Reads the field study's code. Its "settling after activity" has no counterpart on the band, and is still.
    pub fn from_study(code: u8) -> Option<Self> {
        match code {
            0 | 1 => Some(Self::Still),
            2 => Some(Self::Walking),
            3 => Some(Self::NotWorn),
            4 => Some(Self::Lying),
            5 => Some(Self::Running),
            _ => None,
        }
    }

    /// The activity that a minute's steps suggest, until the band's own verdict arrives.
    pub fn from_cadence(steps_per_minute: u16) -> Self {
        // A few steps are a shuffle at a desk; people break into a run near 140 steps a minute.
        match steps_per_minute {
            0..20 => Self::Still,
            20..140 => Self::Walking,
            _ => Self::Running,
        }
    }

    /// The intensity that a minute's steps suggest. It follows the medians of the field study's bands.
    pub fn intensity_at_cadence(steps_per_minute: u16) -> u8 {
        if steps_per_minute == 0 { 10 } else { (62 + steps_per_minute / 2).min(255) as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::Activity::{self, *};

    #[test]
    fn each_activity_survives_the_bands_byte() {
        for activity in [Still, Walking, Running, Cycling, Lying, NotWorn] {
            assert_eq!(Activity::from_band(activity.band_byte(), Some(Running)), Some(activity));
        }
    }

    #[test]
    fn no_change_bytes_carry_the_last_kind_and_unknown_codes_stay_unknown() {
        assert_eq!(Activity::from_band(0x00, Some(Walking)), Some(Walking));
        assert_eq!(Activity::from_band(0x0a, None), None);
        assert_eq!(Activity::from_band(0x5a, Some(Walking)), Some(Still));
        assert_eq!(Activity::from_band(0x0e, Some(Walking)), None);
    }
}
