//! Where each track stands with the listener, whatever the moment. It changes only with a listen or the library.

use super::diet::Diet;
use crate::{
    Settings,
    learned::Learned,
    library::{Library, NEIGHBOURHOODS},
    record::Tally,
    traits::Trait,
};

/// The listener's own choices are compared with the library's make-up as if both had this many more of each kind.
const PRIOR_CHOICES: f32 = 3.0;
/// In log-odds. However lopsided their choices, the rest of the library keeps a chance.
const GREATEST_LIFT: f32 = 2.5;
/// The share of the lift that goes by artist, and by sound. Genres have the whole of theirs.
const ARTIST_LIFT: f32 = 0.1;
const SOUND_LIFT: f32 = 0.6;
/// A genre that has never been tried falls due once a shuffle would have played it this often.
const OVERDUE: std::ops::Range<f32> = 3.0..9.0;
/// A finish leaves a genre owed another hearing, where a skip settles it for a while.
const FINISH_DISCOUNT: f32 = 0.7;
/// In listens. The wait counts for no more than this, so the hundreds of tiny genres never fall due.
const LONGEST_WAIT: f32 = 2000.0;

/// What one trait, or all of a track's, adds to each of the queue's sums.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Merit {
    /// To the personal model's rating.
    pub rating: f32,
    /// To the log-odds of a finish.
    pub record: f32,
    /// To the log-odds of being picked, for being like the listener's own choices.
    pub lift: f32,
    /// To the same, for being little known, and against it for having been served too much.
    pub variety: f32,
}

impl std::ops::Add for Merit {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rating: self.rating + other.rating,
            record: self.record + other.record,
            lift: self.lift + other.lift,
            variety: self.variety + other.variety,
        }
    }
}

/// When any version of a song was last played.
#[derive(Debug, Clone, Copy)]
pub(super) struct LastPlay {
    pub unix_seconds: i64,
    pub put_off: bool,
    /// That version's [`Plays::lately`](crate::record::Plays::lately).
    pub lately: f32,
}

pub(crate) struct Standing {
    pub(super) merits: Vec<Merit>,
    pub(super) last_plays: Vec<Option<LastPlay>>,
    /// For each credit and each tag.
    pub(super) credits: Vec<Merit>,
    pub(super) tags: Vec<Merit>,
}

impl Standing {
    pub(crate) fn of(library: &Library, learned: &Learned, settings: &Settings) -> Self {
        let assessor = Assessor { library, learned, settings, diet: Diet::of(library, &learned.records.sitting) };
        let credits: Vec<_> = library.credits.iter().map(|artists| assessor.credit(artists)).collect();
        let tags: Vec<_> = library.tags.iter().map(|genres| assessor.tag(genres)).collect();
        let heard = learned.records.plays.iter().filter_map(|(&key, plays)| Some((library.row_of(key)?, plays)));
        let mut heard: Vec<_> = heard.collect();
        // Sums of floats must not depend on the order of a hash table.
        heard.sort_unstable_by_key(|(at, _)| *at);

        let mut own_choices = [0.0; NEIGHBOURHOODS];
        let (mut merits, mut last_plays) = (vec![Merit::default(); library.rows.len()], vec![None; library.rows.len()]);
        for (at, plays) in heard {
            let own = Trait::track(library.rows[at].key);
            let tally = learned.records.tally(&own);
            merits[at].rating = learned.personal.offset(&[own]);
            merits[at].record = settings.forecast.of_track(&tally, plays);
            // Tracks that are not in the library would all count for the neighbourhood of those with no features.
            if library.rows[at].pickable {
                own_choices[usize::from(library.rows[at].neighbourhood)] += tally.own;
            }
            for version in library.layout().versions.around(at) {
                if last_plays[version].is_none_or(|last: LastPlay| last.unix_seconds < plays.last) {
                    last_plays[version] = Some(LastPlay {
                        unix_seconds: plays.last,
                        put_off: plays.put_off_at.is_some(),
                        lately: plays.lately,
                    });
                }
            }
        }

        let sound_lifts = assessor.sound_lifts(own_choices);
        for ((merit, row), details) in merits.iter_mut().zip(&library.rows).zip(&library.details) {
            let album = details.album.map_or_else(Merit::default, |album| assessor.shared(&[album]));
            let decade = details.year.map_or(0.0, |year| learned.personal.offset(&[Trait::decade(year)]));
            let shared = credits[row.credit as usize] + tags[row.tag as usize] + album;
            let lift = sound_lifts[usize::from(row.neighbourhood)];
            let variety = -settings.queue.sound_surfeit * assessor.diet.sound_surfeit(row);
            *merit = *merit + shared + Merit { rating: decade, record: 0.0, lift, variety };
        }
        Self { merits, last_plays, credits, tags }
    }
}

