//! Which tracks a request may have, and which of them are resting.

use std::cmp::Reverse;

use tactus_types::{Content, TrackKey};

use super::{Query, standing::Standing};
use crate::{QueueSettings, library::Library, record::Sitting};

/// A song also rests for this many listens, since a night's sleep does not make its return any less noticed.
const RESTING_LISTENS: usize = 15;
/// A track that was put off rests for this long.
const PUT_OFF_SECONDS: i64 = 24 * 3600;

pub(super) struct Scope {
    /// In order of row.
    pub fresh: Vec<usize>,
    /// Heard too lately to pick while any other is left; the newest first.
    pub resting: Vec<usize>,
}

impl Scope {
    pub(super) fn new(
        library: &Library,
        standing: &Standing,
        sitting: &Sitting,
        query: &Query,
        settings: &QueueSettings,
    ) -> Self {
        let (allowed, now) = (allowed(library, query), query.now());
        let recent = sitting.recent.iter().take(RESTING_LISTENS).map(|listen| listen.key);
        let mut rests = vec![false; library.rows.len()];
        for at in rows_of(library, recent.chain(query.exclude.iter().copied()).chain(query.like)) {
            library.layout().versions.around(at).for_each(|version| rests[version] = true);
        }
        let is_resting = |at: usize| {
            let rest = |put_off| if put_off { PUT_OFF_SECONDS } else { settings.rest_seconds.into() };
            rests[at]
                || standing.last_plays[at].is_some_and(|last| (now - last.unix_seconds).abs() < rest(last.put_off))
        };
        let (mut fresh, mut resting) = (Vec::with_capacity(allowed.len()), Vec::new());
        for at in (0..allowed.len()).filter(|&at| allowed[at]) {
            if is_resting(at) { &mut resting } else { &mut fresh }.push(at);
        }

        // A version of what is queued has not been played yet, and is the newest of all.
        let played = |at: usize| standing.last_plays[at].map_or(i64::MAX, |last| last.unix_seconds);
        resting.sort_by_key(|&at| Reverse((played(at), at)));
        // At most half of a small library rests, or the listener would have to sit through all that they dislike.
        let most_resting = (resting.len() + fresh.len()).div_ceil(2);
        if resting.len() > most_resting {
            fresh.extend(resting.split_off(most_resting));
            fresh.sort_unstable();
        }
        Self { fresh, resting }
    }
}

fn rows_of(library: &Library, keys: impl IntoIterator<Item = TrackKey>) -> impl Iterator<Item = usize> {
    keys.into_iter().filter_map(|key| library.row_of(key))
}

fn allowed(library: &Library, query: &Query) -> Vec<bool> {
    let mut allowed = vec![query.among.is_none(); library.rows.len()];
    rows_of(library, query.among.unwrap_or_default().iter().copied()).for_each(|at| allowed[at] = true);
    let mut keep = |members: Vec<bool>, wanted: bool| {
        allowed.iter_mut().zip(members).for_each(|(allowed, member)| *allowed &= member == wanted);
    };
    keep(library.members(query.exclude_groups), false);
    if let Some(group) = query.within {
        keep(library.members(std::slice::from_ref(group)), true);
    }

    // Speech and the like are asked for by starting from some, or by naming a scope that has no music in it.
    let wanted = rows_of(library, query.like).next().map_or(Content::Music, |at| library.rows[at].content);
    let has_any =
        allowed.iter().zip(&library.rows).any(|(&allowed, row)| allowed && row.pickable && row.content == wanted);
    for (allowed, row) in allowed.iter_mut().zip(&library.rows) {
        *allowed &= row.pickable && (row.content == wanted || !has_any);
    }
    rows_of(library, query.exclude.iter().copied().chain(query.like)).for_each(|at| allowed[at] = false);
    allowed
}
