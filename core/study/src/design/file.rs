//! The study file's syntax and rules.

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
    str::FromStr,
};

use jiff::civil::Date;
use serde::Deserialize;
use tactus_engine::Strategy;
use toml::{Spanned, Value};

use super::{Design, MAX_DAYS, PoolTrack};
use crate::{
    Arms, Counterbalance, Prompts,
    calendar::{DAY, midnight},
    export::Label,
};

const FORMAT: u32 = 1;
const PRIVATE_KEY_PREFIX: &str = "AGE-SECRET-KEY-";
const GAP_MINUTES: RangeInclusive<u32> = 15..=720;

pub(super) struct Mistake {
    pub offset: usize,
    pub problem: String,
}

type Checked<T> = Result<T, Mistake>;

#[derive(Deserialize)]
struct Version {
    format: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    id: Label,
    title: Spanned<String>,
    contact: Spanned<String>,
    public_key: Spanned<String>,
    first_day: Spanned<Value>,
    last_day: Spanned<Value>,
    days_each: Option<Spanned<u32>>,
    consent: Spanned<String>,
    prompts: PromptsTable,
    arms: ArmsTable,
    export: ExportTable,
    pool: Option<Spanned<BTreeMap<String, Spanned<String>>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PromptsTable {
    min_gap_minutes: Spanned<u32>,
    max_gap_minutes: Spanned<u32>,
    quiet_from: Spanned<Value>,
    quiet_until: Spanned<Value>,
    answer_within_minutes: Spanned<u32>,
    unprompted_tasks: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArmsTable {
    compare: Spanned<Vec<Spanned<Strategy>>>,
    counterbalance: Spanned<Counterbalance>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExportTable {
    level: Spanned<Level>,
    context_consent: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Level {
    Basic,
    Context,
}

pub(super) fn read(text: &str) -> Checked<Design> {
    // Checked before parsing, whose messages may quote the file.
    if let Some(offset) = text.find(PRIVATE_KEY_PREFIX) {
        let problem = "this is a private key, which must never be given to participants".into();
        return Err(Mistake { offset, problem });
    }
    let Version { format } = toml::from_str(text)?;
    if *format.get_ref() != FORMAT {
        return Err(mistake(&format, format!("this Tactus reads only format {FORMAT}; upgrade Tactus")));
    }
    let file: File = toml::from_str(text)?;
    let (first_day, last_day) = (date(&file.first_day)?, date(&file.last_day)?);
    let days_each = days_each(&file, (midnight(last_day) - midnight(first_day)) / DAY + 1)?;
    let bad_key = |_| mistake(&file.public_key, "public_key must be an age public key, which begins with age1");
    Ok(Design {
        id: file.id,
        title: filled(file.title, "title")?,
        contact: filled(file.contact, "contact")?,
        public_key: file.public_key.get_ref().trim().parse().map_err(bad_key)?,
        first_day,
        last_day,
        days_each,
        consent: filled(file.consent, "consent")?,
        context_consent: context_consent(file.export)?,
        prompts: prompts(&file.prompts)?,
        arms: arms(&file.arms, days_each)?,
        pool: file.pool.as_ref().map_or(Ok(Vec::new()), pool)?,
    })
}

fn days_each(file: &File, days_open: i64) -> Checked<u16> {
    if days_open < 1 {
        return Err(mistake(&file.last_day, "last_day must not be before first_day"));
    }
    let days = match &file.days_each {
        Some(days) => days_open.min(within(days, "days_each", 1..=MAX_DAYS.into())?.into()),
        None => days_open,
    };
    let too_long = || mistake(&file.last_day, format!("a study of over {MAX_DAYS} days needs days_each"));
    u16::try_from(days).ok().filter(|days| *days <= MAX_DAYS).ok_or_else(too_long)
}

fn context_consent(table: ExportTable) -> Checked<Option<String>> {
    match (table.level.get_ref(), table.context_consent) {
        (Level::Basic, _) => Ok(None),
        (Level::Context, Some(text)) => filled(text, "context_consent").map(Some),
        (Level::Context, None) => Err(mistake(&table.level, "this level needs a context_consent text")),
    }
}

fn prompts(table: &PromptsTable) -> Checked<Prompts> {
    let time = |value| parsed(value).ok_or_else(|| mistake(value, "a time must be on the 24-hour clock, as in 22:00"));
    let min_gap_minutes = within(&table.min_gap_minutes, "min_gap_minutes", GAP_MINUTES)?;
    let prompts = Prompts {
        min_gap_minutes,
        max_gap_minutes: within(&table.max_gap_minutes, "max_gap_minutes", min_gap_minutes..=*GAP_MINUTES.end())?,
        quiet_from: time(&table.quiet_from)?,
        quiet_until: time(&table.quiet_until)?,
        answer_within_minutes: within(&table.answer_within_minutes, "answer_within_minutes", 1..=min_gap_minutes)?,
        unprompted_tasks: table.unprompted_tasks,
    };
    if prompts.quiet_seconds() > DAY - 3600 {
        return Err(mistake(&table.quiet_until, "quiet hours must leave at least an hour of the day for prompts"));
    }
    Ok(prompts)
}

fn arms(table: &ArmsTable, days_each: u16) -> Checked<Arms> {
    let mut compare = Vec::new();
    for arm in table.compare.get_ref() {
        if compare.contains(arm.get_ref()) {
            return Err(mistake(arm, "this arm is listed twice"));
        }
        compare.push(*arm.get_ref());
    }
    if compare.is_empty() {
        return Err(mistake(&table.compare, "compare must list at least one arm"));
    }
    let counterbalance = *table.counterbalance.get_ref();
    if counterbalance == Counterbalance::Daily && compare.len() > days_each.into() {
        return Err(mistake(&table.counterbalance, "one arm a day needs at least as many days as arms"));
    }
    Ok(Arms { compare, counterbalance })
}

fn pool(table: &Spanned<BTreeMap<String, Spanned<String>>>) -> Checked<Vec<PoolTrack>> {
    if table.get_ref().is_empty() {
        return Err(mistake(table, "the pool is empty; list its tracks, or remove this line"));
    }
    let mut seen = HashSet::new();
    let track = |(name, line): (&String, &Spanned<String>)| {
        let name = Label::new(name).map_err(|problem| mistake(line, problem))?;
        let fingerprint = filled(line.clone(), "a fingerprint")?;
        if !seen.insert(fingerprint.clone()) {
            return Err(mistake(line, "another track in the pool has the same audio"));
        }
        Ok(PoolTrack { name, fingerprint })
    };
    table.get_ref().iter().map(track).collect()
}

fn date(value: &Spanned<Value>) -> Checked<Date> {
    let date = parsed(value).filter(|date: &Date| (1971..2199).contains(&date.year()));
    date.ok_or_else(|| mistake(value, "a date must be year-month-day, as in 2027-03-01, from 1971 to 2198"))
}

/// Dates and times may be written with or without quotes.
fn parsed<T: FromStr>(value: &Spanned<Value>) -> Option<T> {
    match value.get_ref() {
        Value::String(text) => text.parse().ok(),
        Value::Datetime(bare) => bare.to_string().parse().ok(),
        _ => None,
    }
}

fn filled(text: Spanned<String>, name: &str) -> Checked<String> {
    match text.get_ref().trim() {
        "" => Err(mistake(&text, format!("{name} must not be empty"))),
        trimmed => Ok(trimmed.replace("\r\n", "\n")),
    }
}

fn within(number: &Spanned<u32>, name: &str, range: RangeInclusive<u32>) -> Checked<u32> {
    let outside = || mistake(number, format!("{name} must be from {} to {}", range.start(), range.end()));
    Some(*number.get_ref()).filter(|number| range.contains(number)).ok_or_else(outside)
}

fn mistake<T>(value: &Spanned<T>, problem: impl Into<String>) -> Mistake {
    Mistake { offset: value.span().start, problem: problem.into() }
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        let problem = error.message().replace("expected u32", "expected a whole number, without quotes");
        Self { offset: error.span().map_or(0, |span| span.start), problem }
    }
}
