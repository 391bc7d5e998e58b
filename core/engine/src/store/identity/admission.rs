//! Finding the row for a track that a host, a scan or a backup describes.

use tactus_types::{Track, TrackKey, names::Name};

use super::{
    Arrival, Filed,
    description::Teller,
    likeness::{Likeness, are_strangers, same_audio},
};
use crate::{Result, store::Db};

impl Db<'_> {
    /// Takes in a track from a host or a table.
    pub(crate) fn admit_given(&mut self, track: &Track, revision: i64) -> Result<Arrival> {
        if self.insert_track(track, revision)? {
            return Ok(Arrival::Added);
        }
        let known = self.claim_id(track, revision)?;
        self.admit(track, known, Teller::Host, revision)
    }

    /// Takes in a track from its file; see [`AnalysedFile`](crate::AnalysedFile).
    pub(crate) fn admit_analysed(
        &mut self,
        track: &Track,
        unchanged: bool,
        may_come_from: &dyn Fn(&str, bool) -> bool,
        revision: i64,
    ) -> Result<Arrival> {
        if unchanged && let Some(known) = self.filed_by_id(&track.id)?.filter(|known| !known.restored) {
            return self.admit(track, Some(known), Teller::SameFile, revision);
        }
        let known = match self.claim_id(track, revision)? {
            None => self.best_copy(track, |copy| may_come_from(&copy.row.track.id, !copy.row.removed))?,
            known => known,
        };
        self.admit(track, known, Teller::File, revision)
    }

    /// Takes in a backup's row. Returns its key here, and whether the row is new.
    ///
    /// A row that `is_taken` already stands for another of the backup's, so that two copies of a file stay two.
    pub(crate) fn admit_saved(
        &mut self,
        mut saved: Filed,
        is_taken: impl Fn(TrackKey) -> bool,
        revision: i64,
    ) -> Result<(TrackKey, bool)> {
        let mut here = self.filed_by_id(&saved.row.track.id)?;
        if here.as_ref().is_some_and(|here| are_strangers(&here.row.track, &saved.row.track)) {
            saved.row.track.id = spare_id(&saved.row.track, 0);
            saved.row.removed = true;
            here = self.filed_by_id(&saved.row.track.id)?;
        } else if here.is_none() && !saved.row.removed {
            let is_free = |copy: &Filed| !copy.row.removed && !copy.restored && !is_taken(copy.row.key);
            here = self.best_copy(&saved.row.track, is_free)?;
        }
        let Some(here) = here else { return Ok((self.insert_restored(saved, revision)?, true)) };

        // What is here is the newer, so a tag that was deleted since stays deleted.
        let teller = if here.row.track.fingerprint.is_some() && !here.restored { Teller::File } else { Teller::Host };
        let (both, mut new) = (saved.described(&here.row.track, teller), here.clone());
        new.row.track = both.row.track;
        new.given_tags |= both.given_tags;
        // All that a repair kept of a lost track is its id and its fingerprint.
        if here.restored && here.row.track.title.is_none() && here.row.track.features.iter().next().is_none() {
            new.row.removed &= saved.row.removed;
        }
        if saved.row.banned {
            (new.row.banned, new.ban_inherited) = (true, false);
        }
        if new != here {
            self.update_filed(&new, revision)?;
        }
        Ok((here.row.key, false))
    }

    fn admit(&mut self, track: &Track, known: Option<Filed>, teller: Teller, revision: i64) -> Result<Arrival> {
        let Some(old) = known else { return self.insert_track(track, revision).map(|_| Arrival::Added) };
        let mut new = old.described(track, teller);
        (new.row.removed, new.restored) = (false, false);
        if new != old {
            self.update_filed(&new, revision)?;
        }
        Ok(match old.row {
            row if row.track.id != track.id => Arrival::Moved(row.track.id),
            row if row.removed => Arrival::Added,
            _ => Arrival::Updated,
        })
    }

    /// The row with the track's id, unless it is another track's. That one leaves the library, with its history.
    fn claim_id(&mut self, track: &Track, revision: i64) -> Result<Option<Filed>> {
        let Some(mut known) = self.filed_by_id(&track.id)? else { return Ok(None) };
        let is_another = match known.restored {
            true => are_strangers(&known.row.track, track),
            false => same_audio(&known.row.track, track) == Some(false),
        };
        if !is_another {
            return Ok(Some(known));
        }
        let mut attempt = 0;
        while self.track_by_id(&spare_id(&known.row.track, attempt))?.is_some() {
            attempt += 1;
        }
        known.row.track.id = spare_id(&known.row.track, attempt);
        known.row.removed = true;
        self.update_filed(&known, revision).map(|()| None)
    }

    fn best_copy(&self, track: &Track, is_free: impl Fn(&Filed) -> bool) -> Result<Option<Filed>> {
        let Some(fingerprint) = &track.fingerprint else { return Ok(None) };
        let free = self.copies(fingerprint)?.into_iter().filter(is_free);
        Ok(free.max_by_key(|copy| Likeness::of(&copy.row.track, track)))
    }
}

/// An id for a track that has lost its own. It follows from the track, so that a second restore finds the same row.
fn spare_id(track: &Track, attempt: u32) -> String {
    let parts = [Some(&track.id), track.fingerprint.as_ref(), track.title.as_ref()];
    let name = parts.into_iter().flatten().fold(Name(attempt.into()), |name, part| Name::of(part).within(name));
    format!("replaced-{:016x}", name.0)
}
