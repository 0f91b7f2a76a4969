//! `[sound.*]`, and the files of sounds and songs.

mod conversion;
mod decoding;
mod ogg;
mod songs;

pub(crate) use conversion::{KEPT_IN, kept_name, source_hash};
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use twinec_game::suggest;
use twinec_report::Diagnostic;
use twinec_verify::ogg::Stream;

use crate::lower::{Builder, Context, Output};
use crate::model::Name;
use crate::pack::{Resource, SoundEvent, SoundFile};

/// The game keeps a sound that does not stream in memory, unpacked, and can stream only 8 at once (`Library.init`).
const STREAMS_PAST_SECONDS: f64 = 10.0;

/// A file that the game can play.
#[derive(Clone)]
struct Recording {
    ogg: Vec<u8>,
    /// `None` if it is empty.
    seconds: Option<f64>,
}

pub(crate) fn lower(cx: &Context) -> Output {
    let sounds = &cx.model.art.sounds.entries;
    let discs = || cx.model.items.entries.iter().filter_map(|item| Some((item, item.song.as_deref()?)));
    let mut spans = sounds.iter().map(|sound| &sound.span).chain(discs().map(|(item, _)| &item.span));
    let Some(first) = spans.next() else { return Output::default() };

    // Converting is slow, so each file is read once, on any core.
    let of_sounds = sounds.iter().flat_map(|sound| sound.files.iter().map(|name| (name, sound.is_stereo)));
    let wanted = Vec::from_iter(IndexSet::<_>::from_iter(of_sounds.chain(discs().map(|(_, it)| (&it.file, false)))));
    let read: Vec<_> = wanted.par_iter().map(|(name, is_stereo)| recording(cx, name, *is_stereo)).collect();

    Builder::run(cx, first, |builder| {
        let recordings = wanted
            .into_iter()
            .zip(read)
            .filter_map(|((name, is_stereo), read)| Some(((name.as_str(), is_stereo), builder.take(read)?)));
        let recordings: FxHashMap<_, _> = recordings.collect();
        let mut events = Vec::new();
        for sound in sounds {
            let add = |(name, number): (&Name, i32)| {
                let Recording { ogg, seconds } = recordings.get(&(name.as_str(), sound.is_stereo))?.clone();
                let path = format!("{}/{number}", sound.id);
                let id = builder.within(&sound.span, |builder| builder.add(&path, Resource::Sound(ogg)));
                Some(SoundFile { id, is_streamed: seconds.is_some_and(|seconds| seconds > STREAMS_PAST_SECONDS) })
            };
            let files = sound.files.iter().zip(1..).filter_map(add).collect();
            let subtitle = sound
                .subtitle
                .as_ref()
                .map(|text| builder.translation("subtitles", &sound.id, text.replace('%', "%%")));
            let subtitle = subtitle.and_then(|text| Some(text["translate"].as_str()?.into()));
            events.push(SoundEvent { name: sound.id.clone(), files, subtitle });
        }
        for (item, song) in discs() {
            let Some(recording) = recordings.get(&(song.file.as_str(), false)) else { continue };
            events.extend(builder.within(&item.span, |builder| songs::lower(builder, &item.id, song, recording)));
        }
        builder.add("sounds", Resource::SoundList(events));
    })
}

fn recording(cx: &Context, name: &Name, is_stereo: bool) -> Result<Recording, Diagnostic> {
    let Some(bytes) = cx.project.file("sounds", name) else {
        let known = cx.project.files.keys().filter(|path| !path.starts_with(KEPT_IN));
        let near = suggest::nearest(name, known.filter_map(|path| path.strip_prefix("sounds/")));
        let error = Diagnostic::error(&name.span, format!("there is no file `sounds/{}`", name.value));
        return Err(error.maybe_hint(near.map(|near| format!("did you mean `{near}`?"))));
    };
    // OpenAL gives a place only to a sound with one channel.
    let most_channels = if is_stereo { 2 } else { 1 };
    if let Some(stream) = Stream::read(bytes).filter(|stream| stream.is_whole() && stream.channels <= most_channels) {
        return Ok(Recording { ogg: bytes.clone(), seconds: stream.seconds });
    }
    let ogg = conversion::converted(cx.project, bytes, is_stereo).map_err(|fault| {
        Diagnostic::error(&name.span, format!("`sounds/{}` {}", name.value, fault.message)).hint(fault.hint)
    })?;
    Ok(Recording { seconds: Stream::read(&ogg).and_then(|stream| stream.seconds), ogg })
}
