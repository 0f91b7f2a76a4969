//! Models with their parents and textures. The game works out only those that an item or a block shows
//! (`ModelManager.discoverModelDependencies`), so what is missing from any other is a warning.

mod family;
mod outline;

use std::collections::BTreeMap;

use family::{Drawn, Family};
use outline::{Face, Slot};
pub(crate) use outline::{Outline, SIDES, Use};
use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::facts::Side;
use twinec_game::files::Index;
use twinec_game::schema::Key;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::atlases::Kind;
use super::cycles::Links;
use super::json::{self, Faults};
use super::media::{self, Sheet};
use super::references::Known;
use super::rules::path;

/// The sprite that the game makes itself, in every atlas.
const CHECKERBOARD: &str = "missingno";

/// A model that the game works out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shown {
    /// Its place among the index's entries.
    number: usize,
    how: Use,
    /// It only has the id of one of vanilla's, which may be no more than a parent of others.
    is_presumed: bool,
}

struct Checker<'a> {
    known: &'a Known<'a>,
    links: &'a [&'a Links],
    /// The slots whose sprite is needed, by model and name, and whether a face shows it or only particles do.
    needed: FxHashMap<(usize, &'a str), bool>,
    sheets: FxHashMap<Id, Option<Sheet>>,
    found: BTreeMap<usize, Faults>,
    /// Many models can meet one fault of their parent.
    reported: FxHashSet<(usize, Vec<Key>, String)>,
}

/// `links` has those of each entry of the index.
pub(crate) fn check<'a>(known: &'a Known<'a>, links: &'a [&'a Links]) -> Vec<Diagnostic> {
    let (needed, sheets, found, reported) = Default::default();
    let (index, mut checker) = (known.index, Checker { known, links, needed, sheets, found, reported });
    let mut is_loaded = vec![false; links.len()];
    for shown in shown(index, links) {
        let mut next = Some(shown.number);
        while let Some(number) = next.filter(|number| !is_loaded[*number]) {
            is_loaded[number] = true;
            next = links[number].model.as_deref().and_then(|model| index.number("model", model.parent.as_ref()?));
        }
        checker.bake(shown);
    }
    for (number, links) in links.iter().enumerate() {
        links.model.iter().for_each(|model| checker.references(number, model, is_loaded[number]));
    }
    checker.found.into_iter().flat_map(|(number, faults)| json::blame(&index.entries[number], faults)).collect()
}

fn shown(index: &Index, links: &[&Links]) -> Vec<Shown> {
    let named = links.iter().flat_map(|links| &links.shows);
    let named =
        named.filter_map(|(id, how)| Some(Shown { number: index.number("model", id)?, how: *how, is_presumed: false }));
    let mut replacing: Vec<_> = (index.of_registry("model").filter(|(id, _)| index.facts.has("model", id)))
        .filter_map(|(id, _)| {
            Some(Shown { number: index.number("model", id)?, how: vanillas_use(index, id)?, is_presumed: true })
        })
        .collect();
    replacing.sort_by_key(|shown| shown.number);
    let mut seen = FxHashSet::default();
    named.chain(replacing).filter(|shown| seen.insert((shown.number, shown.how))).collect()
}

/// Vanilla names a model after its item or block. If a pack has its own file for that, vanilla's may not be read.
fn vanillas_use(index: &Index, model: &Id) -> Option<Use> {
    let (how, registry, name) = match model.path().split_once('/')? {
        ("item", name) => (Use::Item, "item_definition", name),
        ("block", name) => (Use::Block, "block_definition", name),
        _ => return None,
    };
    let mut owners = name.match_indices('_').map(|(at, _)| &name[..at]).chain([name]);
    owners.all(|owner| index.get(registry, &Id::vanilla(owner)).is_none()).then_some(how)
}

impl<'a> Checker<'a> {
    fn report(&mut self, number: usize, path: Vec<Key>, fault: Diagnostic) {
        if self.reported.insert((number, path.clone(), fault.message.clone())) {
            self.found.entry(number).or_default().push((path, fault));
        }
    }

