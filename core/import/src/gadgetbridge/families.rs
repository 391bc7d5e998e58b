//! What a row means in each family's table. Each function returns whether it took anything from the row.

use tactus_types::{Activity, BandMinute, LiveSample, Moment, plausible_bpm};

use super::{
    GadgetbridgeError,
    diary::{Diary, LONGEST_AVERAGE, MINUTE},
    export::{Export, MILLISECONDS},
};

const NOT_MEASURED: i64 = -1;
const HOUR: i64 = 60 * MINUTE;
const LONGEST_SLEEP: i64 = 24 * HOUR;
const ZEPP_OUTDOOR_RUN: i64 = 64;
/// Light sleep, deep sleep, dreaming, lying awake, and a nap.
const HUAWEI_SLEEP: [i64; 5] = [6, 7, 0x5656, 0x5658, 0x5659];
const PULSE_TABLES: [&str; 5] = [
    "CMF_HEART_RATE_SAMPLE",
    "COLMI_HEART_RATE_SAMPLE",
    "GENERIC_HEART_RATE_SAMPLE",
    "MOYOUNG_HEART_RATE_SAMPLE",
    "POLAR_H10_ACTIVITY_SAMPLE",
];
const SLEEP_TABLES: [&str; 2] = ["COLMI_SLEEP_SESSION_SAMPLE", "XIAOMI_SLEEP_TIME_SAMPLE"];

pub(super) fn read_all(export: &mut Export) -> Result<(), GadgetbridgeError> {
    let usual = ["STEPS", "HEART_RATE", "RAW_KIND"];
    let with_intensity = ["STEPS", "HEART_RATE", "RAW_KIND", "RAW_INTENSITY"];
    export.read("MI_BAND_ACTIVITY_SAMPLE", with_intensity, mi_band)?;
    export.read("HUAMI_EXTENDED_ACTIVITY_SAMPLE", with_intensity, zepp_os)?;
    export.read("XIAOMI_ACTIVITY_SAMPLE", ["STEPS", "HEART_RATE", "RAW_INTENSITY"], xiaomi)?;
    export.read("GARMIN_ACTIVITY_SAMPLE", usual, garmin)?;
    export.read("HUAWEI_ACTIVITY_SAMPLE", ["STEPS", "HEART_RATE", "RAW_KIND", "OTHER_TIMESTAMP"], huawei)?;
    export.read("COLMI_ACTIVITY_SAMPLE", ["STEPS"], colmi)?;
    export.read("PINE_TIME_ACTIVITY_SAMPLE", ["STEPS", "HEART_RATE"], pine_time)?;
    export.read("BANGLE_JSACTIVITY_SAMPLE", usual, bangle)?;
    for table in PULSE_TABLES {
        export.read(table, ["HEART_RATE"], |diary, at, [pulse]| diary.note_pulse(at, pulse))?;
    }
    SLEEP_TABLES.into_iter().try_for_each(|table| export.read(table, ["WAKEUP_TIME"], sleep))
}

/// A row without an intensity is a live one, whose steps the history holds too.
fn mi_band(diary: &mut Diary, at: i64, [steps, pulse, kind, intensity]: [i64; 4]) -> bool {
    let heart_rate = plausible_bpm(pulse);
    match [kind, intensity, steps].map(u8::try_from) {
        [Ok(raw_kind), Ok(intensity), Ok(steps)] => {
            diary.minutes.push(BandMinute { unix_minute: at / MINUTE, raw_kind, intensity, steps, heart_rate });
        }
        _ if intensity == NOT_MEASURED && heart_rate.is_some() => {
            diary.samples.push(LiveSample { unix_seconds: at, heart_rate, ..LiveSample::default() });
        }
        _ => return false,
    }
    true
}

/// All its kinds but one read like a Mi Band's.
fn zepp_os(diary: &mut Diary, at: i64, [steps, pulse, kind, intensity]: [i64; 4]) -> bool {
    let kind = if kind == ZEPP_OUTDOOR_RUN { Activity::Running.band_byte().into() } else { kind };
    mi_band(diary, at, [steps, pulse, kind, intensity])
}

