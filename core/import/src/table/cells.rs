//! The spellings of a feature's value.

use tactus_types::{Feature, Track};
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::DurationUnit;
use crate::Time;

pub(super) const MILLISECONDS: f32 = 1000.0;
/// The wheels of keys move in fifths, and have twelve hours.
const FIFTH: u8 = 7;
const OCTAVE: u8 = 12;
/// A minor lies this many semitones above C major, at the same hour.
const RELATIVE_MINOR: u8 = 9;
/// The hour of C major on the Camelot wheel. In Open Key it is 1.
const CAMELOT_C: u8 = 8;
const ABSENT: [&str; 9] = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"];

/// A cell's meaning. Only the whole table can tell the scale of a bare number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Absent,
    Bare(f32),
    /// Already in the feature's own unit.
    Exact(f32),
}

pub(super) fn is_absent(text: &str) -> bool {
    ABSENT.iter().any(|mark| text.eq_ignore_ascii_case(mark))
}

/// `None` if the text means nothing for this feature.
pub(super) fn parse(feature: Feature, unit: DurationUnit, text: &str) -> Option<Cell> {
    let cell = match feature {
        Feature::Duration => duration(text, unit),
        _ => decimal(text).map(Cell::Bare).or_else(|| with_unit(feature, text)),
    };
    match (feature, cell) {
        // Spotify's own marks for "not detected".
        (Feature::Key | Feature::Mode, Some(Cell::Bare(-1.0))) | (Feature::Tempo, Some(Cell::Bare(0.0))) => {
            Some(Cell::Absent)
        }
        (Feature::Key | Feature::Mode, Some(Cell::Bare(value))) if value.fract() != 0.0 => None,
        (_, None) => is_absent(text).then_some(Cell::Absent),
        _ => cell,
    }
}

/// The year of `1999`, `1999-05-31`, `31/05/1999`, `19990531` or a spreadsheet's serial number.
pub(super) fn year(text: &str) -> Option<u16> {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let written = numbers.filter_map(|digits| digits.parse().ok()).find(|year| Track::YEARS.contains(year));
    written.or_else(|| Time::year_of(text)).filter(|year| Track::YEARS.contains(year))
}

/// A count such as `12`, `1,204` or, as Mixxx shows it, `(12)`.
pub(super) fn count(text: &str) -> Option<u32> {
    let text = text.trim_matches(['(', ')']);
    grouped(text)
        .or_else(|| decimal(text))
        .filter(|count| *count >= 0.0 && count.fract() == 0.0)
        .map(|count| count as u32)
}

/// A rating as a number, as stars such as `***` or `★★★☆☆`, or as `3 stars` or `3/5`.
pub(super) fn rating(text: &str) -> Option<Cell> {
    if text.chars().all(|mark| "*★⭐☆\u{fe0f} ".contains(mark)) {
        return Some(Cell::Exact(text.matches(['*', '★', '⭐']).count() as f32));
    }
    let stars = ["stars", "star", "/5"].iter().find_map(|unit| decimal(text.strip_suffix(unit)?.trim_end()));
    stars.map(Cell::Exact).or_else(|| decimal(text).filter(|rating| *rating <= u8::MAX.into()).map(Cell::Bare))
}

/// Features other than duration stay under 1,000, so a comma can only be a decimal one.
pub(super) fn decimal(text: &str) -> Option<f32> {
    let respelled = || {
        let text: String = text
            .nfkc()
            .map(|mark| match mark {
                ',' => '.',
                '\u{2212}' => '-',
                _ => mark,
            })
            .collect();
        // Accounting formats put negative numbers in brackets, or their sign last.
        let negative = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).or(text.strip_suffix('-'));
        negative.map_or_else(|| text.parse(), |text| format!("-{text}").parse())
    };
    text.parse().or_else(|_| respelled()).ok().filter(|value: &f32| value.is_finite())
}

fn with_unit(feature: Feature, text: &str) -> Option<Cell> {
    let text = text.to_lowercase();
    let before = |unit| decimal(text.strip_suffix(unit)?.trim_end());
    let value = match feature {
        Feature::Key => key(&text)?.0,
        Feature::Mode => mode(&text)?,
        Feature::Loudness => before("db")?,
        Feature::Tempo => before("bpm")?,
        _ => before("%")? / 100.0 * feature.range().end(),
    };
    Some(Cell::Exact(value))
}

fn mode(text: &str) -> Option<f32> {
    match text {
        "major" | "maj" | "true" => Some(1.0),
        "minor" | "min" | "m" | "false" => Some(0.0),
        _ => None,
    }
}

