//! Spotify's and ListenBrainz's JSON, read a record at a time, so that a file of any length needs little memory.

use std::{borrow::Cow, io::Read};

use serde::Deserialize;
use serde_json::{Deserializer, value::RawValue};

use super::{
    Builder, History, LeftOut, Names, Source,
    record::{Record, is_true},
};
use crate::{ReadError, text, times::DayOrder};

/// The most JSON in a history, packed or not. A play takes under 1 KB.
pub(super) const MAX_JSON_BYTES: u64 = 2 << 30;
const MAX_RECORD_BYTES: usize = 1 << 20;
const CHUNK_BYTES: u64 = 256 << 10;

/// The member that tells each source from the others.
const MARKS: [(&str, Source); 3] = [
    ("\"ms_played\"", Source::Spotify),
    ("\"msPlayed\"", Source::SpotifyAccount),
    ("\"track_metadata\"", Source::Listenbrainz),
];

type Cell<'a> = Option<&'a RawValue>;

/// The members that are read, under each source's name. All others, such as addresses, are passed over unparsed.
#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow, alias = "endTime", alias = "listened_at")]
    ts: Cell<'a>,
    #[serde(borrow, alias = "msPlayed")]
    ms_played: Cell<'a>,
    #[serde(borrow, alias = "trackName", alias = "master_metadata_track_name")]
    track_name: Cell<'a>,
    #[serde(borrow, alias = "artistName", alias = "master_metadata_album_artist_name")]
    artist_name: Cell<'a>,
    #[serde(borrow, alias = "master_metadata_album_album_name")]
    release_name: Cell<'a>,
    #[serde(borrow)]
    reason_start: Cell<'a>,
    #[serde(borrow)]
    reason_end: Cell<'a>,
    #[serde(borrow)]
    incognito_mode: Cell<'a>,
    #[serde(borrow)]
    offline: Cell<'a>,
    #[serde(borrow)]
    offline_timestamp: Cell<'a>,
    #[serde(borrow)]
    track_metadata: Option<Box<Members<'a>>>,
}

/// The source of the JSON that starts like this, if it is a history.
pub(crate) fn source_of(opening: &str) -> Option<Source> {
    // A table's header may have the same words, but no colon after them.
    let is_member = |mark| opening.split(mark).skip(1).any(|rest: &str| rest.trim_start().starts_with(':'));
    MARKS.into_iter().find(|(mark, _)| is_member(*mark)).map(|(_, source)| source)
}

pub(crate) fn read_file(source: Source, file: impl Read) -> Result<History, ReadError> {
    let mut history = Builder::new(source);
    read(source, file, &mut history)?;
    Ok(history.finish())
}

/// Reads an array of records, or one record a line.
pub(super) fn read(source: Source, file: impl Read, history: &mut Builder) -> Result<(), ReadError> {
    let mut file = text::utf8(file);
    let (mut unread, mut bytes) = (Vec::new(), 0);
    let mut reader = Reader { source, history, records: 0, in_array: false };
    while let length @ 1.. = file.by_ref().take(CHUNK_BYTES).read_to_end(&mut unread)? {
        bytes += length as u64;
        text::check_size(bytes, MAX_JSON_BYTES)?;
        let used = reader.whole_records(&unread)?;
        unread.drain(..used);
        ReadError::check(unread.len(), MAX_RECORD_BYTES, "bytes in one record")?;
    }
    if reader.in_array || !unread.is_empty() {
        return Err(ReadError::Malformed(format!("the JSON is cut short after {} records", reader.records)));
    }
    Ok(())
}

struct Reader<'a> {
    source: Source,
    history: &'a mut Builder,
    records: usize,
    in_array: bool,
}

impl Reader<'_> {
    /// Adds the records that `json` holds whole, and returns how many bytes they took.
    fn whole_records(&mut self, json: &[u8]) -> Result<usize, ReadError> {
        let mut used = 0;
        while let Some(&byte) = json.get(used) {
            if byte.is_ascii_whitespace() || b"[,]".contains(&byte) {
                self.in_array = byte == b'[' || self.in_array && byte != b']';
                used += 1;
                continue;
            }
            let mut records = Deserializer::from_slice(&json[used..]).into_iter::<Option<Members>>();
            match records.next() {
                Some(Ok(Some(members))) => self.add(&members)?,
                Some(Ok(None)) => self.history.leave_out(LeftOut::Unreadable)?,
                Some(Err(_)) if self.records == 0 && byte != b'{' => {
                    return Err(ReadError::Malformed("the JSON has other text before its first record".into()));
                }
                Some(Err(error)) if !error.is_eof() => {
                    return Err(ReadError::Malformed(format!("the JSON is malformed in record {}", self.records + 1)));
                }
                _ => break,
            }
            self.records += 1;
            used += records.byte_offset();
        }
        Ok(used)
    }

    fn add(&mut self, members: &Members) -> Result<(), ReadError> {
        let named = members.track_metadata.as_deref().unwrap_or(members);
        let timed = self.source != Source::Listenbrainz;
        if timed && named.track_name.is_none() && named.artist_name.is_none() {
            return self.history.leave_out(LeftOut::NotMusic);
        }
        let [title, artist, album] = [named.track_name, named.artist_name, named.release_name].map(text_of);
        let heard = text_of(members.ms_played);
        let record = Record {
            names: Names { title: &title, artist: &artist, album: &album, ..Names::default() },
            time: &text_of(members.ts),
            heard_milliseconds: timed.then_some(&heard),
            reason_start: &text_of(members.reason_start),
            reason_end: &text_of(members.reason_end),
            private: &text_of(members.incognito_mode),
            offline_start: &text_of(members.offline_timestamp.filter(|_| is_true(&text_of(members.offline)))),
        };
        record.add_to(self.history, DayOrder::Unknown)
    }
}

/// A string's text, or how a number or a truth value is written.
fn text_of(cell: Cell<'_>) -> Cow<'_, str> {
    match cell.map_or("", RawValue::get) {
        json if json.starts_with(['[', '{']) => "".into(),
        json if json.contains('\\') => serde_json::from_str::<String>(json).unwrap_or_default().into(),
        json => json.trim_matches('"').into(),
    }
}
