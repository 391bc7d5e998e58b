//! One play in the words of a streaming or scrobbling service, whether it came as JSON or as a table's row.

use tactus_types::{Feature, Feedback};

use super::{Builder, LeftOut, Names, Play};
use crate::{ReadError, Time, text, times::DayOrder};

const MILLISECONDS: f32 = 1000.0;

/// The texts of a record. What the source does not give is empty.
#[derive(Default)]
pub(super) struct Record<'a> {
    pub names: Names<'a>,
    /// Spotify's times are of the end; it alone says how much was heard.
    pub time: &'a str,
    pub heard_milliseconds: Option<&'a str>,
    pub reason_start: &'a str,
    pub reason_end: &'a str,
    pub private: &'a str,
    /// The start of a play that was heard offline, whose `time` is when it was sent.
    pub offline_start: &'a str,
}

impl Record<'_> {
    pub(super) fn add_to(&self, history: &mut Builder, order: DayOrder) -> Result<(), ReadError> {
        match self.play(order) {
            Ok(play) => history.play(self.names, play),
            Err(cause) => history.leave_out(cause),
        }
    }

    fn play(&self, order: DayOrder) -> Result<Play, LeftOut> {
        if is_true(self.private) {
            return Err(LeftOut::Private);
        }
        let time = Time::parse(text::unpadded(self.time), order, false).ok_or(LeftOut::Unreadable)?;
        let heard_seconds = self.heard_milliseconds.and_then(seconds);
        let start = time.minus(heard_seconds.unwrap_or(0.0));
        let offline_start = Time::parse(self.offline_start, order, false);
        let feedback = match self.reason_end.trim().to_ascii_lowercase().as_str() {
            "trackdone" => Some(Feedback::Finish),
            "fwdbtn" => Some(Feedback::Skip),
            "endplay" | "clickrow" => Some(Feedback::Left),
            "" if self.heard_milliseconds.is_none() => Some(Feedback::Played),
            "" if heard_seconds.is_none() => return Err(LeftOut::Unreadable),
            "" => None,
            _ => return Err(LeftOut::NoVerdict),
        };
        Ok(Play {
            song: 0,
            stamp: time.seconds,
            start: offline_start.filter(|early| early.is_set() && early.seconds < start.seconds).unwrap_or(start),
            feedback,
            heard_seconds,
            chosen: self.reason_start.trim().eq_ignore_ascii_case("clickrow"),
        })
    }
}

pub(super) fn is_true(text: &str) -> bool {
    text == "1" || text.eq_ignore_ascii_case("true")
}

fn seconds(milliseconds: &str) -> Option<f32> {
    Some(milliseconds.trim().parse::<f32>().ok()? / MILLISECONDS)
        .filter(|seconds| Feature::Duration.range().contains(seconds))
}
