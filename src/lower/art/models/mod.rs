//! Models as artists bring them: Blockbench's projects, and what it exports for the Java game.

mod bbmodel;
mod cleaning;
mod corners;
mod dyeing;
mod sprites;

use serde_json::{Map, Value};
use twinec_game::Id;
use twinec_report::{Diagnostic, Source};

use crate::lower::{Builder, Context};
use crate::model::art::Paint;
use crate::model::{Name, Spanned};
use crate::pack::{Model, Resource};

type Object = Map<String, Value>;

/// Far more than any artist stacks, so a longer line of parents is a loop.
const MOST_PARENTS: usize = 32;

/// A model that has been added, and what decides how it is held.
#[derive(Clone)]
pub(crate) struct Added {
    pub id: Id,
    /// The nearest that cannot be read: one of the game's, or of a pack that is not at hand.
    pub parent: Option<Id>,
    pub display: Value,
    pub has_elements: bool,
    /// Those of its cubes.
    pub corners: Vec<[f64; 3]>,
}

impl Added {
    /// `whole` has its parents folded in.
    fn new(id: Id, whole: &Object) -> Self {
        let (display, elements) = (whole.get("display").cloned().unwrap_or_default(), whole.get("elements"));
        let corners = elements.map(corners::of).unwrap_or_default();
        Self { id, parent: parent_of(whole), display, has_elements: elements.is_some(), corners }
    }

    /// A model that is written by hand, or in a merged pack.
    pub(crate) fn given(cx: &Context, id: &Id) -> Option<Self> {
        Some(Self::new(id.clone(), &given(cx, id)?))
    }
}

/// Adds the model at `path`, with its textures, which take the item's colour.
pub(crate) fn lower(builder: &mut Builder, name: &Name, paint: &Paint, path: &str) -> Option<Added> {
    let (mut model, embedded) = builder.take(read_whole(builder, name))?;
    cleaning::clean(&mut model);
    drop_lost_parent(builder, name, &mut model);
    let parent = parent_of(&model);
    let inherited = parent.as_ref().and_then(|parent| given(builder.cx, parent));
    let owner = sprites::Owner { name, parent: parent.as_ref(), inherited: inherited.as_ref(), paint, path };
    let textures = sprites::lower(builder, &mut model, owner, embedded);
    model.shift_remove("texture_size");
    dyeing::dye(builder, &mut model, owner, &textures);
    Some(add(builder, path, model, inherited))
}

/// Adds a child of an existing model at `path`, if it takes one to show the item's dye.
pub(crate) fn dyed(builder: &mut Builder, id: &Spanned<Id>, paint: &Paint, path: &str) -> Option<Added> {
    paint.dyeable.as_ref()?;
    let (name, inherited) = (id.with(id.value.to_string()), given(builder.cx, id));
    let mut model = Object::from_iter([("parent".into(), name.as_str().into())]);
    let owner = sprites::Owner { name: &name, parent: Some(id), inherited: inherited.as_ref(), paint, path };
    let textures = sprites::Textures::inherited(builder.cx, owner);
    dyeing::dye(builder, &mut model, owner, &textures);
    model.contains_key("elements").then(|| add(builder, path, model, inherited))
}

fn add(builder: &mut Builder, path: &str, model: Object, inherited: Option<Object>) -> Added {
    let whole = inherited.map(|inherited| laid_over(model.clone(), inherited));
    let added = Added::new(builder.cx.id(path), whole.as_ref().unwrap_or(&model));
    builder.add(path, Resource::Model(Model::Exported(model.into())));
    added
}

fn parent_of(model: &Object) -> Option<Id> {
    model.get("parent").and_then(Value::as_str).and_then(Id::parse)
}

/// A hand-written or merged model, with its parents of those kinds folded in. What has an id of the game's counts as
/// the game's.
fn given(cx: &Context, id: &Id) -> Option<Object> {
    let read = |id: Id| if cx.facts.has("model", &id) { None } else { cx.given_json("models", &id) };
    std::iter::successors(read(id.clone()), |model| read(parent_of(model)?)).take(MOST_PARENTS).reduce(laid_over)
}

/// The model with its parents under `models/` folded in.
fn read_whole(builder: &Builder, name: &Name) -> Result<(Object, Vec<bbmodel::Texture>), Diagnostic> {
    let mut model = read(builder, name)?;
    let mut embedded = Vec::new();
    let is_project =
        |meta: &Value| ["format_version", "format", "model_format"].iter().any(|key| meta.get(key).is_some());
    if model.get("meta").is_some_and(is_project) {
        (model, embedded) = bbmodel::convert(model).map_err(|(why, hint)| wrong(name, &why).hint(hint))?;
    }
    let mut children = vec![name.value.clone()];
    for _ in 0..MOST_PARENTS {
        let parent =
            model.get("parent").and_then(Value::as_str).and_then(|written| parent_file(builder, written, &children));
        let Some(parent) = parent else { return Ok((shown_alone(name, model)?, embedded)) };
        model = laid_over(model, read(builder, &name.with(parent.clone()))?);
        children.push(parent);
    }
    Err(wrong(name, "is its own ancestor").hint("change a `parent`"))
}

/// Refuses a model that only an older game or a mod could draw.
fn shown_alone(name: &Name, mut model: Object) -> Result<Object, Diagnostic> {
    // Older games drew such a model in code. Now the parent is missing, which harms only a model with no elements.
    if parent_of(&model) == Some(Id::vanilla("builtin/entity")) {
        if !model.contains_key("elements") {
            let why = "has only poses, for `builtin/entity`, which the game no longer has";
            return Err(wrong(name, why).hint("give it elements, or give the item a `texture`"));
        }
        model.shift_remove("parent");
    }
    let is_bare = |parent: &Value| parent.as_str().and_then(Id::parse) == Some(Id::vanilla("block/block"));
    let is_empty = !model.contains_key("elements") && model.get("parent").is_none_or(is_bare);
    if let Some(loader) = model.get("loader").filter(|_| is_empty) {
        let hint = "the game alone would show nothing of it; export a Java block or item model";
        return Err(wrong(name, &format!("needs a mod, for the loader {loader}")).hint(hint));
    }
    Ok(model)
}

