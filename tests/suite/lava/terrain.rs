//! Holds the blocks that the pack builds for each of Twine's maps to a plan of that map, drawn here cell by cell.
//!
//> L20, L21, L22, L23, L24, L25, L26, L27: each map's size and terrain
//> L29: the floor, and the spawn

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::emitted;

type Cell = [i32; 3];

const AIR: &str = "light";
const LAWN: &[&str] = &["grass_block", "dirt", "dirt", "stone"];

struct Plan {
    id: &'static str,
    size: Cell,
    spawn: [i32; 2],
    /// The least and the greatest y of a column's top block.
    ground: fn(f64, f64) -> [f64; 2],
    /// From the top down. The last fills the rest.
    layers: &'static [&'static str],
    /// What else a column's top block may be.
    patches: &'static [&'static str],
    /// Clumps of eight.
    coal: usize,
    /// Their number and their wood.
    trees: (usize, &'static str),
    /// What is built or dug there.
    works: fn(Cell) -> Option<&'static str>,
}

const PLAIN: Plan = Plan {
    id: "",
    size: [64, 64, 64],
    spawn: [48, 16],
    ground: |_, _| around(32.0, 0.0),
    layers: LAWN,
    patches: &[],
    coal: 0,
    trees: (0, "oak"),
    works: |_| None,
};

/// The heights to which ground of this roughness can round.
fn around(height: f64, roughness: f64) -> [f64; 2] {
    [(height - roughness - 0.5).ceil(), (height + roughness + 0.5).floor()]
}

/// 0 in the middle of a hill, and 1 from its foot outwards.
fn out(dx: f64, dz: f64, radius: f64) -> f64 {
    (dx.hypot(dz) / radius).min(1.0)
}

/// Whether a point lies in the ellipse of these widths around the origin.
fn in_oval(point: [f64; 2], widths: [f64; 2]) -> bool {
    (2.0 * point[0] / widths[0]).powi(2) + (2.0 * point[1] / widths[1]).powi(2) <= 1.0
}

