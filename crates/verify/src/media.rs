//! Textures and sounds.

use twinec_common::image_file;
use twinec_game::Id;
use twinec_game::files::{Entry, Index, Origin};
use twinec_game::nbt::Nbt;
use twinec_report::Diagnostic;

use super::atlases::Kind;
use super::ogg::{End, Stream};
use super::references::Known;

/// The folders of vanilla's atlases that are not for models.
const OTHER_SPRITES: [&str; 4] = ["gui/sprites/", "mob_effect/", "painting/", "particle/"];

/// `JOrbisAudioStream` and `OpenAlUtil.audioFormatToOpenAl`
pub(crate) fn sound(entry: &Entry, id: &Id, known: &Known) -> Option<Diagnostic> {
    // The first packet follows a header of 27 bytes, the last of which gives the length of a table.
    let bytes = &entry.file.bytes[..];
    let packet = bytes.get(26).and_then(|table| bytes.get(27 + usize::from(*table)..)).unwrap_or_default();
    let not_vorbis = |message| Diagnostic::new(true, message).hint("export it as Ogg Vorbis; renaming is not enough");
    let fault = match packet.strip_prefix(b"\x01vorbis").and_then(|header| header.get(4)) {
        _ if !bytes.starts_with(b"OggS") => not_vorbis("this file is not an Ogg sound"),
        None if packet.starts_with(b"OpusHead") => not_vorbis("this sound is Ogg Opus, which the game cannot play"),
        None => not_vorbis("this Ogg file holds no Vorbis sound"),
        Some(channels @ 3..) => {
            Diagnostic::new(true, format!("this sound has {channels} channels, and the game plays at most two"))
        }
        Some(_) => broken_stream(bytes, id, known)?.hint("export it again"),
    };
    Some(entry.blame(None, fault))
}

/// The game reads a sound that does not stream to its end before it plays any (`SoundBufferLibrary.getCompleteBuffer`).
/// One that streams plays up to the fault, which is logged (`Channel.pumpBuffers`).
fn broken_stream(bytes: &[u8], id: &Id, known: &Known) -> Option<Diagnostic> {
    let stream = Stream::read(bytes);
    let has_headers = stream.as_ref().is_some_and(|stream| stream.has_headers);
    let what = match stream.map_or(End::CutShort, |stream| stream.end) {
        End::Whole | End::CutShort if has_headers => return None,
        End::Whole | End::CutShort => "is cut short in its headers",
        End::Tag => "has a tag or other bytes after its end",
        End::SecondStream => "holds more than one stream",
        End::Damage => "has a damaged or missing page",
    };
    let is_silent = !has_headers || known.is_read_whole(id);
    let result = if is_silent { "so the game plays none of it" } else { "so the game plays it only if it streams" };
    Some(Diagnostic::new(is_silent, format!("this sound {what}, {result}")))
}

pub(crate) fn texture(entry: &Entry, id: &Id, known: &Known) -> Option<Diagnostic> {
    // What the compiler makes, it has read already.
    let Origin::Written(_) = entry.file.origin else { return None };
    let fault = match image_file::decode(&entry.file.bytes) {
        Err(fault) => Diagnostic::new(true, format!("this file {}", fault.message)).hint(fault.hint),
        Ok(image) => as_sprite(image.dimensions(), id, known)?,
    };
    Some(entry.blame(None, fault))
}

/// `SpriteResourceLoader.create` and `SpriteLoader.stitch`
fn as_sprite((width, height): (u32, u32), id: &Id, known: &Known) -> Option<Diagnostic> {
    let (across, down) = frame_size((width, height), animation(known.index, id).as_ref());
    let is_in = |atlas| known.atlases.holds(atlas, id);
    if width % across != 0 || height % down != 0 {
        let is_other = OTHER_SPRITES.iter().any(|folder| id.path().starts_with(folder));
        let message = format!("this {width}x{height} texture is no whole number of {across}x{down} frames");
        return (is_other || is_in(Kind::Items) || is_in(Kind::Blocks)).then(|| Diagnostic::new(true, message));
    }
    // The game halves this one atlas four times for things at a distance, and only as often as every texture allows.
    ((across % 16 != 0 || down % 16 != 0) && is_in(Kind::Blocks)).then(|| {
        let message = format!("a {across}x{down} texture can lower the quality of the game's whole block atlas");
        Diagnostic::new(false, message).hint("make each side a multiple of 16")
    })
}

