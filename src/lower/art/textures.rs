//! PNG sources, read and checked, and their frames.

mod retouching;
mod sprites;

use std::ops::Bound;
use std::sync::Arc;

use image::RgbaImage;
use serde_json::{Map, Value, json};
use twinec_common::image_file;
use twinec_common::memo::Memo;
use twinec_game::files::leaves_its_folder;
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::given::texture_path;
use crate::lower::{Builder, Context};
use crate::model::Name;
use crate::model::art::Paint;
use crate::pack::Resource;

const USUAL_FRAME_TICKS: i32 = 2;

#[derive(Clone)]
pub(crate) struct Image {
    pixels: RgbaImage,
    /// The file as it was, while the pixels are unchanged.
    original: Option<Vec<u8>>,
    /// Its `.mcmeta`.
    meta: Option<Map<String, Value>>,
}

impl Image {
    pub(crate) fn new(pixels: RgbaImage) -> Self {
        Self { pixels, original: None, meta: None }
    }

    /// A texture inside the model file `model`.
    pub(crate) fn embedded(png: &[u8], texture: &str, model: &Name) -> Result<Self, Diagnostic> {
        let pixels = image_file::decode(png).map_err(|fault| {
            let message = format!("the texture `{texture}` in `models/{}` {}", model.value, fault.message);
            Diagnostic::error(&model.span, message).hint(fault.hint)
        })?;
        Ok(Self { pixels, original: Some(png.into()), meta: None })
    }

    /// A hand-written or merged texture. `None` also if it is broken, which the check reports.
    pub(crate) fn given(cx: &Context, id: &Id) -> Option<Self> {
        let path = texture_path(id);
        let pixels = image_file::decode(&cx.given_file(&path)?.bytes).ok()?;
        let meta = cx.given_file(&format!("{path}.mcmeta")).and_then(|file| file.json().ok());
        Some(Self { pixels, original: None, meta })
    }

    pub(crate) fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    pub(crate) fn is_strip(&self) -> bool {
        let (width, height) = self.pixels.dimensions();
        height > width && height % width == 0
    }

    /// Whether it may be square frames side by side.
    fn is_row(&self) -> bool {
        let (width, height) = self.pixels.dimensions();
        width > height && width % height == 0
    }

    pub(crate) fn has_meta(&self) -> bool {
        self.meta.is_some()
    }

    fn animation(&self) -> Option<&Value> {
        self.meta.as_ref()?.get("animation")
    }

    pub(crate) fn with_animation(mut self, animation: Value) -> Self {
        self.meta.get_or_insert_default().insert("animation".into(), animation);
        self
    }

    /// A strip as an animation, and so a row if its time is given, unless its `.mcmeta` has one. An empty `.mcmeta` says
    /// that a strip is still.
    pub(crate) fn played(self, frame_ticks: Option<i32>) -> Self {
        let is_meant = match frame_ticks {
            Some(_) => self.is_strip() || self.is_row(),
            None => self.is_strip() && !self.meta.as_ref().is_some_and(Map::is_empty),
        };
        match is_meant && self.animation().is_none() {
            true => self.with_animation(json!({ "frametime": frame_ticks.unwrap_or(USUAL_FRAME_TICKS) })),
            false => self,
        }
    }

    /// The size of what shows at one time (`AnimationMetadataSection.calculateFrameSize`).
    pub(crate) fn frame(&self) -> (u32, u32) {
        let (width, height) = self.pixels.dimensions();
        let Some(animation) = self.animation() else { return (width, height) };
        match ["width", "height"].map(|key| animation[key].as_f64().map(|side| (side as u32).max(1))) {
            [None, None] => (width.min(height), width.min(height)),
            [across, down] => (across.unwrap_or(width), down.unwrap_or(height)),
        }
    }

    /// The game halves the atlas of blocks four times, and only as often as each texture allows (`SpriteLoader.stitch`).
    pub(crate) fn suits_mipmaps(&self) -> bool {
        let (width, height) = self.frame();
        width % 16 == 0 && height % 16 == 0
    }

