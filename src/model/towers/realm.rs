//! Which of vanilla's dimensions some biomes belong to.

use twinec_game::facts::Facts;
use twinec_game::{Id, IdOrTag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Realm {
    Overworld,
    Nether,
    End,
}

impl Realm {
    /// `None` if vanilla's biomes among them are of several dimensions, or there are none.
    pub(crate) fn of<'b>(biomes: impl IntoIterator<Item = &'b IdOrTag>, facts: &Facts) -> Option<Self> {
        let members = |tag: &Id| facts.tag_members("worldgen/biome", tag);
        let spell = |biome: &IdOrTag| match biome {
            IdOrTag::Id(id) => vec![id.clone()],
            IdOrTag::Tag(tag) => members(tag).into_iter().collect(),
        };
        let biomes: Vec<_> = biomes.into_iter().flat_map(spell).collect();
        let tags = [(Self::Overworld, "is_overworld"), (Self::Nether, "is_nether"), (Self::End, "is_end")];
        let has_any = |tag| members(&Id::vanilla(tag)).into_iter().any(|biome| biomes.contains(&biome));
        let mut found = tags.into_iter().filter(|(_, tag)| has_any(tag)).map(|(realm, _)| realm);
        found.next().filter(|_| found.next().is_none())
    }
}
