//! Everything that listens change.

use serde::{Deserialize, Serialize};
use tactus_models::ModelError;
use tactus_types::{Feature, Feedback, Situation, TrackKey};

use crate::{
    Listen, PersonalModel, Settings, Subject, ThesisAgent,
    agent::{Agent, Habits},
    forecast::{self, Prospect, Signals},
    library::Library,
    queue::BodyTrust,
    record::Records,
    reward,
};

/// However many plays a total sums up, they were of one track, and say only so much of others like it.
const GREATEST_WEIGHT: f32 = 3.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Learned {
    pub personal: PersonalModel,
    pub records: Records,
    pub body: BodyTrust,
    pub agent: Agent,
    pub thesis: ThesisAgent,
    pub habits: Habits,
}

impl Learned {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            personal: PersonalModel::new(settings.personal),
            records: Records::new(settings.personal.usual_rating),
            body: BodyTrust::default(),
            agent: Agent::new(settings.agent),
            thesis: ThesisAgent::new(settings.thesis),
            habits: Habits::default(),
        }
    }

    /// Takes in a listen, which must be no earlier than the last. One of a track that is not in `library` is passed over.
    pub(crate) fn learn(&mut self, library: &Library, listen: &Listen) -> Result<(), ModelError> {
        let Some(at) = library.row_of(listen.key) else { return Ok(()) };
        if self.records.sitting.is_over(listen.unix_seconds()) {
            self.records.sitting.begin_anew();
            self.personal.begin_sitting();
        }
        if listen.weight > 0.0 && listen.feedback != Feedback::NotNow {
            self.study(library, at, listen)?;
        }
        self.records.note(listen);
        Ok(())
    }

    fn study(&mut self, library: &Library, at: usize, listen: &Listen) -> Result<(), ModelError> {
        let &Listen { context, situation, feedback, .. } = listen;
        let (row, subject) = (&library.rows[at], library.subject(at, &library.priors.leaning(situation)?));
        let listens = listen.weight * self.records.sitting.attention(listen);
        let Some((rating, outcome)) = listen.rating().zip(listen.outcome()) else {
            self.records.count(listen, &subject.traits, listens);
            return Ok(());
        };

        let weight = listens.min(listens.sqrt()).min(GREATEST_WEIGHT);
        let lesson = self.personal.study(&subject, situation, rating, weight);
        let signals = forecast::plain_signals(&self.records, &prospect(library, at, &subject, lesson.taste, situation));
        self.body.judge(situation, row, outcome, weight);
        self.records.count(listen, &subject.traits, listens);
        self.records.sitting.judge(listen, outcome, &signals, weight);
        self.agent.note_feedback(context, rating);
        if let Some(emotion) = row.emotion {
            self.agent.learn(context, emotion, &lesson, rating, weight);
            self.thesis.learn(context, emotion, reward::reward(feedback));
            self.habits.note(context, emotion, feedback);
        }
        Ok(())
    }

    /// What the forecast goes by, for each of some tracks if it were played next.
    pub(crate) fn signals(
        &self,
        library: &Library,
        situation: &Situation,
        keys: &[TrackKey],
    ) -> Result<Vec<Signals>, ModelError> {
        let (taste, leaning) = (self.personal.taste(situation), library.priors.leaning(situation)?);
        let signals = keys.iter().filter_map(|&key| library.row_of(key)).map(|at| {
            let subject = library.subject(at, &leaning);
            let offset = self.personal.offset(&subject.traits);
            let rating = taste.rating(&subject.basis, subject.sound.as_ref(), subject.prior, offset);
            forecast::signals(&self.records, &prospect(library, at, &subject, rating, situation))
        });
        Ok(signals.collect())
    }
}

fn prospect<'a>(
    library: &Library,
    at: usize,
    subject: &'a Subject,
    rating: f32,
    situation: &Situation,
) -> Prospect<'a> {
    Prospect {
        key: library.rows[at].key,
        traits: &subject.traits,
        rating,
        seconds: library.details[at].features.get(Feature::Duration),
        now: situation.moment.unix_seconds(),
    }
}
