//! One whole tower, assembled from the emitted files and finished by its own functions, and the walk through it.

use std::collections::{BTreeMap, BTreeSet};

use twinec::walk::{Body, Ground, Key, Mechanism, Pos};
use twinec_game::files::{File, Files, Origin};
use twinec_game::nbt::Nbt;
use twinec_game::{Area, Version};
use twinec_sim::{Data, Survey};

use super::built::{Pack, is_tagged};

pub(super) fn files(pack: &Pack) -> [Files; 1] {
    let file = |(path, bytes): (&String, &Vec<u8>)| {
        (path.clone(), File { bytes: bytes.clone(), origin: Origin::Written(path.clone()) })
    };
    [Files { files: pack.0.iter().map(file).collect(), ..Files::default() }]
}

pub(super) struct Tower {
    pub survey: Survey,
    pub markers: Vec<(Mechanism, Nbt)>,
}

fn up([x, y, z]: Pos, by: i32) -> Pos {
    [x, y + by, z]
}

impl Tower {
    /// On ground whose top block is at `ground`.
    pub(super) fn build(data: &Data, structure: &str, seed: u64, ground: i32) -> Self {
        let namespace = structure.split_once(':').unwrap().0;
        let commands = [
            format!("setblock 0 {ground} 0 stone"),
            format!("place structure {structure} 0 64 0"),
            format!("kill @e[tag={namespace}.tower.footing]"),
            format!("execute positioned 0 {ground} 0 run function {namespace}:tower/finish"),
        ];
        let survey = Survey::after(data, seed, &commands, [[-52, -64, -52], [52, 319, 52]]).unwrap();
        let marker =
            |(pos, nbt): &([f64; 3], Nbt)| Some((Mechanism::read(pos.map(|n| n.floor() as i32), nbt)?, nbt.clone()));
        Self { markers: survey.entities.iter().filter_map(marker).collect(), survey }
    }

    pub(super) fn tagged(&self, tag: &'static str) -> impl Iterator<Item = &(Mechanism, Nbt)> {
        self.markers.iter().filter(move |(_, nbt)| is_tagged(nbt, tag))
    }

    /// From the entrance on: the height of each floor layer, and what a player there reads.
    pub(super) fn floors(&self) -> Vec<(i32, String)> {
        let floor = |(mark, nbt): &(Mechanism, Nbt)| {
            let title = nbt.get("data").unwrap().get("title").unwrap();
            let [level, loot] = ["level", "loot"].map(|key| title.get(key).unwrap().name("fallback").unwrap());
            (mark.pos[1] - 2, format!("{} {level}/{loot}", title.name("floor").unwrap()))
        };
        let mut floors: Vec<_> = self.tagged("floor").map(floor).collect();
        floors.sort_by_key(|(y, _)| self.tagged("root").map(|(root, _)| (root.pos[1] - 4 - y).abs()).next());
        floors
    }

    fn ground(&self) -> Ground {
        let corner = |pick: fn(i32, i32) -> i32, margin: i32| {
            [0, 1, 2].map(|axis| self.survey.blocks.iter().map(|(pos, _)| pos[axis]).reduce(pick).unwrap() + margin)
        };
        let (mut ground, mut bodies) =
            (Ground::new(Area::new(corner(i32::min, -1), corner(i32::max, 1))), BTreeMap::new());
        for (pos, state) in &self.survey.blocks {
            let body =
                bodies.entry(std::rc::Rc::as_ptr(state)).or_insert_with(|| Body::of(state, Version::default().facts()));
            ground.set(*pos, *body);
        }
        ground.mechanisms = self.markers.iter().map(|(mark, _)| mark.clone()).collect();
        ground
    }

    /// The first reason why it cannot be won, or can be cheated.
    pub(super) fn fault(&self, key: &str) -> Result<(), &'static str> {
        let require = |holds: bool, otherwise| holds.then_some(()).ok_or(otherwise);
        let only = |tag| {
            if let [(mark, _)] = self.tagged(tag).collect::<Vec<_>>()[..] {
                Ok(mark.pos)
            } else {
                Err("a part is missing")
            }
        };
        let (porch, lock, ground) = (up(only("root")?, -3), only("lock")?, self.ground());
        let hatch = self.tagged("hatch").find(|(_, nbt)| !is_tagged(nbt, "typed")).ok_or("a part is missing")?.0.pos;
        let room = self.tagged("floor").find(|(_, nbt)| !is_tagged(nbt, "walled")).ok_or("a part is missing")?.0.pos;
        let mazes: BTreeSet<_> =
            self.tagged("walled").map(|(_, nbt)| nbt.get("data").unwrap().name("maze").unwrap()).collect();
        require(
            mazes.len() == self.floors().len() - 1 && !mazes.iter().any(|maze| maze.ends_with("core")),
            "a maze is missing or repeated",
        )?;
        require(self.tagged("new").count() == 0, "it is not finished")?;
        require(
            !self.survey.blocks.iter().any(|(_, state)| state.id.short().starts_with("infested")),
            "it is not painted",
        )?;

