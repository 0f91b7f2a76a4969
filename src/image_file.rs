//! PNG files, read within limits.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};

/// Far above any real texture, and small enough to decode quickly.
const LONGEST_SIDE: u32 = 16384;
const MOST_BYTES: u64 = 256 << 20;

pub fn decode(png: &[u8]) -> ImageResult<RgbaImage> {
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height, limits.max_alloc) =
        (Some(LONGEST_SIDE), Some(LONGEST_SIDE), Some(MOST_BYTES));
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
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
