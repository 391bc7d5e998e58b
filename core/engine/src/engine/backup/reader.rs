//! Reading a backup of any version, one item at a time.

use std::{
    fmt,
    io::{self, BufReader, Read},
};

use serde::{
    Deserialize,
    de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use super::format::{Header, SavedListen, SavedSettings, SavedTrack};
use crate::{Error, Result, store::archive::SavedImport};

/// The largest backup that is read.
pub const MAX_BACKUP_BYTES: u64 = 1 << 30;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Item {
    Settings(SavedSettings),
    Import(SavedImport),
    Track(SavedTrack),
    Listen(SavedListen),
}

/// A backup whose header has been read.
pub(super) struct Reader<R: Read>(serde_json::Deserializer<serde_json::de::IoRead<BufReader<io::Take<R>>>>);

impl<R: Read> Reader<R> {
    pub(super) fn new(from: R) -> Result<Self> {
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(from.take(MAX_BACKUP_BYTES)));
        match Header::deserialize(&mut json) {
            Err(error) if error.is_io() => Err(unreadable(error)),
            Ok(header) if header.format == Header::CURRENT.format && header.version > 0 => {
                if header.version > Header::CURRENT.version {
                    return Err(Error::Backup("a newer Tactus wrote it; upgrade Tactus to restore it".into()));
                }
                Ok(Self(json))
            }
            _ => Err(Error::Backup("the file is not a Tactus backup".into())),
        }
    }

    /// Hands each item to `take`, whose first error ends the reading.
    pub(super) fn for_each(&mut self, mut take: impl FnMut(Item) -> Result<()>) -> Result<()> {
        let mut refusal = None;
        let mut accept = |item| take(item).map_err(|error| refusal = Some(error)).is_ok();
        let read = de::Deserializer::deserialize_map(&mut self.0, Contents(&mut accept)).and_then(|()| self.0.end());
        refusal.map_or_else(|| read.map_err(unreadable), Err)
    }
}

fn unreadable(error: serde_json::Error) -> Error {
    Error::Backup(match error.is_io() {
        true => format!("it cannot be read ({})", io::Error::from(error)),
        false => format!("it is damaged, cut short or over 1 GiB ({error})"),
    })
}

/// Takes an item, and says whether to go on.
type Accept<'a> = &'a mut dyn FnMut(Item) -> bool;

fn offer<E: de::Error>(accept: Accept, item: Item) -> std::result::Result<(), E> {
    if accept(item) { Ok(()) } else { Err(E::custom("an item was refused")) }
}

#[derive(Deserialize, PartialEq)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Settings,
    Imports,
    Tracks,
    Listens,
    /// Version 1's snapshot. What is learned follows from the listens alone.
    Learned,
}

struct Contents<'a>(Accept<'a>);

impl<'de> Visitor<'de> for Contents<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the contents of a backup")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        let mut has_listens = false;
        while let Some(field) = map.next_key()? {
            has_listens |= field == Field::Listens;
            match field {
                Field::Settings => offer(self.0, Item::Settings(map.next_value()?)),
                Field::Imports => map.next_value_seed(List(Item::Import, self.0)),
                Field::Tracks => map.next_value_seed(List(Item::Track, self.0)),
                Field::Listens => map.next_value_seed(List(Item::Listen, self.0)),
                Field::Learned => map.next_value().map(|IgnoredAny| ()),
            }?;
        }
        if has_listens { Ok(()) } else { Err(de::Error::missing_field("listens")) }
    }
}

struct List<'a, T>(fn(T) -> Item, Accept<'a>);

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for List<'_, T> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for List<'_, T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        while let Some(value) = list.next_element()? {
            offer(self.1, self.0(value))?;
        }
        Ok(())
    }
}
