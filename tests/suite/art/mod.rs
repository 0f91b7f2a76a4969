//! Art comes out as the game's client reads it. Each test names the class and method that its values come from.

mod dyeing;
mod given;
mod looks;
mod merging;
mod models;
mod sounds;

use image::RgbaImage;
use serde_json::Value;

use crate::support::{Folder, Tree};

/// A built resource pack.
struct Assets(Tree);

impl Assets {
    /// The build must have no finding.
    #[track_caller]
    fn of(folder: &Folder, options: &str) -> Self {
        assert_eq!(folder.run(&format!("build {options}")).exits(0).err, "");
        Self(folder.unzip("out/t-resourcepack.zip"))
    }

    fn file(&self, kind: &str, id: &str, ending: &str) -> Option<&Vec<u8>> {
        let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
        self.0.get(&format!("assets/{namespace}/{kind}/{path}{ending}"))
    }

    #[track_caller]
    fn json(&self, kind: &str, id: &str) -> Value {
        serde_json::from_slice(self.file(kind, id, ".json").expect(id)).unwrap()
    }

    #[track_caller]
    fn pixels(&self, texture: &Value) -> RgbaImage {
        let png = self.file("textures", texture.as_str().unwrap(), ".png").unwrap();
        image::load_from_memory(png).unwrap().into_rgba8()
    }

    fn meta(&self, texture: &Value) -> Option<Value> {
        Some(serde_json::from_slice(self.file("textures", texture.as_str().unwrap(), ".png.mcmeta")?).unwrap())
    }

    /// The textures of the model that is made for an item.
    fn slots(&self, item: &str) -> Value {
        self.json("models", &format!("t:item/{item}"))["textures"].clone()
    }
}
