//! Every maze floor that Twine has: its passages, light, spawners and chests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use twinec::walk::{Mechanism, Pos};
use twinec_game::nbt::Nbt;
use twinec_game::structure::Template;

use super::built::{Pack, TWINE, Tally, is_tagged};

pub(super) type Cell = [i32; 2];

pub(super) const STEPS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
pub(super) const SHAFT: Cell = [7, 1];
const SPOTS: [Cell; 5] = [[3, 3], [3, 11], [11, 3], [11, 11], [7, 7]];

pub(super) static FLOORS: LazyLock<Vec<Floor>> = LazyLock::new(|| floors(&TWINE));

pub(super) struct Floor {
    pub name: String,
    pub level: usize,
    blocks: BTreeMap<Pos, (String, Option<Nbt>)>,
    pub marks: Vec<(Mechanism, Nbt)>,
}

pub(super) fn floors(pack: &Pack) -> Vec<Floor> {
    let files: Vec<_> = pack.under("structure/tower/floor/").collect();
    let core = Template::read(pack.under("structure/tower/core/").next().unwrap().1).unwrap();
    // A maze's fittings, and then its frame, which has the same name and a number.
    let floor = |pair: &[(&str, &[u8])]| {
        let [fittings, frame] = [0, 1].map(|index| Template::read(pair[index].1).unwrap());
        let blocks = [&core, &frame, &fittings].into_iter().flat_map(|template| {
            template.blocks.iter().map(|block| {
                let ([x, y, z], id) = (block.pos, &template.palettes[0][block.state].id);
                ([x + 1, y, z + 1], (id.short().replace("jigsaw", "cave_air"), block.nbt.clone()))
            })
        });
        let mark = |([x, y, z], nbt): &([f64; 3], Nbt)| {
            (Mechanism::read([*x as i32 + 1, *y as i32, *z as i32 + 1], nbt).unwrap(), nbt.clone())
        };
        let level = pair[0].0.split(['/', '_']).find_map(|word| word.parse().ok()).unwrap();
        Floor {
            name: pair[0].0.into(),
            level,
            blocks: blocks.collect(),
            marks: fittings.entities.iter().map(mark).collect(),
        }
    };
    files.chunks(2).map(floor).collect()
}

pub(super) fn cells() -> impl Iterator<Item = Cell> {
    (0..49).map(|index| [1 + 2 * (index % 7), 1 + 2 * (index / 7)])
}

pub(super) fn moved([x, z]: Cell, [dx, dz]: Cell, blocks: i32) -> Cell {
    [x + dx * blocks, z + dz * blocks]
}

impl Floor {
    pub(super) fn is(&self, word: &str) -> bool {
        self.name.contains(word)
    }

    /// Beyond the maze there is the shell.
    pub(super) fn block(&self, [x, z]: Cell, y: i32) -> &str {
        self.blocks.get(&[x, y, z]).map_or("infested_shell", |(id, _)| id)
    }

    pub(super) fn block_data(&self, pos: Pos) -> Option<&Nbt> {
        self.blocks[&pos].1.as_ref()
    }

    pub(super) fn is_solid(&self, cell: Cell, y: i32) -> bool {
        self.block(cell, y).starts_with("infested_") || self.block(cell, y) == "dispenser"
    }

    pub(super) fn of_kind(&self, kind: &'static str) -> impl Iterator<Item = &(Mechanism, Nbt)> {
        self.marks.iter().filter(move |(mark, _)| mark.kind == kind)
    }

    pub(super) fn is_open(&self, cell: Cell, step: Cell) -> bool {
        let gap = moved(cell, step, 1);
        let is_shaft = !self.is("first") && [cell, moved(cell, step, 2)].contains(&SHAFT);
        !is_shaft && (self.block(gap, 1) == "iron_door" || !self.is_solid(gap, 3) && self.block(gap, 3) != "lever")
    }

    /// The first floor's entrance, or the hole that a player comes in by.
    pub(super) fn start(&self) -> Cell {
        let is_way_in = |cell: &Cell| {
            if self.is("down") { self.block(*cell, 5) == "air" } else { self.block(*cell, 0) == "ladder" }
        };
        cells().filter(|cell| *cell != SHAFT).find(is_way_in).unwrap_or(SHAFT)
    }

    pub(super) fn exit(&self) -> Cell {
        let is_way_on = |cell: &Cell| self.block(*cell, 0).ends_with("trapdoor") || self.block(*cell, 5) == "ladder";
        cells().filter(|cell| *cell != SHAFT).find(is_way_on).unwrap()
    }

    /// Steps from the start.
    pub(super) fn depths(&self) -> BTreeMap<Cell, i32> {
        let (mut depths, mut ahead) = (BTreeMap::new(), vec![(self.start(), 0)]);
        while let Some((cell, depth)) = ahead.pop() {
            depths.insert(cell, depth);
            let next = STEPS.into_iter().filter(|step| self.is_open(cell, *step)).map(|step| moved(cell, step, 2));
            ahead.extend(next.filter(|cell| !depths.contains_key(cell)).map(|cell| (cell, depth + 1)));
        }
        depths
    }

