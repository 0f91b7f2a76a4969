//! Twine's packs, read for the tests that hold its items and blocks to the rulebook.

use image::RgbaImage;
use serde_json::Value;

use crate::support::{Folder, Tree};

pub(crate) struct Emitted {
    /// Both packs, as built for 26.2.
    files: Tree,
    textures: Tree,
}

impl Emitted {
    pub(crate) fn of(twine: &Folder) -> Self {
        twine.run("build --game 26.2").exits(0);
        let mut files = twine.unzip("out/twine-datapack.zip");
        files.extend(twine.unzip("out/twine-resourcepack.zip"));
        let paths = ["block", "item", "equipment"].into_iter().flat_map(|kind| {
            twine.list(&format!("textures/{kind}")).into_iter().map(move |name| format!("{kind}/{name}"))
        });
        Self { files, textures: paths.map(|path| (path.clone(), twine.read(&format!("textures/{path}")))).collect() }
    }

    #[track_caller]
    fn file(&self, path: &str) -> &[u8] {
        self.files.get(path).unwrap_or_else(|| panic!("there is no {path}"))
    }

    pub(crate) fn data(&self, path: &str) -> Value {
        serde_json::from_slice(self.file(&format!("data/twine/{path}.json"))).unwrap()
    }

    pub(crate) fn asset(&self, path: &str) -> Value {
        serde_json::from_slice(self.file(&format!("assets/twine/{path}.json"))).unwrap()
    }

    /// The text of every function under a folder, so that it does not matter which the optimiser has joined.
    pub(crate) fn functions(&self, folder: &str) -> String {
        let start = format!("data/twine/function/{folder}/");
        let under = self.files.range(start.clone()..).take_while(|(path, _)| path.starts_with(&start));
        under.map(|(_, text)| String::from_utf8_lossy(text) + "\n").collect()
    }

    fn entry(&self, item: &str) -> Value {
        self.data(&format!("loot_table/item/{item}"))["pools"][0]["entries"][0].clone()
    }

    /// The vanilla item that it is built on, with its namespace.
    pub(crate) fn base(&self, item: &str) -> Value {
        self.entry(item)["name"].clone()
    }

    /// Null if the item leaves the component as its base has it. `!name` is for one that it takes off.
    pub(crate) fn component(&self, item: &str, name: &str) -> Value {
        let key = name.strip_prefix('!').map_or(format!("minecraft:{name}"), |name| format!("!minecraft:{name}"));
        self.entry(item)["functions"][0]["components"][key].clone()
    }

    /// Asserts that a texture is vanilla's of that id, or the PNG of that path with its greys tinted.
    #[track_caller]
    pub(crate) fn assert_picture(&self, texture: &Value, wanted: &str, tint: Option<u32>) {
        if wanted.starts_with("minecraft:") {
            return assert_eq!(texture, wanted);
        }
        let decode = |png: &[u8]| -> RgbaImage { image::load_from_memory(png).unwrap().into_rgba8() };
        let (source, result) =
            (decode(&self.textures[&format!("{wanted}.png")]), decode(self.file(&png_path(texture))));
        assert_eq!(source.dimensions(), result.dimensions(), "{texture} is not {wanted}");
        let tint = (tint.unwrap_or(0xFF_FFFF) << 8 | 0xFF).to_be_bytes();
        for (from, to) in source.pixels().zip(result.pixels()).filter(|(from, to)| from[3] > 0 || to[3] > 0) {
            let is_grey = from[0] == from[1] && from[1] == from[2];
            for channel in 0..4 {
                let share = if is_grey { f64::from(tint[channel]) / 255.0 } else { 1.0 };
                let off = (f64::from(to[channel]) - f64::from(from[channel]) * share).abs();
                assert!(off <= 1.0, "{texture} is not {wanted}");
            }
        }
    }

    /// For how many ticks each frame of an animated texture shows.
    pub(crate) fn frame_ticks(&self, texture: &Value) -> Option<u64> {
        let meta: Value = serde_json::from_slice(self.files.get(&format!("{}.mcmeta", png_path(texture)))?).unwrap();
        meta["animation"]["frametime"].as_u64()
    }
}

fn png_path(texture: &Value) -> String {
    format!("assets/twine/textures/{}.png", texture.as_str().unwrap().trim_start_matches("twine:"))
}
