//! Combining what a host, a table and a file say of one track.

use tactus_types::Track;

use super::Filed;

/// Who describes a track.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Teller {
    /// A host or a table, which says what it knows and deletes nothing.
    Host,
    /// The track's file, whose missing tags have been deleted.
    File,
    /// The track's file, which has not changed since it was last read.
    SameFile,
}

impl Filed {
    /// This row with a newer description laid over its own.
    pub(super) fn described(&self, new: &Track, teller: Teller) -> Self {
        let old = &self.row.track;
        // Until a file has been read, every tag is a host's.
        let given = if old.fingerprint.is_some() { self.given_tags } else { u8::MAX };
        let mut tags = Tags { teller, given, still_given: 0, bit: 1 };
        let track = Track {
            id: new.id.clone(),
            title: tags.next(&old.title, &new.title),
            artist: tags.next(&old.artist, &new.artist),
            album: tags.next(&old.album, &new.album),
            genre: tags.next(&old.genre, &new.genre),
            year: tags.next(&old.year, &new.year),
            location: new.location.clone().or_else(|| old.location.clone()),
            fingerprint: new.fingerprint.clone().or_else(|| old.fingerprint.clone()),
            features: new.features.or(&old.features),
            sound: new.sound.or(old.sound),
            content: new.content.or(old.content),
        };
        let mut described = self.clone();
        described.given_tags = if track.fingerprint.is_some() { tags.still_given } else { 0 };
        described.row.track = track;
        described
    }
}

/// Goes through the tags in the order of their bits in `given_tags`.
struct Tags {
    teller: Teller,
    given: u8,
    still_given: u8,
    bit: u8,
}

impl Tags {
    fn next<T: Clone + PartialEq>(&mut self, old: &Option<T>, new: &Option<T>) -> Option<T> {
        let was_given = self.given & self.bit != 0;
        let (value, is_given) = match (self.teller, new) {
            (Teller::Host, Some(_)) => (new, was_given || new != old),
            (_, Some(_)) => (new, false),
            (Teller::File, None) if !was_given => (new, false),
            (_, None) => (old, was_given && old.is_some()),
        };
        if is_given {
            self.still_given |= self.bit;
        }
        self.bit <<= 1;
        value.clone()
    }
}