/// With no `.mcmeta` the whole image is one frame, and `ItemModelGenerator.bakeExtrudedSprite` stretches it to a square.
pub(crate) fn still_strip(index: &Index, texture: &Id) -> Option<Diagnostic> {
    let file = index.get("texture", texture)?.file;
    let (width, height) = image_file::size(&file.bytes).filter(|_| matches!(file.origin, Origin::Written(_)))?;
    let is_strip = height > width && height.is_multiple_of(width);
    (is_strip && index.get("texture_meta", texture).is_none()).then(|| {
        let frames = height / width;
        let message = format!("`{texture}` has no `.png.mcmeta`, so the game squeezes its {frames} frames into one");
        Diagnostic::new(false, message)
            .hint(r#"save `{"animation": {}}` beside it as that file, or `{}` if it is meant"#)
    })
}

fn animation(index: &Index, texture: &Id) -> Option<Nbt> {
    Nbt::from_leading_json(&index.get("texture_meta", texture)?.file.bytes).ok()?.get("animation").cloned()
}

/// `AnimationMetadataSection.calculateFrameSize`
fn frame_size((width, height): (u32, u32), animation: Option<&Nbt>) -> (u32, u32) {
    let Some(animation) = animation else { return (width, height) };
    match ["width", "height"].map(|key| animation.int(key).map(|side| side.max(1) as u32)) {
        [None, None] => (width.min(height), width.min(height)),
        [across, down] => (across.unwrap_or(width), down.unwrap_or(height)),
    }
}

/// Where the frames of a texture lie.
pub(crate) struct Sheet {
    frame: [u32; 2],
    /// The fewest pixels that lie left of a frame that is shown, above one, right of one and below one.
    margins: [u32; 4],
}

impl Sheet {
    /// `None` also for vanilla's textures, whose pixels are not known.
    pub(crate) fn if_see_through(index: &Index, texture: &Id) -> Option<Self> {
        let image = image_file::decode(&index.get("texture", texture)?.file.bytes).ok()?;
        image.pixels().find(|pixel| pixel[3] < u8::MAX)?;
        let ((width, height), animation) = (image.dimensions(), animation(index, texture));
        let (across, down) = frame_size((width, height), animation.as_ref());
        let (columns, rows) = (width / across, height / down);
        let count = Some(columns * rows).filter(|count| *count > 0)?;
        let number = |frame: &Nbt| u32::try_from(frame.as_i32().or(frame.int("index"))?).ok().filter(|n| *n < count);
        let shown: Vec<_> = match animation.as_ref().and_then(|animation| animation.get("frames")) {
            Some(frames) => frames.one_or_many().iter().filter_map(number).collect(),
            None => vec![0, count - 1],
        };
        // With only one frame it is no animation, and the game shows the first.
        let shown = if shown.len() > 1 { shown } else { vec![0] };
        let margins = shown.into_iter().map(|number| {
            let (left, above) = (number % columns * across, number / columns * down);
            [left, above, width - left - across, height - above - down]
        });
        let margins = margins.reduce(|a, b| std::array::from_fn(|side| a[side].min(b[side])))?;
        Some(Self { frame: [across, down], margins })
    }

    /// Whether the image has the pixels under these coordinates in every frame (`NativeImage.computeTransparency`).
    pub(crate) fn covers(&self, uv: [f32; 4]) -> bool {
        (0..2).all(|axis| {
            let (side, before, after) = (self.frame[axis] as f32, self.margins[axis], self.margins[axis + 2]);
            uv[axis] / 16.0 * side >= -(before as f32) && uv[axis + 2] / 16.0 * side <= side + after as f32
        })
    }
}
