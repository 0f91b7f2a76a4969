//! What every generated function must do, where the simulator could not tell.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::Folder;

/// The functions of Twine and of the starters with the most mechanisms: for each pack, the texts by id.
fn packs() -> Vec<BTreeMap<String, String>> {
    let starter = |name| {
        let folder = Folder::new("");
        folder.run(&format!("init . --template {name}")).exits(0);
        folder
    };
    let functions = |folder: Folder| {
        folder.run("build --game 26.3").exits(0);
        let zip = folder.list("out").into_iter().find(|name| name.ends_with("-datapack.zip")).unwrap();
        let function = |(path, bytes): (String, Vec<u8>)| {
            let (namespace, path) =
                path.strip_prefix("data/")?.strip_suffix(".mcfunction")?.split_once("/function/")?;
            Some((format!("{namespace}:{path}"), String::from_utf8(bytes).unwrap()))
        };
        folder.unzip(&format!("out/{zip}")).into_iter().filter_map(function).collect()
    };
    [Folder::untested_twine(), starter("adventure"), starter("content")].map(functions).into()
}

fn named_after<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(words).skip(1).filter_map(|rest| rest.split_whitespace().next())
}

#[test]
fn no_loop_runs_on_in_a_refused_world_and_no_sculk_hears_a_scratch_entity() {
    let (mut endless, mut loud, mut counts) = (BTreeSet::new(), BTreeSet::new(), [0; 2]);
    for pack in &packs() {
        let refusal = &pack.iter().find(|(id, _)| id.ends_with(":internal/refuse")).unwrap().1;
        // The refusal waits for a player to tell, and the self-test ends by itself.
        let is_exempt = |id: &str| id.ends_with("/refuse") || id.contains("/selftest/");
        for (id, text) in pack.iter().filter(|(id, _)| !is_exempt(id)) {
            if named_after(text, "schedule function ").any(|next| next == id) {
                let is_cleared = named_after(refusal, "schedule clear ").any(|cleared| cleared == id);
                endless.extend((!is_cleared && !text.starts_with("execute if score #format ")).then(|| id.clone()));
                counts[0] += 1;
            }
            // `Entity.kill` makes a vibration where the entity is, which sneaking does not hide.
            let summons = ["marker run function ", "_display run function "].map(|words| named_after(text, words));
            for called in summons.into_iter().flatten().filter(|called| !is_exempt(called)) {
                let body = pack.get(called).map_or("", |body| body);
                let kills = body.matches("\nkill @s\n").count();
                loud.extend(
                    (body.matches("teleport @s ~ 9999 ~\nkill @s\n").count() < kills).then(|| called.to_string()),
                );
                counts[1] += kills;
            }
        }
    }
    assert!(counts.iter().all(|count| *count > 10), "{counts:?}");
    assert_eq!([endless, loud], [BTreeSet::new(), BTreeSet::new()]);
}
