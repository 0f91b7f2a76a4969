//! Sections 5 to 9 of the rulebook, written out plainly: what becomes of one new mob.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::gear::{self, ARMOR, Effect, Stack};
use super::row;

pub(super) const ZOMBIES: [&str; 4] = ["zombie", "husk", "drowned", "zombie_villager"];
pub(super) const SKELETONS: [&str; 4] = ["skeleton", "stray", "bogged", "parched"];
pub(super) const OTHERS: [&str; 10] = [
    "blaze",
    "elder_guardian",
    "endermite",
    "evoker",
    "guardian",
    "ravager",
    "shulker",
    "silverfish",
    "witch",
    "zoglin",
];
/// C46: each stat's attribute, and what a point gives.
const STATS: [(&str, f64, Operation); 5] =
    [(HEALTH, 1.0, ADD), (DAMAGE, 0.5, ADD), (SPEED, 0.02, OF_BASE), ("armor", 1.0, ADD), (TOUGHNESS, 3.0, ADD)];
const HEALTH: &str = "max_health";
const DAMAGE: &str = "attack_damage";
const SPEED: &str = "movement_speed";
const TOUGHNESS: &str = "armor_toughness";
const STEADINESS: &str = "knockback_resistance";

pub(super) type Operation = &'static str;
const ADD: Operation = "add_value";
const OF_BASE: Operation = "add_multiplied_base";
const OF_TOTAL: Operation = "add_multiplied_total";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub biome: &'static str,
    pub is_dark: bool,
    pub is_wet: bool,
    pub is_night: bool,
}

impl Place {
    /// C109
    fn is(&self, group: &str) -> bool {
        let lists_it = |cells: Vec<&str>| cells[0] == group && cells[1].split(", ").any(|biome| biome == self.biome);
        !self.is_dark && (111..=118).map(row).any(lists_it)
    }
}

/// What sets a new mob apart from others of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    Plain,
    Baby,
    Holding(&'static str),
    Size(u32),
    /// As the game makes it.
    GamesLeader,
    /// As C87 makes it.
    Leader,
    /// As C180 makes it.
    Brood,
    Reinforcement,
    Captain,
    Patrolling,
    Wave(u32),
}

#[derive(Default)]
pub(super) struct Outcome {
    pub is_replaced: bool,
    /// How many of each kind come.
    pub made: BTreeMap<&'static str, u32>,
    pub modifiers: Vec<(&'static str, f64, Operation)>,
    pub slots: BTreeMap<&'static str, Stack>,
    /// With no seconds, an effect is endless.
    pub effects: Vec<Effect>,
    /// What its hits give a player on Normal.
    pub hits: Vec<Effect>,
    pub nbt: Vec<String>,
    /// Whether the pack keeps looking at it.
    pub is_watched: bool,
}

struct Birth<'a> {
    kind: &'static str,
    mark: Trait,
    place: &'a Place,
    dice: &'a mut Dice,
    /// Each stat's Base and Cap.
    rolls: BTreeMap<&'static str, [u32; 2]>,
    size: u32,
    out: Outcome,
}

pub(super) fn outcome(kind: &'static str, mark: Trait, place: &Place, dice: &mut Dice) -> Outcome {
    let size = if let Trait::Size(size) = mark { size } else { 0 };
    let mut mob = Birth { kind, mark, place, dice, rolls: BTreeMap::new(), size, out: Outcome::default() };
    if let Some((kind, count)) = mob.replacement().filter(|_| !matches!(mark, Trait::Leader | Trait::Brood)) {
        return Outcome { is_replaced: true, made: [(kind, count)].into(), ..Outcome::default() };
    }
    mob.page();
    mob.extras();
    mob.raiders();
    mob.dark();
    mob.burned();
    mob.flowering();
    mob.growth();
    mob.mountainous();
    mob.seas();
    mob.snowy();
    mob.toxic();
    mob.nether();
    mob.finish();
    mob.out
}

