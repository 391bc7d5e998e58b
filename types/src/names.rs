//! Reading the free text of tags, in which one artist, genre or song is spelled in many ways.
//!
//! The store keeps each track's [`song`], so a change to what counts as one song needs a migration.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use xxhash_rust::xxh3::xxh3_64;

/// Words that join two artists in one credit.
const JOINING_WORDS: [&str; 9] = ["&", "/", "and", "feat", "feat.", "featuring", "ft.", "vs.", "×"];
/// What taggers write when they do not know the artist, folded.
const NOBODY: [&str; 5] = ["the", "unknown", "unknown artist", "various", "various artists"];
/// Words that bring in a guest, after which nothing belongs to the song's name.
const GUEST_WORDS: [&str; 3] = ["feat", "featuring", "ft"];
/// Words that mark an aside in a title as being about the recording.
const VERSION_WORDS: [&str; 24] = [
    "acoustic",
    "anniversary",
    "bonus",
    "copy",
    "deluxe",
    "demo",
    "edit",
    "edition",
    "explicit",
    "extended",
    "from",
    "live",
    "mix",
    "mono",
    "remaster",
    "remastered",
    "remasterizado",
    "remix",
    "session",
    "single",
    "stereo",
    "unplugged",
    "version",
    "with",
];

/// What is left of a name once its spelling is set aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(pub u64);

impl Name {
    /// The same for texts that differ only in case, accents, punctuation, spacing or a leading "The".
    pub fn of(text: &str) -> Self {
        let folded = fold(text);
        let letters = folded.strip_prefix("the ").unwrap_or(&folded).replace(' ', "");
        // "!!!" and "+/-" are bands.
        Self(xxh3_64(if letters.is_empty() { text.trim() } else { &letters }.as_bytes()))
    }

    /// The name of something within something else, such as an artist's album.
    pub fn within(self, owner: Self) -> Self {
        Self(xxh3_64([owner.0.to_le_bytes(), self.0.to_le_bytes()].as_flattened()))
    }
}

/// Lower-case words without accents or punctuation, parted by single spaces.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut push = |letter: char| match letter {
        '\'' | '’' | '`' | '\u{300}'..='\u{36f}' => {}
        // Other scripts' marks tell words apart, as in か and が.
        _ if letter.is_alphanumeric() || is_combining_mark(letter) => folded.extend(letter.to_lowercase()),
        _ if folded.is_empty() || folded.ends_with(' ') => {}
        _ => folded.push(' '),
    };
    if text.is_ascii() {
        text.chars().for_each(&mut push)
    } else {
        text.nfkd().for_each(&mut push)
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// Each artist of a credit, the main one first. A band with "and" in its name counts as several who play together.
pub fn artists(credit: &str) -> Vec<String> {
    let mut artists = Vec::new();
    for part in credit.split([';', ',', '\0', '(', ')']) {
        let words: Vec<_> = part.split_whitespace().collect();
        let names = words.split(|word| JOINING_WORDS.iter().any(|joining| word.eq_ignore_ascii_case(joining)));
        let named = names.filter(|words| !words.is_empty()).map(|words| words.join(" "));
        artists.extend(named.filter(|name| !NOBODY.contains(&fold(name).as_str())));
    }
    artists
}

/// Each genre of a tag.
pub fn genres(tag: &str) -> impl Iterator<Item = &str> {
    tag.split([';', ',', '/', '|', '\0']).map(str::trim).filter(|genre| genre.contains(char::is_alphanumeric))
}

/// The same for every version of a song by one main artist: live, remastered, with a guest, or a second copy.
pub fn song(credit: &str, title: &str) -> Option<Name> {
    let artist = artists(credit).into_iter().next()?;
    (!title.trim().is_empty()).then(|| Name::of(&song_title(title)).within(Name::of(&artist)))
}

fn song_title(title: &str) -> String {
    let marked = title.replace('&', " and ").replace(" - ", "(").replace(" – ", "(");
    let mut parts = marked.split(['(', ')', '[', ']']).map(fold).filter(|part| !part.is_empty());
    let Some(first) = parts.next() else { return title.into() };
    let names_a_version = |part: &String| part.split(' ').any(|word| VERSION_WORDS.contains(&word));
    let kept: Vec<_> = [first].into_iter().chain(parts.filter(|part| !names_a_version(part))).collect();
    let mut words = kept.iter().flat_map(|part| part.split(' '));
    let words = words.next().into_iter().chain(words.take_while(|word| !GUEST_WORDS.contains(word)));
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_and_spellings_are_one_song() {
        let plain = song("The Paper Kites", "Don't Fold & Run").unwrap();
        for (credit, title) in [
            ("PAPER KITES", "Don’t fold and run"),
            ("Paper Kites, The", "Dont Fold & Run - 2011 Remaster"),
            ("The Páper Kites feat. Bo", "Don't Fold & Run (Live at the Pier) [Mono]"),
            ("The Paper‐Kites; Bo", "Don't Fold & Run (feat. Bo)"),
            ("The Paper Kites", "Don't Fold & Run ft. Bo"),
        ] {
            assert_eq!(song(credit, title), Some(plain), "{credit}: {title}");
        }
    }

    #[test]
    fn parts_scripts_and_symbols_keep_songs_apart() {
        let titles =
            ["Suite (Part 1)", "Suite (Part 2)", "Live", "Live Forever", "かき", "がき", "?", "!", "(Live) Wire"];
        let songs: std::collections::BTreeSet<_> = titles.iter().map(|title| song("Ann", title).unwrap()).collect();
        assert_eq!(songs.len(), titles.len());
        assert_eq!(song("<unknown>", "Track 1"), None);
    }

    #[test]
    fn credits_and_tags_list_each_name() {
        assert_eq!(artists("Ann Example feat. Bo & AC/DC;Cy"), ["Ann Example", "Bo", "AC/DC", "Cy"]);
        assert_eq!(genres("Indie Rock; R&B/Soul, ").collect::<Vec<_>>(), ["Indie Rock", "R&B", "Soul"]);
    }
}
