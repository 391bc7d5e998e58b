//! The vocabulary and the engine's types, as Kotlin has them. Those of one group of calls stand beside it.

use tactus_engine::{
    Cause, Hindsight, LibraryTrack, Loss, Part, PastListen, Pick, Reason, Receipt, Recovery, Restored, Score, Summary,
    Window, WindowMinute,
};
use tactus_types::{
    Activity, Content, Context, DayPart, Emotion, Feature, Feedback, Goal, Group, GroupKind, Mood, Sky, Stars, Track,
    TrackFeatures, Weather,
};

use crate::{
    Field, Shape,
    failure::Result,
    wire::{Put, Take, UnixTime, shape::Shaped},
};

cases! {
    Enum Activity as "Activity" { Still, Walking, Running, Cycling, Lying, NotWorn }
    Enum Cause as "Cause" {
        LikeStart, FollowsLast, AwayFromSkips, MoreOfTheSame, Calm, Lift, KeepsMood, NearMood, InStep, LivelyOnTheMove,
        QuietAtRest, Favourite, FinishedArtist, PlayedArtist, FinishedGenre, PlayedGenre, ReplayedEmotion,
        FinishedEmotion, LikedEmotion, Taste, Neglected, Unheard, Variety, NothingFresher, Chance, ModelHere,
        ModelInGeneral, Agent,
    }
    Enum Content as "Content" { Music, Speech, Ringtone, Noise }
    Enum DayPart as "DayPart" { Morning, Afternoon, Evening }
    Enum Emotion as "Emotion" {
        Pleasure, Excitement, Arousal, Distress, Displeasure, Depression, Sleepiness, Relaxation,
    }
    Enum Goal as "Goal" { Calm, Keep, Lift, Stride }
    Enum GroupKind as "GroupKind" { Album, Artist, Genre, Folder }
    Enum Part as "StorePart" {
        Tracks, Listens, Imports, Undone, Exclusions, Settings, Moods, Minutes, Samples, Records,
    }
    Enum Sky as "Sky" { Sunny, Cloudy, Rainy }
    Sealed Feedback as "Feedback" { Finish, Replay, Skip, Left, NotNow, Played, Rating(stars: Stars) }
}

records! {
    Context as "ListeningContext" { day_part, weekend, moving }
    Group as "Group" { kind, name }
    Mood as "Mood" { valence, arousal }
    Track as "Track" { id, title, artist, album, location, features, genre, year, content, ..Track::default() }
    Weather as "Weather" { sky, pressure_hpa, temperature_celsius, humidity_percent }
}

outgoing! {
    Hindsight as "Hindsight" |it| { tactus, count }
    LibraryTrack as "LibraryEntry" |it| { emotion: it.track.features.emotion(), track, banned }
    Loss as "Loss" |it| { part, rows, altered }
    PastListen as "Listen" |it| {
        time, track_id: it.id, title, artist, emotion, feedback, feedback_id, context, learned, heard_seconds, chosen,
    }
    Pick as "Recommendation" |it| {
        track_id: it.id, title, artist, location, emotion, rating, mood_after, reason, context, why,
    }
    Reason as "Reason" |it| { cause, subject, cadence, activity }
    Receipt as "Receipt" |it| { feedback_id, context, duplicate }
    Recovery as "Recovery" |it| { text: it.to_string(), kept_at, tracks, listens, losses, lost_tracks }
    Restored as "Restored" |it| { tracks, listens }
    Score as "Score" |it| { concordance, top_pick_skips, calibration_error, blocks }
    Summary as "StoreSummary" |it| {
        tracks, listens, moods, minutes, sampled_minutes, learning_paused, bytes,
        first_reading: it.first_reading.map(UnixTime),
        last_reading: it.last_reading.map(UnixTime),
        synced_until: it.synced_until.map(UnixTime),
    }
    Window as "Window" |it| { context, mean_heart_rate, mood, minutes }
    WindowMinute as "Minute" |it| { time, heart_rate, steps, intensity, activity: it.kind, derived }
}

impl Shaped for Stars {
    fn shape() -> Shape {
        i32::shape()
    }
}

impl Put for Stars {
    fn put(self, output: &mut Vec<u8>) {
        self.get().put(output);
    }
}

impl Take for Stars {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        Ok(u8::try_from(i32::take(input, name)?).unwrap_or(0).try_into()?)
    }
}

/// A property for each feature, so Kotlin stops compiling when Rust gains one.
impl Shaped for TrackFeatures {
    fn shape() -> Shape {
        Shape::Record("Features", Feature::ALL.map(|feature| Field::new::<Option<f32>>(feature.name())).into())
    }
}

impl Put for TrackFeatures {
    fn put(self, output: &mut Vec<u8>) {
        Feature::ALL.into_iter().for_each(|feature| self.get(feature).put(output));
    }
}

impl Take for TrackFeatures {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        let mut features = Self::default();
        for feature in Feature::ALL {
            if let Some(value) = <Option<f32> as Take>::take(input, name)? {
                features.set(feature, value)?;
            }
        }
        Ok(features)
    }
}
