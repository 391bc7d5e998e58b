//! A pick's reason as data that a host can put in its own words, and in English.

use serde::{Deserialize, Serialize};
use tactus_types::{Activity, Context, Emotion, Situation, Track, names, names::Name};

use super::body;
use crate::traits::{Trait, genre_words};

const ADJECTIVES: [&str; 8] = ["cheerful", "upbeat", "energetic", "tense", "dark", "melancholy", "quiet", "mellow"];

/// What did most to get a track picked. Each is given only when the fact that it states holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It is like the track that the picks start from.
    LikeStart,
    /// It is like the track that was just chosen, finished or queued.
    FollowsLast,
    /// It is unlike the tracks that were just skipped.
    AwayFromSkips,
    /// The goal is to keep on, and it is like the last tracks that were liked.
    MoreOfTheSame,
    /// The goal is to calm down.
    Calm,
    /// The goal is to be lifted.
    Lift,
    /// The goal is to keep the reported mood.
    KeepsMood,
    /// It is near the reported mood.
    NearMood,
    /// Its beat fits [`Reason::cadence`].
    InStep,
    /// It is lively, and the listener is on the move.
    LivelyOnTheMove,
    /// It is quiet, and the listener is lying down late in the day.
    QuietAtRest,
    /// The listener usually finishes this very track.
    Favourite,
    /// They usually finish the artist that [`Reason::subject`] names.
    FinishedArtist,
    /// They often play that artist by their own choice, here or in an imported history.
    PlayedArtist,
    /// They usually finish the genre that [`Reason::subject`] names.
    FinishedGenre,
    /// They often play that genre by their own choice.
    PlayedGenre,
    /// In this context they usually replay tracks of its emotion.
    ReplayedEmotion,
    /// In this context they usually finish them.
    FinishedEmotion,
    /// In this context they usually finish them or rate them highly.
    LikedEmotion,
    /// It sounds like tracks that they have liked.
    Taste,
    /// They have not heard it for over a month.
    Neglected,
    /// It has never been played, and nothing else speaks for it.
    Unheard,
    /// It has been played before, and nothing else speaks for it.
    Variety,
    /// It was heard lately, but no other track is left.
    NothingFresher,
    /// A study's arm drew it at random.
    Chance,
    /// A study's arm took MUMR's best for the situation.
    ModelHere,
    /// A study's arm took MUMR's best without the situation.
    ModelInGeneral,
    /// A study's arm let the thesis's agent choose its emotion.
    Agent,
}

/// Why a track was picked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// What did most to get it picked.
    pub cause: Cause,
    /// The artist or genre that the cause speaks of.
    pub subject: Option<String>,
    /// In steps a minute, for [`Cause::InStep`].
    pub cadence: Option<u16>,
    /// What the listener was doing, if any reading tells.
    pub activity: Option<Activity>,
    #[serde(skip)]
    about: Option<Name>,
}

impl Reason {
    pub(super) fn new(cause: Cause, situation: &Situation) -> Self {
        let activity = Context::movement(situation).map(|moving| match (moving, body::activity(situation)) {
            (true, Some(doing @ (Activity::Running | Activity::Cycling))) | (false, Some(doing @ Activity::Lying)) => {
                doing
            }
            (true, _) => Activity::Walking,
            (false, _) => Activity::Still,
        });
        Self { cause, subject: None, cadence: None, activity, about: None }
    }

    pub(super) fn about(self, subject: &Trait) -> Self {
        Self { about: Some(subject.name), ..self }
    }

    /// Fills in [`Self::subject`] as the picked track spells it. Learning keeps no text.
    pub fn name_subject(&mut self, track: &Track) {
        let Some(wanted) = self.about.take() else { return };
        let mut artists = track.artist.iter().flat_map(|credit| names::artists(credit));
        let genre = || {
            let genres = || track.genre.iter().flat_map(|tag| names::genres(tag));
            let is_wanted = |name: &str| Trait::genre(name).name == wanted;
            let by_word = |genre: &str| {
                let word = genre_words(genre).into_iter().find(|word| is_wanted(word))?;
                // The K of "K-pop" is no name for a genre.
                Some(if word.split(' ').any(|part| part.len() == 1) { genre.into() } else { word })
            };
            genres().find(|genre| is_wanted(genre)).map(String::from).or_else(|| genres().find_map(by_word))
        };
        self.subject = artists.find(|name| Trait::artist(name).name == wanted).or_else(genre);
    }

    /// The reason in a few English words, for a track of this emotion that was picked in this context.
    pub fn in_english(&self, context: Context, emotion: Option<Emotion>) -> String {
        let adjective = emotion.map(|emotion| ADJECTIVES[emotion as usize]);
        let kind = adjective.unwrap_or("such");
        let something = adjective.map_or("something".into(), |adjective| format!("something {adjective}"));
        let subject = self.subject.as_deref().unwrap_or_default();
        let why = match self.cause {
            Cause::LikeStart => "like the track that you started from".into(),
            Cause::FollowsLast => "follows on from the last track".into(),
            Cause::AwayFromSkips => format!("{something}, for a change from what you skipped"),
            Cause::MoreOfTheSame => "more of the same".into(),
            Cause::Calm => format!("{something}, to calm you down"),
            Cause::Lift => format!("{something}, to lift you up"),
            Cause::KeepsMood => format!("{something}, to keep your mood"),
            Cause::NearMood => format!("{something}, close to how you feel"),
            Cause::InStep => format!("its beat fits your {} steps a minute", self.cadence.unwrap_or_default()),
            Cause::LivelyOnTheMove => format!("{something}, to keep you moving"),
            Cause::QuietAtRest => format!("{something}, to wind down"),
            Cause::Favourite => "you usually finish this one".into(),
            Cause::FinishedArtist => format!("you usually finish tracks by {subject}"),
            Cause::PlayedArtist => format!("you often play {subject}"),
            Cause::FinishedGenre => format!("you usually finish {subject}"),
            Cause::PlayedGenre => format!("you often play {subject}"),
            Cause::ReplayedEmotion => format!("you usually replay {kind} tracks"),
            Cause::FinishedEmotion => format!("you usually finish {kind} tracks"),
            Cause::LikedEmotion => format!("you usually like {kind} tracks"),
            Cause::Taste => format!("{something} that sounds like what you have liked"),
            Cause::Neglected => format!("{something} that you have not heard for over a month"),
            Cause::Unheard => format!("trying {something} that you have not played yet"),
            Cause::Variety => format!("{something}, for variety"),
            Cause::NothingFresher => "heard lately, but nothing fresher is left".into(),
            Cause::Chance => "picked at random".into(),
            Cause::ModelHere => "the model rates it best here".into(),
            Cause::ModelInGeneral => return "the model rates it best in general".into(),
            Cause::Agent => format!("the agent chose {kind} tracks"),
        };
        let doing = self.activity.map_or("", |activity| match activity {
            Activity::Walking => "walking, ",
            Activity::Running => "running, ",
            Activity::Cycling => "cycling, ",
            Activity::Lying => "lying down, ",
            Activity::Still | Activity::NotWorn => "still, ",
        });
        format!("{doing}{}: {why}", context.time_in_words())
    }
}
