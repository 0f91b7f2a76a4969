//! Text components: filling in scores, selectors and NBT, and reading them as plain text.

use twinec_game::command::Selector;
use twinec_game::compound;
use twinec_game::nbt::{Nbt, NbtPath, uuid_text};
use twinec_game::reader::Reader;
use twinec_game::{Id, command};

use crate::Need;
use crate::geometry::block_at;
use crate::world::EntityId;
use crate::{OrFail, Run, Sim, Source, Stop};

const DEEPEST: usize = 100;

fn joined(parts: Vec<Nbt>, separator: Option<&Nbt>) -> Nbt {
    let comma = ", ".into();
    let mut all: Vec<_> =
        parts.into_iter().flat_map(|part| [separator.unwrap_or(&comma).clone(), part]).skip(1).collect();
    match all.len() {
        0 => "".into(),
        1 => all.remove(0),
        _ => compound! { "text" => "", "extra" => Nbt::List(all) }.into(),
    }
}

fn as_object(text: Nbt) -> Nbt {
    match text {
        Nbt::Compound(_) => text,
        Nbt::String(_) => compound! { "text" => text }.into(),
        other => compound! { "text" => "", "extra" => Nbt::list([other]) }.into(),
    }
}

impl Sim<'_> {
    pub(crate) fn name_of(&self, id: EntityId) -> Nbt {
        let entity = &self.world[id];
        let of_kind = || compound! { "translate" => format!("entity.minecraft.{}", entity.kind.short()) }.into();
        if entity.player.is_some() {
            (*entity.name).into()
        } else {
            entity.data.get("CustomName").cloned().unwrap_or_else(of_kind)
        }
    }

    /// The name with what a selector adds to it.
    fn display_name(&self, id: EntityId) -> Nbt {
        let entity = &self.world[id];
        let hover = compound! {
            "action" => "show_entity",
            "id" => &entity.kind,
            "uuid" => Nbt::uuid(entity.uuid),
            "name" => self.name_of(id),
        };
        let insertion = if entity.player.is_some() { entity.name.to_string() } else { uuid_text(entity.uuid) };
        let mut text = as_object(self.name_of(id));
        text.merge(&compound! { "hover_event" => hover, "insertion" => insertion }.into());
        text
    }

    pub(crate) fn resolve_text(&mut self, text: &Nbt, source: &Source) -> Run<Nbt> {
        let resolved = self.resolve_at(text, source, 0)?;
        Ok(self.facts.schema.normalize(self.facts.schema.root("text"), &resolved))
    }

    fn resolve_at(&mut self, text: &Nbt, source: &Source, depth: usize) -> Run<Nbt> {
        let each = |sim: &mut Self, parts: &[Nbt]| {
            parts.iter().map(|part| sim.resolve_at(part, source, depth + 1)).collect::<Run<Vec<_>>>()
        };
        let mut style = match text {
            _ if depth > DEEPEST => return Ok(text.clone()),
            Nbt::Compound(fields) => fields.clone(),
            // In a list, the first is the parent of the rest.
            Nbt::List(parts) => return Ok(with_more(each(self, parts)?)),
            _ => return Ok(text.clone()),
        };
        let content = self.content_of(text, source, depth)?;
        if content.is_some() {
            style.retain(|key, _| {
                ![
                    "score",
                    "selector",
                    "nbt",
                    "storage",
                    "entity",
                    "block",
                    "interpret",
                    "plain",
                    "separator",
                    "source",
                    "type",
                ]
                .contains(&&**key)
            });
        }
        style.remove("extra");
        style.extend(
            text.get("with")
                .map(|with| each(self, with.one_or_many()))
                .transpose()?
                .map(|with| ("with".into(), Nbt::List(with))),
        );
        let own = content.map_or(Nbt::EMPTY, as_object);
        // The content's own style wins over that of the component that asked for it.
        style.extend(own.as_compound().cloned().unwrap_or_default());
        Ok(with_more([vec![style.into()], each(self, text.each("extra"))?].concat()))
    }

    /// What a score, selector or NBT component stands for.
    fn content_of(&mut self, text: &Nbt, source: &Source, depth: usize) -> Run<Option<Nbt>> {
        let string = |owner: &Nbt, key| owner.get(key).and_then(Nbt::as_str).map(String::from);
        if text.get("text").or(text.get("translate")).is_some() {
            Ok(None)
        } else if let Some(score) = text.get("score") {
            let name = string(score, "name").unwrap_or_default();
            let holder = match &*name {
                "*" => source.entity.map(|id| self.world[id].name.to_string()),
                selector if selector.starts_with('@') => {
                    self.select(&self.selector(selector)?, source)?.first().map(|id| self.world[*id].name.to_string())
                }
                _ => Some(name),
            };
            let value = holder
                .zip(string(score, "objective"))
                .and_then(|(holder, objective)| self.world.scores.get(&holder, &objective));
            Ok(Some(value.map_or(String::new(), |value| value.to_string()).into()))
        } else if let Some(selector) = string(text, "selector") {
            let found = self.select(&self.selector(&selector)?, source)?;
            Ok(Some(joined(found.into_iter().map(|id| self.display_name(id)).collect(), text.get("separator"))))
        } else if let Some(path) = string(text, "nbt") {
            let path = Reader::whole(&path, NbtPath::read).ok().or_fail("not an NBT path")?;
            let roots = self.text_roots(text, &path, source)?;
            let shown = |value: &Nbt| {
                if text.flag("interpret") == Some(true) {
                    self.resolve_at(value, source, depth + 1)
                } else {
                    Ok(value.to_string().into())
                }
            };
            Ok(Some(joined(
                roots.iter().flat_map(|root| path.get(root)).map(shown).collect::<Run<_>>()?,
                text.get("separator"),
            )))
        } else {
            Ok(None)
        }
    }

    fn selector(&self, text: &str) -> Run<Selector> {
        Reader::whole(text, |reader| Selector::read(reader, self.facts)).map_err(|_| Stop::Failed("not a selector"))
    }

    fn text_roots(&mut self, text: &Nbt, path: &NbtPath, source: &Source) -> Run<Vec<Nbt>> {
        if let Some(selector) = text.get("entity").and_then(Nbt::as_str) {
            return self
                .select(&self.selector(selector)?, source)?
                .into_iter()
                .map(|id| self.read_entity_path(id, path))
                .collect();
        }
        if let Some(place) = text.get("block").and_then(Nbt::as_str) {
            let command = self.parse_cached(&format!("execute if loaded {place}")).ok().or_fail("not a position")?;
            let pos = block_at(self.position(command.last().need::<command::Coordinates>("pos")?, source));
            return Ok(self.read_block(source.dimension, pos, path.top_keys())?.into_iter().collect());
        }
        Ok(text.id("storage").and_then(|id: Id| self.world.storage.get(&id)).cloned().into_iter().collect())
    }

    /// Resolved text as a player reads it. Vanilla's own translations show as their keys, but for mobs' names.
    pub(crate) fn plain_text(&self, text: &Nbt) -> String {
        let own = match (text, text.get("translate").and_then(Nbt::as_str)) {
            (Nbt::String(text), _) => return text.clone(),
            (Nbt::List(parts), _) => return parts.iter().map(|part| self.plain_text(part)).collect(),
            (Nbt::Compound(_), Some(key)) => {
                let format =
                    self.data.translations.get(key).map(|text| &**text).or(text.get("fallback").and_then(Nbt::as_str));
                let mob = key
                    .strip_prefix("entity.minecraft.")
                    .filter(|mob| self.facts.entity(&Id::vanilla(mob)).is_living());
                let capitalised =
                    |word: &str| word[..word.len().min(1)].to_uppercase() + word.get(1..).unwrap_or_default();
                let name = mob.map(|mob| mob.split('_').map(capitalised).collect::<Vec<_>>().join(" "));
                fill(
                    name.as_deref().or(format).unwrap_or(key),
                    &text.each("with").iter().map(|each| self.plain_text(each)).collect::<Vec<_>>(),
                )
            }
            (Nbt::Compound(_), None) => {
                text.get("text").or(text.get("keybind")).map_or(String::new(), |text| self.plain_text(text))
            }
            (number, _) => number.as_f64().unwrap_or(0.0).to_string(),
        };
        text.each("extra").iter().fold(own, |all, part| all + &self.plain_text(part))
    }
}

/// The first of the parts, with the rest after its own `extra`.
fn with_more(mut parts: Vec<Nbt>) -> Nbt {
    if parts.len() <= 1 {
        return parts.pop().unwrap_or("".into());
    }
    let mut first = as_object(parts.remove(0));
    let extra = Nbt::List([first.each("extra").to_vec(), parts].concat());
    first.merge(&compound! { "extra" => extra }.into());
    first
}

/// Fills `%s`, `%1$s` and `%%`.
fn fill(format: &str, arguments: &[String]) -> String {
    let (mut reader, mut text, mut next) = (Reader::new(format), String::new(), 0..);
    loop {
        text += reader.take_while(|c| c != '%');
        if !reader.eat('%') {
            return text;
        }
        let numbered = reader.take_while(|c| c.is_ascii_digit()).parse::<usize>().ok().filter(|_| reader.eat('$'));
        match reader.take() {
            Some('%') => text.push('%'),
            Some('s') => text.extend(
                numbered
                    .map_or_else(|| next.next(), |n| n.checked_sub(1))
                    .and_then(|index| arguments.get(index))
                    .cloned(),
            ),
            _ => return format.into(),
        }
    }
}
