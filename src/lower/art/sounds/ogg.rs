//! An Ogg file of several streams, taken apart.

use twinec_verify::ogg::Page;

/// How the first page of a stream starts.
const FIRST_PAGE: &[u8] = b"OggS\0\x02";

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
