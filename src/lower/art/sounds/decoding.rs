//! The samples of a WAV, MP3 or Ogg file, the same on every machine.
//!
//! symphonia asks the system's maths library for the tables of Vorbis, and rounds away the digits in which systems
//! differ; `tests/suite/art/sounds.rs` shows that for each entry. For MP3 it does not, so nanomp3 reads that.

use std::io::{Cursor, ErrorKind};

use nanomp3::SliceReader;
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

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
            Error::Unsupported(_) => Self::new("is not Ogg Vorbis, uncompressed WAV or MP3"),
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
    let is_other = untagged.starts_with(b"RIFF") || untagged.starts_with(b"OggS");
    if !is_other && nanomp3::detect(source) { mp3(source, &mut take) } else { wav_or_ogg(untagged, &mut take) }?;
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

fn wav_or_ogg(source: &[u8], take: Take) -> Result<(), Fault> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(source)), MediaSourceStreamOptions::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())?;
    let open = |reader: &dyn FormatReader| {
        let track = reader.default_track(TrackType::Audio);
        let found = track.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
        let (id, parameters) = found.ok_or(Error::Unsupported("no audio"))?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &AudioDecoderOptions::default());
        decoder.map(|decoder| (id, decoder))
    };
    let ((mut track, mut decoder), mut channels) = (open(&*reader)?, Vec::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => return Ok(()),
            // A program that writes to a pipe cannot put the true length in the header.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            // Several Ogg streams, one after another.
            Err(Error::ResetRequired) => {
                (track, decoder) = open(&*reader)?;
                continue;
            }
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
