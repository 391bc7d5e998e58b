//! Reading the free text of tags, in which one artist, genre or song is spelled in many ways.
//!
//! The store keeps each track's [`song`], so a change to what counts as one song needs a migration.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use xxhash_rust::xxh3::xxh3_64;

/// Words that join two artists in one credit.
const JOINING_WORDS: &[&str] =
    &["&", "+", "/", "and", "feat", "feat.", "featuring", "ft", "ft.", "vs", "vs.", "w/", "×"];
/// What taggers write when they do not know the artist, folded.
const NOBODY: [&str; 5] = ["the", "unknown", "unknown artist", "various", "various artists"];
/// Words that bring in a guest, after which nothing belongs to the song's name.
const GUEST_WORDS: [&str; 3] = ["feat", "featuring", "ft"];
/// Words with which an aside in a title begins if it tells who took part, or where the recording is from.
const CREDIT_WORDS: [&str; 6] = ["con", "from", "prod", "produced", "w", "with"];
/// Words that mark an aside in a title as being about the recording.
#[rustfmt::skip]
const VERSION_WORDS: &[&str] = &[
    "acoustic", "acustico", "anniversary", "bonus", "clean", "copy", "deluxe", "demo", "directo", "edit", "edition", "ep",
    "explicit", "extended", "live", "lyrics", "mix", "mixed", "mono", "official", "original", "picture", "recorded",
    "remaster", "remastered", "remasterise", "remasterisee", "remasterizada", "remasterizado", "remix", "rerecorded",
    "rmx", "session", "sessions", "single", "soundtrack", "stereo", "unplugged", "ver", "versao", "version", "versione",
    "vivo",
];
/// Words that make an aside part of the song's name, whatever else it says.
const PART_WORDS: [&str; 3] = ["part", "pt", "reprise"];
/// What sets the rest of a title aside when it stands between spaces.
const DASHES: [&str; 5] = [" - ", " ‐ ", " – ", " — ", " | "];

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
        '\'' | '’' | '‘' | 'ʼ' | '`' | '\u{300}'..='\u{36f}' => {}
        _ if letter.is_ascii_alphanumeric() => folded.push(letter.to_ascii_lowercase()),
        // These letters are typed plainly by those who lack them, but Unicode does not take them apart.
        'ø' | 'Ø' => folded.push('o'),
        'ł' | 'Ł' => folded.push('l'),
        'đ' | 'Đ' | 'ð' | 'Ð' => folded.push('d'),
        'ı' => folded.push('i'),
        'ς' => folded.push('σ'),
        'ß' => folded.push_str("ss"),
        'æ' | 'Æ' => folded.push_str("ae"),
        'œ' | 'Œ' => folded.push_str("oe"),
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

/// Whether a [folded](fold) text is one of the phrases, or its plural.
pub fn is_one_of(text: &str, phrases: &[&str]) -> bool {
    phrases.contains(&text) || text.strip_suffix('s').is_some_and(|singular| phrases.contains(&singular))
}

/// Whether one word of a [folded](fold) text, or two in a row, are among the phrases.
pub fn mentions(text: &str, phrases: &[&str]) -> bool {
    let words: Vec<&str> = text.split(' ').collect();
    (1..=2).flat_map(|count| words.windows(count)).any(|run| is_one_of(&run.join(" "), phrases))
}

