//! Which inputs a recipe takes, whatever it makes. The game sees only the ids of the inputs.

use super::facts::{Facts, Row};
use super::{Id, IdOrTag};

/// The items that one slot accepts.
pub type Ingredient = Vec<Id>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// `crafting`, or the recipe type of another station such as `smelting`.
    pub station: &'static str,
    /// The grid's width where position matters; `None` for shapeless recipes.
    pub width: Option<usize>,
    /// Row by row; `None` is a slot that must be empty.
    pub slots: Vec<Option<Ingredient>>,
}

pub fn station_of(recipe_type: &str) -> Option<&'static str> {
    const STATIONS: [&str; 7] =
        ["crafting", "smithing", "smelting", "blasting", "smoking", "campfire_cooking", "stonecutting"];
    STATIONS.into_iter().find(|station| recipe_type.starts_with(station))
}

impl Layout {
    /// A crafting grid, without its empty border.
    pub fn shaped(rows: &[Vec<Option<Ingredient>>]) -> Self {
        let cells =
            rows.iter().enumerate().flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| (x, y, cell)));
        let (xs, ys): (Vec<_>, Vec<_>) = cells.filter(|(.., cell)| cell.is_some()).map(|(x, y, _)| (x, y)).unzip();
        let bounds = |all: &[usize]| all.iter().min().zip(all.iter().max()).map_or(0..0, |(min, max)| *min..max + 1);
        let columns = bounds(&xs);
        let slots = rows[bounds(&ys)].iter().flat_map(|row| columns.clone().map(|x| row.get(x).cloned().flatten()));
        Self { station: "crafting", slots: slots.collect(), width: Some(columns.len()) }
    }

    pub fn shapeless(ingredients: impl IntoIterator<Item = Ingredient>) -> Self {
        Self { station: "crafting", width: None, slots: ingredients.into_iter().map(Some).collect() }
    }

    /// The fixed slots of any station but the crafting table.
    pub fn fixed(station: &'static str, slots: Vec<Option<Ingredient>>) -> Self {
        Self { station, width: Some(1), slots }
    }

    /// A row of the vanilla recipe table; `members` expands item tags.
    pub fn vanilla(row: Row, members: &mut impl FnMut(&Id) -> Vec<Id>) -> Option<Self> {
        let mut slot = |word: &str| {
            let options = word.split('|').filter_map(IdOrTag::parse);
            (word != ".").then(|| {
                options
                    .flat_map(|each| if each.is_tag() { members(each.id()) } else { vec![each.id().clone()] })
                    .collect()
            })
        };
        let rows: Vec<Vec<_>> =
            row.text(3)?.split(" / ").map(|line| line.split(' ').map(&mut slot).collect()).collect();
        Some(match (row.text(0)?, station_of(row.text(0)?)?) {
            ("crafting_shaped", _) => Self::shaped(&rows),
            (_, "crafting") => Self::shapeless(rows.concat().into_iter().flatten()),
            (_, station) => Self::fixed(station, rows.concat()),
        })
    }

    pub fn filled(&self) -> impl Iterator<Item = &Ingredient> {
        self.slots.iter().flatten()
    }

    /// Whether some set of items would satisfy both.
    pub fn overlaps(&self, other: &Self) -> bool {
        if self.station != other.station || self.filled().count() != other.filled().count() {
            return false;
        }
        let (Some(width), Some(other_width)) = (self.width, other.width) else {
            return can_pair(&self.filled().collect::<Vec<_>>(), &mut other.filled().collect());
        };
        let agree = |(a, b): (&Option<Ingredient>, &Option<Ingredient>)| match (a, b) {
            (Some(a), Some(b)) => share(a, b),
            _ => a.is_none() && b.is_none(),
        };
        let mirrored = || self.slots.chunks(width.max(1)).flat_map(|row| row.iter().rev());
        (width, self.slots.len()) == (other_width, other.slots.len())
            && (self.slots.iter().zip(&other.slots).all(agree) || mirrored().zip(&other.slots).all(agree))
    }
}

fn share(a: &Ingredient, b: &Ingredient) -> bool {
    a.iter().any(|item| b.contains(item))
}

/// Whether each of `left` can be given its own partner from `right`.
fn can_pair(left: &[&Ingredient], right: &mut Vec<&Ingredient>) -> bool {
    let Some((first, rest)) = left.split_first() else { return true };
    (0..right.len()).any(|index| {
        // Equal partners lead to the same result, and trying them all takes 9! steps.
        if !share(first, right[index]) || right[..index].contains(&right[index]) {
            return false;
        }
        let partner = right.remove(index);
        let paired = can_pair(rest, right);
        right.insert(index, partner);
        paired
    })
}

pub const DYE_COLORS: [(&str, i32); 16] = [
    ("white", 0xF9FFFE),
    ("orange", 0xF9801D),
    ("magenta", 0xC74EBD),
    ("light_blue", 0x3AB3DA),
    ("yellow", 0xFED83D),
    ("lime", 0x80C71F),
    ("pink", 0xF38BAA),
    ("gray", 0x474F52),
    ("light_gray", 0x9D9D97),
    ("cyan", 0x169C9C),
    ("purple", 0x8932B8),
    ("blue", 0x3C44AA),
    ("brown", 0x835432),
    ("green", 0x5E7C16),
    ("red", 0xB02E26),
    ("black", 0x1D1D21),
];

impl Facts {
    /// What vanilla's furnace makes of an item.
    pub fn smelted(&self, item: &Id) -> Option<Id> {
        let input = Layout::fixed("smelting", vec![Some(vec![item.clone()])]);
        let mut rows = self.recipes.rows().map(|(_, row)| row).filter(|row| row.text(0) == Some("smelting"));
        let takes = |row: &Row| {
            Layout::vanilla(*row, &mut |tag| self.tag_members("item", tag)).is_some_and(|l| l.overlaps(&input))
        };
        rows.find(takes)?.text(1).map(Id::vanilla)
    }
}
