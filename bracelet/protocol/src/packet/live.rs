use serde::Serialize;
use tactus_types::plausible_bpm;

/// Commands for a Mi Band's heart-rate control point.
pub(crate) mod pulse {
    pub(crate) const CANCEL_SINGLE: &[u8] = &[0x15, 0x02, 0x00];
    pub(crate) const STOP: &[u8] = &[0x15, 0x01, 0x00];
    pub(crate) const START: &[u8] = &[0x15, 0x01, 0x01];
    pub(crate) const KEEP_ALIVE: &[u8] = &[0x16];
    /// Followed by the minutes between measurements.
    pub(crate) const ALL_DAY: u8 = 0x14;
}

/// Commands for the raw sensor stream.
pub(crate) mod sensor {
    pub(crate) const SELECT_ACCELEROMETER: &[u8] = &[0x01, 0x01, 25];
    /// The accelerometer, and the optical sensor behind the pulse.
    pub(crate) const SELECT_BOTH: &[u8] = &[0x01, 0x03, 25];
    pub(crate) const START: &[u8] = &[0x02];
    pub(crate) const STOP: &[u8] = &[0x03];
}

/// A standard heart-rate measurement.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct HeartRate {
    /// Absent for a failure code.
    pub bpm: Option<u8>,
    /// Whether the sensor touches skin, if it can tell.
    pub contact: Option<bool>,
    /// Beat-to-beat intervals in 1/1024 s, oldest first.
    pub rr_1024ths: Vec<u16>,
}

impl HeartRate {
    /// Reads the flags and the fields that they name.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (&flags, rest) = bytes.split_first()?;
        let [wide, touching, senses_contact, has_energy, has_intervals] =
            [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
        let (rate, rest) = if wide {
            rest.split_first_chunk().map(|(rate, rest)| (u16::from_le_bytes(*rate), rest))?
        } else {
            rest.split_first().map(|(&rate, rest)| (rate.into(), rest))?
        };
        let rest = if has_energy { rest.get(2..)? } else { rest };
        let intervals = if has_intervals { rest.as_chunks().0 } else { &[] };
        Some(Self {
            bpm: plausible_bpm(rate),
            contact: senses_contact.then_some(touching),
            rr_1024ths: intervals.iter().copied().map(u16::from_le_bytes).collect(),
        })
    }
}

/// The day's totals, which restart at midnight on the band's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Steps {
    /// Steps today.
    pub steps: u32,
    /// Distance today; absent in the five-byte form.
    pub metres: Option<u32>,
    /// Energy today; absent in the five-byte form.
    pub kcal: Option<u32>,
}

impl Steps {
    /// Reads the form of 5 bytes or that of 13.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let number = u32::from_le_bytes;
        match bytes.get(1..)?.as_chunks() {
            (&[steps], []) => Some(Self { steps: number(steps), metres: None, kcal: None }),
            (&[steps, metres, kcal], []) => {
                Some(Self { steps: number(steps), metres: Some(number(metres)), kcal: Some(number(kcal)) })
            }
            _ => None,
        }
    }
}

/// A few accelerometer readings, on a scale that differs between bands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Acceleration {
    /// Probably a counter.
    pub second_byte: u8,
    /// The readings, oldest first.
    pub xyz: Vec<[i16; 3]>,
}

impl Acceleration {
    /// Reads `01`, one byte, and whole triples.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let &[0x01, second_byte, ref body @ ..] = bytes else { return None };
        let (triples @ [_, ..], []) = body.as_chunks::<6>() else { return None };
        let axes = |triple: &[u8; 6]| [0, 2, 4].map(|at| i16::from_le_bytes([triple[at], triple[at + 1]]));
        Some(Self { second_byte, xyz: triples.iter().map(axes).collect() })
    }
}

/// A few readings of the optical sensor. They come with the accelerometer's, and are not used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Optical {
    /// The readings, oldest first.
    pub light: Vec<u16>,
}

impl Optical {
    pub(crate) const TAG: u8 = 0x02;

    /// Reads `02`, one byte, and whole readings.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let &[Self::TAG, _counter, ref body @ ..] = bytes else { return None };
        let (readings @ [_, ..], []) = body.as_chunks() else { return None };
        Some(Self { light: readings.iter().copied().map(u16::from_le_bytes).collect() })
    }
}
