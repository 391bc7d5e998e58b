//! One tag's values, and how they become [`Tags`].

use symphonia::core::meta::{MetadataRevision, RawValue, StandardTag, Tag};
use symphonia_metadata::utils::id3v1::get_genre_name;
use tactus_types::{Content, Track};

use super::{Tags, code_page};

/// Longer text is cut. At four bytes a character, it stays within what a track may hold.
const MAX_CHARACTERS: usize = 1_000;
/// More artists or genres than this are left out.
const MAX_VALUES: usize = 100;
/// Symphonia runs the numbers and names in these together, so they are taken as written.
const ID3_GENRE_KEYS: [&str; 2] = ["TCON", "TCO"];
const YEAR_DIGITS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Title,
    Artist,
    AlbumArtist,
    Album,
    Genre,
    Date,
    OriginalDate,
}

impl Field {
    /// By its key in ID3v2, APE, RIFF, AIFF, Matroska or QuickTime.
    pub(super) fn named(key: &str) -> Option<Self> {
        let key = key.to_ascii_lowercase();
        Some(match key.trim_start_matches("com.apple.quicktime.").trim_start_matches("album@") {
            "title" | "tit2" | "tt2" | "inam" | "name" => Self::Title,
            "artist" | "tpe1" | "tp1" | "iart" | "auth" => Self::Artist,
            "album artist" | "album_artist" | "tpe2" | "tp2" => Self::AlbumArtist,
            "album" | "talb" | "tal" | "iprd" => Self::Album,
            "genre" | "tcon" | "tco" | "ignr" => Self::Genre,
            "date" | "year" | "tdrc" | "tyer" | "tye" | "icrd" => Self::Date,
            _ => return None,
        })
    }
}

pub(super) enum Text {
    Unicode(String),
    /// In whatever code page the tagger's computer had.
    Bytes(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) values: Vec<(Field, Text)>,
    marked_as: Option<Content>,
}

impl Block {
    /// `original` gives the bytes behind a text that was taken for Latin-1.
    pub(super) fn of(revision: &MetadataRevision, original: impl Fn(&str) -> Option<Vec<u8>>) -> Self {
        let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        let tags = revision.media.tags.iter().chain(of_tracks);
        let text = |text: String| original(&text).map_or(Text::Unicode(text), Text::Bytes);
        let values = tags.clone().flat_map(values_of).take(MAX_VALUES).map(|(field, value)| (field, text(value)));
        Self { values: values.collect(), marked_as: tags.clone().find_map(mark_of) }
    }

    pub(super) fn titled(title: Option<Vec<u8>>) -> Self {
        Self { values: title.map(|title| (Field::Title, Text::Bytes(title))).into_iter().collect(), marked_as: None }
    }

    pub(super) fn into_tags(self) -> Tags {
        let undecoded = self.values.iter().filter_map(|(_, text)| match text {
            Text::Bytes(bytes) => Some(&bytes[..]),
            Text::Unicode(_) => None,
        });
        // One computer wrote them all, and together they tell more than each alone.
        let encoding = code_page::guess(&undecoded.collect::<Vec<_>>());
        let decode = |text: &Text| match text {
            Text::Bytes(bytes) => printable(&encoding.decode_without_bom_handling(bytes).0),
            Text::Unicode(text) => printable(text),
        };
        let all =
            |wanted| self.values.iter().filter(move |(field, _)| *field == wanted).filter_map(|(_, text)| decode(text));
        Tags {
            title: all(Field::Title).next(),
            artist: joined(all(Field::Artist)).or_else(|| joined(all(Field::AlbumArtist))),
            album: all(Field::Album).next(),
            genre: joined(all(Field::Genre).flat_map(|text| genres_of(&text))),
            year: all(Field::Date).chain(all(Field::OriginalDate)).find_map(|date| year_of(&date)),
            marked_as: self.marked_as,
        }
    }
}

fn values_of(tag: &Tag) -> Vec<(Field, String)> {
    use StandardTag as Known;
    let (field, text) = match &tag.std {
        Some(Known::TrackTitle(text)) => (Field::Title, text.to_string()),
        Some(Known::Artist(text)) => (Field::Artist, text.to_string()),
        Some(Known::AlbumArtist(text)) => (Field::AlbumArtist, text.to_string()),
        Some(Known::Album(text)) => (Field::Album, text.to_string()),
        Some(Known::Genre(text)) if !ID3_GENRE_KEYS.contains(&&*tag.raw.key) => (Field::Genre, text.to_string()),
        Some(Known::RecordingDate(text) | Known::ReleaseDate(text)) => (Field::Date, text.to_string()),
        Some(Known::RecordingYear(year) | Known::ReleaseYear(year)) => (Field::Date, year.to_string()),
        Some(Known::OriginalReleaseDate(text)) => (Field::OriginalDate, text.to_string()),
        Some(Known::OriginalReleaseYear(year)) => (Field::OriginalDate, year.to_string()),
        // Symphonia gives no meaning to a tag of several values, and padding counts as more values.
        _ => {
            let texts = match &tag.raw.value {
                RawValue::StringList(texts) => &texts[..],
                RawValue::String(text) => std::slice::from_ref(&**text),
                _ => &[],
            };
            let field = Field::named(&tag.raw.key);
            return texts
                .iter()
                .filter(|text| !text.is_empty())
                .filter_map(|text| Some((field?, text.clone())))
                .collect();
        }
    };
    vec![(field, text)]
}

fn mark_of(tag: &Tag) -> Option<Content> {
    match (tag.raw.key.to_ascii_lowercase().as_str(), &tag.raw.value) {
        // iTunes's kinds of media.
        ("stik", RawValue::SignedInt(2 | 21)) => Some(Content::Speech),
        ("stik", RawValue::SignedInt(14)) => Some(Content::Ringtone),
        ("pcst", _) if tag.std != Some(StandardTag::PodcastFlag(false)) => Some(Content::Speech),
        // Android repeats a ringtone that has this.
        ("android_loop", _) => Some(Content::Ringtone),
        _ => None,
    }
}

fn joined(values: impl Iterator<Item = String>) -> Option<String> {
    let mut distinct = Vec::new();
    for value in values {
        if !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    printable(&distinct.join("; "))
}

/// ID3 may give genres by their numbers, as "17" or "(17)(4)Eurodisco".
fn genres_of(mut text: &str) -> Vec<String> {
    let mut genres = Vec::new();
    while let Some((number, rest)) = text.strip_prefix('(').and_then(|text| text.split_once(')'))
        && let Ok(number) = number.parse()
    {
        genres.extend(get_genre_name(number));
        text = rest;
    }
    genres.extend(text.parse().map_or_else(|_| printable(text), get_genre_name));
    genres
}

/// From "2004", "2004-05-01", "20040501" or "01/05/2004".
fn year_of(date: &str) -> Option<u16> {
    let numbers = date.split(|letter: char| !letter.is_ascii_digit());
    numbers.filter_map(|digits| digits.get(..YEAR_DIGITS)?.parse().ok()).find(|year| Track::YEARS.contains(year))
}

/// Control characters, such as padding and a terminal's escapes, become spaces.
fn printable(text: &str) -> Option<String> {
    let blank = |letter: char| if letter.is_control() || letter == '\u{feff}' { ' ' } else { letter };
    let text: String = text.chars().take(MAX_CHARACTERS).map(blank).collect();
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
