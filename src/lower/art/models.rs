//! Models as Blockbench exports them for the Java game.

use serde_json::{Map, Value};
use twinec_game::Id;
use twinec_report::{Diagnostic, Source};

use crate::lower::Builder;
use crate::model::Name;
use crate::model::art::{Asset, Paint};
use crate::pack::{Model, Resource};

/// What the game reads of a model and of an element. The rest is the editor's own.
const MODEL_KEYS: [&str; 6] = ["parent", "ambientocclusion", "gui_light", "textures", "elements", "display"];
const ELEMENT_KEYS: [&str; 7] =
    ["from", "to", "rotation", "shade", "shade_direction_override", "light_emission", "faces"];

/// Adds the model at `path`, with its textures, which take the item's colour.
pub(crate) fn lower(builder: &mut Builder, name: &Name, paint: &Paint, path: &str) -> Option<Id> {
    let mut model = builder.take(read(builder, name))?;
    model.retain(|key, _| MODEL_KEYS.contains(&key.as_str()));
    for element in
        model.get_mut("elements").and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
    {
        element.retain(|key, _| ELEMENT_KEYS.contains(&key.as_str()));
        // The editor's mark for a face that was never painted.
        element
            .get_mut("faces")
            .and_then(Value::as_object_mut)
            .into_iter()
            .for_each(|faces| faces.retain(|_, face| face["texture"] != "#missing"));
    }
    let facts = builder.cx.facts;
    let vanilla = |written: &str| Id::parse(written).filter(|id| facts.has("texture", id));
    let textures =
        model.get_mut("textures").and_then(Value::as_object_mut).into_iter().flat_map(|all| all.values_mut());
    let textures: Vec<_> =
        textures.filter(|texture| texture.as_str().is_some_and(|written| !written.starts_with('#'))).collect();
    // A model draws from one atlas, and vanilla's textures cannot move.
    let is_item =
        textures.iter().filter_map(|texture| vanilla(texture.as_str()?)).any(|id| id.path().starts_with("item/"));
    let mut added = indexmap::IndexMap::new();
    for texture in textures {
        let written = texture.as_str().unwrap_or_default().to_string();
        let own_path = format!("{}/model/{path}/{}", if is_item { "item" } else { "block" }, added.len());
        let id =
            added.entry(written.clone()).or_insert_with(|| match (png_for(builder, &written), vanilla(&written)) {
                (Some(png), _) => builder.block_sprite(paint, &Asset::File(name.with(png)), &own_path),
                (None, Some(id)) => Some(id),
                (None, None) => {
                    let file = format!("textures/{}.png", written.rsplit(':').next().unwrap_or_default());
                    let error = Diagnostic::error(
                        &name.span,
                        format!("`{}` uses the texture `{written}`, which is nowhere", name.value),
                    );
                    builder.report(error.hint(format!("save it as `{file}`")));
                    None
                }
            });
        *texture = id.as_ref().map_or(Value::Null, |id| id.to_string().into());
    }
    Some(builder.add(path, Resource::Model(Model::Exported(model.into()))))
}

fn read(builder: &Builder, name: &Name) -> Result<Map<String, Value>, Diagnostic> {
    let wrong = |why: String| Diagnostic::error(&name.span, format!("`models/{}` {why}", name.value));
    let export = "in Blockbench, choose File, Export, Export Block/Item Model";
    let bytes = builder.cx.project.file("models", name);
    let bytes =
        bytes.ok_or_else(|| Diagnostic::error(&name.span, format!("there is no file `models/{}`", name.value)))?;
    let text = &*encoding_rs::UTF_8.decode(bytes).0;
    let model: Map<String, Value> = serde_json::from_str(text).map_err(|error| {
        let at = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let source = Source::new(builder.cx.project.name_of(&format!("models/{}", name.value)), text);
        wrong(format!("is not a model: {error}")).label(&source.span(at..at).line(), "")
    })?;
    match model.keys().find(|key| matches!(key.as_str(), "meta" | "minecraft:geometry")) {
        Some(key) if key == "meta" => Err(wrong("is a Blockbench project, not a model".into()).hint(export)),
        Some(_) => Err(wrong("is a model for Bedrock Edition".into()).hint(export)),
        None => Ok(model),
    }
}

/// The PNG under `textures/` that a model means: the one at its path, or else the only one with its name.
fn png_for(builder: &Builder, written: &str) -> Option<String> {
    let (project, path) = (builder.cx.project, format!("{}.png", written.rsplit(':').next()?.trim_end_matches(".png")));
    if written.starts_with("minecraft:") {
        return None;
    } else if project.file("textures", &path).is_some() {
        return Some(path);
    }
    let file_name = |path: &str| path.rsplit('/').next().map(str::to_lowercase);
    let all = project.files.keys().filter_map(|each| each.strip_prefix("textures/"));
    let mut alike = all.filter(|each| file_name(each) == file_name(&path));
    alike.next().filter(|_| alike.next().is_none()).map(String::from)
}