/// The block of the first case that holds.
fn first<const N: usize>(cases: [(bool, &'static str); N]) -> Option<&'static str> {
    cases.into_iter().find(|(holds, _)| *holds).map(|(_, block)| block)
}

fn within(cell: Cell, ranges: [RangeInclusive<i32>; 3]) -> bool {
    cell.iter().zip(ranges).all(|(n, range)| range.contains(n))
}

struct Built {
    size: Cell,
    cells: Vec<&'static str>,
    /// The y of the top block, for each column that has no works.
    tops: BTreeMap<[i32; 2], i32>,
}

impl Built {
    /// Carries out the map's `fill` commands.
    fn new(plan: &Plan) -> Self {
        let [width, height, depth] = plan.size;
        let mut built = Self { size: plan.size, cells: vec![""; (width * height * depth) as usize], tops: [].into() };
        let parts = (1..).map_while(|part| emitted(&format!("maps/{}/build/{part}", plan.id)));
        for line in parts.flat_map(str::lines).filter_map(|line| line.strip_prefix("fill ")) {
            let words: Vec<_> = line.split(' ').collect();
            let [x, y, z, to_x, to_y, to_z] = std::array::from_fn(|index| words[index].parse::<i32>().unwrap());
            let block = words[6].trim_start_matches("minecraft:").split('[').next().unwrap();
            for cell in
                cells([x.max(0), y.max(0), z.max(0)], [to_x.min(width - 1), to_y.min(height - 1), to_z.min(depth - 1)])
            {
                let index = built.index(cell);
                built.cells[index] = block;
            }
        }
        let is_ground = |block: &str| ![AIR, "water"].contains(&block) && !is_tree(block);
        for [x, _, z] in cells([0; 3], [width - 1, 0, depth - 1]) {
            if (0..height).all(|y| (plan.works)([x, y, z]).is_none()) {
                built.tops.insert([x, z], (0..height).rfind(|y| is_ground(built.at([x, *y, z]))).unwrap());
            }
        }
        built
    }

    fn index(&self, [x, y, z]: Cell) -> usize {
        ((x * self.size[1] + y) * self.size[2] + z) as usize
    }

    fn at(&self, cell: Cell) -> &'static str {
        self.cells[self.index(cell)]
    }

    fn count(&self, block: &str) -> usize {
        self.cells.iter().filter(|each| **each == block).count()
    }

    /// The percentage of the columns with these heights whose top block is this one.
    fn share(&self, block: &str, heights: RangeInclusive<i32>) -> usize {
        let tops = || self.tops.iter().filter(|(_, y)| heights.contains(y));
        100 * tops().filter(|([x, z], y)| self.at([*x, **y, *z]) == block).count() / tops().count()
    }
}

fn cells(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    (from[0]..=to[0]).flat_map(move |x| (from[1]..=to[1]).flat_map(move |y| (from[2]..=to[2]).map(move |z| [x, y, z])))
}

fn is_tree(block: &str) -> bool {
    block.ends_with("_log") || block.ends_with("_leaves")
}

/// Checks all that a plan says, and returns the map for what only it has.
fn follows(plan: &Plan) -> Built {
    let (built, [width, height, depth]) = (Built::new(plan), plan.size);
    let (rock, (trees, wood)) = (plan.layers[plan.layers.len() - 1], plan.trees);
    let (log, leaves) = (format!("{wood}_log"), format!("{wood}_leaves"));
    let is_open = |block: &str| [AIR, "water", &log, &leaves].contains(&block);
    for cell @ [x, y, z] in cells([0; 3], [width - 1, height - 1, depth - 1]) {
        let (block, [low, high]) = (built.at(cell), (plan.ground)(x.into(), z.into()).map(|y| y as i32));
        let is_natural = [plan.layers, plan.patches, &["coal_ore"]].iter().any(|blocks| blocks.contains(&block));
        let fits = match ((plan.works)(cell), built.tops.get(&[x, z])) {
            _ if y == 0 => block == "bedrock",
            // An arch is built only where the ground leaves room.
            (Some(arch @ "red_sandstone"), _) => block == arch || is_natural,
            (Some(work), _) => block == work,
            (None, None) => y <= high && is_natural || y > low && is_open(block),
            (None, Some(top)) if y > *top => (low..=high).contains(top) && is_open(block),
            (None, Some(top)) => {
                let layer = *plan.layers.get((top - y) as usize).unwrap_or(&rock);
                block == layer || block == "coal_ore" && layer == rock || top - y < 2 && plan.patches.contains(&block)
            }
        };
        assert!(fits, "{block} at {cell:?}, where the ground's top is from {low} to {high}");
    }
    // A clump loses the cells that are outside the rock.
    assert!((6 * plan.coal..=8 * plan.coal).contains(&built.count("coal_ore")), "{}", built.count("coal_ore"));
    assert_eq!(built.tops.iter().filter(|([x, z], y)| built.at([*x, **y + 1, *z]) == log).count(), trees);
    assert_eq!(built.count(&leaves) > 0, trees > 0);

    let [x, z] = plan.spawn;
    let y = (0..height).rfind(|y| built.at([x, *y, z]) != AIR).unwrap() + 1;
    let record = emitted(&format!("maps/{}/select", plan.id)).unwrap();
    assert!(y >= 33 && record.contains(&format!("spawn:\"{x} {y} {z}\"")), "{record}");
    assert!(record.contains(&format!("size:\"{width} {height} {depth}\"")));
    built
}

/// The ground must use the room that the plan gives it: somewhere it strays this far from the middle of that.
#[track_caller]
fn is_rough(plan: &Plan, built: &Built, least: f64) {
    let stray = |([x, z], y): (&[i32; 2], &i32)| {
        f64::from(*y) - (plan.ground)((*x).into(), (*z).into()).iter().sum::<f64>() / 2.0
    };
    assert!(built.tops.iter().any(|top| stray(top).abs() >= least));
}

#[test]
fn cube_is_a_hollow_stone_cube_with_three_decks() {
    let works = |cell @ [x, y, z]: Cell| {
        let is_door =
            |across: i32, along| [14, 33].contains(&across) && (22..=25).contains(&along) && (33..=35).contains(&y);
        first([
            (is_door(x, z) || is_door(z, x), AIR),
            (within(cell, [14..=33, 38..=49, 23..=24]) && (y - 38) % 5 < 2, AIR),
            (within(cell, [17..=31, 33..=47, 15..=16]) && y - x == 16, "stone_bricks"),
            (within(cell, [15..=32, 37..=47, 17..=32]) && y % 5 == 2, "stone"),
            (within(cell, [15..=32, 33..=50, 15..=32]), AIR),
            (within(cell, [14..=33, 32..=51, 14..=33]), "stone"),
        ])
    };
    follows(&Plan { id: "cube", size: [48, 64, 48], spawn: [8, 8], coal: 20, works, ..PLAIN });
}

#[test]
fn island_is_a_round_hill_with_beaches_in_a_sea() {
    let ground = |x: f64, z: f64| {
        let knoll = 1.0 - out(x - 36.0, z - 34.0, 14.0);
        let dome = 1.0 - out(x - 32.0, z - 32.0, 31.0).powi(3);
        around(25.0 + 10.0 * dome + 4.0 * knoll * knoll * (3.0 - 2.0 * knoll), 1.0)
    };
    let plan = Plan { id: "island", spawn: [22, 26], ground, patches: &["sand"], coal: 20, trees: (7, "oak"), ..PLAIN };
    let built = follows(&plan);
    is_rough(&plan, &built, 1.0);
    for ([x, z], top) in &built.tops {
        assert_eq!(built.at([*x, *top, *z]), if *top <= 32 { "sand" } else { "grass_block" });
        assert!((top + 1..64).all(|y| (built.at([*x, y, *z]) == "water") == (y <= 31)));
    }
}

#[test]
fn lava_geyser_is_a_terraced_field_with_a_chimney() {
    let ground = |x: f64, z: f64| around(5.0 * (1.0 - out(x, z - 63.0, 62.0)), 1.0).map(|terrace| 33.0 + 3.0 * terrace);
    let works = |[x, y, z]: Cell| {
        let is_in = |width| in_oval([x, z - 63].map(f64::from), [width; 2]);
        first([
            (is_in(15.0) && (40..=52).contains(&y), "basalt"),
            (is_in(9.0) && (53..=58).contains(&y) || is_in(5.0) && (59..=62).contains(&y), "blackstone"),
        ])
    };
    let (layers, patches) = (&["smooth_basalt", "basalt"], &["blackstone", "tuff"]);
    let plan = Plan { id: "lava_geyser", ground, layers, patches, works, ..PLAIN };
    let built = follows(&plan);
    is_rough(&plan, &built, 3.0);
    assert!(built.tops.values().all(|top| top % 3 == 0));
    // A tenth is tuff, which covers some of the fifth that is blackstone.
    assert!((9..=11).contains(&built.share("tuff", 0..=63)) && (15..=20).contains(&built.share("blackstone", 0..=63)));
}

#[test]
fn bouda_metro_is_a_street_grid_over_two_tunnels() {
    let works = |cell @ [x, y, z]: Cell| {
        let is_stair = |step: i32| (0..12).contains(&step) && (32..=35).contains(&(y + step));
        let is_tunnel = |half: i32| (x - 23).abs() <= half || (z - 23).abs() <= half;
        let is_street = |half: i32| y == 32 && [x, z].iter().any(|n| (n % 16 - 7).abs() <= half);
        let house = if x > z { [x - 28, y, z - 12] } else { [x - 12, y, z - 28] };
        first([
            (within(cell, [14..=16, 0..=63, 0..=47]) && is_stair(z - 10), AIR),
            ((30..=32).contains(&z) && is_stair(36 - x), AIR),
            (is_tunnel(2) && (21..=25).contains(&y), AIR),
            (is_tunnel(1) && y == 20, "gravel"),
            (is_tunnel(3) && (20..=26).contains(&y), "stone_bricks"),
            (within(house, [0..=6, 37..=38, 2..=4]), "glass"),
            (within(house, [3..=3, 33..=34, 0..=6]) || within(house, [1..=5, 33..=40, 1..=5]), AIR),
            (within(house, [0..=6, 32..=41, 0..=6]), "bricks"),
            (is_street(0), "white_concrete"),
            (is_street(2), "gray_concrete"),
        ])
    };
    let layers = &["smooth_stone", "stone"];
    follows(&Plan { id: "bouda_metro", size: [48, 64, 48], spawn: [23, 20], layers, works, ..PLAIN });
}

#[test]
fn pluto_is_a_cratered_plain_with_ice() {
    // A crater is half as deep as its radius and its rim a fifth as high, and two can overlap.
    let ground = |_, _| [35.0 - 1.0 - 2.0 * 4.0, 35.0 + 1.0 + 2.0 * 1.6];
    let (layers, patches) = (&["andesite", "stone"], &["packed_ice"]);
    let built = follows(&Plan { id: "pluto", spawn: [16, 48], ground, layers, patches, ..PLAIN });
    assert!((14..=15).contains(&built.share("packed_ice", 0..=63)));
    let columns = |heights: RangeInclusive<i32>| built.tops.values().filter(|top| heights.contains(top)).count();
    // Craters with a radius of 4 to 8 have 45 columns each that are 2 deep or more. Rims and the map's edge take some.
    assert!((11 * 45 / 2..=11 * 45).contains(&columns(0..=33)), "{}", columns(0..=33));
    assert!(columns(35..=35) > 64 * 64 / 2, "{}", columns(35..=35));
}

#[test]
fn vulcano_is_a_quarter_cone_with_a_wood_at_its_foot() {
    let ground = |x, z| around(32.0 + 28.0 * (1.0 - out(x, z, 44.0)), 0.0);
    let patches = &["coarse_dirt", "stone", "blackstone"];
    let built =
        follows(&Plan { id: "vulcano", spawn: [48, 48], ground, patches, coal: 30, trees: (26, "spruce"), ..PLAIN });
    assert_eq!(built.tops[&[0, 0]], 60);
    // A patch's share is of all the ground above its line, so a belt has it only roughly.
    for (heights, block, shares, rest) in [
        (32..=34, "coarse_dirt", 0..=0, "grass_block"),
        (35..=38, "coarse_dirt", 30..=50, "grass_block"),
        (39..=42, "blackstone", 0..=0, "stone"),
        (43..=52, "blackstone", 26..=44, "stone"),
        (53..=60, "stone", 0..=0, "blackstone"),
    ] {
        let share = built.share(block, heights.clone());
        assert!(shares.contains(&share) && share + built.share(rest, heights.clone()) >= 99, "{heights:?}: {share}");
    }
}

#[test]
fn passage_is_a_winding_canyon_with_ledges_and_arches() {
    let works = |[x, y, z]: Cell| {
        let is_arch = x >= 22 && (x - 22) % 28 < 3;
        let is_hole = in_oval([f64::from(y) - 43.5, f64::from(z) - 7.5], [12.0, 10.0]);
        first([(is_arch && is_hole, AIR), (is_arch && (44..=52).contains(&y), "red_sandstone")])
    };
    let (ground, layers) = (|_, _| [33.0, 55.0], &["orange_terracotta", "terracotta"]);
    let built = follows(&Plan { id: "passage", size: [128, 64, 16], spawn: [4, 8], ground, layers, works, ..PLAIN });
    let mut middles = Vec::new();
    for x in (0..128).filter(|x| built.tops.contains_key(&[*x, 0])) {
        let floor: Vec<_> = (0..16).filter(|z| built.tops[&[x, *z]] <= 35).collect();
        assert_eq!(floor.len(), 3, "at x {x}");
        middles.push(floor[1]);
        // The floor, two ledges of two blocks, and the rim.
        for z in 0..16 {
            let steps = ((z - floor[1]).abs() / 2).min(3);
            let [low, high] = around(34.0 + 20.0 / 3.0 * f64::from(steps), 1.0);
            assert!((low..=high).contains(&built.tops[&[x, z]].into()), "at {x}, {z}");
        }
    }
    let [least, most] = [middles.iter().min(), middles.iter().max()].map(|z| *z.unwrap());
    assert!((4..=6).contains(&least) && (9..=11).contains(&most), "it winds 3 to each side");
    assert!(built.tops.values().any(|top| [33, 35, 53, 55].contains(top)));
}

#[test]
fn desert_well_is_dunes_around_a_shaft_to_a_cistern() {
    let works = |[x, y, z]: Cell| {
        let (dx, dz) = ((x - 32).abs(), (z - 32).abs());
        let is_square = |half, heights: RangeInclusive<i32>| dx.max(dz) <= half && heights.contains(&y);
        let is_round =
            |width, heights: RangeInclusive<i32>| in_oval([dx, dz].map(f64::from), [width; 2]) && heights.contains(&y);
        first([
            (is_square(2, 41..=41), "smooth_sandstone"),
            (is_square(2, 38..=40) && dx.min(dz) == 2, "cut_sandstone"),
            (is_square(1, 23..=37), AIR),
            (is_square(2, 23..=37), "cut_sandstone"),
            (is_round(7.0, 14..=15), "water"),
            (is_round(17.0, 16..=22) || is_round(13.0, 37..=45), AIR),
            (is_round(13.0, 30..=36), "smooth_sandstone"),
        ])
    };
    let (ground, layers) = (|_, _| around(36.0, 4.0), &["sand", "sand", "sandstone"]);
    let plan = Plan { id: "desert_well", ground, layers, works, ..PLAIN };
    is_rough(&plan, &follows(&plan), 3.0);
}