/// The game shows a model's own elements though its parent is missing (`ModelDiscovery.getOrCreateModel`). A parent in
/// another namespace may come from another pack.
fn drop_lost_parent(builder: &mut Builder, name: &Name, model: &mut Object) {
    let Some(parent) = parent_of(model) else { return };
    let is_lost = || !builder.cx.facts.has("model", &parent) && builder.cx.given_json("models", &parent).is_none();
    if model.contains_key("elements") && parent.is_vanilla() && is_lost() {
        model.shift_remove("parent");
        let message = format!("`{}` has the parent `{}`, which is nowhere", name.value, parent.short());
        builder.report(Diagnostic::warning(&name.span, message).hint("the game shows the model without it"));
    }
}

fn wrong(name: &Name, why: &str) -> Diagnostic {
    Diagnostic::error(&name.span, format!("`models/{}` {why}", name.value))
}

fn read(builder: &Builder, name: &Name) -> Result<Object, Diagnostic> {
    let bytes = builder.cx.project.file("models", name);
    let bytes =
        bytes.ok_or_else(|| Diagnostic::error(&name.span, format!("there is no file `models/{}`", name.value)))?;
    let text = &*encoding_rs::UTF_8.decode(bytes).0;
    if text.starts_with("<lz>") {
        return Err(wrong(name, "is a compressed Blockbench project").hint("open it in Blockbench, and save it again"));
    }
    let model: Object = serde_json::from_str(text).map_err(|error| {
        let at = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let source = Source::new(builder.cx.project.name_of(&format!("models/{}", name.value)), text);
        wrong(name, &format!("is not a model: {error}")).label(&source.span(at..at).line(), "")
    })?;
    if model.keys().any(|key| key == "minecraft:geometry" || key.starts_with("geometry.")) {
        return Err(wrong(name, "is a model for Bedrock Edition").hint(bbmodel::CONVERT));
    }
    Ok(model)
}

/// The file under `models/` that a `parent` means. The game's own models come first, since a file is often named for
/// the one that it builds on. For that reason too, a hand-written or merged model gives way only to another file at
/// its very path.
fn parent_file(builder: &Builder, written: &str, children: &[String]) -> Option<String> {
    let (cx, id) = (builder.cx, Id::parse(written));
    if id.as_ref().is_some_and(|id| cx.facts.has("model", id)) {
        return None;
    }
    let whole = |path: &str| cx.project.entry("models", path).map(|(whole, _)| whole);
    let is_other = |path: &String| children.iter().all(|child| whole(path) != whole(child));
    let at_path = file_at(builder, "models", written, ".json");
    if id.as_ref().is_some_and(|id| cx.given_json("models", id).is_some()) {
        return at_path.filter(is_other);
    }
    // One in the pack's namespace may be made for another item.
    let is_foreign = id.is_none_or(|id| id.namespace() != cx.namespace());
    at_path.or_else(|| file_named(builder, "models", written, ".json").filter(|path| is_foreign && is_other(path)))
}

fn without_namespace(written: &str, ending: &str) -> String {
    format!("{}{ending}", written.rsplit(':').next().unwrap_or(written).trim_end_matches(ending))
}

/// The file at an id's path, under a folder for its namespace or none.
fn file_at(builder: &Builder, folder: &str, written: &str, ending: &str) -> Option<String> {
    let path = without_namespace(written, ending);
    let in_namespace = written.split_once(':').map(|(namespace, _)| format!("{namespace}/{path}"));
    in_namespace.into_iter().chain([path]).find(|path| builder.cx.project.file(folder, path).is_some())
}

/// The only file that is named as an id ends. An editor writes the folders of the machine that it ran on.
fn file_named(builder: &Builder, folder: &str, written: &str, ending: &str) -> Option<String> {
    fn file_name(path: &str) -> &str {
        path.rsplit(['/', '\\']).next().unwrap_or(path)
    }
    let path = without_namespace(written, ending);
    let all = builder.cx.project.files.keys().filter_map(|each| each.strip_prefix(folder)?.strip_prefix('/'));
    let mut alike = all.filter(|each| file_name(each).eq_ignore_ascii_case(file_name(&path)));
    alike.next().filter(|_| alike.next().is_none()).map(String::from)
}

/// As the game looks through parents (`ResolvedModel`): texture by texture and pose by pose, and the rest whole.
fn laid_over(mut child: Object, mut parent: Object) -> Object {
    child.shift_remove("parent");
    // A model's left hand follows its own right before any parent's left (`ItemTransforms.Deserializer`).
    if let Some(display) = child.get_mut("display").and_then(Value::as_object_mut) {
        for view in ["thirdperson", "firstperson"] {
            if let Some(right) = display.get(&format!("{view}_righthand")).cloned() {
                display.entry(format!("{view}_lefthand")).or_insert(right);
            }
        }
    }
    for (key, value) in child {
        match (parent.get_mut(&key), value) {
            (Some(Value::Object(inherited)), Value::Object(own)) => inherited.extend(own),
            (_, value) => drop(parent.insert(key, value)),
        }
    }
    parent
}

fn elements(model: &mut Object) -> impl Iterator<Item = &mut Object> {
    model.get_mut("elements").and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}
