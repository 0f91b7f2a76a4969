//! Chooses the vanilla item that each custom item is made from.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use twinec_game::facts::{SHARED_BASE, has_own_use};
use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Report};

use crate::lock::{Lock, Record, Recorded};
use crate::lower::Context;
use crate::lower::blocks::ITEM_BASE;
use crate::model::Entry;
use crate::model::items::{Item, Tier};
use crate::model::recipes::Work;

/// No vanilla recipe or tag takes any of these, and the keys open no vault once they have components.
const SHARED: [&str; 3] = [SHARED_BASE, "trial_key", "ominous_trial_key"];
/// For gear whose own tier the spec's recipes take.
const OTHER_TIERS: [Tier; 4] = [Tier::Iron, Tier::Copper, Tier::Stone, Tier::Diamond];

/// The mobs whose eggs serve as second bases. Packs take them last as first ones, so a second base seldom makes a clash.
const SECOND: [&str; 12] = [
    "vex",
    "villager",
    "vindicator",
    "wandering_trader",
    "warden",
    "witch",
    "wolf",
    "zoglin",
    "zombie",
    "zombie_horse",
    "zombie_villager",
    "zombified_piglin",
];

/// A line of the lock: the item that has this second base.
#[derive(Serialize, Deserialize)]
struct SecondBase(String);

impl Record for SecondBase {
    const SECTION: &'static str = "second_bases";
}

fn is_for_second_bases(base: &Id) -> bool {
    base.short().strip_suffix("_spawn_egg").is_some_and(|mob| SECOND.contains(&mob))
}

#[derive(Default)]
pub(super) struct Bases {
    /// For each item, the base that it has now and then any reserved ones that its older stacks have.
    pub all: FxHashMap<String, Vec<Id>>,
    /// The items whose base nothing else has.
    pub reserved: FxHashSet<String>,
    /// Where an item goes if another pack has its base too, so that anvils and tags still know it.
    pub second: FxHashMap<String, Id>,
    /// The reserved items that have `own_base`, or are in a tag of another namespace.
    pub open: Vec<String>,
    /// Whether `repair`, an enchantment or such a tag has a reserved item.
    pub is_any_listed: bool,
    shared: usize,
}

impl Bases {
    /// What the item is made from where it needs no base of its own.
    pub(super) fn shared(&self, cx: &Context, item: &str) -> Id {
        Id::vanilla(if cx.model.block_of(item).is_some() { ITEM_BASE } else { SHARED[self.shared] })
    }
}

/// The items that the spec names where the game sees only an id.
struct Named<'a> {
    /// In recipes, and in the pack's own tags. The pack can tell these apart itself.
    ingredients: FxHashSet<&'a Id>,
    /// Where only the game looks: among an anvil's materials, and in others' tags. Each with the lists that have it.
    fixed: FxHashMap<Id, Vec<&'a [IdOrTag]>>,
    /// Among an enchantment's items.
    enchanted: FxHashSet<Id>,
    /// What recipes make. A plain one of these is of use to survival players.
    results: FxHashSet<&'a Id>,
}

impl<'a> Named<'a> {
    fn new(cx: &'a Context, foreign_tags: &'a [IdOrTag]) -> Self {
        let (names, mut lists, mut dyed) = (&cx.model.names, Vec::new(), Vec::new());
        let mut results = FxHashSet::default();
        for recipe in &cx.model.recipes.entries {
            match &recipe.work {
                Work::Making { station, result, .. } => {
                    lists.extend(station.ingredients());
                    results.insert(result);
                }
                Work::Dyeing { item, .. } => dyed.push(&item.value),
            }
        }
        lists.extend(names.tags.iter().filter(|tag| tag.registry == "item").map(|tag| &tag.members));
        let listed = lists.into_iter().flatten().filter(|option| !option.is_tag()).map(IdOrTag::id);
        let mut fixed = FxHashMap::<_, Vec<_>>::default();
        let materials = cx.model.items.entries.iter().filter_map(|item| Some(&item.repair.as_ref()?.value[..]));
        for list in materials.chain(foreign_tags.chunks(1)) {
            names.all_members("item", list).into_iter().for_each(|item| fixed.entry(item).or_default().push(list));
        }
        let enchanted = cx.model.enchantments.entries.iter().flat_map(|it| names.all_members("item", &it.items));
        Self { ingredients: listed.chain(dyed).collect(), fixed, enchanted: enchanted.collect(), results }
    }

