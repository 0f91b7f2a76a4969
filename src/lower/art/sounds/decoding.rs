//! The samples of a WAV, MP3 or Ogg file, the same on every machine.
//!
//! symphonia's decoders of Vorbis and MP3 ask the system's maths library, whose last digits differ. So it reads only WAV.

use std::io::{Cursor, ErrorKind};

use nanomp3::SliceReader;
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;
use twinec_vorbis::{VorbisDecoder, VorbisError, VorbisLibraryErrorKind};

use super::ogg;

const UNKNOWN: &str = "is not Ogg Vorbis, uncompressed WAV or MP3";

#[derive(Clone)]
pub(super) struct Fault {
    /// It follows the file's name in a sentence.
    pub message: String,
    pub hint: &'static str,
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: "export it as Ogg Vorbis, WAV or MP3; renaming is not enough" }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(_) => Self::new(UNKNOWN),
            _ => Self::new(format!("cannot be read as a sound: {error}")),
        }
    }
}

/// Takes a piece's samples a second, and its channels.
type Take<'a> = &'a mut dyn FnMut(u32, &mut [Vec<f32>]) -> Result<(), Fault>;

/// Hands over the sound piece by piece, none of them empty, and gives its samples a second.
pub(super) fn decode(source: &[u8], mut take: impl FnMut(u32, &[Vec<f32>]) -> Result<(), Fault>) -> Result<u32, Fault> {
    let mut first_rate = None;
    let mut take = |rate, channels: &mut [Vec<f32>]| {
        if *first_rate.get_or_insert(rate) != rate {
            return Err(Fault::new("changes its number of samples a second part way"));
        }
        for sample in channels.iter_mut().flatten() {
            *sample = if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        }
        take(rate, channels)
    };
    let untagged = source.get(nanomp3::id3v2_len(source)..).unwrap_or_default();
    match untagged.first_chunk() {
        Some(b"OggS") => vorbis(untagged, &mut take),
        Some(b"RIFF") => wav(untagged, &mut take),
        _ if nanomp3::detect(source) => mp3(source, &mut take),
        // Something may stand before the sound.
        _ if !ogg::chained(untagged).is_empty() => vorbis(untagged, &mut take),
        _ => wav(untagged, &mut take),
    }?;
    first_rate.ok_or_else(|| Fault::new("is empty or cut short"))
}

fn mp3(source: &[u8], take: Take) -> Result<(), Fault> {
    let mut reader = SliceReader::<f32>::new(source);
    let (rate, Some(channels)) = (reader.sample_rate(), reader.channels()) else { return Ok(()) };
    if nanomp3::frames(source).any(|frame| (frame.sample_rate, frame.channels) != (rate, channels)) {
        return Err(Fault::new("changes its channels or its number of samples a second part way"));
    }
    let count = usize::from(channels.num());
    // What can still fail is an end that is no whole frame, which players pass over.
    while let Ok(Some(piece)) = reader.read_frame() {
        let channel = |index| piece.iter().skip(index).step_by(count).copied().collect();
        take(rate, &mut Vec::from_iter((0..count).map(channel)))?;
    }
    Ok(())
}

fn vorbis(source: &[u8], take: Take) -> Result<(), Fault> {
    let damaged = |_| Fault { message: "is damaged or cut short".into(), hint: "export it again" };
    let streams = ogg::chained(source);
    if streams.is_empty() {
        return Err(Fault::new(UNKNOWN));
    }
    for stream in streams {
        let mut decoder = VorbisDecoder::<&[u8]>::new(stream).map_err(damaged)?;
        let rate = decoder.sampling_frequency().get();
        loop {
            match decoder.decode_audio_block() {
                Ok(Some(piece)) => take(rate, &mut Vec::from_iter(piece.samples().iter().map(|all| all.to_vec())))?,
                Ok(None) => break,
                // Players skip a damaged page too.
                Err(VorbisError::LibraryError(error)) if matches!(error.kind(), VorbisLibraryErrorKind::Hole) => {}
                Err(error) => return Err(damaged(error)),
            }
        }
    }
    Ok(())
}

fn wav(source: &[u8], take: Take) -> Result<(), Fault> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(source)), MediaSourceStreamOptions::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())?;
    let track = reader.default_track(TrackType::Audio).and_then(|track| track.codec_params.as_ref()?.audio());
    let parameters = track.ok_or(Error::Unsupported("no audio"))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
    let mut channels = Vec::new();
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => return Ok(()),
            // A program that writes to a pipe cannot put the true length in the header.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        let piece = match decoder.decode(&packet) {
            Ok(piece) if piece.frames() > 0 && piece.num_planes() > 0 => piece,
            // Players skip a damaged packet too.
            Ok(_) | Err(Error::DecodeError(_)) => continue,
            Err(error) => return Err(error.into()),
        };
        piece.copy_to_vecs_planar(&mut channels);
        take(piece.spec().rate(), &mut channels)?;
    }
}
