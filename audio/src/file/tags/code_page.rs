use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// A few words are too little for the detector, which takes "Você" for Polish. The standards ask for Latin-1, so
/// this many Western letters do not overturn it.
const TOO_FEW_LETTERS: usize = 2;
/// Icelandic's, which are far more often Turkish letters misread.
const RARE_LETTERS: &str = "ÐÝÞðýþ";

/// The encoding of texts that were all written on one computer.
pub(super) fn guess(texts: &[&[u8]]) -> &'static Encoding {
    let bytes = texts.join(&b' ');
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let guess = detector.guess(None, Utf8Detection::Allow);

    let [western, guessed] = [WINDOWS_1252, guess].map(|encoding| encoding.decode_without_bom_handling(&bytes).0);
    let disputed: Vec<char> = western.chars().zip(guessed.chars()).filter(|(a, b)| a != b).map(|(a, _)| a).collect();
    let is_western = |letter: &char| ('À'..='ÿ').contains(letter) && !RARE_LETTERS.contains(*letter);
    let is_doubtful = guess.is_single_byte() && disputed.len() <= TOO_FEW_LETTERS && disputed.iter().all(is_western);
    if is_doubtful { WINDOWS_1252 } else { guess }
}
