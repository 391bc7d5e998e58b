use jiff::{Timestamp, civil::DateTime, tz::Offset};
use serde::{Serialize, Serializer, ser::SerializeStruct};
use tactus_types::Moment;

const QUARTER_HOUR: i32 = 15 * 60;
const CLOCK_BYTES: usize = 11;
const LARGEST_ZONE: i8 = 18 * 4;

/// An instant as a band writes it: wall time, and a zone in quarter-hours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BandTime {
    unix_seconds: i64,
    zone: i8,
}

impl BandTime {
    /// An offset between quarter-hours is rounded; the instant stays exact.
    pub(crate) fn new(unix_seconds: i64, offset_seconds: i32) -> Self {
        let zone = (offset_seconds / QUARTER_HOUR).clamp(-i32::from(LARGEST_ZONE), LARGEST_ZONE.into()) as i8;
        Self { unix_seconds: unix_seconds.clamp(Moment::UNIX_RANGE.start, Moment::UNIX_RANGE.end), zone }
    }

    /// Seconds since 1970, in UTC.
    pub fn unix_seconds(self) -> i64 {
        self.unix_seconds
    }

    /// Seconds east of UTC, daylight saving included.
    pub fn offset_seconds(self) -> i32 {
        i32::from(self.zone) * QUARTER_HOUR
    }

    pub(crate) fn unix_minute(self) -> i64 {
        self.unix_seconds.div_euclid(60)
    }

    /// Reads `YY YY MM DD hh mm ss TZ`.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let &[year_low, year_high, month, day, hour, minute, second, zone] = bytes else { return None };
        let [month, day, hour, minute, second, zone] = [month, day, hour, minute, second, zone].map(u8::cast_signed);
        if !(-LARGEST_ZONE..=LARGEST_ZONE).contains(&zone) {
            return None;
        }
        let local = DateTime::new(i16::from_le_bytes([year_low, year_high]), month, day, hour, minute, second, 0);
        let instant = Self { unix_seconds: 0, zone }.offset().to_timestamp(local.ok()?).ok()?;
        Some(Self { unix_seconds: instant.as_second(), zone })
    }

    pub(crate) fn to_bytes(self) -> [u8; 8] {
        let local = self.local();
        let [year_low, year_high] = local.year().to_le_bytes();
        let [month, day, hour, minute, second, zone] =
            [local.month(), local.day(), local.hour(), local.minute(), local.second(), self.zone]
                .map(i8::cast_unsigned);
        [year_low, year_high, month, day, hour, minute, second, zone]
    }

    /// The eleven bytes of the clock characteristic.
    pub(crate) fn to_clock_bytes(self) -> Vec<u8> {
        let [wall @ .., zone] = self.to_bytes();
        [&wall[..], &[self.local().weekday().to_monday_one_offset().cast_unsigned(), 0, 0, zone]].concat()
    }

    fn local(self) -> DateTime {
        self.offset().to_datetime(self.timestamp())
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.unix_seconds).expect("the range was checked on creation")
    }

    fn offset(self) -> Offset {
        Offset::from_seconds(self.offset_seconds()).expect("the zone was checked on creation")
    }
}

impl Serialize for BandTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("BandTime", 3)?;
        fields.serialize_field("local", &self.timestamp().display_with_offset(self.offset()).to_string())?;
        fields.serialize_field("tz_quarter_hours", &self.zone)?;
        fields.serialize_field("unix", &self.unix_seconds)?;
        fields.end()
    }
}

/// The value of the clock characteristic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ClockReading {
    /// What the band's clock shows.
    #[serde(flatten)]
    pub time: BandTime,
    /// 1 is Monday.
    pub weekday: u8,
}

impl ClockReading {
    /// Reads `YY YY MM DD hh mm ss WD FR 00 TZ`, and ignores what follows.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let &[ref wall @ .., weekday, _fraction, _, zone] = bytes.get(..CLOCK_BYTES)? else { return None };
        Some(Self { time: BandTime::parse(&[wall, &[zone]].concat())?, weekday })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_written_as_wall_time_with_weekday_and_zone() {
        let thursday: Moment = "2022-12-15T20:38:53+01:00".parse().unwrap();
        let time = BandTime::new(thursday.unix_seconds(), thursday.offset_seconds());
        assert_eq!(time.to_clock_bytes(), [0xe6, 0x07, 12, 15, 20, 38, 53, 4, 0, 0, 4]);
    }
}
