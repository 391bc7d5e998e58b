//! A simulated listener: a hidden taste, and the noisy ways in which it shows.

mod family;
mod space;
mod taste;

pub use family::Family;
use rand::RngExt;
use tactus_types::{Context, DayPart, Feedback, Mood, Stars, Track, TrackFeatures};

use self::taste::Taste;
use crate::noise::{Random, generator, normal};

/// Liking is a rank in the library, so this is also the share of random picks that are skipped.
const SKIPS_BELOW: f32 = 0.68;
const REPLAYS_FROM: f32 = 0.9;
/// The liking from which a second, third, fourth and fifth star is given.
const STARS_FROM: [f32; 4] = [0.2, 0.45, SKIPS_BELOW, REPLAYS_FROM];
/// How far one hearing strays from the true liking.
const WHIM: f32 = 0.08;
/// The share of responses that have nothing to do with the track.
const LAPSES: f64 = 0.05;
/// How much of the way to a track's own mood one hearing takes the listener.
const CONTAGION: f32 = 0.25;

/// One track, played to a listener.
#[derive(Debug, Clone, Copy)]
pub struct Play<'a> {
    /// How it sounds. It need not be in the library.
    pub features: &'a TrackFeatures,
    /// Whose it is. Only [`Family::Loyal`] cares.
    pub artist: Option<&'a str>,
    /// The listener's true context.
    pub context: Context,
    /// How many tracks they have heard before this one. It is the clock by which tastes change.
    pub plays: usize,
}

impl<'a> Play<'a> {
    /// A play of a library's track.
    pub fn of(track: &'a Track, context: Context, plays: usize) -> Self {
        Self { features: &track.features, artist: track.artist.as_deref(), context, plays }
    }
}

/// What a listener made of one play.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Response {
    /// [`Listener::liking`], which no recommender may see.
    pub liking: f32,
    /// A finish, a replay or a skip.
    pub feedback: Feedback,
    /// The rating that they would give if asked.
    pub stars: Stars,
}

/// A seeded listener. A clone responds as the original would, which lets strategies meet the same person.
#[derive(Debug, Clone)]
pub struct Listener {
    family: Family,
    /// Held in turn, each for [`Family::plays_a_taste`].
    tastes: Vec<Taste>,
    temperament: Mood,
    random: Random,
}

impl Listener {
    /// A member of `family` whose taste is scaled to `library`, which may be real and may lack features.
    pub fn new(family: Family, library: &[Track], seed: u64) -> Self {
        let mut random = generator("listener", seed);
        let tastes = family.tastes(library, &mut random);
        let temperament = Mood { valence: 0.15 + normal(&mut random, 0.2), arousal: normal(&mut random, 0.15) };
        Self { family, tastes, temperament, random }
    }

    /// The true liking, from 0 to 1. Outside the thesis's families, it is the share of the library that the listener
    /// would like less at this point.
    pub fn liking(&self, play: &Play) -> f32 {
        let turn = self.family.plays_a_taste().map_or(0, |length| play.plays / length);
        self.tastes[turn % self.tastes.len()].liking(play)
    }

    /// Hears a track. The thesis's listeners respond without noise.
    pub fn respond(&mut self, play: &Play) -> Response {
        let liking = self.liking(play);
        // Drawn whatever the track, so that clones stay in step however they are served.
        let (whim, lapse, anything) =
            (normal(&mut self.random, WHIM), self.random.random_bool(LAPSES), self.random.random());
        let felt = match self.family {
            Family::Hu1 | Family::Hu2 => liking,
            _ if lapse => anything,
            _ => liking + whim,
        };
        let feedback = match felt {
            ..SKIPS_BELOW => Feedback::Skip,
            REPLAYS_FROM.. => Feedback::Replay,
            _ => Feedback::Finish,
        };
        let stars = 1 + STARS_FROM.partition_point(|&from| from <= felt) as u8;
        Response { liking, feedback, stars: Stars::try_from(stars).expect("four thresholds give one to five stars") }
    }

    /// A mood before listening: livelier on the move, calmer in the evening, happier at the weekend.
    pub fn mood_before(&mut self, context: Context) -> Mood {
        let evening = context.day_part == DayPart::Evening;
        let valence = self.temperament.valence + 0.15 * f32::from(context.weekend);
        let arousal = self.temperament.arousal + 0.35 * f32::from(context.moving) - 0.25 * f32::from(evening);
        self.mood_near(valence, arousal, 0.25)
    }

    /// The mood after a play: drawn towards the track's own, and lifted or lowered by liking it.
    pub fn mood_after(&mut self, play: &Play, before: Mood) -> Mood {
        let heard = play.features.mood().unwrap_or(before);
        let valence = before.valence + CONTAGION * (heard.valence - before.valence) + 0.5 * (self.liking(play) - 0.5);
        let arousal = before.arousal + CONTAGION * (heard.arousal - before.arousal);
        self.mood_near(valence, arousal, 0.1)
    }

    fn mood_near(&mut self, valence: f32, arousal: f32, deviation: f32) -> Mood {
        let [valence, arousal] =
            [valence, arousal].map(|usual| (usual + normal(&mut self.random, deviation)).clamp(-1.0, 1.0));
        Mood { valence, arousal }
    }
}
