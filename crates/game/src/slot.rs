//! The slot names of `item`, `loot` and `execute if items`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// Also a player's hotbar (0 to 8) and inventory (9 to 35), and `contents` (0).
    Container(u8),
    EnderChest(u8),
    MobInventory(u8),
    Horse(u8),
    HorseChest,
    Crafting(u8),
    Cursor,
    /// An input of an open anvil, trade or crafting table. No command can name it.
    Lent(u8),
    Mainhand,
    Offhand,
    Feet,
    Legs,
    Chest,
    Head,
    Body,
    Saddle,
}

impl Slot {
    /// The slots of the `equipment` compound, with their keys.
    pub const EQUIPMENT: [(&str, Self); 8] = [
        ("mainhand", Self::Mainhand),
        ("offhand", Self::Offhand),
        ("feet", Self::Feet),
        ("legs", Self::Legs),
        ("chest", Self::Chest),
        ("head", Self::Head),
        ("body", Self::Body),
        ("saddle", Self::Saddle),
    ];
    pub const ARMOR: [Self; 4] = [Self::Feet, Self::Legs, Self::Chest, Self::Head];

    pub fn equipment(key: &str) -> Option<Self> {
        Self::EQUIPMENT.iter().find(|(name, _)| *name == key).map(|(_, slot)| *slot)
    }

    /// Whether it belongs to a player's open menu, which hands its stacks back as it closes.
    pub fn is_in_menu(self) -> bool {
        matches!(self, Self::Crafting(_) | Self::Cursor | Self::Lent(_))
    }

    /// Whether an attribute modifier or enchantment for this slot group works here.
    pub fn is_in_group(self, group: &str) -> bool {
        match group {
            "any" => true,
            "hand" => matches!(self, Self::Mainhand | Self::Offhand),
            "armor" => Self::ARMOR.contains(&self) || self == Self::Body,
            _ => Self::equipment(group) == Some(self),
        }
    }

    /// The slots that a name such as `hotbar.3` or `armor.*` stands for.
    pub fn parse_range(name: &str) -> Option<Vec<Self>> {
        let (group, member) = name.rsplit_once('.').unwrap_or((name, ""));
        let (make, first, count): (fn(u8) -> Self, u8, u8) = match (group, member) {
            ("contents", "") => return Some(vec![Self::Container(0)]),
            ("weapon", "" | "mainhand") => return Some(vec![Self::Mainhand]),
            ("weapon", "offhand") => return Some(vec![Self::Offhand]),
            ("weapon", "*") => return Some(vec![Self::Mainhand, Self::Offhand]),
            ("armor", "*") => return Some(vec![Self::Head, Self::Chest, Self::Legs, Self::Feet, Self::Body]),
            ("armor", "head" | "chest" | "legs" | "feet" | "body") => return Some(vec![Self::equipment(member)?]),
            ("saddle", "") => return Some(vec![Self::Saddle]),
            ("horse", "chest") => return Some(vec![Self::HorseChest]),
            ("player", "cursor") => return Some(vec![Self::Cursor]),
            ("container", _) => (Self::Container, 0, 54),
            ("hotbar", _) => (Self::Container, 0, 9),
            ("inventory", _) => (Self::Container, 9, 27),
            ("enderchest", _) => (Self::EnderChest, 0, 27),
            ("mob.inventory", _) => (Self::MobInventory, 0, 8),
            ("horse", _) => (Self::Horse, 0, 15),
            ("player.crafting", _) => (Self::Crafting, 0, 4),
            _ => return None,
        };
        if member == "*" {
            return Some((first..first + count).map(make).collect());
        }
        member.parse().ok().filter(|index: &u8| *index < count).map(|index| vec![make(first + index)])
    }

    /// The slot with the next number, which `loot replace` goes on to.
    pub fn next(self) -> Option<Self> {
        Some(match self {
            Self::Container(n) => Self::Container(n.checked_add(1)?),
            Self::EnderChest(n) => Self::EnderChest(n.checked_add(1)?),
            Self::MobInventory(n) => Self::MobInventory(n.checked_add(1)?),
            Self::Horse(n) => Self::Horse(n.checked_add(1)?),
            Self::Crafting(n) => Self::Crafting(n.checked_add(1)?),
            _ => Self::EQUIPMENT.iter().skip_while(|(_, slot)| *slot != self).nth(1)?.1,
        })
    }
}
