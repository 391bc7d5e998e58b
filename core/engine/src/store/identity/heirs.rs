//! Lending the history of tracks that are out of the library to those that stand for them.

use std::cmp::Reverse;

use tactus_types::TrackKey;

use super::{
    Filed,
    likeness::{Likeness, proved_another, stands_for, took_the_place_of},
};
use crate::{Result, store::Db};

impl Db<'_> {
    /// Finds heirs again wherever a track has changed since this last ran. Every write ends with it.
    pub(crate) fn settle(&mut self) -> Result<()> {
        let Some(settled) = self.unsettled_since()? else { return Ok(()) };
        let keys = self.keys_in_doubt(settled)?;
        if !keys.is_empty() {
            let revision = self.next_library_revision()?;
            keys.into_iter().try_for_each(|key| self.reconsider(key, revision))?;
        }
        self.mark_settled()
    }

    /// Renews a loan that a backup recorded, since the tags that it rested on may have changed.
    pub(crate) fn restore_heir(&mut self, key: TrackKey, heir: TrackKey, revision: i64) -> Result<()> {
        let (lender, heir) = (self.filed(key)?, self.holder_of(heir)?);
        if lender.row.removed && lender.heir.is_none() && heir != key {
            self.name_heir(&lender, Some(heir), revision)?;
        }
        Ok(())
    }

    fn reconsider(&mut self, key: TrackKey, revision: i64) -> Result<()> {
        let mut filed = self.filed(key)?;
        let heir = if filed.row.removed {
            self.best_heir(&filed)?.map_or_else(|| self.lasting_heir(&filed), |heir| Ok(Some(heir)))?
        } else if filed.restored {
            self.best_heir(&filed)?
        } else {
            None
        };
        // A backup's track has turned up under another id, so the old one leads nowhere.
        if heir.is_some() && !filed.row.removed {
            filed.row.removed = true;
            self.update_filed(&filed, revision)?;
        }
        self.name_heir(&filed, heir, revision)
    }

    fn best_heir(&self, lender: &Filed) -> Result<Option<TrackKey>> {
        let (absent, kin) = (&lender.row.track, self.kin_in_library(lender.row.key)?);
        // The tracks of a cue sheet share one location, which then tells nothing.
        let alone_there = kin.iter().filter(|other| other.row.track.location == absent.location).count() == 1;
        let has_claim = |other: &&Filed| {
            stands_for(&other.row.track, absent) || (alone_there && took_the_place_of(&other.row.track, lender))
        };
        let claimants = kin.iter().filter(|other| lender.row.removed || !other.restored).filter(has_claim);
        let best = claimants.max_by_key(|other| (Likeness::of(&other.row.track, absent), Reverse(&other.row.track.id)));
        Ok(best.map(|heir| heir.row.key))
    }

    /// An heir that is retagged or removed keeps the loan, unless its audio has shown that it was the wrong one.
    fn lasting_heir(&self, lender: &Filed) -> Result<Option<TrackKey>> {
        let heir = lender.heir.map(|heir| self.track_by_key(heir)).transpose()?;
        Ok(heir.filter(|heir| !proved_another(&heir.track, &lender.row.track)).map(|heir| heir.key))
    }

    fn name_heir(&mut self, lender: &Filed, heir: Option<TrackKey>, revision: i64) -> Result<()> {
        if heir != lender.heir {
            self.lend(lender.row.key, heir, revision)?;
        } else if !lender.row.banned {
            return Ok(());
        }
        let concerned = [Some(lender.row.key), lender.heir, heir];
        concerned.into_iter().flatten().try_for_each(|key| self.inherit_ban(key, revision))
    }
}
