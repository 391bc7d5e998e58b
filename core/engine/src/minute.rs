//! A stored minute, and the rules by which its sources combine.

use tactus_types::{Activity, BandMinute, Minute, plausible_bpm};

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

    fn is_worn(self) -> bool {
        self.activity != Some(Activity::NotWorn)
    }

    /// The band's own minute outranks a roll-up. Steps are never added: every source counts the same ones.
    pub(crate) fn updated_by(self, newer: Self) -> Self {
        match (self.is_derived(), newer.is_derived()) {
            // A second band that lay in a drawer says nothing of what the worn one recorded.
            (false, false) if self.is_worn() && !newer.is_worn() => self,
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

    /// Fills a roll-up's intensity and kind from its cadence.
    pub(crate) fn completed(self) -> Self {
        if !self.is_derived() {
            return self;
        }
        Self {
            intensity: self.intensity.or(self.steps.map(Activity::intensity_at_cadence)),
            activity: self.steps.map(Activity::from_cadence),
            ..self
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
