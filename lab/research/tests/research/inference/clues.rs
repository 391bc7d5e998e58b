//! All that a researcher could bring to bear on one task: the export, the study file, the pool's audio and the model.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;
use tactus_engine::{Engine, Options, Request, Strategy};
use tactus_study::export::{Export, Listen};
use tactus_types::{Feature, Track};

use super::trees::Column;

/// Below every real value.
const ABSENT: f32 = -1e9;

pub(super) type Clues = BTreeMap<String, f32>;

pub(super) struct Analyst<'a> {
    /// By name, with its place in the public ranking that ignores the context.
    pool: HashMap<String, (usize, &'a Track)>,
    /// A number for each text met so far.
    texts: HashMap<String, usize>,
}

impl<'a> Analyst<'a> {
    pub(super) fn new(pool: &'a [Track]) -> Self {
        let engine = Engine::in_memory(Options::default()).unwrap();
        engine.upsert_tracks(pool).unwrap();
        let request = Request::new("2026-05-04T12:00:00Z".parse().unwrap(), pool.len());
        let ranking = engine.recommend(&Request { strategy: Strategy::MumrWithoutContext, ..request }).unwrap();
        let rank = |track: &Track| ranking.iter().position(|pick| pick.id == track.id).unwrap_or(pool.len());
        Self {
            pool: pool.iter().map(|track| (track.id.clone(), (rank(track), track))).collect(),
            texts: HashMap::new(),
        }
    }

    /// The clues to each task. Fields are read from the JSON, so that a new one is used without being listed here.
    pub(super) fn clues(&mut self, export: &Export, counterbalance: usize) -> Vec<Clues> {
        let mut json = serde_json::to_value(export).unwrap();
        let tasks = json["listens"].take();
        // Random bits, which could only distract the classifier.
        json["pseudonym"].take();
        let mut of_person = Clues::from([("counterbalance".into(), counterbalance as f32)]);
        self.flatten("export", &json, &mut of_person);
        let of_task = |(place, task): (usize, &Listen)| {
            let mut clues = of_person.clone();
            self.flatten("task", &tasks[place], &mut clues);
            if let Some(day) = task.day {
                self.flatten("day", &json["days"][usize::from(day.get()) - 1], &mut clues);
            }
            clues.extend(self.places(&export.listens, place).map(|(name, count)| (name.into(), count as f32)));
            if let Some((rank, track)) = self.track(task) {
                let sound = Feature::ALL.map(|feature| Some((format!("{feature:?}"), track.features.get(feature)?)));
                clues.extend(sound.into_iter().flatten().chain([("rank".into(), rank as f32)]));
            }
            clues
        };
        export.listens.iter().enumerate().map(of_task).collect()
    }

    fn track(&self, task: &Listen) -> Option<(usize, &'a Track)> {
        task.track.as_ref().map(|name| self.pool[name.as_str()])
    }

    /// The side doors to a task's place in its day: where it is written, how often its arm came round, and its rank.
    fn places(&self, tasks: &[Listen], place: usize) -> [(&'static str, usize); 6] {
        let task = &tasks[place];
        let of_day = |tasks: &[Listen]| tasks.iter().filter(|other| other.day == task.day).count();
        let of_arm_and_day = || tasks.iter().filter(|other| (other.day, other.arm) == (task.day, task.arm));
        let rank = |task: &Listen| self.track(task).map(|(rank, _)| rank);
        [
            ("place", place),
            ("earlier", of_day(&tasks[..place])),
            ("later", of_day(&tasks[place + 1..])),
            ("of arm", of_arm_and_day().count()),
            ("ranked higher", of_arm_and_day().filter(|other| rank(other) < rank(task)).count()),
            ("ranked lower", of_arm_and_day().filter(|other| rank(other) > rank(task)).count()),
        ]
    }

    /// The items of a list are summed.
    fn flatten(&mut self, path: &str, value: &Value, clues: &mut Clues) {
        let number = match value {
            Value::Null => return,
            Value::Array(items) => return items.iter().for_each(|item| self.flatten(path, item, clues)),
            Value::Object(fields) => {
                return fields.iter().for_each(|(key, field)| self.flatten(&format!("{path}.{key}"), field, clues));
            }
            Value::Bool(flag) => f32::from(*flag),
            Value::Number(number) => number.as_f64().unwrap() as f32,
            Value::String(text) => {
                let next = self.texts.len();
                *self.texts.entry(text.clone()).or_insert(next) as f32
            }
        };
        *clues.entry(path.into()).or_default() += number;
    }
}

pub(super) fn columns(rows: &[Clues], wanted: impl Fn(&str) -> bool) -> Vec<Column> {
    let names: BTreeSet<_> = rows.iter().flat_map(Clues::keys).filter(|name| wanted(name)).collect();
    let values = |name| rows.iter().map(|row| row.get(name).copied().unwrap_or(ABSENT)).collect::<Vec<_>>();
    names.into_iter().filter_map(|name| Column::new(&values(name))).collect()
}
