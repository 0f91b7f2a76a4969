//! A lava map, drawn from the `fill` commands that build it.

use std::ops::Range;

use indexmap::IndexSet;
use twinec_game::Area;

use super::Listed;
use super::plan::{Legend, side_by_side};

/// What an arena has for air.
const AIR: &str = "light[level=0]";
/// Every plan has this size whatever the map's, so that a map that is made anew changes few lines.
const ROWS: i32 = 8;
const COLUMNS: i32 = 32;
/// Blocks that are counted on one line.
const COUNTED: usize = 4;

/// The highest blocks, their heights and two cuts through the middle, beside the map's size, checksum and blocks.
pub(super) fn plans(files: &Listed, sum: &str) -> String {
    let mut parts = files.to_vec();
    parts.sort_by_key(|(path, _)| (path.len(), *path));
    let commands: String = parts.iter().map(|(_, file)| file.text().replace("minecraft:", "")).collect();
    let fills: Vec<_> = commands.lines().filter_map(fill).collect();
    // The map comes first, and then its walls, which start outside it.
    let fills = &fills[..fills.iter().take_while(|(area, _)| area.min.iter().all(|n| *n >= 0)).count()];
    let size = [0, 1, 2].map(|axis| fills.iter().map(|(area, _)| area.max[axis] + 1).max().unwrap_or(1));
    let [width, height, depth] = size;
    let index = |[x, y, z]: [i32; 3]| ((y * depth + z) * width + x) as usize;
    let (mut blocks, mut cells) = (IndexSet::from(["air"]), vec![0_u16; (width * height * depth) as usize]);
    for (area, block) in fills {
        let block = blocks.insert_full(if *block == AIR { "air" } else { block }).0 as u16;
        area.positions().for_each(|at| cells[index(at)] = block);
    }

    let legend = Legend::new(blocks.iter().copied());
    let letter = |at| legend.letter(blocks[usize::from(cells[index(at)])]);
    let is_solid = |at: &[i32; 3]| cells[index(*at)] != 0;
    let column = |x, z| (0..height).rev().map(|y| [x, y, z]).find(is_solid).unwrap_or([x, 0, z]);
    let tops: Vec<Vec<_>> = (0..depth).map(|z| (0..width).map(|x| column(x, z)).collect()).collect();
    let top = |across: i32, row: i32| {
        let places = share(row, ROWS, 0..depth).flat_map(|z| share(across, COLUMNS, 0..width).map(move |x| (x, z)));
        places.map(|(x, z)| tops[z as usize][x as usize]).max_by_key(|at| at[1]).unwrap_or_default()
    };
    // Only the layers from the lowest air to the highest block tell maps apart.
    let highest = tops.iter().flatten().map(|at| at[1]).max().unwrap_or(0);
    let lowest =
        (cells.iter().position(|block| *block == 0).unwrap_or(0) as i32 / (width * depth) - 1).clamp(0, highest);
    let relief = |y: i32| char::from(b'0' + ((y - lowest).max(0) * 9 / (highest - lowest).max(1)) as u8);
    let cut = |row: i32, [x, z]: [i32; 2]| {
        let mut downward = share(ROWS - 1 - row, ROWS, lowest..highest + 1).rev().map(|y| [x, y, z]);
        downward.find(is_solid).map_or(legend.letter("air"), letter)
    };
    let rows = |cell: &dyn Fn(i32, i32) -> char| -> Vec<String> {
        (0..ROWS).map(|row| (0..COLUMNS).map(|across| cell(across, row)).collect()).collect()
    };
    let along = |across: i32, length: i32| share(across, COLUMNS, 0..length).start;

    let mut counts = vec![0; blocks.len()];
    cells.iter().for_each(|block| counts[usize::from(*block)] += 1);
    let mut counts: Vec<_> = blocks.iter().zip(counts).map(|(block, count)| (legend.letter(block), count)).collect();
    counts.sort_unstable();
    let counts: Vec<_> = counts.iter().map(|(letter, count)| format!("{letter}×{count}")).collect();
    let facts = [format!("{width}x{height}x{depth}, {} files, {sum}", files.len()), format!("y {lowest} to {highest}")];
    let panels = vec![
        ("from above".into(), rows(&|across, row| letter(top(across, row)))),
        ("height, from 0 to 9".into(), rows(&|across, row| relief(top(across, row)[1]))),
        ("cut from west to east".into(), rows(&|across, row| cut(row, [along(across, width), depth / 2]))),
        ("cut from north to south".into(), rows(&|across, row| cut(row, [width / 2, along(across, depth)]))),
        (String::new(), facts.into_iter().chain(counts.chunks(COUNTED).map(|line| line.join(" "))).collect()),
    ];
    legend.line() + &side_by_side(panels)
}

/// One of equal shares of a range. It is never empty.
fn share(index: i32, shares: i32, all: Range<i32>) -> Range<i32> {
    let start = |index: i32| all.start + index * (all.end - all.start) / shares;
    start(index)..start(index + 1).max(start(index) + 1)
}

fn fill(command: &str) -> Option<(Area, &str)> {
    let mut words = command.strip_prefix("fill ")?.split(' ');
    let mut number = || words.next()?.parse().ok();
    let (min, max) = ([number()?, number()?, number()?], [number()?, number()?, number()?]);
    Some((Area { min, max }, words.next()?))
}
