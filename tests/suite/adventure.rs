//! What maps owe to translators, to specs that came before them, and to worlds when they change.

use serde_json::Value;

use crate::support::Folder;

fn language(spec: &str, code: &str) -> Value {
    let folder = Folder::new(&format!("--- spec/a.toml\n[variable.n]\n{spec}"));
    folder.run("build").exits(0);
    serde_json::from_slice(&folder.unzip("out/t-resourcepack.zip")[&format!("assets/t/lang/{code}.json")]).unwrap()
}

#[test]
fn a_texts_key_stays_when_an_action_is_put_before_it() {
    let event = |before: &str| format!("[event.hi]\non = \"join\"\ndo = [{before}{{ message = \"Good day!\" }}]");
    for before in ["", "{ message = \"First\" }, ", "{ set = \"n = 1\" }, { wait = 1 }, "] {
        assert_eq!(language(&event(before), "en_us")["message.t.event.hi.good_day"], "Good day!");
    }
}

#[test]
fn a_language_names_a_text_by_its_words_or_its_place_and_may_move_its_variables() {
    let spec = r#"
[event.hi]
on = "join"
do = [{ message = "Good day!" }, { actionbar = "{n} of 100%" }]
[language.de_de]
"message.event.hi.1" = "Guten Tag!"
"message.event.hi.n_of_100" = "100% minus {n}""#;
    let german = language(spec, "de_de");
    assert_eq!(german["message.t.event.hi.good_day"], "Guten Tag!");
    assert_eq!(german["message.t.event.hi.n_of_100"], "100%2$s minus %1$s");
}

#[test]
fn a_specs_own_reset_keeps_its_name() {
    let project = "--- spec/a.toml\n[variable.n]\nshared = true
--- spec/data/t/function/reset.mcfunction\nscoreboard players set #n t.var 5
--- spec/tests/it.mcfunction
function t:reset\nassert score #n t.var matches 5\nfunction t:map/reset\nassert score #n t.var matches 0";
    Folder::new(project).run("test").exits(0);
}

#[test]
fn an_update_keeps_values_and_steps_and_takes_away_what_it_has_dropped() {
    let spec = |most: i32, first_step: &str, more: &str| {
        let steps = format!("steps = [{first_step}{{ id = \"pigs\", text = \"Pigs\", kill = \"pig\" }}]");
        format!(
            "[variable.n]\nrange = [0, {most}]\n[quest.q]\nautomatic = true\n{steps}\nreward = {{ set = \"n = 1\" }}\n{more}"
        )
    };
    let folder = Folder::new(&format!("--- spec/a.toml\n{}", spec(100, "", "[npc.elder]\nat = [2, 64, 0]")));
    folder.run("build").exits(0);
    folder.write("spec/a.toml", spec(60, "{ id = \"cows\", text = \"Cows\", kill = \"cow\" }, ", ""));
    let scenario = "dummy Ann spawn\ndummy Bob spawn\nawait delay 2t\nassert entity @e[type=villager]
scoreboard players set Ann t.n 40\nscoreboard players set Bob t.n 90\nsim update\nawait delay 3t
assert score Ann t.n matches 40\nassert score Bob t.n matches 60\nassert not entity @e[type=!player]
summon pig\ndamage @n[type=pig] 99 player_attack by Ann\nassert score Ann t.quest.q matches -1";
    folder.write("spec/tests/it.mcfunction", scenario);
    folder.run("test out/t-datapack.zip --then .").exits(0);
}
