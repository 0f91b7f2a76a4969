//! `twinec import lava`

use toml::Table;

use crate::support::{Folder, Outcome};

const PACK: &str = "--- spec/pack.toml\n[pack]\nid = \"t\"\n";
const SOURCE: &str = r#"<Source block="ahl" x="1" y="40" z="1"/>"#;

fn import(folder: &Folder, xml: impl AsRef<[u8]>, flags: &str) -> Outcome {
    folder.write("in.xml", xml);
    folder.run(&format!("import lava in.xml {flags}"))
}

fn table(folder: &Folder, name: &str) -> Table {
    folder.text(&format!("spec/lava/{name}.toml")).parse().unwrap()
}

fn levels(count: i32) -> String {
    let row = |n| {
        format!(
            "<Level level=\"{n}\" experience=\"{}\" water=\"{n}\" hammer=\"7\" door=\"8\" sponge=\"9\"/>\n",
            100 * (n - 1)
        )
    };
    (1..=count).map(row).collect()
}

//> L11, L73, L98: the original's three files, as the rulebook gives them
#[test]
fn the_default_game_is_imported_and_builds() {
    let source = |[x, y, z]: [i32; 3]| format!(r#"<Source block="ahl" x="{x}" y="{y}" z="{z}" type="" delay="0" />"#);
    let commands = r#"<Command command="say %eA %cMETEOR" delay="60" phase="1" /><Command command="place meteor 35 62 33 lava" delay="65" phase="1" />"#;
    let maps = [
        ("cube", source([39, 62, 39])),
        ("island", source([39, 63, 39])),
        ("lava_geyser", source([0, 63, 63])),
        ("bouda_metro", source([39, 63, 39]) + &source([2, 63, 2])),
        ("pluto", source([62, 62, 1]) + commands),
        ("vulcano", source([0, 63, 0])),
        ("passage", source([126, 63, 7])),
        ("desert_well", source([0, 63, 63])),
    ];
    let items = [
        (0, "life", 10, 1),
        (1, "armor", 30, 1),
        (2, "water", 15, 20),
        (3, "sponge", 20, 5),
        (4, "hammer", 20, 100),
        (5, "door", 20, 6),
        (8, "teleport", 20, 1),
    ];
    let map =
        |(name, rows): &(_, String)| format!(r#"<Map name="{name}" phase1="0" phase2="0" author="">{rows}</Map>"#);
    let item = |(id, name, price, amount)| {
        format!(
            r#"<Item position="{id}" id="{id}" name="{name}" price="{price}" amount="{amount}" description=" - see /water," />"#
        )
    };
    let folder = Folder::new(PACK);
    folder
        .write("a.xml", format!("<?xml version=\"1.0\"?>\n<Maps>{}</Maps>", maps.iter().map(map).collect::<String>()));
    folder.write("b.xml", format!("<Levels>{}</Levels>", levels(20)));
    folder.write("c.xml", format!("<Store first-page-limit=\"7\">{}</Store>", items.map(item).concat()));
    let done = folder.run("import lava a.xml b.xml c.xml --into .").exits(0);
    assert!(
        done.out.contains("8 maps, 9 sources, 2 commands, 2 floods, 20 levels, 7 store items") && done.err.is_empty()
    );

    let (written, store) = (table(&folder, "maps"), table(&folder, "store"));
    assert!(written["lava"]["map"].as_table().unwrap().keys().eq(maps.iter().map(|(name, _)| name)));
    assert_eq!(written["lava"]["map"]["passage"]["size"].to_string(), "[128, 64, 64]");
    let sold = store["lava"]["store"].as_table().unwrap();
    assert_eq!(sold.values().map(|item| item["price"].as_integer().unwrap()).sum::<i64>(), 135);
    assert!(sold.iter().all(
        |(name, item)| item["gives"].as_str() == Some(name) && item["description"].as_str() == Some("see `water`")
    ));
    assert!(
        folder
            .text("spec/lava/levels.toml")
            .contains("  { experience = 1900, water = 20, hammer = 7, door = 8, sponge = 9 },\n]")
    );
    folder.write(
        "spec/tests/it.mcfunction",
        "# @dummy\nfunction t:lava/join\nawait entity @s[tag=t.lava.in]\nexecute at @s run assert block ~ 32 ~ grass_block
function t:lava/end_phase\nawait delay 25t\nexecute in t:lava run assert block 39 61 39 lava",
    );
    assert!(folder.run("test").exits(0).err.is_empty());
}

//> L12, L14, L15, L17, L18: case, missing numbers, any block, any phase, a leading slash
#[test]
fn untidy_maps_give_tidy_toml() {
    let xml = "\u{feff}\r\n<?xml version='1.0'?><!-- old -- stuff <Map name='gone'/> -->\r\n<MAPS>
        <map NAME='Big Hill' Phase2=' 3 ' Author='A &amp; B &c'>
          <SOURCE Block='LavaUp' X='70' Y='20' Type='x' Delay='5'/> -->
          <Source block='Wood' y='30' z='2' delay=''/>
          <Command command='/SAY %cRun, \"now\"' phase='7'/>
          <Command command='place ACW 1 2 3 LAVA' phase='1' delay='9'/>
        </Map></maps>\r\n-->";
    let wanted = r#"[lava.map.big_hill]
name = "Big Hill"
author = "A & B &c"
size = [80, 64, 64]
phase2 = 3
sources = [
  { block = "lava_up", at = [70, 20, 0], delay = 5 },
  { block = "oak_planks", at = [0, 30, 2] },
]
commands = [
  { phase = 2, delay = 0, say = '%cRun, "now"' },
  { phase = 1, delay = 9, place = "ahw", at = [1, 2, 3] },
]

[lava.map.big_hill.terrain]
height = 19
"#;
    let wide: Vec<_> = xml.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [xml.as_bytes(), &wide] {
        let folder = Folder::new(PACK);
        import(&folder, bytes, "").exits(0);
        assert_eq!(folder.text("spec/lava/maps.toml"), wanted);
        folder.run("check --deny-warnings").exits(0);
    }
}

//> L99, L100: rows need no root, go by position, and cosmetic ids are skipped with a warning
#[test]
fn items_with_no_root_are_read() {
    let folder = Folder::new(PACK);
    let cosmetic =
        [6, 7, 9, 10, 11, 12].map(|id| format!("<Item position='{id}' id='{id}' name='x{id}' price='1' amount='1'/>"));
    let xml = "<Item position='2' id='0' name='Extra Life' price='4' amount='0'/>\n<item position='1' id='8' name='TP' price='2' amount='1'/>";
    let done = import(&folder, format!("{xml}{}", cosmetic.concat()), "").exits(0);
    assert_eq!(done.err.matches("is skipped").count(), 6);
    assert_eq!(
        folder.text("spec/lava/store.toml"),
        "[lava.store.tp]\ngives = \"teleport\"\nposition = 1\nprice = 2\namount = 1\n\n\
         [lava.store.extra_life]\ngives = \"life\"\nposition = 2\nprice = 4\namount = 0\nname = \"Extra Life\"\n"
    );
}

//> L16, L74, L100: each fault names its line, its row and its attribute, and nothing is written
#[test]
fn faults_name_their_line() {
    let map = |rows: &str| format!("<Map name='m'>\n{rows}</Map>");
    let command = |text: &str| map(&format!("<Command command='{text}'/>{SOURCE}"));
    let item = |rest: &str| format!("<Item position='1' id='0' name='a'/>\n<Item name='b' {rest}/>");
    let changed = |from: &str, to: &str| levels(10).replacen(from, to, 1);
    let faults = [
        (map("<Source block='ahl' x='1.5'/>"), 2, "map `m`: `x` is not a whole number"),
        (map("<Source block='ahl' delay='-1'/>"), 2, "map `m`: `delay` is negative"),
        (map("<Source block='ahl' z='256'/>"), 2, "map `m`: `z` is 256, outside the largest map"),
        (map("<Source block='ahll'/>"), 2, "map `m`: `block` names an unknown block"),
        (map(""), 1, "map `m`: it has no `Source`"),
        (map(SOURCE) + "\n" + &map(SOURCE).replace("'m'", "'M'"), 3, "map `M`: `name` is that of another map"),
        (command("kick all"), 2, "map `m`: `command` is unknown"),
        (command("place stone 1 999 1 lava"), 2, "outside the largest map"),
        (command("place stone 1 1 1 hell"), 2, "another level"),
        (map("<Sorce/>"), 2, "did you mean `source`?"),
        (map("Source block='ahl'/>"), 2, "this text is in no element"),
        (map("<Source block='ahl'>"), 2, "a `<source>` is still open here"),
        (map("<!-- never closed"), 2, "has no `-->`"),
        ("<a>".repeat(100_000), 1, "nested too deeply"),
        (String::new(), 1, "holds no `Map`, `Level` or `Item`"),
        (levels(9), 1, "at least 10 levels"),
        (changed("experience=\"0\"", "experience=\"1\""), 1, "level 1: `experience` must be 0"),
        (changed("level=\"10\"", "level=\"11\""), 10, "leaves a gap after level 9"),
        (changed("level=\"10\"", "level=\"9\""), 10, "level 9: `level` is repeated"),
        (changed("\"400\"", "\"300\""), 5, "must be more than level 4's 300"),
        (changed("water=\"3\"", "water=\"-3\""), 3, "level 3: `water` is negative"),
        (item("position='2' id='0'"), 2, "`id` repeats 0"),
        (item("position='1' id='1'"), 2, "`position` repeats 1"),
        (item("position='2' id='1' price='-1'"), 2, "`price` is negative"),
        (item("position='2' id='13'"), 2, "`id` is unknown"),
    ];
    let folder = Folder::new(PACK);
    for (xml, line, message) in faults {
        let errors = import(&folder, &xml, "").exits(1).err;
        assert!(
            errors.contains(message) && (xml.is_empty() || errors.contains(&format!("in.xml:{line}:"))),
            "{xml:.300}\n{errors:.2000}"
        );
        assert_eq!(folder.list("spec"), ["pack.toml"]);
    }
    folder.run("import lava none.xml").exits(2);
    folder.run("import lava in.xml --into nowhere").exits(2);
}

#[test]
fn only_force_replaces_and_the_rest_of_the_file_stays() {
    let own = |middle: &str| {
        format!(
            "[lava.flood.ahl] # mine\ndown = 9\n\n# The first.\n[lava.map.a]\n{middle}\n\
             # The last.\n[lava.map.z]\nsources = {{ block = \"ahl\", at = [1,2,3] }}\n"
        )
    };
    let before = own("sources = { block = \"ahl\", at = [0, 63, 0] }\n\n[lava.map.a.terrain]\nroughness = 3\n");
    let folder = Folder::new(PACK);
    folder.write("spec/own.toml", &before);
    let xml = format!("<Map name='new'>{SOURCE}</Map><Map name='A'>{SOURCE}</Map>");
    let refused = import(&folder, &xml, "").exits(1).err;
    assert!(refused.contains("spec/own.toml:5") && refused.contains("--force"));
    assert_eq!(folder.text("spec/own.toml"), before);

    import(&folder, &xml, "--force").exits(0);
    let keys = |id| {
        format!(
            "size = [64, 64, 64]\nsources = [{{ block = \"ahl\", at = [1, 40, 1] }}]\n\n[lava.map.{id}.terrain]\nheight = 32\n"
        )
    };
    assert_eq!(folder.text("spec/own.toml"), format!("{}\n[lava.map.new]\n{}", own(&keys("a")), keys("new")));
    assert_eq!(folder.list("spec"), ["own.toml", "pack.toml"]);
}

#[test]
fn an_import_that_would_break_the_project_writes_nothing() {
    let own = "[lava]\ntips = [\"`buy life`\"]\nstore = { life = { gives = \"life\", price = 1 } }\n".to_string();
    let folder = Folder::new(PACK);
    folder.write("spec/own.toml", &own);
    let xml = |amount| format!("<Map name='m'>{SOURCE}</Map><Item name='life' id='0' price='5' amount='{amount}'/>");
    assert!(import(&folder, xml(0), "--force").exits(1).err.contains("unknown command `buy life`"));
    assert_eq!((folder.text("spec/own.toml"), folder.list("spec").len()), (own, 2));
    import(&folder, xml(1), "--force").exits(0);
    assert!(folder.text("spec/own.toml").contains("price = 5"));
}

#[test]
fn the_floods_that_it_adds_are_twines() {
    let folder = Folder::new(PACK);
    let mut twines: Table = include_str!("../../../spec/lava/floods.toml").parse().unwrap();
    let floods = twines["lava"]["flood"].as_table_mut().unwrap();
    floods
        .iter_mut()
        .for_each(|(_, flood)| flood.as_table_mut().unwrap().retain(|key, _| key != "name" && key != "aliases"));
    let sources: String = floods.keys().map(|code| SOURCE.replace("ahl", code)).collect();
    import(&folder, format!("<Map name='m'>{sources}</Map>"), "").exits(0);
    assert_eq!(table(&folder, "floods"), twines);
}
