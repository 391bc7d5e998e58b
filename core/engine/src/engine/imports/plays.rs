//! Telling which of a history's dated plays the store lacks.
//!
//! A play's id follows from its record, so the same record is known at once. Another service's record of the same play,
//! or the engine's own, is known by its song and its time, and stands for one play at most.

use std::collections::{HashMap, HashSet};

use tactus_import::{Clock, History, LeftOut, Source};
use tactus_types::{Feedback, names::Name};

use super::{
    Fresh, Replaced, Tally,
    matching::{Matches, filed_under},
    totals,
};
use crate::{
    Result,
    store::{
        Db,
        imports::{Account, KnownListen},
    },
};

const PREFIX: &str = "play:";
const HEXADECIMAL: u32 = 16;
/// Services stamp the start or the end of a play, before or after its pauses.
const APART_SECONDS: i64 = 600;
/// Exporters of one service's scrobbles may drop the seconds.
const APART_IN_ONE_SERVICE_SECONDS: i64 = 59;
const HEARD_TOLERANCE_SECONDS: f32 = 2.0;
/// Nothing shorter is scrobbled.
const SHORTEST_SCROBBLE_SECONDS: f32 = 30.0;
/// Nobody starts one song more often than this in twenty minutes, and a limit keeps a mad file quick.
const MOST_COMPARED: usize = 200;

pub(super) fn fresh(
    db: &Db,
    history: &History,
    matches: &Matches,
    clock: &Clock,
    left_out: &mut Tally,
) -> Result<Vec<Fresh>> {
    let mut stored = HashSet::new();
    db.for_each_listen_id(PREFIX, |id, _| stored.extend(hash_in(id)))?;
    let (mut in_file, mut fresh) = (HashSet::with_capacity(history.plays.len()), Vec::new());
    for play in &history.plays {
        let facts =
            [play.stamp.cast_unsigned(), play.heard_seconds.map_or(0, f32::to_bits).into(), history.source as u64];
        let song = matches.lasting_name(play.song, &history.songs[play.song]);
        let Name(hash) = facts.into_iter().fold(song, |name, fact| Name(fact).within(name));
        match (play.feedback, matches.filing(play.song)) {
            _ if !in_file.insert(hash) => left_out.count(LeftOut::Repeated),
            _ if stored.contains(&hash) => left_out.count(LeftOut::Known),
            (None, _) => left_out.count(LeftOut::NoVerdict),
            (_, None) => left_out.count(LeftOut::Unnamed),
            (Some(feedback), Some(_)) => {
                // The time comes first, so that the index of ids grows at its end.
                let id = format!("{PREFIX}{:x}:{hash:x}", play.stamp);
                let time = clock.past(play.start).unwrap_or_else(|| clock.undated(hash));
                let account = Account { id, time, feedback, heard_seconds: play.heard_seconds, chosen: play.chosen };
                fresh.push(Fresh { song: play.song, account, weight: 1.0, replaces: None });
            }
        }
    }
    fresh.sort_by_key(|play| play.account.time.unix_seconds());
    let mut others = OtherRecords::around(db, &fresh, &in_file)?;
    fresh.retain_mut(|play| {
        let Some(other) = matches.filing(play.song).and_then(|song| others.claim(song, &play.account, history.source))
        else {
            return true;
        };
        play.replaces = others.if_poorer(other, &play.account, history.source).map(Box::new);
        if play.replaces.is_none() {
            left_out.count(LeftOut::Known);
        }
        play.replaces.is_some()
    });
    Ok(fresh)
}

fn hash_in(id: &str) -> Option<u64> {
    u64::from_str_radix(id.strip_prefix(PREFIX)?.rsplit(':').next()?, HEXADECIMAL).ok()
}

/// The stored plays that did not come from the file's own records, by song and then by time.
struct OtherRecords {
    listens: HashMap<Name, Vec<(i64, Option<KnownListen>)>>,
    imports: HashMap<i64, (String, Source)>,
}

impl OtherRecords {
    fn around(db: &Db, plays: &[Fresh], in_file: &HashSet<u64>) -> Result<Self> {
        let mut listens = HashMap::<_, Vec<_>>::new();
        if let Some((first, last)) = plays.first().zip(plays.last()) {
            let (from, to) = (first.account.time.unix_seconds(), last.account.time.unix_seconds());
            db.for_each_known_listen(from - APART_SECONDS, to + APART_SECONDS, |listen| {
                let Account { id, time, feedback, .. } = &listen.account;
                let is_a_play =
                    !matches!(feedback, Feedback::Rating(_) | Feedback::NotNow) && !id.starts_with(totals::PREFIX);
                if is_a_play && hash_in(id).is_none_or(|hash| !in_file.contains(&hash)) {
                    let entry = listens.entry(filed_under(listen.song, listen.track)).or_default();
                    entry.push((time.unix_seconds(), Some(listen)));
                }
            })?;
        }
        let known = |(number, id, name): (i64, String, String)| {
            Some((number, (id, Source::ALL.into_iter().find(|source| source.name() == name)?)))
        };
        Ok(Self { listens, imports: db.import_sources()?.into_iter().filter_map(known).collect() })
    }

    /// Takes the earliest listen that may be this play, so that no other play is taken for it too.
    fn claim(&mut self, song: Name, play: &Account, source: Source) -> Option<KnownListen> {
        let (listens, start) = (self.listens.get_mut(&song)?, play.time.unix_seconds());
        let first = listens.partition_point(|(time, _)| *time < start - APART_SECONDS);
        let near =
            listens[first..].iter_mut().take(MOST_COMPARED).take_while(|(time, _)| *time <= start + APART_SECONDS);
        near.into_iter().find_map(|(time, listen)| {
            listen.take_if(|listen| {
                let same_source = listen
                    .import
                    .and_then(|number| self.imports.get(&number))
                    .is_some_and(|(_, other)| *other == source);
                let apart = match (same_source, source) {
                    (false, _) => APART_SECONDS,
                    (true, Source::Lastfm) => APART_IN_ONE_SERVICE_SECONDS,
                    (true, _) => 0,
                };
                (*time - start).abs() <= apart && heard_alike(&listen.account, play)
            })
        })
    }

    /// The engine's own listens have readings with them, and are never replaced.
    fn if_poorer(&self, listen: KnownListen, by: &Account, source: Source) -> Option<Replaced> {
        let (import_id, _) = self.imports.get(&listen.import?).filter(|(_, other)| other.detail() < source.detail())?;
        Some(Replaced { account: listen.account, import_id: import_id.clone(), by: by.id.clone() })
    }
}

fn heard_alike(one: &Account, other: &Account) -> bool {
    match (one.heard_seconds, other.heard_seconds) {
        (Some(one), Some(other)) => (one - other).abs() <= HEARD_TOLERANCE_SECONDS,
        (Some(seconds), None) | (None, Some(seconds)) => {
            seconds >= SHORTEST_SCROBBLE_SECONDS || ![one.feedback, other.feedback].contains(&Feedback::Played)
        }
        (None, None) => true,
    }
}
