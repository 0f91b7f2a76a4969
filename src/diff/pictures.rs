//! Textures, in words and as a map of the pixels that changed.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};
use twinec_common::image_file;

/// Larger textures are described, but not drawn.
const LARGEST_MAP: u32 = 32;
const COLOURS_SHOWN: usize = 4;

pub(super) fn compare(old: Option<&[u8]>, new: Option<&[u8]>) -> Vec<String> {
    let images = [old, new].map(|png| png.map(image_file::decode).transpose());
    let [Ok(before), Ok(after)] = images else { return super::sizes(old, new) };
    match (before, after) {
        (Some(before), Some(after)) if before.dimensions() == after.dimensions() => pixels(&before, &after),
        (before, after) => {
            let line = |(sign, image): (char, Option<RgbaImage>)| {
                let image = image?;
                let colours = commonest(image.pixels().filter(|pixel| pixel[3] > 0).map(colour));
                let colours: Vec<_> = colours.into_iter().map(|(colour, _)| colour).collect();
                Some(format!("{sign} {}x{}, mostly {}", image.width(), image.height(), colours.join(" ")))
            };
            [('-', before), ('+', after)].into_iter().filter_map(line).collect()
        }
    }
}

fn pixels(old: &RgbaImage, new: &RgbaImage) -> Vec<String> {
    let differs = |a: &Rgba<u8>, b: &Rgba<u8>| a != b && (a[3] > 0 || b[3] > 0);
    let changed = || old.pixels().zip(new.pixels()).filter(|(a, b)| differs(a, b));
    let (count, (width, height)) = (changed().count(), new.dimensions());
    if count == 0 {
        return Vec::new();
    }
    let mut lines = vec![format!("~ {count} of {width}x{height} pixels changed")];
    let pairs = commonest(changed().map(|(a, b)| (colour(a), colour(b))));
    lines.extend(pairs.into_iter().map(|((from, to), count)| format!("~ {from} → {to}: {count}")));
    let mark = |x, y| match (&old[(x, y)], &new[(x, y)]) {
        (a, b) if differs(a, b) => "██",
        (_, Rgba([.., 0])) => "· ",
        _ => "░░",
    };
    for y in (0..height).filter(|_| width.max(height) <= LARGEST_MAP) {
        lines.push(format!("  {}", (0..width).map(|x| mark(x, y)).collect::<String>().trim_end()));
    }
    lines
}

fn colour(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> String {
    match alpha {
        0 => "clear".into(),
        255 => format!("#{red:02X}{green:02X}{blue:02X}"),
        _ => format!("#{red:02X}{green:02X}{blue:02X}{alpha:02X}"),
    }
}

fn commonest<T: Ord>(all: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    all.for_each(|each| *counts.entry(each).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts.truncate(COLOURS_SHOWN);
    counts
}
