//! An item's `song`.

use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::model::items::Song;
use crate::pack::{Registered, Resource, SoundEvent};

/// Adds the song, which has the item's id, and its file.
pub(super) fn lower(builder: &mut Builder, item: &str, Song { file, title }: &Song) -> Option<SoundEvent> {
    let bytes = builder.take(super::ogg(builder.cx, file))?;
    let Some(Recording { channels, seconds }) = Recording::read(&bytes) else {
        let error = Diagnostic::error(&file.span, format!("`sounds/{}` is empty or cut short", file.value));
        builder.report(error.hint("export it again as Ogg Vorbis"));
        return None;
    };
    if channels > 1 {
        let message = format!("`sounds/{}` is not mono, so it does not fade with distance", file.value);
        builder.report(Diagnostic::warning(&file.span, message).hint("export it with one channel"));
    }
    let name = format!("music_disc.{}", item.replace('/', "."));
    let song =
        Registered::Song { sound: builder.cx.id(&name), title: builder.text("jukebox_song", item, title), seconds };
    builder.add(item, Resource::Registered(Box::new(song)));
    let files = vec![builder.add(&format!("records/{item}"), Resource::Sound(bytes))];
    Some(SoundEvent { name, files, subtitle: None, is_streamed: true })
}

struct Recording {
    channels: u8,
    seconds: f64,
}

impl Recording {
    /// The first page of an Ogg file gives the rate, and each page the number of samples up to its end (RFC 3533).
    fn read(mut ogg: &[u8]) -> Option<Self> {
        let (mut format, mut samples) = (None, 0);
        while let Some((header, rest)) = ogg.split_first_chunk::<27>().filter(|(header, _)| header.starts_with(b"OggS"))
        {
            let (lengths, rest) = rest.split_at_checked(header[26].into())?;
            let (body, rest) = rest.split_at_checked(lengths.iter().copied().map(usize::from).sum())?;
            if let Some(fields) = body.strip_prefix(b"\x01vorbis").filter(|_| format.is_none()) {
                format = Some((*fields.get(4)?, u32::from_le_bytes(*fields.get(5..)?.first_chunk()?)));
            }
            // A page on which no packet ends has -1.
            samples = samples.max(i64::from_le_bytes(*header[6..].first_chunk()?));
            ogg = rest;
        }
        let (channels, rate) = format.filter(|(_, rate)| *rate > 0 && samples > 0)?;
        Some(Self { channels, seconds: (samples as f64 * 1000.0 / f64::from(rate)).ceil() / 1000.0 })
    }
}
