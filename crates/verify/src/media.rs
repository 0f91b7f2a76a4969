//! Textures and sounds.

use twinec_common::image_file;
use twinec_game::Id;
use twinec_game::files::{Entry, Origin};
use twinec_game::nbt::Nbt;
use twinec_report::Diagnostic;

use super::references::Known;

pub(crate) fn sound(entry: &Entry) -> Option<Diagnostic> {
    let fault = || {
        Diagnostic::new(true, "this file is not an Ogg sound").hint("export it as Ogg Vorbis; renaming is not enough")
    };
    (!entry.file.bytes.starts_with(b"OggS")).then(|| entry.blame(None, fault()))
}

pub(crate) fn texture(entry: &Entry, id: &Id, known: &Known) -> Option<Diagnostic> {
    // What the compiler makes, it has read already.
    let Origin::Written(_) = entry.file.origin else { return None };
    let fault = match image_file::decode(&entry.file.bytes) {
        Err(fault) => Diagnostic::new(true, format!("this file {}", fault.message)).hint(fault.hint),
        Ok(image) => in_atlas(image.dimensions(), id, known)?,
    };
    Some(entry.blame(None, fault))
}

fn in_atlas((width, height): (u32, u32), id: &Id, known: &Known) -> Option<Diagnostic> {
    let folder = id.path().split('/').next().filter(|folder| matches!(*folder, "block" | "item"))?;
    let meta = known.index.get("texture_meta", id).and_then(|meta| Nbt::from_json(&meta.file.bytes).ok());
    let frame = match meta.as_ref().and_then(|meta| meta.get("animation")) {
        None => (width, height),
        Some(animation) => match ["width", "height"].map(|key| animation.int(key).map(|side| side.max(1) as u32)) {
            [None, None] => (width.min(height), width.min(height)),
            [across, down] => (across.unwrap_or(width), down.unwrap_or(height)),
        },
    };
    if width % frame.0 != 0 || height % frame.1 != 0 {
        let message = format!("this {width}x{height} texture is no whole number of {}x{} frames", frame.0, frame.1);
        return Some(Diagnostic::new(true, message));
    }
    // The game halves an atlas four times for things at a distance, and only as often as every texture allows.
    (frame.0 % 16 != 0 || frame.1 % 16 != 0).then(|| {
        let message =
            format!("a {}x{} texture can lower the quality of the game's whole {folder} atlas", frame.0, frame.1);
        Diagnostic::new(false, message).hint("make each side a multiple of 16")
    })
}
