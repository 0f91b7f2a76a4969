//! The plans of whole towers: their Mini Towers, bridges and passages.

use std::collections::BTreeSet;

use twinec_game::structure::Template;

use super::built::{TWINE, Tally, is_tagged};

struct Mini {
    name: String,
    storeys: i32,
    floor: i32,
    /// Of its top room, above the first floor.
    height: i32,
    /// The way that it points.
    side: String,
}

struct Plan {
    name: String,
    floors: i32,
    minis: Vec<Mini>,
    /// The names of all its pieces.
    parts: Vec<String>,
    hidden: usize,
}

fn plans() -> impl Iterator<Item = Plan> {
    TWINE.under("structure/tower/spine/").map(|(name, bytes)| {
        let spine = Template::read(bytes).unwrap();
        let jigsaws = spine.blocks.iter().map(|block| (block.nbt.as_ref().unwrap().name("target").unwrap(), block));
        let ground = jigsaws.clone().find(|(target, _)| target.contains("/label/")).unwrap().1.pos[1] - 4;
        let minis = jigsaws.clone().filter_map(|(target, block)| {
            let (name, y) = (target.strip_prefix("twine:tower/part/mini/")?, block.pos[1] - ground);
            let (storeys, side) = (name[..1].parse().unwrap(), spine.palettes[0][block.state].property("orientation")?);
            Some(Mini {
                name: name.into(),
                storeys,
                floor: y.abs() / 6 + 1,
                height: y + 3 * (storeys - 1),
                side: side.into(),
            })
        });
        Plan {
            name: name.into(),
            floors: jigsaws.clone().filter(|(target, _)| target.contains("/core/")).count() as i32,
            minis: minis.collect(),
            parts: jigsaws.map(|(target, _)| target.trim_start_matches("twine:tower/part/").into()).collect(),
            hidden: spine.entities.iter().filter(|(_, nbt)| is_tagged(nbt, "shelves")).count() / 2,
        }
    })
}

//> T129, T130: Mini Towers start from the 6th floor or the 3rd underground, on bridges of 5 to 8 blocks; they are 9 by 9
//> and 3s + 4 high, 655 in 1000 have one storey, and in the Nether none passes y 125
//> T131, T144: a floor has up to 2, 1 on average, and the last also the Locksmith's, of one storey, and upward one more
//> T139, T140: every upward tower has one beacon, in the Mini Tower with the highest top room but for the Locksmith's
#[test]
fn mini_towers() {
    let (mut single, mut tries, mut bridges) = (Tally::default(), Tally::default(), BTreeSet::new());
    for Plan { name, floors, minis, parts, .. } in plans() {
        let (goes_up, first) = (name.starts_with("up"), if name.starts_with("up") { 6 } else { 3 });
        let (locksmiths, others): (Vec<_>, Vec<_>) = minis.iter().partition(|mini| mini.name.contains("locksmith"));
        assert!(matches!(locksmiths[..], [only] if only.floor == floors && only.storeys == 1), "{name}");
        for floor in 1..=floors {
            let count =
                others.iter().filter(|mini| mini.floor == floor).count() as i32 - i32::from(goes_up && floor == floors);
            assert!((0..=if floor >= first { 2 } else { 0 }).contains(&count), "{name}");
            (0..2).filter(|_| floor >= first).for_each(|nth| tries.add(0.5, count > nth));
        }
        let beacons: Vec<_> =
            others.iter().filter(|mini| mini.name.contains("beacon")).map(|mini| mini.height).collect();
        assert_eq!(beacons, Vec::from_iter(others.iter().map(|mini| mini.height).max().filter(|_| goes_up)), "{name}");
        others.iter().filter(|_| name.starts_with("up/")).for_each(|mini| single.add(0.655, mini.storeys == 1));
        assert!(!name.starts_with("up_under") || minis.iter().all(|mini| 35 + mini.height + 6 <= 125));
        bridges.extend(parts.iter().filter_map(|part| part.strip_prefix("bridge/")?.parse::<i32>().ok()));
    }
    [single, tries].iter().for_each(Tally::is_as_expected);
    assert_eq!(bridges, (5..=8).collect());
    for (name, bytes) in TWINE.under("structure/tower/part/mini/") {
        let (mini, storeys) = (Template::read(bytes).unwrap(), name[..1].parse::<i32>().unwrap());
        assert_eq!(mini.size, [9, 3 * storeys + 4, 9]);
        // T132, T142: spawners are only in lower storeys and never under a beacon, and shops only in single storeys.
        let count = |kind| mini.entities.iter().filter(|(_, nbt)| is_tagged(nbt, kind)).count() as i32;
        let is_beacon = name.contains("beacon");
        assert_eq!(
            [count("spawner"), count("vendor")],
            if is_beacon { [0, 0] } else { [storeys - 1, (storeys == 1).into()] }
        );
        assert_eq!(
            [count("chest"), count("gate")],
            [!is_beacon && !name.contains("locksmith"), !name.contains("locksmith")].map(i32::from)
        );
    }
}

//> T135: about 1 in 8 pairs on one side and at most a floor apart have a passage, level if underground; half are hidden
#[test]
fn passages() {
    let (mut linked, mut hidden) = (Tally::default(), Tally::default());
    for plan in plans() {
        let passages: Vec<_> = plan.parts.iter().filter_map(|part| part.strip_prefix("passage/")).collect();
        let rises: &[_] = if plan.name.starts_with("up") { &["0_", "6_", "-6_"] } else { &["0_"] };
        assert!(passages.iter().all(|passage| rises.iter().any(|rise| passage.starts_with(rise))));
        let ends = plan.minis.iter().filter(|mini| mini.name.ends_with("st")).count();
        assert_eq!(ends, 2 * passages.len());
        let is_pair = |a: &Mini, b: &Mini| a.side == b.side && (a.floor - b.floor).abs() <= (rises.len() > 1).into();
        let pairs =
            plan.minis.iter().enumerate().flat_map(|(index, a)| plan.minis[..index].iter().filter(|b| is_pair(a, b)));
        (0..pairs.count()).for_each(|pair| linked.add(1.0 / 8.0, pair < passages.len()));
        (0..passages.len()).for_each(|passage| hidden.add(0.5, passage < plan.hidden));
    }
    [linked, hidden].iter().for_each(Tally::is_as_expected);
}
