//! PNG sources: checked, recoloured and split into layers.

use image::{Rgba, RgbaImage};
use twinec_common::image_file;
use twinec_game::files::leaves_its_folder;
use twinec_game::suggest;
use twinec_report::Diagnostic;

use crate::lower::Builder;
use crate::model::{Color, Name};

pub(crate) struct Image {
    pixels: RgbaImage,
    /// The file as it was, while the pixels are unchanged.
    original: Option<Vec<u8>>,
}

/// Grey pixels are the ones that take a colour.
fn is_grey(&Rgba([red, green, blue, _]): &Rgba<u8>) -> bool {
    red == green && green == blue
}

impl Image {
    pub(crate) fn new(pixels: RgbaImage) -> Self {
        Self { pixels, original: None }
    }

    pub(crate) fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    fn changed(&self, change: impl Fn(&mut Rgba<u8>)) -> Self {
        let mut pixels = self.pixels.clone();
        pixels.pixels_mut().for_each(change);
        Self { pixels, original: None }
    }

    pub(crate) fn recolored(&self, Color(rgb): Color) -> Self {
        self.changed(|pixel| {
            if is_grey(pixel) {
                for (channel, tint) in pixel.0.iter_mut().zip(&rgb.to_be_bytes()[1..]) {
                    *channel = ((u32::from(*channel) * u32::from(*tint) + 127) / 255) as u8;
                }
            }
        })
    }

    pub(crate) fn grey_and_rest(&self) -> [Self; 2] {
        [true, false].map(|keep_grey| {
            self.changed(|pixel| {
                if is_grey(pixel) != keep_grey {
                    *pixel = Rgba([0; 4]);
                }
            })
        })
    }

    /// The grey pixels, for the game to tint, and the rest if there are any.
    pub(crate) fn split(&self) -> (Self, Option<Self>) {
        let [grey, rest] = self.grey_and_rest();
        let has_rest = rest.pixels.pixels().any(|pixel| pixel[3] > 0);
        (grey, has_rest.then_some(rest))
    }

    pub(crate) fn is_strip(&self) -> bool {
        self.pixels.height() > self.pixels.width()
    }

    pub(crate) fn into_png(self) -> Vec<u8> {
        match self.original {
            Some(png) => image_file::shrink(png, &self.pixels),
            None => image_file::encode(&self.pixels),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A square, or a strip of square frames.
    Sprite,
    /// Twice as wide as it is high.
    WornArmor,
    Icon,
    /// Of any size.
    Painting,
}

impl Builder<'_> {
    pub(crate) fn image(&mut self, name: &Name, purpose: Purpose) -> Option<Image> {
        let image = self.take(self.decode(name))?;
        let (width, height) = image.pixels.dimensions();
        let wrong = |is_error, need: &str| {
            Diagnostic::new(is_error, format!("`{}` is {width}x{height}", name.value)).label(&name.span, "").hint(need)
        };
        match purpose {
            Purpose::Sprite if height % width != 0 => {
                self.report(wrong(true, "a texture must be square, or a strip of square frames from top to bottom; an odd size harms the whole atlas"));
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
        let Some(bytes) = self.cx.project.file("textures", &path) else {
            if let Some(drawing) = self.cx.model.drawings.get(&path) {
                return Ok(super::drawings::draw(drawing));
            }
            if leaves_its_folder(&path) {
                let error = Diagnostic::error(&name.span, format!("`{path}` is not under `textures/`"));
                return Err(error.hint("copy the image there, and give its path from that folder"));
            }
            let known = || files.keys().filter_map(|path| path.strip_prefix("textures/"));
            let bare = path.trim_start_matches("textures/").trim_end_matches(".png");
            let moved = known().find(|other| {
                let before = other.trim_end_matches(".png").strip_suffix(bare);
                before.is_some_and(|before| before.is_empty() || before.ends_with('/'))
            });
            // With thousands of missing files, comparing each with thousands more would take minutes.
            let hint = match moved.or_else(|| suggest::nearest(&path, known().take(2000))) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("save a PNG as `textures/{path}`, or name another with `texture`"),
            };
            return Err(Diagnostic::error(&name.span, format!("there is no file `textures/{path}`")).hint(hint));
        };
        let pixels = image_file::decode(bytes).map_err(|fault| {
            Diagnostic::error(&name.span, format!("`textures/{path}` {}", fault.message)).hint(fault.hint)
        })?;
        Ok(Image { pixels, original: Some(bytes.clone()) })
    }
}

pub(crate) fn pack_icon(builder: &mut Builder) -> Option<Vec<u8>> {
    builder.image(builder.cx.model.pack.icon.as_ref()?, Purpose::Icon).map(Image::into_png)
}