    pub(super) fn runs(&self) -> Vec<Vec<Cell>> {
        let run = |cell, step: Cell| {
            let next = |cell: &Cell| self.is_open(*cell, step).then(|| moved(*cell, step, 2));
            let starts = self.is_open(cell, step) && !self.is_open(cell, step.map(|n| -n));
            starts.then(|| std::iter::successors(Some(cell), next).collect())
        };
        cells().flat_map(|cell| [run(cell, STEPS[0]), run(cell, STEPS[1])]).flatten().collect()
    }

    fn openings(&self) -> BTreeSet<Cell> {
        let from = |cell| {
            STEPS.into_iter().filter(move |step| self.is_open(cell, *step)).map(move |step| moved(cell, step, 1))
        };
        cells().flat_map(from).collect()
    }
}

//> T69, T70: each floor is a tree of 48 cells and 47 openings, or 49 and 48 on the first, with branches and 1-block walls
//> T68: a floor is a floor layer, 3 of passage, a ceiling and a median
//> T71: the exit is the one farthest cell, is never at (9, 9), and is where floors of the next deck start
#[test]
fn mazes() {
    let mut ways = BTreeMap::new();
    for floor in &*FLOORS {
        let (depths, count) = (floor.depths(), if floor.is("first") { 49 } else { 48 });
        assert_eq!((depths.len(), floor.openings().len()), (count, count - 1), "{}", floor.name);
        assert!(cells().any(|cell| STEPS.iter().filter(|step| floor.is_open(cell, **step)).count() > 2));
        let (exit, pillar) = (floor.exit(), [2, 2]);
        assert!(exit != [9, 9] && depths.iter().all(|(cell, depth)| *cell == exit || *depth < depths[&exit]));
        assert!((0..6).all(|y| floor.is_solid(pillar, y)) && !floor.blocks.contains_key(&[2, 6, 2]));
        let is_roomy = |gap: &Cell| [0, 4, 5].map(|y| floor.is_solid(*gap, y)) == [true; 3] && !floor.is_solid(*gap, 2);
        assert!(floor.openings().iter().all(is_roomy), "{}", floor.name);
        let deck: usize = floor.name.rsplit(['/', '_']).nth(1).unwrap().parse().unwrap();
        assert_eq!(*ways.entry((deck + 1) % 5).or_insert(exit), exit);
        assert!(floor.is("first") || *ways.entry(deck).or_insert(floor.start()) == floor.start());
    }
}

#[test]
fn there_are_hundreds_of_layouts_and_none_is_another_turned() {
    let upright = |floor: &Floor| {
        let turn = |gaps: &BTreeSet<Cell>| Some(gaps.iter().map(|[x, z]| [14 - z, *x]).collect());
        std::iter::successors(Some(floor.openings()), turn).take(4).min()
    };
    let layouts: BTreeSet<_> = FLOORS.iter().map(upright).collect();
    println!("{} layouts", layouts.len());
    assert!(layouts.len() == FLOORS.len() && layouts.len() >= 100);
}

//> T73: a run's end has a torch 1 time in L + 1, and 1 wall in 16 between passages has a pane at eye height
#[test]
fn torches_and_panes() {
    let (mut torches, mut panes) = ([Tally::default(), Tally::default(), Tally::default()], Tally::default());
    for floor in &*FLOORS {
        let (ends, exit) = (floor.runs().into_iter().flat_map(|run| [run[0], run[run.len() - 1]]), floor.exit());
        let ends: Vec<_> = ends.collect();
        // A cell has room for one thing up there.
        let is_plain = |cell: &Cell| {
            let is_near =
                |(mark, _): &(Mechanism, Nbt)| (mark.pos[0] - cell[0]).abs() + (mark.pos[2] - cell[1]).abs() <= 1;
            *cell != exit && !floor.marks.iter().any(is_near)
        };
        for cell in cells().filter(is_plain).filter(|cell| *cell != SHAFT) {
            let dark =
                (1.0 - 1.0 / (floor.level as f64 + 1.0)).powi(ends.iter().filter(|end| **end == cell).count() as i32);
            torches[floor.level.min(8) / 3].add(1.0 - dark, floor.block(cell, 3) == "wall_torch");
        }
        for (cell, step) in cells().flat_map(|cell| [(cell, STEPS[0]), (cell, STEPS[1])]) {
            let other = moved(cell, step, 2);
            if !floor.is_open(cell, step)
                && other[0].max(other[1]) < 14
                && ![SHAFT, exit].iter().any(|at| [cell, other].contains(at))
            {
                panes.add(1.0 / 16.0, floor.block(moved(cell, step, 1), 2) == "glass_pane");
            }
        }
    }
    torches.iter().chain([&panes]).for_each(Tally::is_as_expected);
}