    fn bake(&mut self, shown: Shown) {
        let Some(family) = Family::of(shown.number, self.known.index, self.links) else { return };
        if let Some(particle) = family.fill("particle") {
            self.needed.entry(particle.slot).or_insert(false);
        }
        let (mut of_items, mut of_blocks) = (None, None);
        for drawn in family.drawn().into_iter().filter(|_| shown.how != Use::Base) {
            let Some(filling) = family.fill(drawn.slot) else { continue };
            self.needed.insert(filling.slot, true);
            let Some(sprite) = self.known.atlases.sprite(filling.sprite) else { continue };
            (if sprite.atlas == Kind::Items { &mut of_items } else { &mut of_blocks }).get_or_insert(filling.sprite);
            let layer = sprite.texture.as_ref().filter(|_| drawn.faces.is_empty() && drawn.slot.starts_with("layer"));
            if let Some(fault) = layer.and_then(|layer| media::still_strip(self.known.index, layer)) {
                self.report(filling.slot.0, path(&["textures", filling.slot.1]), fault);
            }
            if let Some(texture) = sprite.texture.filter(|_| !filling.is_forced_translucent) {
                self.uvs(&drawn, &texture);
            }
        }
        let of_items = of_items.filter(|_| self.known.atlases.are_certain());
        if let Some(fault) = of_items.and_then(|of_items| wrong_atlas(shown.how, of_items, of_blocks)) {
            self.report(shown.number, path(&["textures"]), fault);
        }
        let is_drawn = shown.how != Use::Base && !shown.is_presumed;
        for Drawn { slot, model, faces } in family.unfilled().into_iter().filter(|_| is_drawn) {
            let own = faces.first().filter(|_| model == shown.number).map(|face| face.path("texture"));
            let fault = unfilled_slot(slot, shown.how == Use::Item && of_items.is_some());
            self.report(shown.number, own.unwrap_or_else(|| path(&["parent"])), fault);
        }
    }

    /// The game reads the pixels under each face to learn whether it is see-through, unless the whole texture is
    /// opaque (`SpriteContents.computeTransparency`).
    fn uvs(&mut self, drawn: &Drawn, texture: &Id) {
        let mut outside = drawn.faces.iter().filter(|face| face.reaches_outside()).peekable();
        if outside.peek().is_none() {
            return;
        }
        let index = self.known.index;
        let sheet = self.sheets.entry(texture.clone()).or_insert_with(|| Sheet::if_see_through(index, texture));
        let Some(face) = sheet.as_ref().and_then(|sheet| outside.find(|face: &&Face| !sheet.covers(face.uv))) else {
            return;
        };
        let message = format!("this face reaches past the edge of `{texture}`, which has transparency");
        let hint = "the game then fails the whole model; give each face a `uv` from 0 to 16";
        self.report(drawn.model, face.path("uv"), Diagnostic::new(true, message).hint(hint));
    }

    fn references(&mut self, number: usize, model: &'a Outline, is_loaded: bool) {
        let known = self.known;
        let parent = model.parent.clone().map(IdOrTag::Id);
        if let Some(fault) = parent.and_then(|parent| known.resolve("model", &parent, Side::Resource, !is_loaded)) {
            self.report(number, path(&["parent"]), fault);
        }
        for (name, slot) in &model.slots {
            let Slot::Sprite { id, .. } = slot else { continue };
            if id.short() == CHECKERBOARD || known.atlases.sprite(id).is_some() {
                continue;
            }
            let (is_drawn, texture) = (self.needed.get(&(number, name)).copied(), IdOrTag::Id(id.clone()));
            let fault = match known.index.has("texture", &texture) {
                true => is_drawn.map(|is_drawn| in_no_atlas(id, is_drawn)),
                false => known.unknown("texture", &texture, Side::Resource, is_drawn != Some(true)),
            };
            fault.into_iter().for_each(|fault| self.report(number, path(&["textures", name]), fault));
        }
    }
}

/// `CuboidItemModelWrapper.validateAtlasUsage` and `SimpleModelWrapper.bake`
fn wrong_atlas(how: Use, of_items: &Id, of_blocks: Option<&Id>) -> Option<Diagnostic> {
    let message = match how {
        Use::Block => format!("a block's model cannot use `{of_items}`, which is in the item atlas"),
        _ => format!("a model cannot mix textures of the item and block atlases: `{of_items}` and `{}`", of_blocks?),
    };
    let hint = "the game fails the whole model; what is in `textures/item/` is in the item atlas, so use a copy in `textures/block/`";
    Some(Diagnostic::new(true, message).hint(hint))
}

/// The checkerboard that takes its place is the block atlas's, so an item of the other atlas then mixes the two.
fn unfilled_slot(slot: &str, fails_the_model: bool) -> Diagnostic {
    let outcome = if fails_the_model { "fails the whole model" } else { "draws its checkerboard there" };
    Diagnostic::new(fails_the_model, format!("no texture is given for `#{slot}`, so the game {outcome}"))
        .hint("give it one in `textures`, or remove the faces that name it")
}

fn in_no_atlas(texture: &Id, is_drawn: bool) -> Diagnostic {
    let hint = "move it to `textures/item/` or `textures/block/`, or list it in `assets/minecraft/atlases/items.json` or `blocks.json`";
    Diagnostic::new(is_drawn, format!("the texture `{texture}` is in no atlas that models draw from")).hint(hint)
}
