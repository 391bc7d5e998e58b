//! What one device's rows say, gathered minute by minute.

use std::{collections::BTreeMap, ops::Range};

use tactus_types::{Activity, BandMinute, LiveSample, plausible_bpm};

pub(super) const MINUTE: i64 = 60;
/// A Bangle.js reports every ten minutes, give or take. Over longer, an average would turn a walk into a rest.
pub(super) const LONGEST_AVERAGE: i64 = 11 * MINUTE;
/// Of a longer time with hardly a step, only the end is noted.
const LONGEST_REST: i64 = 60 * MINUTE;
const MOST_STEPS_A_MINUTE: i64 = u8::MAX as i64;
/// Devices commonly measure the pulse at least this often, so a longer time with no pulse or step is in doubt.
const MINUTES_BETWEEN_SIGNS: i64 = 30;
/// The Mi Band kind for light sleep. The store takes its other kind for sleep only with a pulse, as a table gives it too.
const LIGHT_SLEEP: u8 = 0x09;

#[derive(Default)]
pub(super) struct Diary {
    /// Minutes that came in a Mi Band's own terms.
    pub(super) minutes: Vec<BandMinute>,
    pub(super) samples: Vec<LiveSample>,
    /// When steps were last reported, for devices that count from one report to the next.
    pub(super) reported_at: Option<i64>,
    /// The running total, and since when it has stood, for devices that report one.
    pub(super) total: Option<(i64, i64)>,
    entries: BTreeMap<i64, Entry>,
    spells: Vec<(Range<i64>, Activity)>,
}

#[derive(Default)]
struct Entry {
    steps: Option<u8>,
    beats: u64,
    pulses: u64,
    activity: Option<Activity>,
}

/// Times are in Unix seconds. Each method that notes something returns whether it could.
impl Diary {
    pub(super) fn minutes_noted(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn note_pulse(&mut self, at: i64, bpm: i64) -> bool {
        let Some(bpm) = plausible_bpm(bpm) else { return false };
        let entry = self.entry(at);
        entry.beats += u64::from(bpm);
        entry.pulses += 1;
        true
    }

    /// Notes all the steps of a minute. Two such rows count the same steps.
    pub(super) fn note_minute(&mut self, at: i64, steps: i64) -> bool {
        let Ok(steps) = u8::try_from(steps) else { return false };
        let entry = self.entry(at);
        entry.steps = entry.steps.max(Some(steps));
        true
    }

    /// Adds the steps of a span, if that tells what each of its minutes was like.
    pub(super) fn note_span(&mut self, span: Range<i64>, steps: i64) -> bool {
        let length = span.end - span.start;
        let Some(count) = u16::try_from(steps).ok().filter(|_| length > 0) else { return false };
        if !is_on_foot(count) {
            self.spread(span.start.max(span.end - LONGEST_REST)..span.end, 0);
            self.spread(span.end - 1..span.end, steps);
        } else if length <= LONGEST_AVERAGE && steps * MINUTE <= MOST_STEPS_A_MINUTE * length {
            self.spread(span, steps);
        } else {
            return false;
        }
        true
    }

    /// Names what the wearer did, in those minutes of the span of which something else is known.
    pub(super) fn note_spell(&mut self, span: Range<i64>, activity: Option<Activity>) -> bool {
        let spell = activity.filter(|_| !span.is_empty()).map(|activity| (minutes_of(&span), activity));
        self.spells.extend(spell.clone());
        spell.is_some()
    }

    /// A minute whose steps are unknown gives only its mean pulse, as one sample.
    pub(super) fn close(mut self) -> (Vec<BandMinute>, Vec<LiveSample>) {
        self.apply_spells();
        let has_sign = |entry: &Entry| entry.pulses > 0 || entry.steps > Some(0);
        let signs: Vec<_> = self.entries.iter().filter(|(_, it)| has_sign(it)).map(|(&minute, _)| minute).collect();
        for (unix_minute, entry) in self.entries {
            let heart_rate = (entry.beats + entry.pulses / 2).checked_div(entry.pulses).and_then(plausible_bpm);
            let is_asleep = entry.activity == Some(Activity::Lying);
            let Some(steps) = entry.steps.or(is_asleep.then_some(0)) else {
                self.samples.push(LiveSample { unix_seconds: unix_minute * MINUTE, heart_rate, ..Default::default() });
                continue;
            };
            let activity = entry.activity.unwrap_or(Activity::from_cadence(steps.into()));
            let is_worn = is_asleep || (activity != Activity::NotWorn && is_among(&signs, unix_minute));
            // Each maker has its own scale of intensity. With none at all, the store takes the minute as unknown.
            let intensity = if is_worn { Activity::intensity_at_cadence(steps.into()) } else { 0 };
            let raw_kind = if is_asleep { LIGHT_SLEEP } else { activity.band_byte() };
            self.minutes.push(BandMinute { unix_minute, raw_kind, intensity, steps, heart_rate });
        }
        (self.minutes, self.samples)
    }

    fn entry(&mut self, at: i64) -> &mut Entry {
        self.entries.entry(at.div_euclid(MINUTE)).or_default()
    }

    /// Evenly, losing no step to rounding.
    fn spread(&mut self, span: Range<i64>, steps: i64) {
        let steps_before = |at: i64| steps * (at.clamp(span.start, span.end) - span.start) / (span.end - span.start);
        for start in minutes_of(&span).map(|minute| minute * MINUTE) {
            let share = steps_before(start + MINUTE) - steps_before(start);
            let noted = self.entry(start).steps.get_or_insert(0);
            *noted = noted.saturating_add(share.try_into().unwrap_or(u8::MAX));
        }
    }

    /// Where spells overlap the earlier one stands, and a walk outranks any claim of sleep or of not being worn.
    fn apply_spells(&mut self) {
        self.spells.sort_by_key(|(minutes, _)| minutes.start);
        let mut applied_until = i64::MIN;
        for (minutes, activity) in self.spells.drain(..) {
            let start = minutes.start.max(applied_until);
            applied_until = minutes.end.max(start);
            let excludes_steps = matches!(activity, Activity::Lying | Activity::NotWorn);
            for (_, entry) in self.entries.range_mut(start..applied_until) {
                if !(excludes_steps && entry.steps.is_some_and(|steps| is_on_foot(steps.into()))) {
                    entry.activity = Some(activity);
                }
            }
        }
    }
}

fn is_on_foot(steps_a_minute: u16) -> bool {
    Activity::from_cadence(steps_a_minute) != Activity::Still
}

/// The minutes that a span touches.
fn minutes_of(span: &Range<i64>) -> Range<i64> {
    span.start.div_euclid(MINUTE)..(span.end - 1).div_euclid(MINUTE) + 1
}

/// Whether a minute is one of the sorted `signs` of a wearer, or lies between two that are close together.
fn is_among(signs: &[i64], minute: i64) -> bool {
    let Err(next) = signs.binary_search(&minute) else { return true };
    let (before, after) = signs.split_at(next);
    before.last().zip(after.first()).is_some_and(|(before, after)| after - before <= MINUTES_BETWEEN_SIGNS)
}
