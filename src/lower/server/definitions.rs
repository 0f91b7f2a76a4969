//! Keeps each definition of an item in the world, so that a later pack can tell it from what players did to a stack.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sha1::{Digest, Sha1};
use twinec_game::Id;

use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::lower::values;
use crate::pack::{Components, Stack, snbt};

/// How many definitions are stored in one tick.
const BATCH: usize = 200;

/// Components whose entries are independent, so that a player may change one and the spec another.
const MAPS: [&str; 3] = ["minecraft:custom_data", "minecraft:enchantments", "minecraft:stored_enchantments"];

/// A mark that changes whenever an item's definition does.
pub(crate) fn revision(base: &Id, components: &Components) -> String {
    mark(&format!("{base}{}", serde_json::to_string(components).unwrap_or_default()))
}

fn mark(text: &str) -> String {
    let digest = Sha1::digest(text);
    format!("{:08x}", u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]))
}

pub(crate) fn revision_of<'a>(stack: &'a Stack, namespace: &str) -> &'a str {
    stack.components["minecraft:custom_data"][namespace]["rev"].as_str().unwrap_or_default()
}

/// One thing that a definition sets, as NBT paths from the stack.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    path: String,
    /// A component is set under one key and removed under another. This is the key that `path` does not use.
    twin: String,
}

impl Part {
    pub(crate) fn component(key: &str) -> Self {
        let twin = key.strip_prefix('!').map_or_else(|| format!("!{key}"), String::from);
        Self { path: format!("components.\"{key}\""), twin: format!("components.\"{twin}\"") }
    }

    pub(crate) fn list(parts: &[Self]) -> String {
        snbt(&parts.iter().map(|part| json!({ "path": part.path, "twin": part.twin })).collect()).to_string()
    }

    /// The innermost entries of a map.
    fn entries(&self, value: &Value, spell: fn(&str) -> String) -> Vec<Self> {
        let fits_path = |key: &str| !key.is_empty() && !key.contains(|c: char| c.is_control() || c == '"' || c == '\\');
        let fields = value.as_object().into_iter().flatten().filter(|(key, _)| fits_path(key));
        let each = |(key, value): (&String, &Value)| {
            let part = Self { path: format!("{}.\"{}\"", self.path, spell(key)), twin: self.twin.clone() };
            let inner = part.entries(value, spell);
            if inner.is_empty() { vec![part] } else { inner }
        };
        fields.flat_map(each).collect()
    }
}

/// A whole map comes before its entries, so that one which nobody has changed is replaced with nothing left over.
fn parts(components: &Components) -> Vec<Part> {
    let mut parts: Vec<_> = components.keys().map(|key| Part::component(key)).collect();
    for (key, value) in components.iter().filter(|(key, _)| MAPS.contains(&key.as_str())) {
        let spell: fn(&str) -> String = match key.as_str() {
            "minecraft:custom_data" => str::to_string,
            _ => |name| Id::parse(name).map_or_else(|| name.to_string(), |id| id.to_string()),
        };
        parts.extend(Part::component(key).entries(value, spell));
    }
    parts
}

/// Far quicker than working both out, for the families of items that large packs have.
fn have_same_parts(a: &Components, b: &Components) -> bool {
    let is_same = |((key, a), (other, b)): ((&String, &Value), (&String, &Value))| {
        key == other
            && a.as_object().zip(b.as_object()).map_or(a.is_object() == b.is_object(), |(a, b)| have_same_parts(a, b))
    };
    a.len() == b.len() && a.iter().zip(b).all(is_same)
}

pub(crate) fn lower(builder: &mut Builder) {
    let (cx, ns) = (builder.cx, builder.namespace());
    let stacks = cx.model.items.entries.iter().filter_map(|item| Some((&item.id, cx.items.stacks.get(&item.id)?)));
    let stacks: Vec<_> = stacks.collect();
    let batch = |stacks: &[(&String, &Stack)]| {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for run in stacks.chunk_by(|a, b| have_same_parts(&a.1.components, &b.1.components)) {
            let items = run.iter().map(|(id, stack)| (id.as_str(), revision_of(stack, ns)));
            alike.entry(parts(&run[0].1.components)).or_default().extend(items);
        }
        alike.into_iter().map(|(parts, items)| json!([Part::list(&parts), items])).collect::<Value>()
    };
    // A newer game may write the same components in another way.
    let revisions: String = stacks.iter().map(|(_, stack)| revision_of(stack, ns)).collect();
    let context = values! {
        mark: mark(&format!("{}{revisions}", cx.facts.data_version())),
        batches: stacks.chunks(BATCH).map(batch).collect::<Value>(),
    };
    builder.functions("server/definitions", context);
    builder.subscribe(Subscription::Load(cx.id("internal/definitions/load")));
    builder.subscribe(Subscription::Uninstall(cx.id("internal/definitions/stop")));
}
