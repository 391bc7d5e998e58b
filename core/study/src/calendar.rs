//! A study follows the participant's wall clock, so days and quiet hours move with them between time zones.

use jiff::{
    SignedDuration,
    civil::{Date, Time, date},
};
use tactus_types::Moment;

pub(crate) const DAY: i64 = 86_400;
const EPOCH: Date = date(1970, 1, 1);

/// Seconds on the wall clock since its 1970 began.
pub(crate) fn wall(at: Moment) -> i64 {
    at.unix_seconds() + i64::from(at.offset_seconds())
}

/// When the wall clock shows `wall_seconds`, if its offset stays as it is `now`.
pub(crate) fn moment(wall_seconds: i64, now: Moment) -> Moment {
    now.plus_seconds(wall_seconds - wall(now))
}

/// The start of a date, on the scale of [`wall`].
pub(crate) fn midnight(date: Date) -> i64 {
    date.duration_since(EPOCH).as_secs()
}

/// The date that a time on the scale of [`wall`] falls on.
pub(crate) fn date_of(wall_seconds: i64) -> Date {
    EPOCH.saturating_add(SignedDuration::from_secs(wall_seconds))
}

pub(crate) fn seconds_into_day(time: Time) -> i64 {
    time.duration_since(Time::midnight()).as_secs()
}