struct Assessor<'a> {
    library: &'a Library,
    learned: &'a Learned,
    settings: &'a Settings,
    diet: Diet<'a>,
}

impl Assessor<'_> {
    fn shared(&self, traits: &[Trait]) -> Merit {
        Merit {
            rating: self.learned.personal.offset(traits),
            record: self.settings.forecast.of_traits(&self.learned.records, traits),
            ..Merit::default()
        }
    }

    fn credit(&self, artists: &[Trait]) -> Merit {
        let queue = &self.settings.queue;
        let variety = queue.promise * self.promise(artists) - queue.artist_surfeit * self.diet.surfeit(artists);
        Merit { lift: ARTIST_LIFT * self.lift(artists), variety, ..self.shared(artists) }
    }

    fn tag(&self, genres: &[Trait]) -> Merit {
        let (known, queue) = (1.0 - self.learned.personal.doubt(genres), &self.settings.queue);
        let overdue = genres.iter().map(|genre| self.overdue(genre)).fold(0.0, f32::max);
        let exploring = queue.promise * self.promise(genres) + queue.overdue * overdue - queue.curiosity * known;
        Merit {
            lift: self.lift(genres),
            variety: exploring - queue.genre_surfeit * self.diet.surfeit(genres),
            ..self.shared(genres)
        }
    }

    /// The best first impression that any of these traits has made, in levels of the rating scale. Each is so small a
    /// part of a library that it would otherwise hardly ever be followed up.
    fn promise(&self, traits: &[Trait]) -> f32 {
        let personal = &self.learned.personal;
        let impressions = traits.chunks(1).map(|one| (one, personal.offset(one))).filter(|(_, offset)| *offset > 0.0);
        impressions.map(|(one, offset)| offset * personal.doubt(one)).fold(0.0, f32::max)
    }

    /// From 0 to 1, how badly a genre is owed a hearing. Strong tastes soon shut out all that has not been tried, and a
    /// large genre may be a second love. Each further hearing is owed later, so that they cost ever less.
    fn overdue(&self, genre: &Trait) -> f32 {
        let records = &self.learned.records;
        let on_shuffle = (records.served as f32).min(LONGEST_WAIT) * self.library.layout().share(genre);
        if on_shuffle < OVERDUE.start {
            return 0.0;
        }
        let Tally { judged, finished, .. } = records.tally(genre);
        let missed = on_shuffle / (1.0 + judged - FINISH_DISCOUNT * finished).powf(1.5);
        self.learned.personal.strength() * ((missed - OVERDUE.start) / (OVERDUE.end - OVERDUE.start)).clamp(0.0, 1.0)
    }

    /// The lift of each neighbourhood, from how many of the listener's own choices it had.
    fn sound_lifts(&self, own_choices: [f32; NEIGHBOURHOODS]) -> [f32; NEIGHBOURHOODS] {
        let (shares, all_choices) = (self.library.layout().neighbourhood_shares, own_choices.iter().sum::<f32>());
        std::array::from_fn(|home| SOUND_LIFT * log_lift(own_choices[home], all_choices * shares[home]))
    }

    /// How much oftener the listener's own choices have these traits than the library does: the best of them, if any is.
    fn lift(&self, traits: &[Trait]) -> f32 {
        let records = &self.learned.records;
        if records.own == 0.0 {
            return 0.0;
        }
        let lifts =
            traits.iter().map(|one| log_lift(records.tally(one).own, records.own * self.library.layout().share(one)));
        let (best, sum) = lifts.fold((0.0_f32, 0.0), |(best, sum), lift| (best.max(lift), sum + lift));
        f32::midpoint(best, sum).clamp(-GREATEST_LIFT, GREATEST_LIFT)
    }
}

fn log_lift(chosen: f32, expected: f32) -> f32 {
    ((chosen + PRIOR_CHOICES) / (expected + PRIOR_CHOICES)).ln().clamp(-GREATEST_LIFT, GREATEST_LIFT)
}
