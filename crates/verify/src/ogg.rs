//! What the pages of an Ogg file say of it (RFC 3533), which takes no decoding.

use crc::{CRC_32_CKSUM, Crc, Table};

/// The bytes that each page starts with. The game passes over fewer at the end of a file.
const HEADER: usize = 27;
/// The packets that a Vorbis stream starts with.
const HEADER_PACKETS: usize = 3;
/// Ogg's checksum is this one with each bit turned over.
static CHECKSUM: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_CKSUM);

/// A Vorbis stream, as far as the game reads it.
pub struct Stream {
    pub channels: u8,
    /// `None` if it is empty.
    pub seconds: Option<f64>,
    pub(crate) has_headers: bool,
    pub(crate) end: End,
}

/// Where the game stops. It throws at all but the first two (`JOrbisAudioStream.readPage` and `readPacket`).
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Whole,
    CutShort,
    /// Bytes that are no page follow the last one.
    Tag,
    SecondStream,
    /// A page is missing, or its checksum is wrong.
    Damage,
}

impl Stream {
    /// `None` unless the file starts with a page of Vorbis.
    pub fn read(mut ogg: &[u8]) -> Option<Self> {
        let first = Page::take(&mut { ogg })?;
        let fields = first.body.strip_prefix(b"\x01vorbis")?;
        let (channels, rate) = (*fields.get(4)?, u32::from_le_bytes(*fields.get(5..)?.first_chunk()?));
        let (mut pages, mut packets, mut samples, mut has_ended) = (0, 0, 0, false);
        let end = loop {
            let is_no_page = ogg.len() >= HEADER && !ogg.starts_with(b"OggS");
            match Page::take(&mut ogg) {
                None if is_no_page => break if has_ended { End::Tag } else { End::Damage },
                None => break if has_ended && ogg.len() < HEADER { End::Whole } else { End::CutShort },
                Some(page) if !page.is_intact() => break End::Damage,
                Some(page) if page.serial() != first.serial() => break End::SecondStream,
                Some(page) if page.number() != pages => break if has_ended { End::SecondStream } else { End::Damage },
                Some(page) if pages > 0 && page.body.starts_with(b"\x01vorbis") => break End::SecondStream,
                Some(page) => {
                    pages += 1;
                    packets += page.lengths.iter().filter(|length| **length < u8::MAX).count();
                    samples = samples.max(page.samples());
                    has_ended = page.is_last();
                }
            }
        };
        let seconds = (rate > 0 && samples > 0).then(|| (samples as f64 * 1000.0 / f64::from(rate)).ceil() / 1000.0);
        Some(Self { channels, seconds, has_headers: packets >= HEADER_PACKETS, end })
    }

    /// Whether the file is this stream from its start to its end, and nothing else.
    pub fn is_whole(&self) -> bool {
        self.has_headers && self.end == End::Whole
    }
}

pub struct Page<'a> {
    header: &'a [u8; HEADER],
    /// Of the body's pieces. A packet ends with each that is not full.
    lengths: &'a [u8],
    pub body: &'a [u8],
}

impl<'a> Page<'a> {
    pub fn take(ogg: &mut &'a [u8]) -> Option<Self> {
        let (header, rest) = ogg.split_first_chunk::<HEADER>().filter(|(header, _)| header.starts_with(b"OggS"))?;
        let (lengths, rest) = rest.split_at_checked(header[26].into())?;
        let (body, rest) = rest.split_at_checked(lengths.iter().copied().map(usize::from).sum())?;
        *ogg = rest;
        Some(Self { header, lengths, body })
    }

    fn field<const BYTES: usize>(&self, at: usize) -> [u8; BYTES] {
        std::array::from_fn(|index| self.header[at + index])
    }

    fn is_last(&self) -> bool {
        self.header[5] & 4 != 0
    }

    /// Up to its end, or -1 if no packet ends on it.
    fn samples(&self) -> i64 {
        i64::from_le_bytes(self.field(6))
    }

    fn serial(&self) -> [u8; 4] {
        self.field(14)
    }

    fn number(&self) -> u32 {
        u32::from_le_bytes(self.field(18))
    }

    /// Whether it is of the one version that Ogg has, and its checksum holds.
    fn is_intact(&self) -> bool {
        let mut digest = CHECKSUM.digest();
        for part in [&self.header[..22], &[0; 4], &self.header[26..], self.lengths, self.body] {
            digest.update(part);
        }
        self.header[4] == 0 && !digest.finalize() == u32::from_le_bytes(self.field(22))
    }
}
