//! The report: one HTML file with no scripts, and nothing to fetch.

mod plot;

use anyhow::Result;
use minijinja::{Environment, UndefinedBehavior, context, value::Serde};
use tactus_study::{Counterbalance, Design, Outcome};
use tactus_types::Emotion;

use self::plot::{Plot, Series};
use crate::{
    Merged,
    analysis::{Analysis, ArmSummary, Comparison, Estimate, FEWEST_PER_CELL},
    wording::{arm_name, order, outcome_name, unit},
};

/// Names that end in `.html` turn on escaping.
const TEMPLATES: [(&str, &str); 3] = [
    ("report.html", include_str!("../../templates/report.html")),
    ("plots.html", include_str!("../../templates/plots.html")),
    ("report.css", include_str!("../../templates/report.css")),
];

pub(crate) fn render(design: &Design, merged: &Merged) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("fixed", |value: f64, decimals: usize| fixed(value, decimals));
    environment.add_filter("grouped", grouped);
    TEMPLATES.into_iter().try_for_each(|(name, source)| environment.add_template(name, source))?;

    let analysis = &merged.analysis;
    let by_arm = |measure: fn(&ArmSummary) -> &Option<Estimate>| -> Vec<_> {
        analysis.arms.iter().map(|arm| Series::new(arm_name(arm.arm), measure(arm))).collect()
    };
    Ok(environment.get_template("report.html")?.render(context! {
        title => design.title.as_str(),
        first_day => design.first_day.strftime("%-d %B %Y").to_string(),
        last_day => design.last_day.strftime("%-d %B %Y").to_string(),
        pool => design.pool.len(),
        order => order(design.arms.counterbalance),
        one_arm_each => design.arms.counterbalance == Counterbalance::BetweenPeople,
        outcome => outcome_name(design.outcome),
        unit => unit(design.outcome),
        version => env!("CARGO_PKG_VERSION"),
        data => Serde(analysis),
        set_aside => Serde(&merged.set_aside),
        mismatches => Serde(&merged.mismatches),
        first_format => merged.first_format,
        listen_seconds => design.listen_seconds,
        terms => Serde(design.terms()),
        findings => Serde(findings(analysis)),
        ratings => Serde(Plot::of_ratings(&by_arm(|arm| &arm.rating))),
        comparisons => Serde(Plot::of_differences(&comparisons(analysis))),
        valence => Serde(Plot::of_differences(&by_arm(|arm| &arm.valence_change))),
        arousal => Serde(Plot::of_differences(&by_arm(|arm| &arm.arousal_change))),
        emotions => Serde(Emotion::ALL),
        fewest_per_cell => FEWEST_PER_CELL,
        answer_shares => Serde(tenths(analysis.adherence.answered.as_ref())),
    })?)
}

fn comparisons(analysis: &Analysis) -> Vec<Series<'_>> {
    let series = analysis.comparisons.iter().map(|comparison| Series {
        against: Some(arm_name(comparison.against)),
        p: comparison.p,
        faint: !comparison.significant,
        ..Series::new(arm_name(comparison.arm), &comparison.difference)
    });
    series.collect()
}

impl Comparison {
    /// The difference as a sentence, if it is significant.
    pub fn finding(&self) -> Option<String> {
        let difference = self.difference.as_ref().filter(|_| self.significant)?;
        let [low, high] = difference.interval?.map(f64::abs);
        let (size, direction) = (difference.mean.abs(), if difference.mean > 0.0 { "higher" } else { "lower" });
        let result = match self.outcome {
            Outcome::Rating => format!("was rated {size:.2} stars {direction}"),
            Outcome::ValenceChange => format!("left valence {size:.2} points {direction}"),
            Outcome::ArousalChange => format!("left arousal {size:.2} points {direction}"),
        };
        Some(format!(
            "{} {result} than {} (95% interval {:.2} to {:.2}).",
            arm_name(self.arm),
            arm_name(self.against),
            low.min(high),
            low.max(high),
        ))
    }
}

fn findings(analysis: &Analysis) -> Vec<String> {
    analysis.comparisons.iter().filter_map(Comparison::finding).collect()
}

/// How many participants answered under 10% of their prompts, under 20%, and so on.
fn tenths(answered: Option<&Estimate>) -> [usize; 10] {
    let mut counts = [0; 10];
    for share in answered.iter().flat_map(|answered| &answered.values) {
        counts[((share * 10.0) as usize).min(9)] += 1;
    }
    counts
}

/// With a true minus sign, and none before a zero.
fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|digit| !matches!(digit, '0' | '.')) { format!("−{digits}") } else { digits }
}

fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
