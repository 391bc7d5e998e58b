//! Times as histories write them, and their place on the listener's clock.

use std::ops::Range;

use jiff::{
    Timestamp,
    civil::{self, Date, DateTime},
    fmt::{strtime::BrokenDownTime, temporal::Pieces},
    tz::{Offset, TimeZone},
};
use tactus_types::Moment;

const DAY_SECONDS: i64 = 86_400;
/// 1990. An earlier play comes from a clock that was never set.
const EARLIEST_PLAY: i64 = 631_152_000;
/// Undated listens are spread over this span, so that they look neither like one sitting nor like one time of day.
const UNDATED_SECONDS: i64 = 90 * DAY_SECONDS;
/// The years 1954 to 2119, as spreadsheets count days.
const SERIAL_DAYS: Range<f64> = 20_000.0..80_000.0;
const SERIAL_DAY_OF_1970: f64 = 25_569.0;
/// As milliseconds this is 1973, and as seconds the year 5138.
const UNIT_DIVIDE: f64 = 1e11;
const MILLISECONDS: f64 = 1000.0;
const THIS_CENTURY: i16 = 2000;
const TWO_DIGIT_YEARS: Range<i16> = 0..100;
const DATE_FORMATS: [&str; 5] = ["%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y", "%d.%m.%Y"];
const TIME_FORMATS: [&str; 4] = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];

/// A time in a file, in seconds since 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Time {
    /// The seconds.
    pub seconds: i64,
    /// Whether they were counted on the listener's wall clock rather than in UTC.
    pub local: bool,
}

impl Time {
    pub(crate) fn utc(seconds: i64) -> Self {
        Self { seconds, local: false }
    }

    pub(crate) fn minus(self, seconds: f32) -> Self {
        Self { seconds: self.seconds.saturating_sub(seconds.round() as i64), ..self }
    }

    pub(crate) fn is_set(self) -> bool {
        self.seconds >= EARLIEST_PLAY
    }

    /// Reads a Unix time, a spreadsheet's serial number, or a date. `local` applies where the text names no offset.
    pub(crate) fn parse(text: &str, order: DayOrder, local: bool) -> Option<Self> {
        if let Ok(number) = text.parse::<f64>() {
            return Self::of_number(number, local);
        }
        let text = text.trim_end_matches(" UTC");
        let (civil, offset) = iso_8601(text).or_else(|| Some((spelled_out(text, order)?, None)))?;
        let seconds = offset.unwrap_or(Offset::UTC).to_timestamp(civil).ok()?.as_second();
        Some(Self { seconds, local: local && offset.is_none() })
    }

    /// The year of a date written without separators, or as a spreadsheet's serial number.
    pub(crate) fn year_of(text: &str) -> Option<u16> {
        let serial = text.parse().ok().filter(|days| SERIAL_DAYS.contains(days));
        let date = match serial.and_then(|days| Self::of_number(days, false)) {
            Some(time) => Offset::UTC.to_datetime(Timestamp::from_second(time.seconds).ok()?),
            None => iso_8601(text)?.0,
        };
        date.year().try_into().ok()
    }

    fn of_number(number: f64, local: bool) -> Option<Self> {
        if SERIAL_DAYS.contains(&number) {
            return Some(Self { seconds: ((number - SERIAL_DAY_OF_1970) * DAY_SECONDS as f64).round() as i64, local });
        }
        let seconds = if number > UNIT_DIVIDE { number / MILLISECONDS } else { number };
        (0.0..UNIT_DIVIDE).contains(&seconds).then(|| Self::utc(seconds as i64))
    }
}

fn iso_8601(text: &str) -> Option<(DateTime, Option<Offset>)> {
    let pieces = Pieces::parse(text).ok()?;
    Some((pieces.date().to_datetime(pieces.time().unwrap_or_default()), pieces.to_numeric_offset()))
}