    fn has(&self, item: &Id) -> bool {
        self.ingredients.contains(item) || self.fixed.contains_key(item) || self.enchanted.contains(item)
    }
}

/// An item that would have a base of its own.
struct Claim<'a> {
    item: &'a Entry<Item>,
    /// Those that the lock has for it, the best first.
    own: Vec<Id>,
    /// An egg would swallow its right-click. One that wears has an egg only as a last resort, since a crafter mends it
    /// into an egg that works.
    refuses_eggs: bool,
    is_required: bool,
}

impl Claim<'_> {
    fn is_met(&self) -> bool {
        self.own.first().is_some_and(|base| !self.refuses_eggs || !has_own_use(base))
    }
}

/// New choices go into the lock.
pub(super) fn choose(cx: &Context, lock: &mut Lock, report: &mut Report) -> Bases {
    let foreign =
        cx.model.names.tags.iter().filter(|tag| tag.registry == "item" && tag.id.namespace() != cx.namespace());
    let foreign = Vec::from_iter(foreign.map(|tag| IdOrTag::Tag(tag.id.clone())));
    let named = Named::new(cx, &foreign);
    let shared = SHARED.iter().position(|base| !named.has(&Id::vanilla(base))).unwrap_or(0);
    let (mut bases, mut claims, mut written) = (Bases { shared, ..Bases::default() }, Vec::new(), FxHashSet::default());
    for item in &cx.model.items.entries {
        let owns = |owner: &String| item.id == *owner || item.was_called(owner);
        let base = if let Some(base) = &item.base {
            if let Some(owner) = lock.bases.get(&base.value).filter(|owner| !owns(owner)) {
                let message = format!("`{}` is reserved for `{owner}` in `spec/twinec.lock`", base.short());
                report.push(Diagnostic::error(&base.span, message));
            }
            written.insert(&base.value);
            base.value.clone()
        } else if let Some(base) = fitting(cx, item, &named) {
            base
        } else {
            let mut own = Vec::from_iter(lock.bases.iter().filter(|(_, it)| owns(it)).map(|(base, _)| base.clone()));
            own.sort_by_key(has_own_use);
            let id = cx.id(&item.id);
            let is_required = item.own_base || named.fixed.contains_key(&id) || named.enchanted.contains(&id);
            if is_required || named.has(&id) || !item.wears() && !own.is_empty() {
                claims.push(Claim { item, own, refuses_eggs: item.needs_right_click() || item.wears(), is_required });
            }
            bases.shared(cx, &item.id)
        };
        bases.all.insert(item.id.clone(), vec![base]);
    }
    // By id, so that moving entries between files changes nothing.
    claims.sort_by_key(|claim| &claim.item.id);
    let seconds = BTreeMap::from_iter(lock.rows::<SecondBase>().filter_map(|row| report.take(row)));
    let is_usable = |base: &Id| !named.has(base) && !written.contains(base);
    let mut left = Vec::new();
    for refuses_eggs in [true, false] {
        let mut spare = cx.facts.spare_bases(refuses_eggs);
        // Each namespace starts somewhere else, so that two packs seldom want the same base.
        let start = Id::vanilla(cx.namespace()).stable_hash() as usize % spare.len();
        spare.rotate_left(start);
        spare.sort_by_key(is_for_second_bases);
        spare.retain(|base| !named.results.contains(base));
        spare.retain(|base| !lock.bases.contains_key(base) && !seconds.contains_key(base.short()) && is_usable(base));
        let open = claims.iter_mut().filter(|claim| claim.refuses_eggs == refuses_eggs && !claim.is_met());
        let mut spare = spare.into();
        reserve(open.collect(), &mut spare, lock, report);
        left.extend(spare);
    }
    let mut owners = Vec::from_iter(claims.iter().filter(|claim| claim.is_met()).map(|claim| claim.item));
    // Those that cannot fall back on an egg choose first.
    owners.sort_by_key(|item| !item.needs_right_click());
    let tagged = FxHashSet::from_iter(cx.model.names.all_members("item", &foreign));
    for item in owners {
        let is_its = |owner: &SecondBase| item.id == owner.0 || item.was_called(&owner.0);
        let is_free = |base: &Id| cx.facts.is_spare_base(base) && is_usable(base) && !lock.bases.contains_key(base);
        let recorded = seconds.iter().filter(|(_, owner)| is_its(owner)).map(|(base, _)| Id::vanilla(base));
        let id = cx.id(&item.id);
        let is_listed = named.fixed.contains_key(&id) || named.enchanted.contains(&id);
        bases.is_any_listed |= is_listed;
        bases.open.extend((item.own_base || tagged.contains(&id)).then(|| item.id.clone()));
        let second = recorded.filter(is_free).find(|base| suits_as_second(item, base));
        if let Some(base) = second.or_else(|| is_listed.then(|| take_second(item, &id, &mut left))?) {
            lock.extend(report.take(Recorded::new(base.short(), &SecondBase(item.id.clone()), &item.span)));
            bases.second.insert(item.id.clone(), base);
        }
    }
    for claim in claims.into_iter().filter(Claim::is_met) {
        bases.reserved.insert(claim.item.id.clone());
        bases.all.insert(claim.item.id.clone(), claim.own);
    }
    bases
}