impl Birth<'_> {
    fn is(&self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind)
    }

    fn is_spider(&self) -> bool {
        self.kind.ends_with("spider")
    }

    fn held(&self) -> &str {
        self.out.slots.get("mainhand").map_or("", |stack| &stack.item)
    }

    /// C105
    fn may_be_armed(&self) -> bool {
        !self.held().ends_with("spear") && self.held() != "trident"
    }

    fn put(&mut self, slot: &'static str, stack: impl FnOnce(&mut Dice) -> Stack) {
        self.out.slots.insert(slot, stack(self.dice));
    }

    fn dress(&mut self, rule: u32, percent: f64, piece: impl Fn(&mut Dice, &str) -> Stack) {
        for slot in ARMOR {
            if self.dice.scaled(rule, percent) {
                self.put(slot, |dice| piece(dice, slot));
            }
        }
    }

    /// In the rulebook's notation: `-3`, `+15%` or `+15% (base)`.
    fn change(&mut self, changes: &[(&'static str, &str)]) {
        for (attribute, text) in changes.iter().filter(|(_, text)| !text.is_empty()) {
            let (number, scale, operation) = match text.split_once('%') {
                Some((number, "")) => (number, 100.0, OF_TOTAL),
                Some((number, _)) => (number, 100.0, OF_BASE),
                None => (*text, 1.0, ADD),
            };
            self.out.modifiers.push((attribute, number.parse::<f64>().unwrap() / scale, operation));
        }
    }

    fn enchant(&mut self, slot: &str, name: &'static str, most: u32) {
        self.out.slots.get_mut(slot).unwrap().enchantments.insert(name, self.dice.between(1, most));
    }

    fn enchant_bow(&mut self, rule: u32, percent: f64, name: &'static str, most: u32) {
        if self.held() == "bow" && self.dice.scaled(rule, percent) {
            self.enchant("mainhand", name, most);
        }
    }

    fn enchant_melee(&mut self, rule: u32, percent: f64, name: &'static str, most: u32) {
        if self.out.slots.get("mainhand").is_some_and(Stack::is_melee) && self.dice.scaled(rule, percent) {
            self.enchant("mainhand", name, most);
        }
    }

    /// C181
    fn endless(&mut self, effect: &'static str) {
        self.out.effects.push((effect, 1, 0));
    }

    /// C37
    fn bring(&mut self, kind: &'static str, count: u32) {
        if count > 0 && !matches!(self.mark, Trait::Leader | Trait::Brood) {
            *self.out.made.entry(kind).or_default() += count;
        }
    }

    fn may_bring(&mut self, rule: u32, percent: f64, times: u32, kind: &'static str) {
        if self.mark != Trait::Leader && self.dice.scaled(rule, percent) {
            self.bring(kind, times);
        }
    }

    /// C72
    fn grow(&mut self, most: u32) {
        self.size += u32::from(self.size < most && (self.size > 0 || self.kind == "phantom"));
    }

    fn may_grow(&mut self, rule: u32, percent: f64, most: u32) {
        if (self.size > 0 || self.kind == "phantom") && self.dice.scaled(rule, percent) {
            self.grow(most);
        }
    }

    fn replacement(&mut self) -> Option<(&'static str, u32)> {
        let is_flowering = self.place.is("Flowering");
        let (rule, percent, made) = match (self.kind, self.place.biome) {
            // Under the number of its group, so that the search pins this chance apart from the next.
            (_, "lush_caves") if self.is(&SKELETONS) => (113, 85.0, ("zombie", 1)),
            _ if is_flowering && self.is(&SKELETONS) => (141, 85.0, ("zombie", 3)),
            ("enderman", _) if is_flowering => (142, 50.0, ("slime", 1)),
            ("zombie" | "husk" | "drowned", _) if self.place.is("Growth") => (149, 100.0, ("skeleton", 3)),
            ("enderman", "nether_wastes") => (191, 95.0, ("blaze", 1)),
            ("enderman", "soul_sand_valley") => (193, 90.0, ("wither_skeleton", 1)),
            ("enderman", "warped_forest") => (197, 33.0, ("skeleton", 3)),
            ("zombie" | "husk" | "drowned", _) if self.mark == Trait::GamesLeader => (87, 100.0, (self.kind, 1)),
            _ => return None,
        };
        self.dice.fixed(rule, percent).then_some(made)
    }

    /// C49 to C63
    fn page(&mut self) {
        let kind = match self.kind {
            "zombie_villager" => "zombie".into(),
            "bogged" | "parched" => "skeleton".into(),
            "blaze" => "witch".into(),
            kind => kind.replace('_', " "),
        };
        let names_it = |cells: &Vec<&str>| cells[0].to_lowercase().split([',', ':']).any(|name| name.trim() == kind);
        let cells = (49..=63).map(row).find(names_it).unwrap();
        let is_in_end = self.kind == "enderman" && self.place.biome == "the_end";
        let keeps_health = is_in_end || self.mark == Trait::Size(0); // C70, C73
        let speed = cells[3].replace('%', "% (base)");
        self.change(&[(HEALTH, if keeps_health { "" } else { cells[1] }), (DAMAGE, cells[2]), (SPEED, &speed)]);
        for ((stat, ..), cell) in STATS.iter().zip(&cells[4..]) {
            let numbers = cell.split_once('/').map(|(base, cap)| [base, cap].map(|number| number.parse().unwrap()));
            self.rolls.extend(numbers.map(|numbers| (*stat, numbers)));
        }
        if is_in_end {
            self.rolls.remove(HEALTH);
            self.change(&[(DAMAGE, "+20%"), (SPEED, "+15%")]); // C74
        }
        if self.kind == "shulker" {
            self.rolls.remove(DAMAGE);
        }
    }

    fn extras(&mut self) {
        let place = self.place;
        if let Trait::Holding(item) = self.mark {
            self.put("mainhand", |_| Stack::new(item, None));
        }
        if self.is(&ZOMBIES) || self.is(&SKELETONS) {
            self.dress(65, 75.0, |dice, slot| gear::armor(dice, place, slot));
        }
        match self.kind {
            _ if self.is(&ZOMBIES) => self.zombie(),
            _ if self.is(&SKELETONS) => self.skeleton(),
            "wither_skeleton" => {
                self.change(&[(STEADINESS, "+0.66")]); // C75
                self.dress(76, 100.0, gear::wither_armor);
                if self.dice.scaled(77, 40.0) {
                    self.put("mainhand", gear::bow);
                    self.put("offhand", |dice| gear::arrows(dice, [1, 4], &[("wither", 1, 10)]));
                } else {
                    self.put("mainhand", |dice| gear::melee(dice, "stone_sword"));
                }
            }
            "piglin" => {
                self.dress(78, 33.0, |dice, slot| gear::piece(dice, "golden", slot));
                match self.mark != Trait::Baby && self.may_be_armed() {
                    true if self.dice.fixed(103, 50.0) => {
                        self.put("mainhand", |dice| gear::melee(dice, "golden_sword"))
                    }
                    true => self.put("mainhand", |_| Stack::new("crossbow", Some(20.0))),
                    false => {}
                }
            }
            "zombified_piglin" if self.may_be_armed() => self.put("mainhand", |dice| gear::melee(dice, "golden_sword")),
            "vindicator" => self.put("mainhand", |dice| gear::melee(dice, "iron_axe")),
            "pillager" => self.put("mainhand", |_| Stack::new("crossbow", None)),
            "phantom" => self.out.is_watched = true, // C96
            _ => {}
        }
    }

    fn zombie(&mut self) {
        let place = self.place;
        if self.may_be_armed() && self.dice.scaled(64, 33.0) {
            self.put("mainhand", |dice| gear::weapon(dice, place));
        }
        if self.dice.scaled(66, 15.0) {
            self.change(&[(SPEED, "+15%")]);
        }
        if self.dice.scaled(67, 40.0) {
            self.change(&[(STEADINESS, "+0.45")]);
        }
        if self.mark == Trait::Baby {
            self.change(&[(HEALTH, "-60%")]); // C86
        }
        if self.mark == Trait::Leader {
            // C89
            self.change(&[(HEALTH, "+50%"), ("armor", "+50%"), (TOUGHNESS, "+50%"), ("spawn_reinforcements", "+200%")]);
            self.change(&[("attack_knockback", "+0.75"), (STEADINESS, "+0.85"), (DAMAGE, "-3")]);
            ARMOR.into_iter().for_each(|slot| self.put(slot, |dice| gear::leader_armor(dice, slot)));
            self.put("mainhand", gear::leader_weapon);
            self.put("offhand", |_| gear::leader_shield());
        }
    }

    fn skeleton(&mut self) {
        let place = self.place;
        if place.is("Growth") {
            self.put("mainhand", |dice| gear::weapon(dice, place)); // C151
        } else if (self.kind, place.biome) != ("skeleton", "warped_forest") {
            self.put("mainhand", gear::bow); // C102
            self.enchant_bow(68, 10.0, "power", 5);
            if self.dice.scaled(69, 7.5) {
                self.put("offhand", |dice| gear::arrows(dice, [3, 8], &[]));
            }
        }
    }

    fn raiders(&mut self) {
        match (self.kind, self.mark) {
            ("pillager", Trait::Captain) => self.enchant("mainhand", "piercing", 1), // C79
            ("pillager", Trait::Patrolling) => self.rolls.extend([(SPEED, [34, 14])]), // C80
            ("pillager", Trait::Wave(wave @ 4..)) => {
                self.rolls.extend([(HEALTH, [32, 18]), ("armor", [34, 12])]); // C81
                if wave > 4 && self.dice.fixed(82, f64::from(20 * (wave - 4))) {
                    self.enchant("mainhand", "piercing", 1);
                }
            }
            ("vindicator", Trait::Wave(4..)) => self.rolls.extend([(HEALTH, [60, 24]), (TOUGHNESS, [30, 12])]), // C83
            _ => {}
        }
    }

    fn raise_base(&mut self, stat: &'static str, more: u32) {
        self.rolls.get_mut(stat).unwrap()[0] += more;
    }

    /// C120 to C127
    fn dark(&mut self) {
        if !self.place.is_dark {
            return;
        }
        self.change(&[(HEALTH, "+15%"), (DAMAGE, "+10%"), (SPEED, "+5%")]);
        for (slot, stack) in self.out.slots.iter_mut().filter(|(slot, _)| **slot != "offhand") {
            if self.mark != Trait::Leader {
                stack.drops = Some(if *slot == "mainhand" { 8.5 } else { 4.25 });
            }
        }
        match self.kind {
            _ if self.is(&ZOMBIES) => {
                self.change(&[("spawn_reinforcements", "+25%")]);
                self.may_bring(123, 25.0, 1, "zombie");
            }
            _ if self.is(&SKELETONS) => [SPEED, TOUGHNESS].into_iter().for_each(|stat| self.raise_base(stat, 2)),
            "cave_spider" => self.change(&[(SPEED, "+15% (base)")]),
            "creeper" => self.out.nbt.push("ExplosionRadius:4b".into()),
            "spider" if self.dice.scaled(127, 10.0) => self.endless("invisibility"),
            _ => {}
        }
    }

    /// C128 to C137
    fn burned(&mut self) {
        if !self.place.is("Burned") {
            return;
        }
        self.change(&[(SPEED, "+10%")]);
        self.enchant_melee(129, 40.0, "fire_aspect", 2);
        self.enchant_bow(130, 40.0, "flame", 1);
        match self.kind {
            "husk" => {
                self.change(&[(HEALTH, "-65%"), (DAMAGE, "-25%")]);
                for (percent, times) in [(200.0, 4), (90.0, 3), (45.0, 4)] {
                    self.may_bring(132, percent, times, "husk");
                }
            }
            "spider" | "cave_spider" if self.dice.scaled(134, 50.0) => self.endless("fire_resistance"),
            "creeper" => self.out.nbt.push("Fuse:22s".into()),
            "phantom" => {
                self.endless("fire_resistance");
                self.may_grow(137, 35.0, u32::MAX);
            }
            _ => {}
        }
    }

    /// C140 to C147, and C182 to C189
    fn flowering(&mut self) {
        match self.kind {
            _ if !self.place.is("Flowering") => {}
            _ if self.is(&ZOMBIES) => {
                let (leaves, health, damage) = match self.place.biome {
                    "cherry_grove" => ("cherry_leaves", "+16", "+2"),
                    _ if self.dice.fixed(184, 66.0) => ("azalea_leaves", "+8", "-1.5"),
                    _ => ("flowering_azalea_leaves", "", ""),
                };
                self.change(&[(HEALTH, "-25%"), (HEALTH, health), (DAMAGE, damage)]);
                self.put("head", |_| Stack::new(leaves, Some(100.0)));
                self.out.is_watched = true;
            }
            "creeper" => {
                self.endless("invisibility");
                self.out.is_watched = true;
            }
            "phantom" => [35.0, 50.0].into_iter().for_each(|percent| self.may_grow(146, percent, u32::MAX)),
            "slime" => (0..2).for_each(|_| self.may_grow(147, 35.0, 4)),
            _ => {}
        }
    }

    /// C148 to C154
    fn growth(&mut self) {
        if !self.place.is("Growth") {
            return;
        }
        for slot in ARMOR {
            if self.out.slots.get(slot).is_some_and(Stack::is_armor) && self.dice.scaled(148, 80.0) {
                self.enchant(slot, "projectile_protection", 4);
            }
        }
        match self.kind {
            _ if self.is(&SKELETONS) => self.change(&[(HEALTH, "-25%"), (SPEED, "+24% (base)")]),
            "spider" | "cave_spider" => {
                self.bring(self.kind, 1);
                self.may_bring(152, 60.0, 1, self.kind);
            }
            "creeper" => self.change(&[(SPEED, "+20% (base)")]),
            "slime" => self.bring("slime", self.size),
            _ => {}
        }
    }

    /// C155 to C162
    fn mountainous(&mut self) {
        if !self.place.is("Mountainous") {
            return;
        }
        self.change(&[(DAMAGE, "+10%"), ("attack_knockback", "+2"), (TOUGHNESS, "+50%")]);
        self.enchant_melee(157, 40.0, "knockback", 2);
        self.enchant_bow(158, 35.0, "punch", 2);
        if self.is(&ZOMBIES) {
            self.change(&[("attack_knockback", "+1")]);
            self.raise_base(HEALTH, 6);
            if self.place.is_night {
                self.may_bring(159, 40.0, 1, "phantom");
            }
        } else if self.is_spider() && self.dice.scaled(161, 40.0) {
            self.endless("speed");
        } else if self.kind == "creeper" {
            self.change(&[(STEADINESS, "+0.4")]);
        }
    }

    /// C138, C139, and C163 to C167
    fn seas(&mut self) {
        if self.place.is("Deep") {
            self.change(&[(TOUGHNESS, "+60%"), (DAMAGE, if self.kind == "drowned" { "+20%" } else { "" })]);
        }
        if self.place.is("Reef") && self.out.slots.contains_key("feet") && self.dice.scaled(163, 50.0) {
            self.enchant("feet", "depth_strider", 3);
        }
        if self.place.is("Reef") && self.kind == "drowned" {
            self.change(&[(SPEED, "+100%"), ("armor", "+10%"), (TOUGHNESS, "+75%"), (DAMAGE, "+2")]);
            self.may_bring(165, 45.0, 3, "guardian");
            self.may_bring(166, 60.0, 2, "drowned");
            if self.may_be_armed() && self.dice.scaled(167, 40.0) {
                self.put("mainhand", |_| Stack::new("trident", Some(20.0)));
            }
        }
    }

    /// C168 to C172
    fn snowy(&mut self) {
        if !self.place.is("Snowy") {
            return;
        }
        self.change(&[(SPEED, "-15%"), (HEALTH, "+15%")]);
        match self.kind {
            _ if self.is(&ZOMBIES) || self.is_spider() || self.is(&["phantom"]) => {
                self.out.hits.push(("slowness", 1, 15));
            }
            "stray" => self.put("offhand", |dice| gear::arrows(dice, [1, 2], &[("slowness", 3, 30)])),
            "creeper" => self.change(&[(HEALTH, "+30%"), (SPEED, "-10% (base)")]),
            "slime" => self.grow(3),
            _ => {}
        }
    }

    /// C173 to C180
    fn toxic(&mut self) {
        match self.kind {
            _ if !self.place.is("Toxic") => {}
            _ if self.is(&ZOMBIES) => self.out.hits.extend([("weakness", 1, 15), ("hunger", 2, 15)]),
            _ if self.is(&SKELETONS) => {
                let effects = [("hunger", 2, 5), ("poison", 1, 5), ("weakness", 1, 5)];
                self.put("offhand", |dice| gear::arrows(dice, [2, 4], &effects));
            }
            "cave_spider" => self.out.hits.extend([("hunger", 2, 7), ("weakness", 1, 7)]),
            "creeper" => {
                self.out.effects.extend([
                    ("weakness", 2, 33),
                    ("blindness", 1, 33),
                    ("nausea", 1, 33),
                    ("hunger", 2, 33),
                ]);
                self.out.is_watched = true;
            }
            "slime" => self.out.is_watched = true,
            "spider" => self.bring("cave_spider", 3),
            _ => {}
        }
        if self.mark == Trait::Brood {
            self.change(&[(HEALTH, "-3")]);
        }
    }

    /// C192 to C198
    fn nether(&mut self) {
        match (self.place.biome, self.kind) {
            ("soul_sand_valley", "skeleton") => self.endless("fire_resistance"),
            ("crimson_forest", "piglin") => self.rolls.get_mut(HEALTH).unwrap()[1] = 28,
            ("crimson_forest", "zombified_piglin") => {
                self.dress(195, 33.0, |dice, slot| gear::piece(dice, "golden", slot))
            }
            ("warped_forest", "skeleton") => self.change(&[(HEALTH, "+35%"), (SPEED, "-6% (base)"), (DAMAGE, "+3")]),
            ("basalt_deltas", "magma_cube") => {
                self.grow(3);
                self.change(&[(DAMAGE, "+15%")]);
            }
            _ => {}
        }
    }

    fn finish(&mut self) {
        if self.is(&["slime", "magma_cube"]) {
            [35.0, 10.0].into_iter().for_each(|percent| self.may_grow(71, percent, 4));
            self.out.nbt.push(format!("Size:{}", self.size));
        } else if self.kind == "phantom" {
            self.out.nbt.push(format!("size:{}", self.size));
        }
        if self.mark == Trait::Reinforcement {
            self.change(&[("spawn_reinforcements", "-0.05")]);
            self.out.nbt.push("drop_chances:{head:0f,chest:0f,legs:0f,feet:0f,mainhand:0f,offhand:0f}".into()); // C85
            self.out.slots.values_mut().for_each(|stack| stack.drops = None);
        }
        if self.is(&ZOMBIES) && self.out.slots.keys().any(|slot| slot.ends_with("hand")) {
            self.rolls.remove(DAMAGE); // C48
        }
        // C45. Fixed luck makes every coin fall the same way.
        for (stat, per_point, operation) in STATS {
            let Some([base, cap]) = self.rolls.get(stat).copied() else { continue };
            let heads = if self.dice.fixed(45, 50.0) { base } else { 0 };
            let score = cap.min(heads * self.dice.luck.difficulty / 100);
            self.out.modifiers.extend((score > 0).then_some((stat, f64::from(score) * per_point, operation)));
        }
    }
}