fn spelled_out(text: &str, order: DayOrder) -> Option<DateTime> {
    let text = text.replace([',', '\u{a0}', '\u{202f}'], " ");
    let year_first = text.bytes().take_while(u8::is_ascii_digit).count() > "dd".len();
    let slashed = if year_first { Some("%Y/%m/%d") } else { order.format() };
    let (date, length) = DATE_FORMATS.into_iter().chain(slashed).find_map(|format| date_before(format, &text))?;
    let time_of_day = text[length..].trim();
    if time_of_day.is_empty() {
        return Some(date.to_datetime(civil::Time::midnight()));
    }
    let time = TIME_FORMATS.iter().find_map(|format| civil::Time::strptime(format, time_of_day).ok())?;
    Some(date.to_datetime(time))
}

/// The date with which a text starts, and its length.
fn date_before(format: &str, text: &str) -> Option<(Date, usize)> {
    let (mut parsed, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
    let year = parsed.year()?;
    parsed.set_year(Some(if TWO_DIGIT_YEARS.contains(&year) { THIS_CENTURY + year } else { year })).ok()?;
    Some((parsed.to_date().ok()?, length))
}

/// How a column writes dates such as `01/02/2024`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum DayOrder {
    #[default]
    Unknown,
    DayFirst,
    MonthFirst,
}

impl DayOrder {
    pub(crate) const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];

    fn format(self) -> Option<&'static str> {
        match self {
            Self::Unknown => None,
            Self::DayFirst => Some("%d/%m/%Y"),
            Self::MonthFirst => Some("%m/%d/%Y"),
        }
    }

    /// Takes the order from a cell that can be read in only one way, unless it is already known.
    pub(crate) fn learn_from(&mut self, text: &str) {
        if *self == Self::Unknown && text.contains('/') {
            *self = match Self::BOTH.map(|order| spelled_out(text, order)) {
                [Some(_), None] => Self::DayFirst,
                [None, Some(_)] => Self::MonthFirst,
                _ => Self::Unknown,
            };
        }
    }
}

/// The present, and the time zone in which a history was heard.
#[derive(Debug, Clone)]
pub struct Clock {
    now: Moment,
    zone: TimeZone,
}

impl Clock {
    /// A clock in a time zone.
    pub fn new(now: Moment, zone: TimeZone) -> Self {
        Self { now, zone }
    }

    /// A clock that has always had the offset of `now`.
    pub fn fixed(now: Moment) -> Self {
        let offset = Offset::from_seconds(now.offset_seconds()).expect("a moment's offset is valid");
        Self::new(now, TimeZone::fixed(offset))
    }

    /// A clock in a zone such as `Europe/Lisbon`, if the system's database has it.
    pub fn named(now: Moment, zone: &str) -> Option<Self> {
        Some(Self::new(now, TimeZone::get(zone).ok()?))
    }

    /// The present.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// A time from a file with the listener's offset then, unless it lies in the future or its clock was never set.
    pub fn past(&self, time: Time) -> Option<Moment> {
        let mut instant = Timestamp::from_second(time.seconds).ok().filter(|_| time.is_set())?;
        if time.local {
            instant = self.zone.to_timestamp(Offset::UTC.to_datetime(instant)).ok()?;
        }
        let moment = Moment::new(instant.as_second(), self.zone.to_offset(instant).seconds()).ok()?;
        (moment.unix_seconds() <= self.now.unix_seconds()).then_some(moment)
    }

    /// A time for a listen that has none, in the three months before this one. It is the same all month for one seed.
    pub fn undated(&self, seed: u64) -> Moment {
        let month = self.now.local().date().first_of_month().to_datetime(civil::Time::midnight());
        let end = Offset::UTC.to_timestamp(month).map_or(0, Timestamp::as_second) - DAY_SECONDS;
        let seconds = end - (seed % UNDATED_SECONDS as u64) as i64;
        self.past(Time::utc(seconds)).unwrap_or(self.now)
    }
}
