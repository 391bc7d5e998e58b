//! Where each track stands with the listener, whatever the moment. It changes only with a listen or the library.

use foldhash::HashMap;
use tactus_types::names::Name;

use crate::{
    Settings,
    learned::Learned,
    library::{Library, NEIGHBOURHOODS, NEIGHBOURHOODS_A_POOL, POOLS, pool_of},
    traits::Trait,
};

/// The listener's own choices are compared with the library's make-up as if both had this many more of each kind.
const PRIOR_CHOICES: f32 = 3.0;
/// In log-odds. However lopsided their choices, the rest of the library keeps a chance.
const GREATEST_LIFT: f32 = 2.5;
/// The share of the lift that goes by artist, and by sound. Genres have the whole of theirs.
const ARTIST_LIFT: f32 = 0.25;
const SOUND_LIFT: f32 = 0.6;
/// A diet of fewer listens than this cloys in proportion.
const FULL_DIET: usize = 40;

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
        let assessor = Assessor { library, learned, settings, diet: Diet::of(library, learned) };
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
                    last_plays[version] =
                        Some(LastPlay { unix_seconds: plays.last, put_off: plays.put_off_at.is_some() });
                }
            }
        }

        let neighbourhoods = assessor.neighbourhoods(own_choices);
        for ((merit, row), details) in merits.iter_mut().zip(&library.rows).zip(&library.details) {
            let album = details.album.map_or_else(Merit::default, |album| assessor.shared(&[album]));
            let decade = details.year.map_or(0.0, |year| learned.personal.offset(&[Trait::decade(year)]));
            let shared = credits[row.credit as usize] + tags[row.tag as usize] + album;
            *merit = *merit + shared + neighbourhoods[usize::from(row.neighbourhood)];
            merit.rating += decade;
        }
        Self { merits, last_plays, credits, tags }
    }
}

/// The share of the newest listens that each genre and each emotion had.
struct Diet {
    genres: HashMap<Name, f32>,
    pools: [f32; POOLS],
    /// The sum of the emotions' shares, which is under one while there are few listens.
    fullness: f32,
}

impl Diet {
    fn of(library: &Library, learned: &Learned) -> Self {
        let recent = &learned.records.sitting.recent;
        let share = (recent.len().max(FULL_DIET) as f32).recip();
        let mut diet = Self { genres: HashMap::default(), pools: [0.0; POOLS], fullness: share * recent.len() as f32 };
        for row in recent.iter().filter_map(|listen| library.row_of(listen.key)).map(|at| &library.rows[at]) {
            diet.pools[pool_of(row.emotion)] += share;
            library.tags.get(row.tag).iter().for_each(|genre| *diet.genres.entry(genre.name).or_default() += share);
        }
        diet
    }

    /// How much more was served than the library's make-up would give.
    fn surfeit(&self, served: f32, in_library: f32) -> f32 {
        (served - self.fullness * in_library).max(0.0)
    }
}

struct Assessor<'a> {
    library: &'a Library,
    learned: &'a Learned,
    settings: &'a Settings,
    diet: Diet,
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
        let merit = self.shared(artists);
        // One artist is so small a part of a library that a good first impression would hardly ever be followed up.
        let promise = if merit.rating > 0.0 { merit.rating * self.learned.personal.doubt(artists) } else { 0.0 };
        Merit { lift: ARTIST_LIFT * self.lift(artists), variety: self.settings.queue.promise * promise, ..merit }
    }

    fn tag(&self, genres: &[Trait]) -> Merit {
        let surfeits = genres.iter().map(|genre| {
            let served = self.diet.genres.get(&genre.name);
            served.map_or(0.0, |&served| self.diet.surfeit(served, self.library.layout().share(genre)))
        });
        let queue = &self.settings.queue;
        let known = 1.0 - self.learned.personal.doubt(genres);
        let variety = -queue.curiosity * known - queue.surfeit * surfeits.fold(0.0, f32::max);
        Merit { lift: self.lift(genres), variety, ..self.shared(genres) }
    }

    fn neighbourhoods(&self, own_choices: [f32; NEIGHBOURHOODS]) -> [Merit; NEIGHBOURHOODS] {
        let (shares, all_choices) = (self.library.layout().neighbourhood_shares, own_choices.iter().sum::<f32>());
        let pool_shares = shares.as_chunks::<NEIGHBOURHOODS_A_POOL>().0;
        std::array::from_fn(|home| {
            let pool = home / NEIGHBOURHOODS_A_POOL;
            let surfeit = self.diet.surfeit(self.diet.pools[pool], pool_shares[pool].iter().sum());
            Merit {
                lift: SOUND_LIFT * log_lift(own_choices[home], all_choices * shares[home]),
                variety: -self.settings.queue.surfeit * surfeit,
                ..Merit::default()
            }
        })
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
