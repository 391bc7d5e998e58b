//! Telling speech, ringtones and noise from music.
//!
//! Music that is mistaken for something else is never picked, which is worse than a stray podcast. So only what a
//! file plainly says or plainly sounds like counts against it, and a hint only lowers the bar for its sound.

use std::path::Path;

use tactus_types::{
    Content,
    names::{fold, genres, is_one_of, mentions},
};

use crate::{Sound, Tags};

/// Music that may be a bare voice.
const VOCAL_GENRES: &[&str] = &["a capella", "a cappella", "acapella", "beatbox", "hip hop", "hiphop", "rap"];
/// Music that may have neither notes nor a beat.
const NOISY_GENRES: &[&str] =
    &["ambient", "avant garde", "drone", "electronic", "experimental", "industrial", "metal", "noise"];
/// In a genre, title or folder, these make speech likely.
const SPEECH_HINTS: &[&str] = &[
    "book",
    "capitulo",
    "chapitre",
    "chapter",
    "comedy",
    "episode",
    "fiction",
    "interview",
    "kapitel",
    "lecture",
    "news",
    "recording",
    "sermon",
    "spoken",
    "talk",
    "voice",
    "глава",
];

/// Log-odds of speech above which a track is speech: with a hint, with nothing, and with a genre of music.
const SPEECH_IF_HINTED: f32 = -1.5;
const SPEECH_IF_PLAIN: f32 = 1.5;
const SPEECH_DESPITE_GENRE: f32 = 2.5;
/// Few songs are this long, and most podcasts are.
const LONG_SECONDS: f64 = 15.0 * 60.0;
/// Phones cut a ringtone to 30 or 40 seconds.
const LONGEST_RINGTONE_SECONDS: f64 = 60.0;
/// Anything shorter is a chime, unless it is on an album. It is also too short to be judged by its sound.
const CHIME_SECONDS: f64 = 3.0;
/// As in `Audiobooks/Author/Book/01.mp3`.
const FOLDERS_READ: usize = 3;

/// `speech_odds` are the log-odds that most of the track is speech.
pub(crate) fn content_of(sound: &Sound, speech_odds: f32, tags: &Tags, path: Option<&Path>) -> Content {
    let words = Words::of(tags, path);
    let has_owner = tags.artist.is_some() || tags.album.is_some();
    if let Some(content) = tags.marked_as.or_else(|| words.declared(sound.seconds(), has_owner)) {
        content
    } else if sound.seconds() < CHIME_SECONDS {
        if has_owner { Content::Music } else { Content::Ringtone }
    } else if speech_odds > words.speech_bar(sound.seconds()) {
        Content::Speech
    } else if !words.has_genre(NOISY_GENRES) && (sound.is_hiss() || (sound.is_unchanging() && !has_owner)) {
        Content::Noise
    } else {
        Content::Music
    }
}

/// What a file is called, all folded.
struct Words {
    genres: Vec<String>,
    title: String,
    /// The nearest first.
    folders: Vec<String>,
    extension: String,
}

impl Words {
    fn of(tags: &Tags, path: Option<&Path>) -> Self {
        let path = path.unwrap_or(Path::new(""));
        let folded = |name: Option<&std::ffi::OsStr>| fold(&name.unwrap_or_default().to_string_lossy());
        // What taggers write when they know nothing.
        let says_something = |genre: &String| !["genre", "other", "unknown"].contains(&genre.as_str());
        Self {
            genres: tags.genre.iter().flat_map(|tag| genres(tag)).map(fold).filter(says_something).collect(),
            title: tags.title.as_deref().map_or_else(|| folded(path.file_stem()), fold),
            folders: path.ancestors().skip(1).take(FOLDERS_READ).map(|folder| folded(folder.file_name())).collect(),
            extension: folded(path.extension()),
        }
    }

    fn has_genre(&self, phrases: &[&str]) -> bool {
        self.genres.iter().any(|genre| mentions(genre, phrases))
    }

    fn declared(&self, seconds: f64, has_owner: bool) -> Option<Content> {
        // "Alarm" may be a song or an album, so the title counts only in a file that names no artist.
        let is_filed_as_ringtone =
            self.folders.first().is_some_and(|folder| is_one_of(folder, Content::Ringtone.words()))
                || (!has_owner && mentions(&self.title, Content::Ringtone.words()));
        if self.has_genre(Content::Speech.words()) {
            Some(Content::Speech)
        } else if self.has_genre(Content::Noise.words()) {
            Some(Content::Noise)
        } else {
            let is_ringtone =
                self.has_genre(Content::Ringtone.words()) || is_filed_as_ringtone || self.extension == "m4r";
            (is_ringtone && seconds <= LONGEST_RINGTONE_SECONDS).then_some(Content::Ringtone)
        }
    }

    fn speech_bar(&self, seconds: f64) -> f32 {
        let mut texts = self.genres.iter().chain([&self.title]).chain(&self.folders);
        let is_hinted = texts.any(|text| mentions(text, SPEECH_HINTS) || mentions(text, Content::Speech.words()));
        match &self.genres[..] {
            _ if self.has_genre(VOCAL_GENRES) => f32::INFINITY,
            _ if is_hinted || self.extension == "m4b" || seconds > LONG_SECONDS => SPEECH_IF_HINTED,
            [] => SPEECH_IF_PLAIN,
            _ => SPEECH_DESPITE_GENRE,
        }
    }
}
