//! What has been served more than its share in the last two days. Holding that against a track keeps each of a listener's
//! tastes alive, where the first to be found would otherwise crowd out the rest.

use foldhash::HashMap;
use tactus_types::names::Name;

use crate::{
    library::{Blend, Library, Likeness, Row},
    record::Sitting,
    traits::Trait,
};

/// A diet of fewer listens than this cloys in proportion.
const FULL_DIET: usize = 40;

pub(super) struct Diet<'a> {
    library: &'a Library,
    /// The share of the newest listens that each artist and genre had.
    served: HashMap<Name, f32>,
    /// Their mean sound, less the library's.
    sound: Likeness,
    /// The sum of all listens' shares, which is under one while there are few.
    fullness: f32,
}

impl<'a> Diet<'a> {
    pub(super) fn of(library: &'a Library, sitting: &Sitting) -> Self {
        let share = (sitting.recent.len().max(FULL_DIET) as f32).recip();
        let (mut served, mut sound, mut fullness) = (HashMap::default(), Blend::default(), 0.0);
        for row in sitting
            .recent
            .iter()
            .filter(|listen| listen.served)
            .filter_map(|listen| library.row_of(listen.key))
            .map(|at| &library.rows[at])
        {
            for one in library.credits.get(row.credit).iter().chain(library.tags.get(row.tag)) {
                *served.entry(one.name).or_default() += share;
            }
            sound.add(&row.sounding, share);
            fullness += share;
        }
        sound.add_blend(&library.layout().mean_sound, -fullness);
        Self { library, served, sound: sound.packed(), fullness }
    }

    /// How much more the most served of these traits was served than the library's make-up would give, from 0 to 1.
    pub(super) fn surfeit(&self, traits: &[Trait]) -> f32 {
        let excess = |one: &Trait| Some(self.served.get(&one.name)? - self.fullness * self.library.layout().share(one));
        traits.iter().filter_map(excess).fold(0.0, f32::max)
    }

    /// How much more a track sounds like what was served than like the library as a whole.
    #[inline(always)]
    pub(super) fn sound_surfeit(&self, row: &Row) -> f32 {
        self.sound.to(&row.sounding)
    }
}
