use tactus_types::Moment;

pub(crate) const SECOND: i64 = 1000;
pub(crate) const MINUTE: i64 = 60 * SECOND;
pub(crate) const MINUTES_A_DAY: i64 = 24 * 60;

/// The time, on both of a phone's clocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Now {
    /// Milliseconds on a clock that never jumps and keeps counting in suspend. Deadlines are on this clock.
    pub uptime_ms: i64,
    /// Milliseconds since 1970, on the clock that the user can set. Readings are dated by this one.
    pub unix_ms: i64,
    /// Seconds east of UTC.
    pub offset_seconds: i32,
}

impl Now {
    pub(crate) fn unix_seconds(self) -> i64 {
        self.unix_ms.div_euclid(SECOND)
    }
}

impl From<Moment> for Now {
    fn from(moment: Moment) -> Self {
        let unix_ms = moment.unix_seconds() * SECOND;
        Self { uptime_ms: unix_ms, unix_ms, offset_seconds: moment.offset_seconds() }
    }
}

pub(crate) fn earliest<const N: usize>(times: [Option<i64>; N]) -> Option<i64> {
    times.into_iter().flatten().min()
}
