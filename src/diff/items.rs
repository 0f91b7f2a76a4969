//! Custom items. An item's components are repeated in every recipe, table and command that makes it, so each copy
//! is replaced by the item's name, and a change to the item is told once.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use rustc_hash::FxHashMap;
use twinec_game::facts::Facts;
use twinec_game::nbt::{Compound, Nbt};

/// The key of a hash of an item's definition, which says only that something else changed.
const REVISION: &str = "rev";
static REVISIONS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!(r#"\b{REVISION}:"[0-9a-f]{{8}}""#)).ok());

type Things<'a> = BTreeMap<(String, String), (&'a str, &'a [u8])>;

#[derive(Default)]
pub(super) struct Items {
    /// By id: the base and the components.
    stacks: FxHashMap<String, (Nbt, Nbt)>,
    /// By id: the item as a command takes it.
    arguments: FxHashMap<String, String>,
    /// The item that each reserved base stands for in a recipe.
    reserved: FxHashMap<String, String>,
}

impl Items {
    /// Makes each pair of a loot table `item/<id>` and a function `give/<id>` one thing of the kind `item`.
    pub(super) fn take_from(things: &mut Things, facts: &Facts) -> Self {
        let mut items = Self::default();
        let tables: Vec<_> = things.keys().filter(|(kind, _)| kind == "loot table").cloned().collect();
        for table in tables {
            let Some((namespace, path)) = table.1.split_once(":item/") else { continue };
            let (id, give) = (format!("{namespace}:{path}"), ("function".into(), format!("{namespace}:give/{path}")));
            let command = things.get(&give).and_then(|(_, bytes)| str::from_utf8(bytes).ok());
            let argument =
                command.and_then(|text| text.trim().strip_prefix("give @s ")).filter(|it| !it.contains('\n'));
            if let Some((stack, argument)) = stack(things[&table].1).zip(argument) {
                let base = stack.0.as_id().filter(|base| facts.is_spare_base(base));
                items.reserved.extend(base.map(|base| (base.to_string(), id.clone())));
                items.stacks.insert(id.clone(), stack);
                items.arguments.insert(id.clone(), argument.into());
                things.remove(&give);
                things.remove(&table).map(|file| things.insert(("item".into(), id), file));
            }
        }
        items
    }

    pub(super) fn definition(&self, id: &str) -> Option<Nbt> {
        let (base, components) = self.stacks.get(id)?;
        let plain = |(key, value): (&str, &Nbt)| (key.replace("!minecraft:", "!"), value.clone());
        let mut all: Compound = components.fields().map(plain).chain([("base".into(), base.clone())]).collect();
        let marks =
            all.get_mut("custom_data").and_then(Nbt::as_compound_mut).into_iter().flatten().map(|(_, value)| value);
        marks.filter_map(Nbt::as_compound_mut).for_each(|mark| drop(mark.remove(REVISION)));
        Some(all.into())
    }

    fn identify(&self, components: &Nbt) -> Option<String> {
        let data = components.get("minecraft:custom_data")?;
        let parsed = data.as_str().and_then(|snbt| Nbt::from_snbt(snbt).ok());
        let marks = parsed.as_ref().unwrap_or(data).fields();
        let mut ids = marks.filter_map(|(namespace, mark)| Some(format!("{namespace}:{}", mark.get("id")?.as_str()?)));
        ids.find(|id| self.stacks.get(id).is_some_and(|(_, own)| own == components))
    }

    pub(super) fn name_stacks(&self, mut json: Nbt) -> Nbt {
        self.name_within(&mut json);
        json
    }

    fn name_within(&self, json: &mut Nbt) {
        let own = |holder: &Nbt| self.identify(holder.get("components")?);
        // A loot entry's first modifier sets its components.
        let modified = ["modifier", "functions"].into_iter().find_map(|key| Some((key, own(json.each(key).first()?)?)));
        match (own(json), json) {
            (Some(item), Nbt::Compound(stack)) if stack.contains_key("id") => {
                stack.remove("components");
                stack.insert("id".into(), item.into());
            }
            (_, Nbt::Compound(fields)) => {
                if let Some((key, item)) = modified.filter(|_| fields.contains_key("name")) {
                    let others = fields.remove(key).map_or(Vec::new(), |all| all.one_or_many()[1..].to_vec());
                    fields.extend((!others.is_empty()).then(|| (key.into(), Nbt::List(others))));
                    fields.insert("name".into(), item.into());
                }
                fields.iter_mut().for_each(|(_, inner)| self.name_within(inner));
            }
            (_, Nbt::List(items)) => items.iter_mut().for_each(|inner| self.name_within(inner)),
            (_, Nbt::String(text)) => self.reserved.get(text).into_iter().for_each(|item| text.clone_from(item)),
            _ => {}
        }
    }

    pub(super) fn name_arguments(&self, commands: &str) -> String {
        // Only the items whose model the text names can be in it, which saves trying thousands.
        let named = commands.split("item_model=\"").skip(1).filter_map(|rest| rest.split('"').next());
        let known = named.filter_map(|id| Some((id, self.arguments.get(id)?)));
        let text = known.fold(commands.to_string(), |text, (id, argument)| text.replace(argument, &format!("<{id}>")));
        REVISIONS.as_ref().map_or(text.clone(), |marks| marks.replace_all(&text, format!("{REVISION}:…")).into())
    }
}

fn stack(table: &[u8]) -> Option<(Nbt, Nbt)> {
    let table = Nbt::from_json(table).ok()?;
    let [pool] = table.each("pools") else { return None };
    let [entry] = pool.each("entries") else { return None };
    let [modifier] = entry.get("modifier").or(entry.get("functions"))?.one_or_many() else { return None };
    Some((entry.get("name")?.clone(), modifier.get("components")?.clone()))
}