/// The history leaves kind and intensity at zero. Live rows are marked as a Mi Band's are.
fn xiaomi(diary: &mut Diary, at: i64, [steps, pulse, intensity]: [i64; 3]) -> bool {
    let has_steps = intensity != NOT_MEASURED && diary.note_minute(at, steps);
    diary.note_pulse(at, pulse) || has_steps
}

/// A row is dated at the end of its minute, and its steps are the day's total.
fn garmin(diary: &mut Diary, end: i64, [total, pulse, kind]: [i64; 3]) -> bool {
    let start = end - MINUTE;
    let has_spell = diary.note_spell(start..end, common_kind(kind));
    let has_steps = total >= 0 && note_total(diary, end, total);
    diary.note_pulse(start, pulse) || has_steps || has_spell
}

fn note_total(diary: &mut Diary, at: i64, total: i64) -> bool {
    let (reported_at, previous) = (diary.reported_at.replace(at), diary.total);
    diary.total = previous.filter(|&(before, _)| before == total).or(Some((total, at)));
    let (Some(reported_at), Some((before, standing_since))) = (reported_at, previous) else { return false };
    // A fall is the reset at midnight.
    let rise = if total < before { total } else { total - before };
    // An old total is repeated until the watch logs the next, so a leap may belong to several rows.
    diary.note_span(reported_at..at, rise) || diary.note_span(standing_since..at, rise)
}

/// Each record is a row at its start, and another that only marks its end. The pulse may be a signed byte.
fn huawei(diary: &mut Diary, at: i64, [steps, pulse, kind, end]: [i64; 4]) -> bool {
    if end < at {
        return true;
    }
    let is_asleep = HUAWEI_SLEEP.contains(&kind) && note_sleep(diary, at, end);
    let has_steps = diary.note_minute(at, steps);
    let pulse = i8::try_from(pulse).map_or(pulse, |signed| signed.cast_unsigned().into());
    diary.note_pulse(at, pulse) || has_steps || is_asleep
}

/// A row holds the steps of the hour that it begins.
fn colmi(diary: &mut Diary, at: i64, [steps]: [i64; 1]) -> bool {
    diary.note_span(at..at + HOUR, steps)
}

/// A row has a pulse, or the steps since the last row that had any. Zero stands for the one that it lacks.
fn pine_time(diary: &mut Diary, at: i64, [steps, pulse]: [i64; 2]) -> bool {
    let has_steps = steps > 0 && diary.reported_at.replace(at).is_some_and(|since| diary.note_span(since..at, steps));
    diary.note_pulse(at, pulse) || has_steps
}

/// A row sums up the time since the row before.
fn bangle(diary: &mut Diary, end: i64, [steps, pulse, kind]: [i64; 3]) -> bool {
    let since = diary.reported_at.replace(end);
    let has_steps = since.is_some_and(|since| diary.note_span(since..end, steps));
    let start = since.unwrap_or(end - 1).max(end - LONGEST_AVERAGE);
    let has_spell = diary.note_spell(start..end, common_kind(kind));
    diary.note_pulse(end - 1, pulse) || has_steps || has_spell
}

fn sleep(diary: &mut Diary, at: i64, [woke_ms]: [i64; 1]) -> bool {
    note_sleep(diary, at, woke_ms / MILLISECONDS)
}

fn note_sleep(diary: &mut Diary, start: i64, end: i64) -> bool {
    Moment::UNIX_RANGE.contains(&end)
        && end - start <= LONGEST_SLEEP
        && diary.note_spell(start..end, Some(Activity::Lying))
}

/// Gadgetbridge's own kinds, which are no Mi Band's. For the rest, the steps say more than the kind.
fn common_kind(code: i64) -> Option<Activity> {
    match code {
        2 | 4 | 0x100_0000 | 0x200_0000 => Some(Activity::Lying),
        8 => Some(Activity::NotWorn),
        16 => Some(Activity::Running),
        128 => Some(Activity::Cycling),
        _ => None,
    }
}
