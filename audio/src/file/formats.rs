//! The names of formats that have no decoder here, so that a listener learns why a file was passed over.

use std::fs::File;

use symphonia::core::codecs::audio::{AudioCodecParameters, well_known as codecs};

use super::{layout::Window, matroska, mp4};
use crate::AudioError;

/// By the bytes at an offset. Left to the probe, one may pass for a damaged MP3.
const BY_MAGIC: &[(usize, &[u8], &str)] = &[
    (0, b"MAC ", "Monkey's Audio (APE)"),
    (0, b"wvpk", "WavPack"),
    (0, b"\x30\x26\xb2\x75", "Windows Media"),
    (0, b"MPCK", "Musepack"),
    (0, b"MP+", "Musepack"),
    (0, b"DSD ", "DSD"),
    (0, b"FRM8", "DSD"),
    (0, b"caff", "Core Audio (CAF)"),
    (0, b"#!AMR", "AMR"),
    (0, b"TTA1", "True Audio (TTA)"),
    (0, b"tBaK", "TAK"),
    (0, b"\x0b\x77", "Dolby Digital (AC-3)"),
    (0, b"\x7f\xfe\x80\x01", "DTS"),
    (0, b"riff\x2e\x91", "Wave64"),
    (0, b"RIFX", "big-endian WAV"),
    (0, b".snd", "Sun audio (AU)"),
    (0, b".RMF", "RealAudio"),
    (0, b"FLV\x01", "Flash video"),
    (0, b"MThd", "MIDI"),
    (0, b"IMPM", "tracker modules"),
    (0, b"Extended Module", "tracker modules"),
    (8, b"AVI ", "AVI video"),
    (28, b"Speex   ", "Speex"),
    #[cfg(target_os = "android")]
    (0, matroska::MAGIC, "Matroska or WebM"),
];
/// What a failed download or a wrong name leaves.
const NOT_AUDIO: [(&[u8], &str); 6] = [
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\x89PNG", "a picture"),
    (b"PK\x03\x04", "a ZIP archive"),
    (b"#EXTM3U", "a playlist"),
];
/// PCM, Microsoft's ADPCM, floating point, A-law, µ-law, IMA's ADPCM, and the extensible header.
const WAVE_CODECS: [u16; 7] = [1, 2, 3, 6, 7, 0x11, 0xfffe];

/// Whether a file that begins so is in a container that the demuxers read as it is.
pub(super) fn is_container(head: &[u8]) -> bool {
    [(0, &b"fLaC"[..]), (0, b"FORM"), (0, matroska::MAGIC), (4, b"ftyp")]
        .iter()
        .any(|(at, magic)| holds(head, *at, magic))
}

/// Refuses a file whose first bytes show that it cannot be decoded.
pub(super) fn refuse_by_content(head: &[u8]) -> Result<(), AudioError> {
    let begins =
        |magic: &[u8]| head.trim_ascii_start().get(..magic.len()).is_some_and(|x| x.eq_ignore_ascii_case(magic));
    if let Some((.., name)) = BY_MAGIC.iter().find(|(at, magic, _)| holds(head, *at, magic)) {
        Err(AudioError::no_decoder(name))
    } else if let Some((_, name)) = NOT_AUDIO.iter().find(|(magic, _)| begins(magic)) {
        Err(AudioError::Unsupported(format!("it is {name}, not audio")))
    } else if is_cue_sheet(head) {
        Err(AudioError::Unsupported("cue sheets are not read, so each file that this one names is one track".into()))
    } else {
        Ok(())
    }
}

pub(super) fn refuse_wave_codec(codec: u16) -> Result<(), AudioError> {
    let name = match codec {
        _ if WAVE_CODECS.contains(&codec) => return Ok(()),
        0x31 => "GSM",
        0xff | 0x1610 => "AAC",
        0x160..=0x163 => "Windows Media",
        0x270 => "ATRAC",
        0x2000 => "Dolby Digital (AC-3)",
        0x2001 => "DTS",
        _ => "this kind of compression",
    };
    Err(AudioError::no_decoder(&format!("{name} in a WAV file")))
}

/// Why no decoder could be made for these parameters.
pub(super) fn codec_refusal(parameters: &AudioCodecParameters) -> AudioError {
    let is_surround = parameters.channels.as_ref().is_some_and(|channels| channels.count() > 2);
    AudioError::no_decoder(match parameters.codec {
        codecs::CODEC_ID_AAC if is_surround => "surround AAC",
        codecs::CODEC_ID_AAC => "HE-AAC, or any AAC but plain mono and stereo (LC)",
        codecs::CODEC_ID_OPUS if is_surround => "surround Opus",
        codecs::CODEC_ID_OPUS => "Opus",
        codecs::CODEC_ID_AC3 | codecs::CODEC_ID_EAC3 | codecs::CODEC_ID_AC4 | codecs::CODEC_ID_TRUEHD => "Dolby audio",
        codecs::CODEC_ID_DCA => "DTS",
        codecs::CODEC_ID_WAVPACK => "WavPack",
        codecs::CODEC_ID_TTA => "True Audio (TTA)",
        _ => "the kind of audio in this file",
    })
}

/// A better cause than the demuxer's, for an MP4 file whose audio it does not know.
pub(super) fn mp4_refusal(file: &File) -> Option<AudioError> {
    let path = [b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd"];
    mp4::within(&mut Window::new(file).ok()?, &path).ok()?.iter().find_map(|entry| match &entry.id {
        b"drms" | b"enca" | b"aavd" => Some(AudioError::Unsupported("it is copy-protected (DRM)".into())),
        b"samr" | b"sawb" => Some(AudioError::no_decoder("AMR")),
        _ => None,
    })
}

fn holds(head: &[u8], offset: usize, magic: &[u8]) -> bool {
    head.get(offset..).is_some_and(|rest| rest.starts_with(magic))
}

/// A sheet names a file, then its tracks. FLAC and APE tags may hold one too, but a sheet begins as text.
fn is_cue_sheet(head: &[u8]) -> bool {
    // Without their zeros and marks, UTF-16 and UTF-8 read as ASCII.
    let text: String =
        head.iter().filter(|&&byte| byte != 0 && byte.is_ascii()).map(|&byte| char::from(byte)).collect();
    let mut commands = text.lines().filter_map(|line| line.split_whitespace().next());
    let opens = |command: &str| ["REM", "CATALOG", "PERFORMER", "TITLE", "FILE"].contains(&command);
    commands.next().is_some_and(opens) && commands.any(|command| command == "TRACK")
}