//> T91, T4: each Level has its range of spawners on a floor
//> T92: they are in the median at the five spots, with the ceiling under them open always up to L 3, then 1 in L - 2
#[test]
fn spawners() {
    let (mut counts, mut open) = (vec![BTreeSet::new(); 10], Tally::default());
    for floor in &*FLOORS {
        let found: Vec<_> = floor.blocks.iter().filter(|(_, (id, _))| id == "spawner").map(|(pos, _)| *pos).collect();
        assert_eq!(found.len(), floor.of_kind("spawner").count());
        counts[floor.level].insert(found.len());
        for [x, y, z] in found {
            assert!(y == 5 && SPOTS.contains(&[x, z]));
            open.add(1.0 / (floor.level as f64 - 2.0).max(1.0), floor.block([x, z], 4) == "air");
        }
    }
    let ranges = [0..=0, 0..=1, 0..=2, 1..=2, 1..=3, 2..=3, 2..=4, 3..=4, 3..=5, 4..=5];
    assert_eq!(counts, ranges.map(BTreeSet::from_iter));
    open.is_as_expected();
}

//> T98: the dead end of rank k has a chest 1 time in 2^min(k, 5), and no other cell has one
//> T99: half of the deepest chests stand on TNT, and half of the others behind a low wall and a pane
//> T115: a last floor always has a chest that could hold the key, or a place for one
#[test]
fn chests() {
    let [mut second, mut rest, mut trapped, mut walled] = [(); 4].map(|()| Tally::default());
    for floor in &*FLOORS {
        let (depths, ways) = (floor.depths(), |cell| STEPS.into_iter().filter(move |step| floor.is_open(cell, *step)));
        let escape = (floor.is("down") && floor.is("last")).then_some([7, 3]);
        let is_free = |cell: &Cell| {
            let is_doorway = cell.iter().all(|n| [1, 13].contains(n));
            ways(*cell).count() == 1
                && !is_doorway
                && ![Some(floor.start()), Some(floor.exit()), escape].contains(&Some(*cell))
        };
        let mut ends: Vec<_> = cells().filter(is_free).collect();
        ends.sort_by_key(|cell| -depths[cell]);
        assert!(cells().all(|cell| ends.contains(&cell) || floor.block(cell, 1) != "chest"));
        assert_eq!(floor.block(ends[0], 1), "chest");
        trapped.add(0.5, floor.block(ends[0], 0) == "tnt");
        // A scanner door may add a chest.
        for (rank, cell) in (0..).zip(&ends).skip(1).filter(|_| floor.of_kind("scanner").count() == 0) {
            let has_chest = floor.block(*cell, 1) == "chest";
            if rank == 1 { &mut second } else { &mut rest }.add(0.5_f64.powi(rank.min(5)), has_chest);
            let gap = moved(*cell, ways(*cell).next().unwrap(), 1);
            walled
                .add(if has_chest { 0.5 } else { 0.0 }, floor.is_solid(gap, 1) && floor.block(gap, 2) == "glass_pane");
        }
        for (chest, nbt) in floor.of_kind("chest") {
            assert_eq!(is_tagged(nbt, "trapped"), floor.block([chest.pos[0], chest.pos[2]], 0) == "tnt");
            assert!(!(is_tagged(nbt, "trapped") && is_tagged(nbt, "hiding")));
        }
        assert!(
            !floor.is("last")
                || floor.of_kind("chest").any(|(_, nbt)| is_tagged(nbt, "hiding") || is_tagged(nbt, "spare"))
        );
    }
    [second, rest, trapped, walled].iter().for_each(Tally::is_as_expected);
}

//> T158, T160: a frame, which is all that protection places, holds walls and none of the unprotected blocks
#[test]
fn frames_hold_nothing_that_is_unprotected() {
    let loose = "torch lever glass_pane chest carpet ladder glass cobweb spawner tnt lantern water lava bookshelf";
    let is_frame = |name: &str| name.starts_with("frame/") || name.rsplit('_').next().is_some_and(|it| it.len() == 8);
    let (mut in_frames, mut elsewhere) = (BTreeSet::new(), BTreeSet::new());
    for (name, bytes) in TWINE.under("structure/tower/") {
        let ids = Template::read(bytes).unwrap().palettes.remove(0).into_iter().map(|state| state.id);
        if is_frame(name) && !name.starts_with("part/") { &mut in_frames } else { &mut elsewhere }.extend(ids);
    }
    let has = |ids: &BTreeSet<twinec_game::Id>, ending: &str| ids.iter().any(|id| id.short().ends_with(ending));
    assert_eq!(loose.split(' ').find(|block| has(&in_frames, block)), None);
    assert!(["lever", "ladder", "torch", "carpet"].iter().all(|block| has(&elsewhere, block)));
    assert!(has(&in_frames, "infested_stone_bricks"));
}
