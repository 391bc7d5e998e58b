//! Telling how much of a player's counts and ratings the store lacks.
//!
//! A count covers all time, so a later export holds the earlier one, and only a song's growth is stored.

use std::collections::{BTreeMap, HashMap};

use tactus_import::{Clock, History, LeftOut, Total};
use tactus_types::{Feedback, names::Name};

use super::{
    Fresh, Tally,
    matching::{self, Matches},
};
use crate::{
    Result,
    store::{Db, imports::Account},
};

pub(super) const PREFIX: &str = "total:";
/// Growth is shared among a song's versions, so stored weights add up to its count only roughly.
const LEAST_GROWTH: f32 = 0.5;

pub(super) fn fresh(
    db: &Db,
    history: &History,
    matches: &Matches,
    clock: &Clock,
    left_out: &mut Tally,
) -> Result<Vec<Fresh>> {
    let mut series = BTreeMap::<_, Vec<_>>::new();
    for total in &history.totals {
        if matches.filing(total.song).is_none() {
            left_out.count(LeftOut::Unnamed);
            continue;
        }
        let Name(song) = matches.lasting_name(total.song, &history.songs[total.song]);
        let kind = match total.feedback {
            Feedback::Rating(_) => "rating",
            Feedback::Skip | Feedback::Left => "skips",
            _ => "plays",
        };
        series.entry(format!("{PREFIX}{song:x}:{kind}:")).or_default().push(total);
    }
    let mut fresh = Vec::new();
    for (prefix, totals) in series {
        let before = fresh.len();
        let records = totals.len();
        fresh.extend(Series::stored(db, prefix)?.growth(history, totals, clock));
        (fresh.len() - before..records).for_each(|_| left_out.count(LeftOut::Known));
    }
    Ok(fresh)
}

/// The stored plays, skips or ratings of one song: their weights by id. An undone one has none.
struct Series {
    prefix: String,
    weights: HashMap<String, Option<f32>>,
}

impl Series {
    fn stored(db: &Db, prefix: String) -> Result<Self> {
        let mut weights = HashMap::new();
        db.for_each_listen_id(&prefix, |id, weight| _ = weights.insert(id.to_owned(), weight))?;
        Ok(Self { prefix, weights })
    }

    fn growth(&self, history: &History, totals: Vec<&Total>, clock: &Clock) -> Vec<Fresh> {
        let mut growth = -self.weights.values().flatten().sum::<f32>();
        let (mut copies, mut changed) = (HashMap::<_, u64>::new(), Vec::new());
        for total in totals {
            let value = if let Feedback::Rating(stars) = total.feedback { stars.get().into() } else { total.count };
            let name = Name(value.into()).within(matching::version(&history.songs[total.song]));
            // Two copies of a file may have the same names and the same count.
            let copy = copies.entry(name).and_modify(|copy| *copy += 1).or_default();
            let id = format!("{}{:x}", self.prefix, Name(*copy).within(name).0);
            let stored = self.weights.get(&id);
            if stored != Some(&None) {
                growth += total.count as f32;
            }
            changed.extend(stored.is_none().then_some((id, total)));
        }
        let counted: f32 = changed.iter().map(|(_, total)| total.count as f32).sum();
        let listen = |(id, total): (String, &Total)| {
            let (weight, time) = match total.feedback {
                // A new rating must come after the one that it corrects.
                Feedback::Rating(_) if !self.weights.is_empty() => (1.0, Some(clock.now())),
                Feedback::Rating(_) => (1.0, total.last.and_then(|last| clock.past(last))),
                _ if growth < LEAST_GROWTH => return None,
                _ => (total.count as f32 * (growth / counted).min(1.0), total.last.and_then(|last| clock.past(last))),
            };
            let time = time.unwrap_or_else(|| clock.undated(Name::of(&id).0));
            let account = Account { id, time, feedback: total.feedback, heard_seconds: None, chosen: false };
            Some(Fresh { song: total.song, account, weight, replaces: None })
        };
        changed.into_iter().filter_map(listen).collect()
    }
}
