//! A stored minute, and the rules by which its sources combine.

use tactus_types::{Activity, BandMinute, Minute, plausible_bpm};

/// The high halves of the kind bytes that a band logs in sleep, and also when it lies on a table.
const SLEEP_OR_TABLE: [u8; 2] = [0x7, 0xf];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct StoredMinute {
    pub heart_rate: Option<u8>,
    pub steps: Option<u16>,
    pub intensity: Option<u8>,
    pub raw_kind: Option<u8>,
    pub activity: Option<Activity>,
}

impl StoredMinute {
    pub(crate) fn from_band(minute: &BandMinute, previous: Option<Activity>) -> Self {
        Self {
            heart_rate: minute.heart_rate.and_then(plausible_bpm),
            steps: Some(minute.steps.into()),
            intensity: Some(minute.intensity),
            raw_kind: Some(minute.raw_kind),
            activity: Activity::from_band(minute.raw_kind, previous),
        }
    }

    /// Whether this is a roll-up of live readings rather than the band's own minute.
    pub(crate) fn is_derived(self) -> bool {
        self.raw_kind.is_none()
    }

    /// Whether the band's own minute holds a sign of a wearer. Bands often miss that they were taken off.
    fn is_worn(self) -> bool {
        let may_lie_on_a_table = self.raw_kind.is_some_and(|kind| SLEEP_OR_TABLE.contains(&(kind >> 4)));
        let has_moved = self.steps > Some(0) || (self.intensity > Some(0) && !may_lie_on_a_table);
        self.activity != Some(Activity::NotWorn) && (self.heart_rate.is_some() || has_moved)
    }

    fn is_on_foot(self) -> bool {
        self.steps.is_some_and(|steps| Activity::from_cadence(steps) != Activity::Still)
    }

    /// The band's own minute outranks a roll-up. Steps are never added: every source counts the same ones.
    pub(crate) fn updated_by(self, newer: Self) -> Self {
        match (self.is_derived(), newer.is_derived()) {
            // A second band that lay in a drawer says nothing of what the worn one recorded.
            (false, false) if self.is_worn() && !newer.is_worn() => self,
            // Nor does a band that was left at home undo the walk that the phone counted.
            (true, false) if self.is_on_foot() && !newer.is_worn() => self,
            (false, true) if newer.is_on_foot() && !self.is_worn() => newer,
            (_, false) => Self { heart_rate: newer.heart_rate.or(self.heart_rate), ..newer },
            (false, true) => Self { heart_rate: self.heart_rate.or(newer.heart_rate), ..self },
            (true, true) => Self {
                heart_rate: newer.heart_rate.or(self.heart_rate),
                steps: self.steps.max(newer.steps),
                intensity: newer.intensity.or(self.intensity),
                ..self
            },
        }
    }

    /// Fills a roll-up's intensity and kind from its cadence, and withholds what a band logged with no sign of a wearer.
    pub(crate) fn completed(self) -> Self {
        if self.is_derived() {
            Self {
                intensity: self.intensity.or(self.steps.map(Activity::intensity_at_cadence)),
                activity: self.steps.map(Activity::from_cadence),
                ..self
            }
        } else if self.is_worn() || self.activity == Some(Activity::NotWorn) {
            self
        } else {
            Self { raw_kind: self.raw_kind, ..Self::default() }
        }
    }
}

impl From<StoredMinute> for Minute {
    fn from(minute: StoredMinute) -> Self {
        Self {
            heart_rate: minute.heart_rate.map(f32::from),
            steps: minute.steps.map(f32::from),
            intensity: minute.intensity.map(f32::from),
            activity: minute.activity,
        }
    }
}
