//! Compares what the pack makes of new mobs, in the simulator, with what the model makes of them.

use super::dice::{Dice, Luck, Search};
use super::gear::{self, ARMOR, Effect, Stack};
use super::model::{self, OTHERS, Outcome, Place, SKELETONS, Trait, ZOMBIES};
use crate::support::Folder;

/// Every chance succeeds, with each end of the ranges; then only what is certain happens.
const EVERYWHERE: [Luck; 3] = [Luck::new(0.0, false, 27), Luck::new(0.0, true, 100), Luck::new(0.99, false, 100)];
/// Difficulties at which each Base and Cap shows, and one at which no scaled chance succeeds.
const ROLLS: [Luck; 5] = [
    Luck::new(0.47, false, 15),
    Luck::new(0.47, false, 49),
    Luck::new(0.47, false, 100),
    Luck::new(0.0, true, 49),
    Luck::new(0.0, false, 0),
];

/// Counts all that the mob has and does, so that nothing can be there besides what is asked for.
const SURVEY: &str = "\
execute store result storage twine:test seen.effects int 1 if data entity @s active_effects[]
effect clear @s
execute store result score #all twine.var if data entity @s attributes[].modifiers[]
execute store result score #idle twine.var if data entity @s attributes[].modifiers[{amount:0d}]
execute store result storage twine:test seen.modifiers int 1 run scoreboard players operation #all twine.var -= #idle twine.var
execute store result storage twine:test seen.pieces int 1 if items entity @s armor.* *
execute store success storage twine:test seen.mainhand int 1 if items entity @s weapon.mainhand *
execute store success storage twine:test seen.offhand int 1 if items entity @s weapon.offhand *
execute store result storage twine:test seen.watched int 1 if entity @s[tag=twine+busy]
effect clear @a
damage @a[limit=1] 0.01 twine:echo by @s
execute store result storage twine:test seen.hits int 1 if data entity @a[limit=1] active_effects[]
";