fn suits_as_second(item: &Item, base: &Id) -> bool {
    !has_own_use(base) || is_for_second_bases(base) && !item.needs_right_click()
}

/// Takes a base of the kind that a [`Claim`] would get. The item's id chooses among them, since two packs that have the
/// same first base may well have the same ones left.
fn take_second(item: &Item, id: &Id, left: &mut Vec<Id>) -> Option<Id> {
    let of_kind = |is_egg: bool| {
        let suits = |base: &Id| has_own_use(base) == is_egg && suits_as_second(item, base);
        Some(Vec::from_iter((0..left.len()).filter(|place| suits(&left[*place])))).filter(|places| !places.is_empty())
    };
    let places = of_kind(!item.needs_right_click() && !item.wears()).or_else(|| of_kind(true))?;
    Some(left.remove(places[id.stable_hash() as usize % places.len()]))
}

/// Vanilla gear, since enchantments, sweeping and stripping go by the item's id.
fn fitting(cx: &Context, item: &Entry<Item>, named: &Named) -> Option<Id> {
    let (tier, piece) = item.gear().filter(|_| cx.model.block_of(&item.id).is_none())?;
    let mut bases = [tier].into_iter().chain(OTHER_TIERS).map(|tier| tier.piece(piece));
    let base = bases.find(|base| !named.ingredients.contains(base)).unwrap_or_else(|| tier.piece(piece));
    // It must not bring its plain base into a list that lacks that.
    let mut lists = named.fixed.get(&cx.id(&item.id)).into_iter().flatten();
    lists.all(|list| cx.model.names.all_members("item", list).contains(&base)).then_some(base)
}

/// Hands out the spare bases while they last, and keeps enough back for the claims that cannot do without.
fn reserve(claims: Vec<&mut Claim>, spare: &mut VecDeque<Id>, lock: &mut Lock, report: &mut Report) {
    let mut owed = claims.iter().filter(|claim| claim.is_required).count();
    for claim in claims {
        owed -= usize::from(claim.is_required);
        let has_turn = claim.is_required || spare.len() > owed;
        if let Some(base) = spare.pop_front_if(|_| has_turn) {
            lock.bases.insert(base.clone(), claim.item.id.clone());
            claim.own.insert(0, base);
        } else if claim.is_required && claim.refuses_eggs && !claim.item.needs_right_click() {
            claim.refuses_eggs = false;
        } else if claim.is_required {
            let error = Diagnostic::error(&claim.item.span, format!("no base is left for `{}`", claim.item.id));
            report.push(error.hint(
                "`own_base`, `repair`, an enchantment's `items` and others' tags each need one; take the item out of those, \
                 or delete a line of `spec/twinec.lock` whose item is in no world",
            ));
        }
    }
}