/// The pitch class, and the mode if it is named too: `g#`, `c♯/d♭`, `f minor`, `bbm`, `e-flat`, Camelot's `8a`, Open
/// Key's `1m`, or two of those, as in `8a (am)`.
pub(super) fn key(lower_case: &str) -> Option<(f32, Option<f32>)> {
    let spelled = || lower_case.replace(['-', ' '], "").replace("sharp", "#").replace("flat", "b");
    lower_case.split([' ', '(', '/']).next().and_then(on_a_wheel).or_else(|| note(&spelled()))
}

fn on_a_wheel(text: &str) -> Option<(f32, Option<f32>)> {
    let hour: u8 = text.strip_suffix(['a', 'b', 'm', 'd'])?.parse().ok().filter(|hour| (1..=OCTAVE).contains(hour))?;
    let hour_of_c = if text.ends_with(['a', 'b']) { CAMELOT_C } else { 1 };
    let major = text.ends_with(['b', 'd']);
    let pitch_class = (FIFTH * (hour + OCTAVE - hour_of_c) + if major { 0 } else { RELATIVE_MINOR }) % OCTAVE;
    Some((pitch_class.into(), Some(major.into())))
}

fn note(lower_case: &str) -> Option<(f32, Option<f32>)> {
    let name = lower_case.rsplit('/').next()?.trim();
    let natural = "c.d.ef.g.a.b".find(name.chars().next().filter(char::is_ascii_alphabetic)?)?;
    let rest = &name[1..];
    let sharp = rest.strip_prefix(['#', '♯']).map(|rest| (1, rest));
    let (shift, rest) = sharp.or(rest.strip_prefix(['b', '♭']).map(|rest| (11, rest))).unwrap_or((0, rest));
    let mode = if rest.is_empty() { None } else { Some(mode(rest.trim())?) };
    Some((((natural + shift) % 12) as f32, mode))
}

fn duration(text: &str, unit: DurationUnit) -> Option<Cell> {
    if text.contains(':') {
        return text.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + decimal(part)?)).map(Cell::Exact);
    }
    let suffixes = [("ms", DurationUnit::Milliseconds), ("s", DurationUnit::Seconds), ("min", DurationUnit::Minutes)];
    let stated = suffixes.into_iter().find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?.trim_end(), unit)));
    let (text, unit) = stated.unwrap_or((text, unit));
    Some(match unit {
        DurationUnit::Milliseconds => Cell::Exact(grouped(text).or_else(|| decimal(text))? / MILLISECONDS),
        DurationUnit::Seconds => Cell::Exact(decimal(text).or_else(|| grouped(text))?),
        DurationUnit::Minutes => Cell::Exact(decimal(text)? * 60.0),
        DurationUnit::Unstated => Cell::Bare(grouped(text).or_else(|| decimal(text))?),
    })
}

/// A number with its thousands marked, such as `220,386` or `1 220 386,0`.
fn grouped(text: &str) -> Option<f32> {
    let mark =
        text.chars().find(|mark| !mark.is_ascii_digit()).filter(|mark| ",.' \u{a0}\u{202f}\u{2019}".contains(*mark))?;
    let digits = |group: &str| group.chars().take_while(char::is_ascii_digit).count();
    let mut groups = text.split(mark);
    let well_formed = !text.contains(['e', 'E'])
        && (1..=3).contains(&digits(groups.next()?))
        && groups.all(|group| digits(group) == 3);
    well_formed.then(|| decimal(&text.replace(mark, ""))).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_in_every_common_spelling() {
        let keys = ["g#", "c♯/d♭", "bb", "b", "f minor", "bbm", "8a", "8b", "1b", "12a"].map(|text| key(text).unwrap());
        let (major, minor) = (Some(1.0), Some(0.0));
        let expected = [(8.0, None), (1.0, None), (10.0, None), (11.0, None), (5.0, minor)];
        assert_eq!(keys[..5], expected);
        assert_eq!(keys[5..], [(10.0, minor), (9.0, minor), (0.0, major), (11.0, major), (1.0, minor)]);
        for (text, same) in [("1m", "am"), ("10d", "eb major"), ("08a (am)", "am"), ("e-flat minor", "d#m/ebm")] {
            assert_eq!(key(text).unwrap(), key(same).unwrap(), "{text}");
        }
        assert_eq!(["h", "é", "13a", "255a", "", "dog"].map(key), [None; 6]);
    }

    #[test]
    fn milliseconds_are_read_with_any_thousands_mark() {
        for text in [
            "220386",
            "220386.0",
            "220,386",
            "220.386",
            "220 386,0",
            "220,386.00",
            "2.20386E+05",
            "２２０３８６",
            "3:40.386",
            "220386 ms",
            "220.386s",
        ] {
            let Some(Cell::Exact(seconds)) = duration(text, DurationUnit::Milliseconds) else { panic!("{text}") };
            assert!((seconds - 220.386).abs() < 1e-3, "{text}");
        }
    }
}
