//! `tactus simulate --queue`

use anyhow::Result;
use serde::Serialize;
use tactus_engine::Options;
use tactus_sim::queue::{Fan, Sample, Stage, bare_artists, easy_going, fond_of_short_tracks, in_motion, newcomer};
use tactus_types::Track;

use crate::shell::{Shell, table};

/// One measure of one kind of listener.
#[derive(Serialize)]
struct Figure {
    listener: &'static str,
    measure: &'static str,
    /// One for each listener of that kind.
    values: Vec<f32>,
}

#[derive(Default)]
struct Figures(Vec<Figure>);

impl Figures {
    fn add<const N: usize>(&mut self, listener: &'static str, measures: [(&'static str, f32); N]) {
        for (measure, value) in measures {
            match self.0.iter_mut().find(|figure| (figure.listener, figure.measure) == (listener, measure)) {
                Some(figure) => figure.values.push(value),
                None => self.0.push(Figure { listener, measure, values: vec![value] }),
            }
        }
    }

    fn add_sample(
        &mut self,
        listener: &'static str,
        Sample { percentiles, length_percentile, distinct, lurch }: Sample,
    ) {
        self.add(
            listener,
            [
                ("lowest mean percentile of a feature", percentiles[0]),
                ("highest", percentiles[1]),
                ("mean percentile of length", length_percentile),
                ("different tracks", distinct as f32),
                ("step in energy, % of a shuffle's", lurch),
            ],
        );
    }

    fn add_newcomers(&mut self, stage: &Stage) -> Result<()> {
        self.add_sample("new, sitting still", newcomer(stage)?);
        self.add_sample("finishes 85% of anything", easy_going(stage)?);
        self.add_sample("leaves tracks at random", fond_of_short_tracks(stage)?);
        let body = in_motion(stage)?;
        let ([running, lying], [by_chance, by_default, as_goal]) = (body.energy_percentiles, body.in_step);
        self.add(
            "new, running",
            [
                ("percentile of the mean energy", running),
                ("% of the library in step", by_chance),
                ("% of picks in step", by_default),
                ("% with the goal `stride`", as_goal),
            ],
        );
        self.add("new, lying down late", [("percentile of the mean energy", lying)]);
        self.add("no features, 40 artists", [("artists in 100 plays", bare_artists(stage)? as f32)]);
        Ok(())
    }

    fn add_fan(&mut self, fan: &Fan, stage: &Stage) -> Result<()> {
        for (listener, tagged) in [("two genres, tagged", true), ("two genres, untagged", false)] {
            let month = fan.month(stage, tagged)?;
            let [calm, keep, lift] = month.goals;
            self.add(
                listener,
                [
                    ("% skipped in week one", month.skips[0]),
                    ("% skipped in week four", month.skips[1]),
                    ("most plays of one track", month.most_plays as f32),
                    ("% share of the rarer genre", month.rarer_share),
                    ("% in their genres under the worst goal", calm.loved.min(keep.loved).min(lift.loved)),
                    ("energy percentile among those, calm", calm.energy_percentile),
                    ("the same, lift", lift.energy_percentile),
                ],
            );
        }
        let history = fan.with_history(stage)?;
        self.add(
            "600 scrobbles of two genres",
            [
                ("% of the library", history.by_chance),
                ("% of picks", history.loved),
                ("% of those not scrobbled", history.new),
            ],
        );
        Ok(())
    }
}

pub(super) fn run(library: &[Track], listeners: u64, genres: Option<[String; 2]>, shell: &Shell) -> Result<()> {
    let (mut figures, options) = (Figures::default(), shell.options()?);
    let progress = shell.progress("Simulating", listeners);
    for seed in 0..listeners {
        let stage = Stage { library, options: Options { seed, ..options.clone() } };
        figures.add_newcomers(&stage)?;
        match genres.clone().map(Fan).or_else(|| Fan::drawn(library, seed)) {
            Some(fan) => figures.add_fan(&fan, &stage)?,
            None if seed == 0 => eprintln!("The library lacks two unlike genres of 4% to 13%. Name two with --genres."),
            None => {}
        }
        progress.inc(1);
    }
    drop(progress);

    let cells = |Figure { listener, measure, values }: &Figure| {
        let [least, most] = [f32::min, f32::max].map(|extreme| values.iter().copied().fold(f32::NAN, extreme));
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        [listener.to_string(), measure.to_string(), format!("{mean:.0}"), format!("{least:.0} to {most:.0}")]
    };
    shell.print(&figures.0, || {
        let table = table(["listener", "measure", "mean", "range"], figures.0.iter().map(cells));
        format!("Simulated listeners, {listeners} of each kind, on {} tracks.\n\n{table}", library.len())
    })
}
