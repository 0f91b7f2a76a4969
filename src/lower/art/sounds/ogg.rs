//! What the pages of an Ogg file say of it (RFC 3533), which takes no decoding.

/// The bytes that each page starts with. The game passes over fewer at the end of a file.
const HEADER: usize = 27;
/// How the first page of a stream starts.
const FIRST_PAGE: &[u8] = b"OggS\0\x02";

pub(super) struct Stream {
    pub channels: u8,
    /// `None` if it is empty or cut short.
    pub seconds: Option<f64>,
}

impl Stream {
    /// `None` unless the file is one Vorbis stream and nothing else, not even a tag at its end, since the game fails on any
    /// other (`JOrbisAudioStream.readPage` and `readPacket`).
    pub(super) fn read(mut ogg: &[u8]) -> Option<Self> {
        let first = Page::take(&mut ogg)?;
        let fields = first.body.strip_prefix(b"\x01vorbis")?;
        let (channels, rate) = (*fields.get(4)?, u32::from_le_bytes(*fields.get(5..)?.first_chunk()?));
        let mut samples = 0;
        while let Some(page) = Page::take(&mut ogg) {
            if page.serial != first.serial {
                return None;
            }
            samples = samples.max(page.samples);
        }
        if ogg.len() >= HEADER && !ogg.starts_with(b"OggS") {
            return None;
        }
        let is_whole = rate > 0 && samples > 0 && !ogg.starts_with(b"OggS");
        Some(Self { channels, seconds: is_whole.then(|| (samples as f64 * 1000.0 / f64::from(rate)).ceil() / 1000.0) })
    }
}

/// The Vorbis streams that follow each other in a file. Of several that run side by side, only the first starts one.
pub(super) fn chained(ogg: &[u8]) -> Vec<&[u8]> {
    let (mut starts, mut at) = (Vec::new(), 0);
    // It searches, since a damaged page does not tell where the next one is.
    while let Some(skipped) = ogg[at..].windows(FIRST_PAGE.len()).position(|bytes| bytes == FIRST_PAGE) {
        let (start, mut has_vorbis) = (at + skipped, false);
        let mut rest = &ogg[start..];
        while rest.starts_with(FIRST_PAGE)
            && let Some(page) = Page::take(&mut rest)
        {
            has_vorbis |= page.body.starts_with(b"\x01vorbis");
        }
        starts.extend(has_vorbis.then_some(start));
        at = (ogg.len() - rest.len()).max(start + 1);
    }
    let ends = starts.iter().copied().skip(1).chain([ogg.len()]);
    starts.iter().zip(ends).map(|(start, end)| &ogg[*start..end]).collect()
}

struct Page<'a> {
    serial: &'a [u8],
    /// Up to its end, or -1 if no packet ends on it.
    samples: i64,
    body: &'a [u8],
}

impl<'a> Page<'a> {
    fn take(ogg: &mut &'a [u8]) -> Option<Self> {
        let (header, rest) = ogg.split_first_chunk::<HEADER>().filter(|(header, _)| header.starts_with(b"OggS"))?;
        let (lengths, rest) = rest.split_at_checked(header[26].into())?;
        let (body, rest) = rest.split_at_checked(lengths.iter().copied().map(usize::from).sum())?;
        *ogg = rest;
        Some(Self { serial: &header[14..18], samples: i64::from_le_bytes(*header[6..].first_chunk()?), body })
    }
}
