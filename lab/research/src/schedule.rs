//! What a study file asks of participants, in words that show a mistake before it costs data.

use std::fmt;

use jiff::civil::{Date, Time};
use serde::Serialize;
use tactus_study::{Arm, Counterbalance, Design, Outcome, export::Terms};

use crate::wording::{arm_name, counted, order, outcome_name};

/// A study's timetable.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Schedule {
    title: String,
    first_day: Date,
    last_day: Date,
    days_each: u16,
    prompts_from: Time,
    prompts_until: Time,
    gap_minutes: [u32; 2],
    prompts_per_day: [usize; 2],
    answer_within_minutes: u32,
    unprompted_per_day: Option<u32>,
    listen_seconds: Option<u32>,
    arms: Vec<Arm>,
    counterbalance: Counterbalance,
    outcome: Outcome,
    pool: usize,
    asks_second_consent: bool,
    terms: Terms,
    /// What is allowed, but is likely to cost data.
    pub warnings: Vec<String>,
}

impl Schedule {
    /// The schedule of a design.
    pub fn of(design: &Design) -> Self {
        let prompts = &design.prompts;
        Self {
            title: design.title.clone(),
            first_day: design.first_day,
            last_day: design.last_day,
            days_each: design.days_each,
            prompts_from: prompts.quiet_until,
            prompts_until: prompts.quiet_from,
            gap_minutes: [prompts.min_gap_minutes, prompts.max_gap_minutes],
            prompts_per_day: prompts.per_day().into_inner().into(),
            answer_within_minutes: prompts.answer_within_minutes,
            unprompted_per_day: prompts.unprompted_per_day,
            listen_seconds: design.listen_seconds,
            arms: design.arms.compare.clone(),
            counterbalance: design.arms.counterbalance,
            outcome: design.outcome,
            pool: design.pool.len(),
            asks_second_consent: design.context_consent.is_some(),
            terms: design.terms(),
            warnings: warnings(design),
        }
    }
}

fn warnings(design: &Design) -> Vec<String> {
    let (prompts, pool) = (&design.prompts, design.pool.len());
    let tasks_a_day = prompts.mean_per_day() + f64::from(prompts.unprompted_per_day.unwrap_or(0));
    let needed = (tasks_a_day * f64::from(design.days_each)).ceil() as usize;
    let mut warnings = Vec::new();
    if design.is_first_format() {
        warnings.push(
            "release 0.1.0 of the app accepts format 1, and its exports reveal posture and movement; set format = 2"
                .into(),
        );
    }
    if prompts.come_at_night() {
        warnings.push("prompts come at night and not by day; check that the quiet hours are not swapped".into());
    }
    if (1..needed).contains(&pool) {
        let day = (pool as f64 / tasks_a_day).ceil();
        warnings.push(format!(
            "someone who does every task spends the pool on day {day}, which ends their study; it needs {needed} tracks"
        ));
    }
    if pool > 0 && prompts.unprompted_per_day.is_none() {
        warnings.push("unprompted tasks have no limit, so they can spend the pool; set unprompted_per_day".into());
    }
    warnings
}

impl fmt::Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first_day, last_day] = [self.first_day, self.last_day].map(|day| day.strftime("%A %-d %B %Y"));
        let [from, until] = [self.prompts_from, self.prompts_until].map(|time| time.strftime("%H:%M"));
        let ([shortest, longest], [fewest, most]) = (self.gap_minutes, self.prompts_per_day);
        let unprompted = match self.unprompted_per_day {
            None => "any number".into(),
            Some(0) => "none".into(),
            Some(limit) => format!("up to {limit} a day"),
        };
        let listening =
            self.listen_seconds.map_or("not required".into(), |seconds| format!("{seconds} s before rating"));
        let arms: Vec<_> = self.arms.iter().map(|arm| arm_name(*arm)).collect();
        let tracks = if self.pool == 0 { "each participant's own".into() } else { format!("a pool of {}", self.pool) };
        let second_consent = if self.asks_second_consent { "asked for" } else { "not asked for" };

        writeln!(out, "{}", self.title.replace(char::is_control, " "))?;
        writeln!(out, "Dates           {first_day} to {last_day}")?;
        writeln!(out, "Each person     {}", counted(self.days_each.into(), "day"))?;
        writeln!(out, "Prompts         from {from} until {until}, {shortest} to {longest} minutes apart")?;
        writeln!(
            out,
            "                {fewest} to {most} a day, each open for {} minutes",
            self.answer_within_minutes
        )?;
        writeln!(out, "Unprompted      {unprompted}")?;
        writeln!(out, "Listening       {listening}")?;
        writeln!(out, "Arms            {}; {}", arms.join(", "), order(self.counterbalance))?;
        writeln!(out, "Compared on     {}", outcome_name(self.outcome))?;
        writeln!(out, "Tracks          {tracks}")?;
        writeln!(out, "Second consent  {second_consent}")?;
        write!(out, "Terms           protocol {}, consent {}", self.terms.protocol, self.terms.consent)
    }
}
