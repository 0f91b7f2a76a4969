//! PNG sources: checked, recoloured and split into layers.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Limits, Rgba, RgbaImage};

use super::Builder;
use crate::game::suggest;
use crate::report::Diagnostic;
use crate::spec::values::{Color, Name};

/// Far above any real texture, and small enough to decode quickly.
const LONGEST_SIDE: u32 = 16384;
const MOST_BYTES: u64 = 256 << 20;

pub struct Image {
    pixels: RgbaImage,
    /// The file as it was, while the pixels are unchanged.
    original: Option<Vec<u8>>,
}

/// Grey pixels are the ones that take a colour.
fn is_grey(&Rgba([red, green, blue, _]): &Rgba<u8>) -> bool {
    red == green && green == blue
}

impl Image {
    fn changed(&self, change: impl Fn(&mut Rgba<u8>)) -> Self {
        let mut pixels = self.pixels.clone();
        pixels.pixels_mut().for_each(change);
        Self { pixels, original: None }
    }

    pub fn recolored(&self, Color(rgb): Color) -> Self {
        self.changed(|pixel| {
            if is_grey(pixel) {
                for (channel, tint) in pixel.0.iter_mut().zip(&rgb.to_be_bytes()[1..]) {
                    *channel = ((u32::from(*channel) * u32::from(*tint) + 127) / 255) as u8;
                }
            }
        })
    }

    /// The grey pixels, for the game to tint, and the rest if there are any.
    pub fn split(&self) -> (Self, Option<Self>) {
        let [grey, rest] = [true, false].map(|keep_grey| {
            self.changed(|pixel| {
                if is_grey(pixel) != keep_grey {
                    *pixel = Rgba([0; 4]);
                }
            })
        });
        let has_rest = rest.pixels.pixels().any(|pixel| pixel[3] > 0);
        (grey, has_rest.then_some(rest))
    }

    pub fn is_strip(&self) -> bool {
        self.pixels.height() > self.pixels.width()
    }

    pub fn into_png(self) -> Vec<u8> {
        self.original.unwrap_or_else(|| {
            let mut png = Cursor::new(Vec::new());
            // Writing to memory cannot fail.
            let _ = self.pixels.write_to(&mut png, ImageFormat::Png);
            png.into_inner()
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A square, or a strip of square frames.
    Sprite,
    /// Twice as wide as it is high.
    WornArmor,
    Icon,
}

impl Builder<'_> {
    pub fn has_image(&self, path: &str) -> bool {
        self.cx.project.files.contains_key(&format!("textures/{path}"))
    }

    pub fn image(&mut self, name: &Name, purpose: Purpose) -> Option<Image> {
        let image = self.take(self.decode(name))?;
        let (width, height) = image.pixels.dimensions();
        let wrong = |is_error, need: &str| {
            Diagnostic::new(is_error, format!("`{}` is {width}x{height}", name.value)).label(&name.span, "").hint(need)
        };
        match purpose {
            Purpose::Sprite if height % width != 0 => {
                self.report(wrong(true, "a texture must be square, or a strip of square frames from top to bottom"));
            }
            Purpose::Sprite if width % 16 != 0 => {
                self.report(wrong(
                    false,
                    "a width that is no multiple of 16 lowers the quality of every texture at a distance",
                ));
            }
            Purpose::WornArmor if width != height * 2 => {
                self.report(wrong(true, "worn armour must be 64x32, or a multiple of it"))
            }
            Purpose::Icon if width != height => {
                self.report(wrong(false, "the game stretches an icon that is not square"))
            }
            _ => {}
        }
        Some(image)
    }

    fn decode(&self, name: &Name) -> Result<Image, Diagnostic> {
        let files = &self.cx.project.files;
        let path = name.replace('\\', "/");
        let Some(bytes) = files.get(&format!("textures/{path}")) else {
            let known = || files.keys().filter_map(|path| path.strip_prefix("textures/"));
            let bare = path.trim_start_matches("textures/").trim_end_matches(".png");
            let moved = known().find(|other| format!("/{other}").ends_with(&format!("/{bare}.png")));
            // With thousands of missing files, comparing each with thousands more would take minutes.
            let hint = match moved.or_else(|| suggest::nearest(&path, known().take(2000))) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("save a PNG as `textures/{path}`, or name another with `texture`"),
            };
            return Err(Diagnostic::error(&name.span, format!("there is no file `textures/{path}`")).hint(hint));
        };
        let unreadable = |reason: String| Diagnostic::error(&name.span, format!("`textures/{path}` {reason}"));
        if let Some(other) = image::guess_format(bytes).ok().filter(|format| *format != ImageFormat::Png) {
            return Err(unreadable(format!("is a {} image", format!("{other:?}").to_uppercase()))
                .hint("export it as a PNG; renaming is not enough"));
        }
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height, limits.max_alloc) =
            (Some(LONGEST_SIDE), Some(LONGEST_SIDE), Some(MOST_BYTES));
        reader.limits(limits);
        let pixels =
            reader.decode().map_err(|error| unreadable("cannot be read as a PNG".into()).hint(error.to_string()))?;
        Ok(Image { pixels: pixels.into_rgba8(), original: Some(bytes.clone()) })
    }
}

pub fn pack_icon(builder: &mut Builder) -> Option<Vec<u8>> {
    let default =
        builder.has_image("pack.png").then(|| Name { value: "pack.png".into(), span: builder.origin.clone() });
    let name = builder.cx.spec.pack.icon.clone().or(default)?;
    builder.image(&name, Purpose::Icon).map(Image::into_png)
}