/// Each artist of a credit, the main one first. A band with "and" in its name counts as several who play together.
pub fn artists(credit: &str) -> Vec<String> {
    let joins = |word: &&str| JOINING_WORDS.iter().any(|joining| word.eq_ignore_ascii_case(joining));
    let mut artists = Vec::new();
    for part in credit.trim_end_matches(" - Topic").split([';', ',', '、', '\0', '(', ')']) {
        let mut words: Vec<_> = part.split_whitespace().collect();
        // An X joins two names, but may also begin or end one.
        for index in 1..words.len().saturating_sub(1) {
            if words[index].eq_ignore_ascii_case("x") && !joins(&words[index - 1]) && !joins(&words[index + 1]) {
                words[index] = "&";
            }
        }
        let names = words.split(joins);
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
    (!title.trim().is_empty()).then(|| self::title(title).within(Name::of(&artist)))
}

/// The same for the titles of every version of a song, or of every edition of an album.
pub fn title(title: &str) -> Name {
    let spelled = title.replace('&', " and ");
    let mut kept = String::with_capacity(spelled.len());
    for (part, is_aside) in parts(&spelled) {
        let part = fold(part);
        // The first words are the name, even in "Live" or "Ft. Worth".
        let named = usize::from(kept.is_empty());
        let words: Vec<_> = part.split_whitespace().collect();
        let guests = words.iter().skip(named).position(|word| GUEST_WORDS.contains(word));
        let words = &words[..guests.map_or(words.len(), |index| index + named)];
        let is_about_the_recording = is_aside && !kept.is_empty() && tells_of_the_recording(words);
        let part_at = words.iter().position(|word| PART_WORDS.contains(word) && !CREDIT_WORDS.contains(&words[0]));
        let words = match (is_about_the_recording, part_at) {
            (false, _) => words,
            (true, Some(index)) => &words[index..],
            (true, None) => &[],
        };
        let of_the_song = words.iter().take_while(|word| !is_about_the_recording || !VERSION_WORDS.contains(word));
        kept.extend(of_the_song.flat_map(|&word| [if word == "pt" { "part" } else { word }, " "]));
    }
    Name::of(if kept.is_empty() { title } else { &kept })
}

fn tells_of_the_recording(aside: &[&str]) -> bool {
    aside.first().is_some_and(|word| CREDIT_WORDS.contains(word))
        || aside.iter().any(|word| VERSION_WORDS.contains(word))
}

/// A title's stretches, each with whether it is in brackets or after a dash. Brackets within brackets stay inside.
fn parts(title: &str) -> Vec<(&str, bool)> {
    let is_dash = |rest: &str| {
        !rest.as_bytes().get(1).is_some_and(u8::is_ascii_alphanumeric)
            && DASHES.iter().any(|dash| rest.starts_with(dash))
    };
    let (mut parts, mut start, mut depth, mut after_dash) = (Vec::new(), 0, 0_usize, false);
    for (index, letter) in title.char_indices() {
        let (was_inside, is_aside) = (depth > 0, depth > 0 || after_dash);
        match letter {
            '(' | '[' | '{' | '（' | '［' | '【' => depth += 1,
            ')' | ']' | '}' | '）' | '］' | '】' => depth = depth.saturating_sub(1),
            ' ' if depth == 0 && is_dash(&title[index..]) => after_dash = true,
            _ => continue,
        }
        if !was_inside || depth == 0 {
            parts.push((&title[start..index], is_aside));
            start = index;
        }
    }
    parts.push((&title[start..], depth > 0 || after_dash));
    parts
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
            ("Paper Kites x Bo", "Don't Fold & Run (From \"Kites (Since 1921) - The Story, Part 2\")"),
            ("Paper Kites w/ Bo", "Don't Fold & Run (ft. Bo) [prod. Cy]"),
            ("Paper Kites - Topic", "Don't Fold & Run（House ver.） - Music From The Motion Picture"),
        ] {
            assert_eq!(song(credit, title), Some(plain), "{credit}: {title}");
        }
    }

    #[test]
    fn parts_scripts_and_symbols_keep_songs_apart() {
        let titles = [
            "Suite (Part 1)",
            "Suite (Part 2)",
            "Live",
            "Live Forever",
            "かき",
            "がき",
            "?",
            "!",
            "(Live) Wire",
            "Suite (Part 3, Live)",
            "Suite (feat. Bo) (Part 4)",
            "Suite",
            "Suite - Reprise",
            "Suite (Run With Me)",
        ];
        let songs: std::collections::BTreeSet<_> = titles.iter().map(|title| song("Ann", title).unwrap()).collect();
        assert_eq!(songs.len(), titles.len());
        assert_eq!(song("<unknown>", "Track 1"), None);
    }

    #[test]
    fn credits_and_tags_list_each_name() {
        assert_eq!(artists("Ann Example feat. Bo & AC/DC;Cy"), ["Ann Example", "Bo", "AC/DC", "Cy"]);
        assert_eq!(artists("Lil Ann X feat. X Bo x Cy"), ["Lil Ann X", "X Bo", "Cy"]);
        assert_eq!(Name::of("Bjørn Straße"), Name::of("BJORN STRASSE"));
        assert_eq!(genres("Indie Rock; R&B/Soul, ").collect::<Vec<_>>(), ["Indie Rock", "R&B", "Soul"]);
    }
}