type Mob = (&'static str, Trait);

fn plain(kinds: &[&'static str]) -> Vec<Mob> {
    kinds.iter().map(|kind| (*kind, Trait::Plain)).collect()
}

fn cubes(kind: &'static str) -> Vec<Mob> {
    (0..=4).map(|size| (kind, Trait::Size(size))).collect()
}

fn summon(place: &Place, (kind, mark): Mob) -> String {
    let modifier = |attribute, base, id, amount, operation| {
        format!(
            r#"attributes:[{{id:"{attribute}",base:{base},modifiers:[{{id:"{id}",amount:{amount},operation:"{operation}"}}]}}],"#
        )
    };
    let holding = |item| format!(r#"equipment:{{mainhand:{{id:"{item}"}}}},"#);
    let nbt = match mark {
        Trait::Plain | Trait::Leader | Trait::Brood => String::new(),
        Trait::Baby => "IsBaby:1b,".into(),
        Trait::Holding(item) => holding(item),
        Trait::Size(size) => format!("Size:{size},"),
        Trait::GamesLeader => modifier("max_health", 20, "leader_zombie_bonus", 2.0, "add_multiplied_total"),
        Trait::Reinforcement => modifier("spawn_reinforcements", 0, "reinforcement_callee_charge", -0.05, "add_value"),
        Trait::Captain => "PatrolLeader:1b,".into(),
        Trait::Patrolling => "Patrolling:1b,".into(),
        Trait::Wave(wave) => format!("Wave:{wave},Patrolling:1b,PatrolLeader:1b,"),
    };
    let tags = match mark {
        Trait::Leader => r#","twine.made","twine.leader""#,
        Trait::Brood => r#","twine.made","twine.brood""#,
        _ => "",
    };
    let crossbow = if kind == "pillager" { holding("crossbow") } else { String::new() };
    format!("{}summon {kind} ~ ~ ~ {{{nbt}{crossbow}NoAI:1b,Tags:[\"t\"{tags}]}}\n", there(place))
}

fn there(place: &Place) -> &'static str {
    if place.biome == "the_end" { "execute in the_end run " } else { "" }
}

fn effects(list: &[Effect]) -> String {
    let effect = |(id, level, seconds): &Effect| {
        let ticks = if *seconds == 0 { -1 } else { i64::from(*seconds) * 20 };
        let amplifier = if *level > 1 { format!(",amplifier:{}b", level - 1) } else { String::new() };
        format!(r#"{{id:"minecraft:{id}",duration:{ticks}{amplifier}}}"#)
    };
    format!("active_effects:[{}]", list.iter().map(effect).collect::<Vec<_>>().join(","))
}

/// Fails the scenario unless the conditions hold as the mob.
fn require(conditions: &str, what: &str) -> String {
    format!(
        "scoreboard players set #holds twine.var 0\n\
         execute as @n[tag=t] {conditions} run scoreboard players set #holds twine.var 1\n\
         execute unless score #holds twine.var matches 1 run fail {:?}\n",
        format!("{what}: {conditions}")
    )
}

fn checks(expected: &Outcome, what: &str) -> String {
    let count = |selector: &str, n: u32| {
        format!(
            "execute store result score #found twine.var if entity @e[{selector}]\n\
             execute unless score #found twine.var matches {n} run fail \"{what}: there must be {n} of {selector}\"\n"
        )
    };
    let made = expected.made.iter().map(|(kind, n)| count(&format!("type={kind},tag=!t"), *n));
    let all = expected.made.values().sum::<u32>() + u32::from(!expected.is_replaced);
    let mut text = made.collect::<String>() + &count("type=!player", all);
    if expected.is_replaced {
        return text;
    }
    let modifier = |(attribute, amount, operation): &(&str, f64, &str)| {
        format!(r#"{{id:"minecraft:{attribute}",modifiers:[{{amount:{amount:.6}d,operation:"{operation}"}}]}}"#)
    };
    let mut has: Vec<_> = expected.modifiers.iter().map(|each| format!("attributes[{}]", modifier(each))).collect();
    has.extend(expected.nbt.iter().map(|nbt| format!("{{{nbt}}}")));
    has.extend((!expected.effects.is_empty()).then(|| format!("{{{}}}", effects(&expected.effects))));
    let has = has.iter().map(|path| format!("if data entity @s {path} "));
    let slots = expected.slots.iter().map(|(slot, stack)| stack.condition(slot) + " ");
    text += &require(&(has.chain(slots).collect::<String>() + "if entity @s"), what);
    let pieces = expected.slots.keys().filter(|slot| ARMOR.contains(slot)).count();
    let mut counts = format!(
        "if data storage twine:test seen{{effects:{},modifiers:{},pieces:{pieces},mainhand:{},offhand:{},watched:{},hits:{}}}",
        expected.effects.len(),
        expected.modifiers.len(),
        u8::from(expected.slots.contains_key("mainhand")),
        u8::from(expected.slots.contains_key("offhand")),
        u8::from(expected.is_watched),
        expected.hits.len(),
    );
    if !expected.hits.is_empty() {
        counts += &format!(" if data entity @a[limit=1] {{{}}}", effects(&expected.hits));
    }
    text + "execute as @n[tag=t] run function twine:test/survey\n" + &require(&counts, what)
}

fn cases(search: &mut Search, place: &Place, mobs: &[Mob], lucks: &[Luck]) -> String {
    let case = |mob: Mob, dice: &mut Dice| {
        let (luck, expected) = (dice.luck, model::outcome(mob.0, mob.1, place, dice));
        let what = format!("{} ({:?}), {luck}", mob.0, mob.1).replace('"', "");
        let birth = luck.commands() + &summon(place, mob) + "function twine:tick\n";
        birth + &checks(&expected, &what) + "kill @e[type=!player]\n"
    };
    mobs.iter().map(|mob| search.play(lucks, |dice| case(*mob, dice))).collect()
}

/// The start of a scenario. The wait is the time in which a new player cannot be hurt.
fn scenery(place: &Place) -> String {
    let at = there(place);
    let mut text = format!(
        "# @dummy\ngamerule mob_drops false\nteleport @s ~6 ~ ~\nexecute in the_end run forceload add ~-16 ~-16 ~16 ~16\n\
         await delay 61t\n{at}fillbiome ~-8 ~-4 ~-8 ~8 ~8 ~8 {}\n{at}fill ~-4 ~-1 ~-4 ~4 ~-1 ~4 stone\n",
        place.biome
    );
    let touches = [
        (place.is_dark, "fill ~-1 ~-1 ~-1 ~1 ~3 ~1 stone hollow\n"),
        (place.is_wet, "setblock ~ ~ ~ water\n"),
        (place.is_night, "time set midnight\n"),
    ];
    text.extend(touches.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, command)| command));
    text
}

fn in_biome(biome: &'static str) -> Place {
    Place { biome, ..Place::default() }
}

fn mob_scenarios() -> Vec<(String, String)> {
    let mut usual = plain(&["zombie", "husk", "drowned", "zombie_villager", "skeleton", "stray", "wither_skeleton"]);
    usual.extend(plain(&["spider", "cave_spider", "creeper", "enderman", "phantom", "piglin", "zombified_piglin"]));
    usual.extend([("slime", Trait::Size(1)), ("magma_cube", Trait::Size(1)), ("zombie", Trait::Leader)]);

    let mut all = [plain(&ZOMBIES), plain(&SKELETONS), plain(&OTHERS), cubes("slime"), cubes("magma_cube")].concat();
    all.extend(plain(&["spider", "cave_spider", "creeper", "enderman", "phantom", "wither_skeleton", "piglin"]));
    all.extend(plain(&["zombified_piglin", "pillager", "vindicator", "hoglin"]));
    all.extend([Trait::Captain, Trait::Patrolling].map(|mark| ("pillager", mark)));
    all.extend([("pillager", Trait::Wave(4)), ("vindicator", Trait::Wave(4))]);
    let mut marked = vec![("cave_spider", Trait::Brood), ("husk", Trait::Leader), ("husk", Trait::Reinforcement)];
    marked.extend(["zombie", "piglin", "zombified_piglin"].map(|kind| (kind, Trait::Baby)));
    marked.extend(["zombie", "piglin", "zombified_piglin"].map(|kind| (kind, Trait::Holding("golden_spear"))));
    marked.extend(ZOMBIES.into_iter().chain(["zombified_piglin"]).map(|kind| (kind, Trait::GamesLeader)));
    marked.extend([3, 5, 6, 7, 8].map(|wave| ("pillager", Trait::Wave(wave))));
    marked.extend([3, 8].map(|wave| ("vindicator", Trait::Wave(wave))));
    marked.extend([Trait::Captain, Trait::Patrolling].map(|mark| ("vindicator", mark)));

    let (mut search, plains) = (Search::default(), in_biome("plains"));
    let pages = cases(&mut search, &plains, &all, &[&ROLLS[..], &EVERYWHERE[1..2]].concat());
    let marks = cases(&mut search, &plains, &marked, &EVERYWHERE);
    let mut scenarios = vec![("pages".into(), scenery(&plains) + &pages), ("marks".into(), scenery(&plains) + &marks)];
    let armed = [("drowned", Trait::Holding("trident")), ("drowned", Trait::Holding("iron_spear"))].to_vec();
    let places = [
        (Place { is_dark: true, ..in_biome("desert") }, [&usual[..], &armed, &plain(&["pillager"])].concat()),
        (in_biome("desert"), usual.clone()),
        (Place { is_wet: true, ..in_biome("deep_ocean") }, plain(&["drowned", "zombie", "guardian"])),
        (in_biome("flower_forest"), [usual.clone(), cubes("slime")].concat()),
        (in_biome("lush_caves"), plain(&["zombie", "skeleton", "creeper"])),
        (in_biome("cherry_grove"), plain(&["zombie", "creeper"])),
        (in_biome("taiga"), [usual.clone(), cubes("slime"), vec![("zombie", Trait::GamesLeader)]].concat()),
        (Place { is_night: true, ..in_biome("meadow") }, usual.clone()),
        (Place { is_night: true, ..plains }, plain(&["zombie"])),
        (in_biome("warm_ocean"), [plain(&["drowned", "zombie", "skeleton", "creeper"]), armed].concat()),
        (in_biome("snowy_plains"), [usual.clone(), cubes("slime")].concat()),
        (in_biome("swamp"), [usual, plain(&["witch"])].concat()),
        (in_biome("nether_wastes"), plain(&["enderman", "skeleton"])),
        (in_biome("soul_sand_valley"), plain(&["enderman", "skeleton", "wither_skeleton"])),
        (in_biome("crimson_forest"), plain(&["piglin", "zombified_piglin", "hoglin"])),
        (in_biome("warped_forest"), plain(&["enderman", "skeleton", "wither_skeleton"])),
        (in_biome("basalt_deltas"), [cubes("magma_cube"), vec![("slime", Trait::Size(1))]].concat()),
        (in_biome("the_end"), plain(&["enderman", "endermite"])),
    ];
    scenarios.extend(places.into_iter().map(|(place, mobs)| {
        let name = format!("{}{}", place.biome, if place.is_dark { "_dark" } else { "" });
        (name, scenery(&place) + &cases(&mut search, &place, &mobs, &EVERYWHERE))
    }));
    scenarios
}

/// Each kind of gear by itself, since the chance of the rule that gives it hides its own likelier ones.
fn gear_scenario(place: &Place) -> String {
    type Issue<'a> = &'a dyn Fn(&mut Dice) -> Stack;
    let kinds: [(&str, &str, Issue); 10] = [
        ("armor", "head", &|dice| gear::armor(dice, place, "head")),
        ("wither_armor", "chest", &|dice| gear::wither_armor(dice, "chest")),
        ("golden_armor", "legs", &|dice| gear::piece(dice, "golden", "legs")),
        ("leader_armor", "feet", &|dice| gear::leader_armor(dice, "feet")),
        ("weapon", "mainhand", &|dice| gear::weapon(dice, place)),
        ("leader_weapon", "mainhand", &gear::leader_weapon),
        ("golden_sword", "mainhand", &|dice| gear::melee(dice, "golden_sword")),
        ("stone_sword", "mainhand", &|dice| gear::melee(dice, "stone_sword")),
        ("iron_axe", "mainhand", &|dice| gear::melee(dice, "iron_axe")),
        ("bow", "mainhand", &gear::bow),
    ];
    let issue = |(name, slot, issue): (&str, &str, Issue)| {
        Search::default().play(&[Luck::new(0.0, true, 100)], |dice| {
            let (luck, stack) = (dice.luck, issue(dice));
            let run = format!("execute as @n[tag=t] at @s run function twine:internal/gear/{name}/{slot}\n");
            let check = require(&stack.condition(slot), &format!("{name}, {luck}"));
            luck.commands() + &run + &check
        })
    };
    let bearer = summon(place, ("cow", Trait::Plain)) + "scoreboard players set @n[tag=t] twine.difficulty 100\n";
    scenery(place) + &bearer + &kinds.map(issue).concat()
}

//> C31, C37, C40, C41, C42, C45, C46, C47, C48, C109: how the rules come together
//> C49, C50, C51, C52, C53, C54, C55, C56, C57, C58, C59, C60, C61, C62, C63: each page's changes, Bases and Caps
//> C64, C65, C66, C67, C68, C69, C70, C71, C72, C73, C74, C75, C76, C77, C78, C79, C80, C81, C82, C83: the extras
//> C85, C86, C87, C88, C89, C90, C91, C92: zombie variants
//> C98, C99, C100, C101, C102, C103, C104, C105, C199: gear
//> C120, C121, C122, C123, C124, C125, C126, C127, C128, C129, C130, C131, C132, C134, C135, C136, C137, C138, C139,
//> C140, C141, C142, C144, C146, C147, C148, C149, C150, C151, C152, C153, C154, C155, C157, C158, C159, C160, C161,
//> C162, C163, C164, C165, C166, C167, C168, C169, C170, C171, C172, C173, C174, C175, C177, C180, C181: the groups
//> C182, C183, C184, C191, C192, C193, C194, C195, C196, C197, C198: spores, and the Nether
#[test]
fn each_new_mob_gets_what_the_rulebook_says_and_nothing_else() {
    let twine = Folder::alone("combat");
    twine.write("spec/combat/tests/data/twine/function/test/survey.mcfunction", SURVEY);
    let plains = in_biome("plains");
    let places =
        [("dry", plains), ("dark", Place { is_dark: true, ..plains }), ("wet", Place { is_wet: true, ..plains })];
    let mut scenarios = mob_scenarios();
    scenarios.extend(places.map(|(name, place)| (format!("gear_{name}"), gear_scenario(&place))));
    for (name, text) in &scenarios {
        twine.write(format!("spec/combat/tests/model_{name}.mcfunction"), text);
    }
    let outcome = twine.run("test --filter model_").exits(0);
    assert_eq!(outcome.out.matches("... ok").count(), scenarios.len());
}
