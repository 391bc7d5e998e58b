//! Tags as taggers really write them.

use tactus_audio::Tags;

use crate::{
    cases::{analyze_case, case},
    synth::analyze_bytes,
};

/// An ID3v2.3 tag. Each text begins with the byte that names its encoding.
pub(crate) fn id3(frames: &[(&str, &[u8])]) -> Vec<u8> {
    let frame =
        |(id, text): &(&str, &[u8])| [id.as_bytes(), &(text.len() as u32).to_be_bytes(), &[0, 0], text].concat();
    let body: Vec<u8> = frames.iter().flat_map(frame).collect();
    [&b"ID3\x03\0\0\0\0"[..], &[(body.len() >> 7) as u8, body.len() as u8 & 0x7f], &body].concat()
}

fn tags_of(frames: &[(&str, &[u8])]) -> Tags {
    analyze_bytes(&[id3(frames), case("mono_22k.aac")].concat()).unwrap().tags
}

#[test]
fn titles_and_artists_are_read_whoever_wrote_them() {
    for (name, title, artist) in [
        ("multi_v24.mp3", "Duet", "Ann Example; Bo Sample"),
        ("null_padded.mp3", "Paper Kite", "Ann Example"),
        ("mdta_tags.m4a", "Paper Kite", "The Examples"),
        ("opus.webm", "Paper Kite", "The Examples"),
        ("tag_cp1252_quote.mp3", "Don’t Fold – Live", ""),
        ("info_cp1252.wav", "Café mañana", ""),
        ("tag_cp1251.mp3", "Бумажный змей", "Примеры"),
        ("tag_sjis.mp3", "紙の凧と青い空", "見本の楽団"),
        ("tag_gbk.mp3", "纸做的风筝", "示例乐队"),
        ("tag_two.mp3", "New Title", ""),
    ] {
        let tags = analyze_case(name).tags;
        assert_eq!([tags.title, tags.artist].map(Option::unwrap_or_default), [title, artist], "{name}");
    }
}

#[test]
fn a_code_page_is_guessed_only_where_the_text_is_not_latin_1() {
    for (written, title) in [
        (&b"\0Pra Voc\xea"[..], "Pra Você"),
        (b"\0Sn\xf8w", "Snøw"),
        (b"\0AC/DC", "AC/DC"),
        (b"\0Z\xb3ota \xb3\xf3d\x9f", "Złota łódź"),
        ("\0Żółć in UTF-8".as_bytes(), "Żółć in UTF-8"),
        (b"\x01\xff\xfe\xc1\0\xf3\0\xec\0\xe0\0\xe6\0", "Áóìàæ"),
    ] {
        assert_eq!(tags_of(&[("TIT2", written)]).title.as_deref(), Some(title));
    }
}

#[test]
fn an_id3v1_tag_may_be_in_a_code_page_too() {
    let title = b"\xc1\xf3\xec\xe0\xe6\xed\xfb\xe9 \xe7\xec\xe5\xe9";
    let tag = [&b"TAG"[..], title, &[0; 77], b"1987", &[0; 30], &[17]].concat();
    let Tags { title, genre, year, .. } = analyze_bytes(&[case("mono_16k.mp3"), tag].concat()).unwrap().tags;
    assert_eq!((title.as_deref(), genre.as_deref(), year), (Some("Бумажный змей"), Some("Rock"), Some(1987)));
}

#[test]
fn genres_may_be_several_and_numbered() {
    for (written, genre) in [
        ("\0Indie Rock", "Indie Rock"),
        ("\0(17)(4)Eurodisco", "Rock; Disco; Eurodisco"),
        ("\x0017\0Rock\0Dub\0\0", "Rock; Dub"),
    ] {
        assert_eq!(tags_of(&[("TCON", written.as_bytes())]).genre.as_deref(), Some(genre));
    }
    assert_eq!(analyze_case("tone.opus").tags.genre.as_deref(), Some("Folk"));
}

#[test]
fn a_year_is_found_in_any_date() {
    for (written, year) in
        [("\x001987", Some(1987)), ("\x0001/05/2004", Some(2004)), ("\x000000", None), ("\0soon", None)]
    {
        assert_eq!(tags_of(&[("TYER", written.as_bytes())]).year, year, "{written}");
    }
    assert_eq!(["tone.opus", "tone.flac"].map(|name| analyze_case(name).tags.year), [Some(2004), Some(1987)]);
}
