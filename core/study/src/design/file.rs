//! The study file's syntax and rules.

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Design, MAX_DAYS, PoolTrack, spelling};
use crate::{
    Arm, Arms, Counterbalance, Outcome, Prompts,
    calendar::{DAY, midnight},
    export::Label,
};

/// Format 2 is refused by release 0.1.0, whose exports give more away than its consent drafts say.
const FORMAT: u32 = 2;
pub(super) const FIRST_FORMAT: u32 = 1;
const PRIVATE_KEY_PREFIX: &str = "AGE-SECRET-KEY-";
const GAP_MINUTES: RangeInclusive<u32> = 15..=720;
const LISTEN_SECONDS: RangeInclusive<u32> = 1..=600;
const UNPROMPTED_PER_DAY: RangeInclusive<u32> = 1..=100;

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
    format: u32,
    id: Label,
    title: Spanned<String>,
    contact: Spanned<String>,
    public_key: Spanned<String>,
    first_day: Spanned<Value>,
    last_day: Spanned<Value>,
    days_each: Option<Spanned<u32>>,
    consent: Spanned<String>,
    prompts: PromptsTable,
    task: Option<TaskTable>,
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
    unprompted_per_day: Option<Spanned<u32>>,
    #[serde(default)]
    at_night: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TaskTable {
    listen_seconds: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArmsTable {
    compare: Spanned<Vec<Spanned<Arm>>>,
    counterbalance: Spanned<Counterbalance>,
    #[serde(default)]
    outcome: Outcome,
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
    let Version { format } = toml::from_str(text).map_err(|error| syntax_mistake(text, error))?;
    if !(FIRST_FORMAT..=FORMAT).contains(format.get_ref()) {
        let problem = format!("this Tactus reads only formats {FIRST_FORMAT} to {FORMAT}; upgrade Tactus");
        return Err(mistake(&format, problem));
    }
    let file: File = toml::from_str(text)?;
    let date = |value: &Spanned<Value>| spelling::date(value.get_ref()).ok_or_else(|| mistake(value, spelling::DATE));
    let (first_day, last_day) = (date(&file.first_day)?, date(&file.last_day)?);
    let days_each = days_each(&file, (midnight(last_day) - midnight(first_day)) / DAY + 1)?;
    let bad_key = |_| mistake(&file.public_key, "public_key must be an age public key, which begins with age1");
    Ok(Design {
        format: file.format,
        id: file.id,
        title: filled(file.title, "title")?,
        contact: filled(file.contact, "contact")?,
        public_key: file.public_key.get_ref().trim().parse().map_err(bad_key)?,
        first_day,
        last_day,
        days_each,
        consent: filled(file.consent, "consent")?,
        context_consent: context_consent(file.export)?,
        prompts: prompts(&file.prompts, file.format)?,
        listen_seconds: file
            .task
            .map(|task| within(&task.listen_seconds, "listen_seconds", LISTEN_SECONDS))
            .transpose()?,
        arms: arms(&file.arms, days_each)?,
        outcome: file.arms.outcome,
        pool: file.pool.as_ref().map_or(Ok(Vec::new()), pool)?,
    })
}

fn syntax_mistake(text: &str, error: toml::de::Error) -> Mistake {
    let mistake = Mistake::from(error);
    spelling::cause(text, mistake.offset).map_or(mistake, |(offset, cause)| Mistake { offset, problem: cause.into() })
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

fn prompts(table: &PromptsTable, format: u32) -> Checked<Prompts> {
    let time = |value: &Spanned<Value>| spelling::time(value.get_ref()).ok_or_else(|| mistake(value, spelling::TIME));
    let limit = table.unprompted_per_day.as_ref().map(|limit| within(limit, "unprompted_per_day", UNPROMPTED_PER_DAY));
    let min_gap_minutes = within(&table.min_gap_minutes, "min_gap_minutes", GAP_MINUTES)?;
    let prompts = Prompts {
        min_gap_minutes,
        max_gap_minutes: within(&table.max_gap_minutes, "max_gap_minutes", min_gap_minutes..=*GAP_MINUTES.end())?,
        quiet_from: time(&table.quiet_from)?,
        quiet_until: time(&table.quiet_until)?,
        answer_within_minutes: within(&table.answer_within_minutes, "answer_within_minutes", 1..=min_gap_minutes)?,
        unprompted_per_day: if table.unprompted_tasks { limit.transpose()? } else { Some(0) },
    };
    if prompts.quiet_seconds() > DAY - 3600 {
        return Err(mistake(&table.quiet_until, "quiet hours must leave at least an hour of the day for prompts"));
    }
    // Format 1 had no way to say that this is meant, and its files must still open.
    if prompts.come_at_night() && !table.at_night && format > FIRST_FORMAT {
        let problem =
            "prompts would come at night and not by day; swap quiet_from and quiet_until, or add at_night = true";
        return Err(mistake(&table.quiet_from, problem));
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
