//! The `.scrobbler.log` of Rockbox and other portable players.

use tactus_types::Feedback;

use super::{Builder, History, LeftOut, Names, Play, Source};
use crate::{ReadError, Time, text};

/// A player's first lines may be damaged, as when its battery ran out.
const LINES_SNIFFED: usize = 5;
/// The pause between two tracks, and the rounding of their lengths.
const GAP_SECONDS: u64 = 3;

struct Line<'a> {
    names: Names<'a>,
    length_seconds: u32,
    feedback: Feedback,
    stamp: i64,
}

impl<'a> Line<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.split('\t').map(text::unpadded);
        let [artist, album, title, _number, length, rating, stamp] = [(); _].map(|()| fields.next());
        let feedback = match rating? {
            "L" => Feedback::Finish,
            "S" => Feedback::Skip,
            _ => return None,
        };
        Some(Self {
            names: Names { title: title?, artist: artist?, album: album?, ..Names::default() },
            length_seconds: length?.parse().unwrap_or(0),
            feedback,
            stamp: stamp?.parse().ok()?,
        })
    }
}

pub(crate) fn starts_like_log(text: &str) -> bool {
    let mut lines = text::lines(text).take(LINES_SNIFFED);
    lines.any(|line| line.starts_with("#AUDIOSCROBBLER") || Line::parse(line).is_some())
}

pub(crate) fn read(text: &str) -> Result<History, ReadError> {
    let mut history = Builder::new(Source::Rockbox);
    let (mut local, stamps_the_end) = (true, stamps_the_end(text));
    for line in text::lines(text) {
        // An artist's name may also start with a hash.
        let Some(Line { names, length_seconds, feedback, stamp }) = Line::parse(line) else {
            match line.trim().strip_prefix("#TZ/") {
                Some(zone) => local = zone != "UTC",
                None if line.starts_with('#') => {}
                None => history.leave_out(LeftOut::Unreadable)?,
            }
            continue;
        };
        let heard = if stamps_the_end && feedback == Feedback::Finish { length_seconds } else { 0 };
        let start = Time { seconds: stamp, local }.minus(heard as f32);
        history.play(
            names,
            Play { song: 0, stamp, start, feedback: Some(feedback), heard_seconds: None, chosen: false },
        )?;
    }
    Ok(history.finish())
}

/// Between two stamps lies the earlier track if they mark starts, and the later track if they mark ends.
fn stamps_the_end(text: &str) -> bool {
    let lines = || text::lines(text).filter_map(Line::parse);
    let votes = lines().zip(lines().skip(1)).map(|(earlier, later)| {
        let gap = later.stamp.saturating_sub(earlier.stamp);
        let fills = |line: &Line| i64::from(gap.abs_diff(line.length_seconds.into()) <= GAP_SECONDS);
        fills(&later) - fills(&earlier)
    });
    votes.sum::<i64>() > 0
}