        let stacks = self
            .survey
            .block_entities
            .iter()
            .flat_map(|(pos, nbt)| nbt.each("Items").iter().map(move |item| (*pos, nbt, item)));
        let keys: Vec<_> = stacks.filter(|(.., item)| item.to_string().contains(&format!("\"{key}\""))).collect();
        let [(chest, holder, _)] = keys[..] else { return Err("it has not exactly one key") };
        require(
            holder.name("id") == Some("chest") && (chest[0] - room[0]).abs().max((chest[2] - room[2]).abs()) <= 6,
            "the key is not in a plain maze chest",
        )?;

        let before = ground.walk(porch, Key::Never);
        require(before.touches(chest), "the key cannot be reached before the lock")?;
        let is_locksmith = |nbt: &Nbt| {
            nbt.name("id") == Some("villager") && nbt.get("Offers").is_some_and(|it| it.to_string().contains(key))
        };
        let keepers = self.survey.entities.iter().filter(|(_, nbt)| is_locksmith(nbt));
        let mut keepers = keepers.map(|(pos, _)| pos.map(|n| n.floor() as i32));
        require(keepers.any(|pos| pos[1] == lock[1] && before.touches(pos)), "there is no locksmith before the lock")?;
        let mut doors = self.tagged("door").filter(|(_, nbt)| !is_tagged(nbt, "gate"));
        require(doors.all(|(door, _)| before.stands(door.pos)), "a door's opener cannot be reached before it")?;
        let (prizes, others): (Vec<Pos>, _) = self
            .tagged("chest")
            .map(|(it, _)| it.pos)
            .partition(|pos| pos[1] == room[1] - 1 && (pos[0] - room[0]).abs().max((pos[2] - room[2]).abs()) <= 2);
        require(others.iter().all(|chest| before.touches(*chest)), "a chest cannot be reached")?;

        let goes_down = room[1] < porch[1];
        let sealed = [lock, hatch];
        require(
            !ground.leaks(porch, room, &sealed[..if goes_down { 1 } else { 2 }]),
            "there is a way into the Chest Room besides the lock",
        )?;
        require(
            prizes.len() == 4 && !prizes.iter().any(|chest| before.touches(*chest)),
            "the way out can be used in reverse",
        )?;
        let after = ground.walk(porch, Key::In(chest));
        require(prizes.iter().all(|chest| after.touches(*chest)), "the Chest Room cannot be reached")?;
        let mut sealed_off = ground.clone();
        sealed_off.mechanisms.retain(|mechanism| mechanism.kind != "lock");
        require(sealed_off.walk(room, Key::Never).stands(porch), "there is no way out")?;
        sealed_off.mechanisms.retain(|mechanism| mechanism.pos != hatch);
        let mut exits = self.tagged("typed").map(|(exit, _)| exit.pos);
        require(
            exits.all(|exit| !sealed_off.walk(up(exit, -2), Key::Never).stands(up(exit, 1))),
            "a floor can be gone back to",
        )?;

        let beacons: Vec<_> =
            self.survey.blocks.iter().filter(|(_, state)| state.id.short() == "beacon").map(|(pos, _)| *pos).collect();
        let is_lit = |beacon: &Pos| {
            (1..200).all(|by| {
                self.survey
                    .blocks
                    .binary_search_by_key(&[beacon[0], beacon[2], beacon[1] + by], |([x, y, z], _)| [*x, *z, *y])
                    .map_or(true, |index| {
                        ["glass", "slab"].iter().any(|kind| self.survey.blocks[index].1.id.short().ends_with(kind))
                    })
            })
        };
        require(
            beacons.len() == usize::from(!goes_down) && beacons.iter().all(|it| is_lit(it) && before.touches(*it)),
            "the beacon does not work",
        )
    }

    pub(super) fn turns(&self) -> i32 {
        (self.tagged("root").next().unwrap().1.each("Rotation")[0].as_i32().unwrap() / 90).rem_euclid(4)
    }
}
