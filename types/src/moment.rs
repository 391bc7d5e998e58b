use std::{fmt, ops::Range, str::FromStr};

use jiff::{Timestamp, civil::DateTime, fmt::temporal::Pieces, tz::Offset};
use serde::{Deserialize, Serialize};

use crate::InvalidValue;

const LARGEST_OFFSET_SECONDS: u32 = 18 * 3600;

/// An instant, to the second, with the listener's UTC offset at that instant. As text it is RFC 3339.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Moment {
    unix_seconds: i64,
    offset_seconds: i32,
}

impl Moment {
    /// The Unix times that Tactus accepts, 1970 to 2199. Milliseconds given as seconds fall outside.
    pub const UNIX_RANGE: Range<i64> = 0..7_258_118_400;

    /// Fails outside [`Self::UNIX_RANGE`], or for an offset beyond 18 hours.
    pub fn new(unix_seconds: i64, offset_seconds: i32) -> Result<Self, InvalidValue> {
        if !Self::UNIX_RANGE.contains(&unix_seconds) {
            return Err(InvalidValue("a time must lie in the years 1970 to 2199".into()));
        }
        if offset_seconds.unsigned_abs() > LARGEST_OFFSET_SECONDS {
            return Err(InvalidValue("a UTC offset must be within 18 hours".into()));
        }
        Ok(Self { unix_seconds, offset_seconds })
    }

    /// Seconds since 1970-01-01T00:00:00Z.
    pub fn unix_seconds(self) -> i64 {
        self.unix_seconds
    }

    /// The whole minute that holds this instant, counted from 1970.
    pub fn unix_minute(self) -> i64 {
        self.unix_seconds.div_euclid(60)
    }

    /// Seconds east of UTC.
    pub fn offset_seconds(self) -> i32 {
        self.offset_seconds
    }

    /// A later or earlier instant at the same offset, held within [`Self::UNIX_RANGE`].
    pub fn plus_seconds(self, seconds: i64) -> Self {
        let unix_seconds =
            self.unix_seconds.saturating_add(seconds).clamp(Self::UNIX_RANGE.start, Self::UNIX_RANGE.end - 1);
        Self { unix_seconds, ..self }
    }

    /// What the listener's wall clock and calendar show.
    pub fn local(self) -> DateTime {
        self.offset().to_datetime(self.timestamp())
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.unix_seconds).expect("the range was checked on creation")
    }

    fn offset(self) -> Offset {
        Offset::from_seconds(self.offset_seconds).expect("the offset was checked on creation")
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.timestamp().display_with_offset(self.offset()).fmt(formatter)
    }
}

impl FromStr for Moment {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let parsed = || Some((text.parse::<Timestamp>().ok()?, Pieces::parse(text).ok()?.to_numeric_offset()?));
        let (instant, offset) = parsed().ok_or_else(|| {
            InvalidValue("a time must be RFC 3339 with its UTC offset, such as 2026-05-04T08:30:00+02:00".into())
        })?;
        Self::new(instant.as_second(), offset.seconds())
    }
}

impl TryFrom<String> for Moment {
    type Error = InvalidValue;

    fn try_from(text: String) -> Result<Self, InvalidValue> {
        text.parse()
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_the_listeners_offset() {
        let moment: Moment = "2026-05-04T00:30:00+05:30".parse().unwrap();
        assert_eq!((moment.unix_seconds(), moment.local().hour()), (1_777_834_800, 0));
        assert_eq!(moment.to_string(), "2026-05-04T00:30:00+05:30");
    }

    #[test]
    fn a_time_without_an_offset_or_in_milliseconds_is_refused() {
        assert!("2026-05-04T08:30:00".parse::<Moment>().is_err());
        assert!(Moment::new(1_777_834_800_000, 0).is_err());
    }
}
