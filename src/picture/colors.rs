//! A colour for every block, from the words in its name.

use twinec_game::crafting::DYE_COLORS;

/// The first entry that is part of the name wins, so the more exact come first.
#[rustfmt::skip]
const BY_WORD: &[(&str, u32)] = &[
    ("ladder", 0xE0A850), ("torch", 0xFFD840), ("sea_lantern", 0xC8E8E0), ("lantern", 0xFFC850),
    ("trapped_chest", 0xD8602C), ("ender_chest", 0x28403C), ("chest", 0xF0A020), ("barrel", 0x8A6438),
    ("spawner", 0x5828A0), ("dispenser", 0x585860), ("tnt", 0xE03020), ("cobweb", 0xF0F0F0), ("beacon", 0x80F0E8),
    ("bookshelf", 0x9A5C3C), ("lever", 0x786858), ("pot", 0x9C5038), ("piston", 0x948C70),
    ("water", 0x3868D8), ("lava", 0xFF7010), ("magma", 0xA04418), ("fire", 0xFF9020),
    ("mangrove_leaves", 0x488828), ("cherry_leaves", 0xEAB0CC), ("spruce_leaves", 0x386040), ("leaves", 0x488C30),
    ("dark_oak_log", 0x3C2C18), ("pale_oak_log", 0x5C5450), ("oak_log", 0x6E5432), ("spruce_log", 0x402C16),
    ("birch_log", 0xDAD8CE), ("jungle_log", 0x58461C), ("acacia_log", 0x6A6258), ("cherry_log", 0x3C242E),
    ("dark_oak", 0x4E341A), ("pale_oak", 0xE4DAD6), ("oak", 0xAC8A52), ("spruce", 0x785832), ("birch", 0xC8B67C),
    ("jungle", 0xA47652), ("acacia", 0xB05E34), ("cherry", 0xE2B2AC), ("mangrove", 0x783830), ("bamboo", 0xC4B052),
    ("crimson", 0x7C3048), ("warped", 0x2C7870),
    ("red_mushroom", 0xC43430), ("brown_mushroom", 0x967052), ("mushroom_stem", 0xD2CCC0), ("mycelium", 0x746478),
    ("red_sand", 0xBC6424), ("soul_s", 0x524032), ("sand", 0xDCD0A0), ("gravel", 0x868080), ("clay", 0xA0A6B4),
    ("grass", 0x6CA844), ("fern", 0x5C9440), ("mossy", 0x707E62), ("moss", 0x5A7430), ("podzol", 0x5E4220),
    ("mud_brick", 0x8C6A50), ("mud", 0x403C40), ("dirt", 0x886244), ("farmland", 0x60401E),
    ("blue_ice", 0x74A8FC), ("packed_ice", 0x92B8F4), ("snow", 0xF6FAFC),
    ("red_nether", 0x581014), ("nether_brick", 0x3C1E24), ("netherrack", 0x702E2E), ("nether_wart", 0x780808),
    ("netherite", 0x443E40), ("glowstone", 0xF0C870), ("shroomlight", 0xF49848), ("quartz", 0xECE6DE),
    ("dark_prismarine", 0x366050), ("prismarine_brick", 0x66B0A0), ("prismarine", 0x64A098),
    ("end_stone", 0xDCE0A2), ("end_rod", 0xFCF4E8), ("purpur", 0xAA7EAA), ("crying", 0x4C1C88),
    ("obsidian", 0x2C2044), ("bedrock", 0x545454), ("blackstone", 0x322C34), ("basalt", 0x545258),
    ("deepslate", 0x4C4C50), ("tuff", 0x6C6E66), ("calcite", 0xE0E2DE), ("dripstone", 0x886C5C),
    ("granite", 0x986A58), ("diorite", 0xC0C0C2), ("andesite", 0x88888A), ("amethyst", 0x8862C0), ("sculk", 0x10282E),
    ("oxidized", 0x54A486), ("weathered", 0x6C9A70), ("exposed", 0xA27E68), ("copper", 0xC26C50),
    ("iron", 0xD8D8DC), ("gold", 0xF6D040), ("diamond", 0x64E8E0), ("emerald", 0x30C860), ("lapis", 0x2448A0),
    ("redstone", 0xB41C0C), ("coal", 0x202020), ("slime", 0x74C060), ("honey", 0xF4AC30), ("hay", 0xB89828),
    ("pumpkin", 0xD07C1C), ("melon", 0x709424), ("cactus", 0x588430), ("sponge", 0xC8C44C), ("bone", 0xE0DCC8),
    ("terracotta", 0x9A6046), ("cobblestone", 0x7C7A7A), ("stone_brick", 0x84848A), ("smooth_stone", 0xA2A2A2),
    ("stone", 0x808080), ("brick", 0x9A5E50), ("ice", 0xA0C4FC), ("glass", 0xC8ECF4), ("dandelion", 0xF8E040),
    ("poppy", 0xD83028), ("crafting", 0x9A7040),
];

const UNKNOWN: u32 = 0x989490;
const DYED: [&str; 8] = ["wool", "carpet", "concrete", "terracotta", "stained", "glazed", "bed", "shulker"];

/// Red, green, blue and opacity.
pub(super) fn of(name: &str) -> [u8; 4] {
    let dyed = DYE_COLORS.iter().find(|(dye, _)| {
        let rest = name.strip_prefix(dye).and_then(|rest| rest.strip_prefix('_'));
        rest.is_some_and(|rest| DYED.iter().any(|kind| rest.starts_with(kind)))
    });
    let by_word = || BY_WORD.iter().find(|(word, _)| name.contains(word)).map_or(UNKNOWN, |(_, rgb)| *rgb);
    let [_, mut red, mut green, mut blue] = dyed.map_or_else(by_word, |(_, rgb)| *rgb as u32).to_be_bytes();
    if dyed.is_some() && name.ends_with("terracotta") {
        [red, green, blue] = [red.midpoint(0x88), green.midpoint(0x54), blue.midpoint(0x40)];
    }
    let is_clear = name.contains("glass") || matches!(name, "water" | "ice" | "cobweb");
    [red, green, blue, if is_clear { 170 } else { u8::MAX }]
}
