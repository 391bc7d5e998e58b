//! Packets to interleaved samples.

use symphonia::core::{
    codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions},
    packet::Packet,
};

use super::formats;
use crate::{AudioError, PcmFormat};

#[cfg(not(target_os = "android"))]
const OPUS: PcmFormat = PcmFormat { sample_rate: 48_000, channels: 2 };
/// 120 ms, the longest packet that Opus allows.
#[cfg(not(target_os = "android"))]
const OPUS_PACKET_FRAMES: usize = 5_760;

enum Decoder {
    Symphonia(Box<dyn AudioDecoder>),
    #[cfg(not(target_os = "android"))]
    Opus(Box<opus_rs::OpusDecoder>),
}

impl Decoder {
    fn new(parameters: &AudioCodecParameters) -> Option<Self> {
        #[cfg(not(target_os = "android"))]
        if parameters.codec == symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS {
            let fits = parameters.channels.as_ref().is_none_or(|channels| channels.count() <= OPUS.channels.into());
            let decoder = opus_rs::OpusDecoder::new(OPUS.sample_rate as i32, OPUS.channels.into());
            return decoder.ok().filter(|_| fits).map(Box::new).map(Self::Opus);
        }
        // Untrimmed, a packet's samples start at its own timestamp.
        let options = AudioDecoderOptions::default().gapless(false);
        symphonia::default::get_codecs().make_audio_decoder(parameters, &options).ok().map(Self::Symphonia)
    }
}

pub(super) struct Codec {
    /// The part of the file that `decoder` was made for.
    part: usize,
    decoder: Decoder,
    samples: Vec<f32>,
}

impl Codec {
    pub(super) fn new((part, parameters): (usize, &AudioCodecParameters)) -> Result<Self, AudioError> {
        let decoder = Decoder::new(parameters).ok_or_else(|| formats::codec_refusal(parameters))?;
        Ok(Self { part, decoder, samples: Vec::new() })
    }

    /// Forgets the audio before a seek.
    pub(super) fn reset(&mut self) {
        match &mut self.decoder {
            Decoder::Symphonia(decoder) => decoder.reset(),
            // It converges within 80 ms, which the run-up covers.
            #[cfg(not(target_os = "android"))]
            Decoder::Opus(_) => {}
        }
    }

    pub(super) fn decode(
        &mut self,
        part: (usize, &AudioCodecParameters),
        packet: &Packet,
    ) -> Result<(PcmFormat, &[f32]), AudioError> {
        if part.0 != self.part {
            *self = Self::new(part)?;
        }
        match &mut self.decoder {
            Decoder::Symphonia(decoder) => {
                let audio = decoder.decode(packet).map_err(|_| AudioError::undecodable())?;
                audio.copy_to_vec_interleaved(&mut self.samples);
                let channels = audio.num_planes().try_into().unwrap_or(u16::MAX);
                Ok((PcmFormat { sample_rate: audio.spec().rate(), channels }, &self.samples))
            }
            #[cfg(not(target_os = "android"))]
            Decoder::Opus(decoder) => {
                let channels = usize::from(OPUS.channels);
                self.samples.resize(OPUS_PACKET_FRAMES * channels, 0.0);
                let frames = decoder.decode(&packet.data, OPUS_PACKET_FRAMES, &mut self.samples);
                Ok((OPUS, &self.samples[..frames.map_err(|_| AudioError::undecodable())? * channels]))
            }
        }
    }
}
