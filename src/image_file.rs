//! PNG files, read within limits.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Limits, RgbaImage};

use crate::limits;

#[derive(Debug)]
pub struct Unreadable {
    /// It follows the file's name in a sentence.
    pub message: String,
    pub hint: String,
}

pub fn decode(png: &[u8]) -> Result<RgbaImage, Unreadable> {
    let fault = |message: String, hint: &str| Err(Unreadable { message, hint: hint.into() });
    let Some((width, height)) = size(png) else {
        let what = image::guess_format(png).ok().filter(|format| *format != ImageFormat::Png);
        let what = what.map_or("not a PNG".into(), |format| format!("a {}", format!("{format:?}").to_uppercase()));
        return match png.starts_with(b"version https://git-lfs") {
            true => fault("is only Git LFS's pointer to an image".into(), "run `git lfs pull`"),
            false => fault(format!("is {what} image"), "export it as a PNG; renaming is not enough"),
        };
    };
    if width.max(height) > limits::IMAGE_SIDE || u64::from(width) * u64::from(height) * 4 > limits::IMAGE_SIZE {
        let most =
            format!("the limits are {} a side, and {} of pixels", limits::IMAGE_SIDE, limits::size(limits::IMAGE_SIZE));
        return fault(format!("is {width}x{height}, which is too large"), &most);
    }
    let (mut reader, mut most) = (ImageReader::with_format(Cursor::new(png), ImageFormat::Png), Limits::default());
    most.max_alloc = Some(limits::IMAGE_SIZE);
    reader.limits(most);
    match reader.decode() {
        Ok(image) => Ok(image.into_rgba8()),
        Err(error) => fault("cannot be read as a PNG".into(), &error.to_string()),
    }
}

pub fn encode(pixels: &RgbaImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    // Writing to memory cannot fail.
    let _ = pixels.write_to(&mut png, ImageFormat::Png);
    png.into_inner()
}

/// The width and height, from the header alone.
pub fn size(png: &[u8]) -> Option<(u32, u32)> {
    let number = |at: usize| Some(u32::from_be_bytes(*png.get(at..)?.first_chunk()?));
    number(16).zip(number(20)).filter(|_| png.starts_with(b"\x89PNG"))
}
