//! WAV, MP3 and Ogg files as Ogg Vorbis with one channel, or with two.
//!
//! The result is the same on every machine. Encoding is slow, so a project keeps each result for later builds.

use std::num::{NonZeroU8, NonZeroU32};

use sha1::{Digest, Sha1};
use twinec_common::memo::Memo;
use twinec_verify::ogg::Stream;
use twinec_vorbis::{VorbisEncoder, VorbisEncoderBuilder, VorbisError};

use super::decoding::{Fault, decode};
use crate::project::Project;

pub(crate) const KEPT_IN: &str = "sounds/converted/";

/// The comment by which a result knows its name in [`KEPT_IN`].
const COMMENT: &str = "TWINEC";
/// Raise it when a conversion gives other bytes, so that what projects have kept is passed over.
const EDITION: u8 = 2;
const MOST_MINUTES: u64 = 60;
/// What the encoder has settings for.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=200_000;

static CONVERTED: Memo<Result<Vec<u8>, Fault>> = Memo::new();

impl From<VorbisError> for Fault {
    fn from(error: VorbisError) -> Self {
        Self::new(format!("cannot be made Ogg Vorbis: {error}"))
    }
}

/// How the name of each of a file's conversions starts.
pub(crate) fn source_hash(source: &[u8]) -> String {
    Sha1::new_with_prefix([EDITION]).chain_update(source).finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The name under which a project keeps this sound, if it is a conversion.
pub(crate) fn kept_name(ogg: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&ogg[..ogg.len().min(512)]);
    let (_, comment) = start.split_once(&format!("{COMMENT}="))?;
    let (hash, rest) = comment.split_at_checked(40)?;
    let ending = ["-mono.ogg", "-stereo.ogg"].into_iter().find(|ending| rest.starts_with(ending))?;
    hash.bytes().all(|digit| digit.is_ascii_hexdigit()).then(|| format!("{hash}{ending}"))
}

pub(super) fn converted(project: &Project, source: &[u8], is_stereo: bool) -> Result<Vec<u8>, Fault> {
    let name = format!("{}-{}.ogg", source_hash(source), if is_stereo { "stereo" } else { "mono" });
    let is_whole = |ogg: &&Vec<u8>| Stream::read(ogg).is_some_and(|stream| stream.is_whole());
    match project.files.get(&format!("{KEPT_IN}{name}")).filter(is_whole) {
        Some(kept) => Ok(kept.clone()),
        None => CONVERTED.get(&name, || convert(source, is_stereo, &name)).as_ref().clone(),
    }
}

#[derive(Clone, Copy)]
enum Mix {
    Stereo,
    Average,
    Only(usize),
}

fn convert(source: &[u8], is_stereo: bool, name: &str) -> Result<Vec<u8>, Fault> {
    if source.starts_with(b"version https://git-lfs") {
        return Err(Fault { message: "is only Git LFS's pointer to a sound".into(), hint: "run `git lfs pull`" });
    }
    // Many small programs write a WAV's outer length wrongly, and players pass over it. This one means "not known".
    let unsized_wav =
        source.strip_prefix(b"RIFF").and_then(|rest| Some([&b"RIFF\xff\xff\xff\xff"[..], rest.get(4..)?].concat()));
    let source = unsized_wav.as_deref().unwrap_or(source);
    // Decoding is quick beside encoding, so a first pass finds each fault early.
    let (mut of_channels, mut of_average, mut frames) = (Vec::new(), 0.0, 0);
    let rate = decode(source, |rate, channels| {
        frames += channels[0].len() as u64;
        if frames > MOST_MINUTES * 60 * u64::from(rate) {
            let message = format!("is longer than the limit of {MOST_MINUTES} minutes");
            return Err(Fault { message, hint: "cut it, or export it as mono Ogg Vorbis" });
        }
        of_channels.resize(of_channels.len().max(channels.len()), 0.0);
        of_channels.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += energy(channel));
        of_average += energy(&average(channels));
        Ok(())
    })?;
    let loudest = (0..of_channels.len()).rev().max_by(|a, b| f64::total_cmp(&of_channels[*a], &of_channels[*b]));
    let mix = match loudest {
        _ if is_stereo && of_channels.len() == 2 => Mix::Stereo,
        // Channels in opposite phase cancel each other.
        Some(loudest) if of_average < of_channels.iter().sum::<f64>() / (of_channels.len().pow(2) * 2) as f64 => {
            Mix::Only(loudest)
        }
        _ => Mix::Average,
    };
    let mut encoder = encoder(rate, if matches!(mix, Mix::Stereo) { 2 } else { 1 }, name)?;
    decode(source, |_, channels| {
        let channel = |index: usize| channels.get(index).unwrap_or(&channels[0]);
        Ok(match mix {
            Mix::Stereo => encoder.encode_audio_block([channel(0), channel(1)]),
            Mix::Average => encoder.encode_audio_block([average(channels)]),
            Mix::Only(index) => encoder.encode_audio_block([channel(index)]),
        }?)
    })?;
    Ok(encoder.finish()?)
}

fn encoder(rate: u32, channels: u8, name: &str) -> Result<VorbisEncoder<Vec<u8>>, Fault> {
    let (Some(rate), Some(channels), true) = (NonZeroU32::new(rate), NonZeroU8::new(channels), RATES.contains(&rate))
    else {
        let message = format!("has {rate} samples a second, and Ogg Vorbis takes {} to {}", RATES.start(), RATES.end());
        return Err(Fault { message, hint: "export it with 44,100" });
    };
    // A stream's serial number is usually random. It only tells the streams of one file apart.
    let mut builder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1);
    Ok(builder.comment_tag(COMMENT, name)?.build()?)
}

fn energy(samples: &[f32]) -> f64 {
    samples.iter().map(|sample| f64::from(sample * sample)).sum()
}

fn average(channels: &[Vec<f32>]) -> Vec<f32> {
    let at = |index: usize| channels.iter().map(|channel| channel[index]).sum::<f32>() / channels.len() as f32;
    (0..channels[0].len()).map(at).collect()
}
