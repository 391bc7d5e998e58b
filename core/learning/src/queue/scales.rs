//! Weighs each track for one request. All that the queue owes the listener meets here, as log-odds of being drawn.

use tactus_types::{Context, Emotion, Goal};

use super::{
    Query,
    body::Body,
    goal::Pull,
    standing::{LastPlay, Merit, Standing},
    steering::Steering,
};
use crate::{
    Leaning, QueueSettings, Settings,
    chance::logistic,
    forecast::Signal,
    learned::Learned,
    library::{Library, POOLS},
    personal::Taste,
    record::{DAY_SECONDS, fading},
};

/// Half of a track's fatigue is gone after this many days, and it has half of its gain for neglect after this many.
const FATIGUE_DAYS: f32 = 6.0;
const NEGLECT_DAYS: f32 = 60.0;
/// The log-odds between a known track and a new one, at either end of the adventure setting.
const ADVENTURE_GAP: f32 = 5.0;
/// How much sharper taste is at the familiar end, and blunter at the adventurous one.
const ADVENTURE_SHARPNESS: f32 = 1.7;
/// How much sharper taste is under a goal, so that the goal moves within it.
const GOAL_SHARPNESS: f32 = 1.7;
/// The chance of a finish that one level of the rating scale is worth.
const CHANCE_PER_LEVEL: f32 = 0.6;
/// How much more the agent's word counts with a listener who could not be better pleased.
const CONTENT_SHARPNESS: f32 = 3.0;

/// What a track gains in log-odds of being drawn, by cause.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gains {
    /// For its chance of being finished, leaving out its length and the like.
    pub appeal: f32,
    pub lift: f32,
    pub variety: f32,
    /// For how long ago it was heard, if ever.
    pub freshness: f32,
    pub steering: f32,
    pub mood: f32,
    pub energy: f32,
    pub beat: f32,
}

impl Gains {
    #[inline(always)]
    pub(super) fn total(self) -> f32 {
        let Self { appeal, lift, variety, freshness, steering, mood, energy, beat } = self;
        (appeal + lift + variety + freshness) + (steering + mood + energy + beat)
    }
}

pub(super) struct Scales<'a> {
    pub library: &'a Library,
    pub learned: &'a Learned,
    pub standing: &'a Standing,
    pub query: &'a Query<'a>,
    pub body: Body,
    pub steering: Option<Steering>,
    settings: QueueSettings,
    leaning: Leaning,
    taste: Taste,
    pull: Option<Pull>,
    /// The log-odds of a finish are `base + per_level × rating`, plus the record.
    base: f32,
    per_level: f32,
    usual_chance: f32,
    sharpness: f32,
    /// From −1, familiar, to 1, adventurous.
    adventure: f32,
}

impl<'a> Scales<'a> {
    pub(super) fn new(
        (library, learned, standing): (&'a Library, &'a Learned, &'a Standing),
        query: &'a Query,
        leaning: Leaning,
        settings: &Settings,
    ) -> Self {
        let (situation, records) = (query.situation, &learned.records);
        let usual = settings.forecast.usual(records);
        let per_level = settings.forecast.of(Signal::Taste) + settings.queue.conviction * learned.personal.strength();
        let adventure = query.adventure / Query::BALANCED - 1.0;
        let for_goal =
            if query.goal.is_some_and(|goal| goal != Goal::Keep) || situation.mood.is_some() && query.goal.is_some() {
                GOAL_SHARPNESS
            } else {
                1.0
            };
        Self {
            library,
            learned,
            standing,
            query,
            body: Body::new(situation, query.goal, &learned.body),
            steering: Steering::new(library, &records.sitting, query, &settings.queue),
            settings: settings.queue,
            leaning,
            taste: learned.personal.taste(situation),
            pull: Pull::new(query.goal, situation.mood, &settings.queue),
            base: usual
                - per_level * records.sitting.served[Signal::Taste as usize]
                - settings.forecast.of_served(records),
            per_level,
            usual_chance: logistic(usual),
            sharpness: settings.queue.sharpness * for_goal * ADVENTURE_SHARPNESS.powf(-adventure),
            adventure,
        }
    }

    /// The personal model's rating.
    #[inline(always)]
    pub(super) fn rating(&self, at: usize) -> f32 {
        let row = &self.library.rows[at];
        self.taste.rating(
            &row.basis,
            row.sounding.sound.as_ref(),
            self.leaning.prior(&row.assessment),
            self.standing.merits[at].rating,
        )
    }

    #[inline(always)]
    pub(super) fn gains(&self, at: usize) -> Gains {
        let (row, Merit { record, lift, variety, .. }) = (&self.library.rows[at], self.standing.merits[at]);
        // A chance levels off where its log-odds do not, so the well liked share the draw and no extreme takes it.
        let chance = logistic(self.base + self.per_level * self.rating(at) + record);
        Gains {
            appeal: self.sharpness
                * (chance
                    - self.usual_chance
                    - self.settings.satisfaction * (chance - self.settings.good_enough).max(0.0)),
            lift: self.lift(lift),
            // Whoever names a track to start from wants more of it, however much they have had.
            variety: if self.query.like.is_some() || self.query.goal == Some(Goal::Keep) { 0.0 } else { variety },
            freshness: self.standing.last_plays[at].map_or(0.0, |last| self.freshness(last)),
            steering: self.steering.as_ref().map_or(0.0, |steering| steering.gain(row)),
            mood: self.pull.as_ref().map_or(0.0, |pull| pull.gain(row)),
            energy: self.body.for_energy(row),
            beat: self.body.for_beat(row),
        }
    }

    /// Roughly what one trait's merit gains a track, to tell which of them decided a pick.
    pub(super) fn gain_from(&self, merit: Merit) -> f32 {
        let slope = self.usual_chance * (1.0 - self.usual_chance);
        self.sharpness * slope * (self.per_level * merit.rating + merit.record) + self.lift(merit.lift)
    }

    #[inline(always)]
    fn lift(&self, lift: f32) -> f32 {
        self.settings.lift * (1.0 - self.adventure / 2.0) * lift
    }

    pub(super) fn days_since_play(&self, at: usize) -> Option<f32> {
        self.standing.last_plays[at].map(|last| self.days_since(last))
    }

    /// A play dated just after the request counts too, since clocks get corrected.
    #[inline(always)]
    fn days_since(&self, last: LastPlay) -> f32 {
        (self.query.now() - last.unix_seconds).abs() as f32 / DAY_SECONDS
    }

    /// Against a track that has never been played.
    #[inline(always)]
    fn freshness(&self, last: LastPlay) -> f32 {
        let (QueueSettings { fatigue, wear, neglect, .. }, days) = (self.settings, self.days_since(last));
        let tiredness = fatigue / (1.0 + (days / FATIGUE_DAYS).powi(2)) + wear * (last.lately - 1.0) * fading(days);
        neglect * days / (days + NEGLECT_DAYS) - tiredness - self.adventure * ADVENTURE_GAP
    }

    /// What the agent adds for each emotion, and last for having none.
    pub(super) fn favours(&self) -> [f32; POOLS] {
        let (agent, context) = (&self.learned.agent, Context::of(self.query.situation));
        let per_level = self.sharpness * CHANCE_PER_LEVEL * (1.0 + CONTENT_SHARPNESS * agent.contentment(context));
        std::array::from_fn(|pool| {
            Emotion::ALL.get(pool).map_or(0.0, |&emotion| per_level * agent.favour(context, emotion))
        })
    }
}