    pub(crate) fn into_texture(mut self) -> Resource {
        Resource::Texture { meta: self.meta.take().map(Value::from), png: self.into_png() }
    }

    pub(crate) fn into_png(self) -> Vec<u8> {
        static ENCODED: Memo<Vec<u8>> = Memo::new();
        let encode = || match &self.original {
            Some(png) => image_file::shrink(png.clone(), &self.pixels),
            None => image_file::encode(&self.pixels),
        };
        Arc::unwrap_or_clone(ENCODED.get(&(&self.original, &self.pixels), encode))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Twice as wide as it is high.
    WornArmor,
    Icon,
    /// A painting, an item's picture or the texture of a model. It is of any size.
    Sheet,
}

impl Builder<'_> {
    pub(crate) fn image(&mut self, name: &Name, purpose: Purpose) -> Option<Image> {
        let image = self.take(self.decode(name))?;
        let (width, height) = image.pixels.dimensions();
        let wrong = |is_error, need: &str| {
            Diagnostic::new(is_error, format!("`{}` is {width}x{height}", name.value)).label(&name.span, "").hint(need)
        };
        let (across, down) = image.frame();
        match purpose {
            Purpose::Sheet if width % across != 0 || height % down != 0 => {
                let need =
                    format!("its `.mcmeta` cuts it into frames of {across}x{down}, and the game needs whole ones");
                self.report(wrong(true, &need));
            }
            Purpose::WornArmor if width != height * 2 => {
                self.report(wrong(false, "the game stretches it to the shape of worn armour, which is 64x32"))
            }
            Purpose::Icon if width != height => {
                self.report(wrong(false, "the game stretches an icon that is not square"))
            }
            _ => {}
        }
        Some(image)
    }

    /// A PNG that the game stretches over a square, whatever its shape (`ItemModelGenerator.bakeExtrudedSprite`).
    pub(crate) fn picture(&mut self, name: &Name, paint: &Paint) -> Option<Image> {
        let image = self.image(name, Purpose::Sheet)?.played(paint.frame_ticks);
        let (width, height) = image.frame();
        if width != height && !image.has_meta() {
            let message = format!("`{}` is {width}x{height}, and the game stretches it to a square", name.value);
            let hint = match image.is_row() {
                true => "if it is a row of frames, it lacks a `.png.mcmeta`; `frame_ticks` writes one",
                false => "give it clear margins, or for an animation make it a whole number of square frames",
            };
            let meant = "if that is meant, save `{}` beside it as its `.png.mcmeta`";
            self.report(Diagnostic::warning(&name.span, message).hint(hint).hint(meant));
        }
        Some(image)
    }

    /// The `.mcmeta` beside a file of the project.
    fn meta_of(&self, file: &str) -> Result<Option<Map<String, Value>>, Diagnostic> {
        let project = self.cx.project;
        let mut longer = project.files.range::<str, _>((Bound::Excluded(file), Bound::Unbounded));
        let is_meta = |path: &String| path.strip_prefix(file).map(|rest| rest.eq_ignore_ascii_case(".mcmeta"));
        let found = longer.find(|(path, _)| is_meta(path) != Some(false)).filter(|(path, _)| is_meta(path).is_some());
        let Some((path, _)) = found else { return Ok(None) };
        let source = project.source(path)?;
        serde_json::from_str(&source.text).map(Some).map_err(|error| {
            let at = source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            Diagnostic::error(&source.span(at..at).line(), format!("this is not a texture's settings: {error}"))
        })
    }

    fn decode(&self, name: &Name) -> Result<Image, Diagnostic> {
        let files = &self.cx.project.files;
        let path = name.replace('\\', "/");
        let Some((file, bytes)) = self.cx.project.entry("textures", &path) else {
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
        Ok(Image { pixels, original: Some(bytes.clone()), meta: self.meta_of(file)? })
    }
}

pub(crate) fn pack_icon(builder: &mut Builder) -> Option<Vec<u8>> {
    builder.image(builder.cx.model.pack.icon.as_ref()?, Purpose::Icon).map(Image::into_png)
}
