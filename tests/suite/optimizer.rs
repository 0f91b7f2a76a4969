//! What the optimiser changes, and what it must leave. `scenarios` shows that Twine does the same without it.

use crate::support::Folder;

/// The functions of a spec's datapack, by their paths in its namespace.
struct Built(Folder);

impl Built {
    fn new(spec: &str) -> Self {
        let folder = Folder::new(&format!("--- spec/a.toml\n{spec}"));
        folder.run("build").exits(0);
        Self(folder)
    }

    fn get(&self, path: &str) -> Option<String> {
        let bytes = self.0.unzip("out/t-datapack.zip").remove(&format!("data/t/function/{path}.mcfunction"))?;
        String::from_utf8(bytes).ok()
    }
}

fn on_load(name: &str, commands: &[&str]) -> String {
    let actions: Vec<_> = commands.iter().map(|command| format!("{{ command = '{command}' }}")).collect();
    format!("[event.{name}]\non = 'load'\ndo = [{}]\n", actions.join(", "))
}

/// The lines of an event that has these commands, beside the one-line events `plain` and `staged`.
fn lines(commands: &[&str]) -> (Vec<String>, Built) {
    let others =
        on_load("plain", &["say a"]) + &on_load("staged", &["execute if entity @s[tag=a] run tag @a remove a"]);
    let built = Built::new(&(others + &on_load("it", &[commands, &["say end"]].concat())));
    let text = built.get("internal/event/it").unwrap();
    (text.strip_suffix("say end\n").unwrap().lines().map(String::from).collect(), built)
}

#[track_caller]
fn stays(commands: &[&str]) {
    assert_eq!(lines(commands).0, commands);
}

#[test]
fn a_one_line_function_is_inlined_and_then_dropped() {
    let (found, built) = lines(&[
        "execute as @a run function t:internal/event/plain",
        "execute as @p at @s run function t:internal/event/staged",
    ]);
    assert_eq!(found, ["execute as @a run say a", "execute as @p at @s if entity @s[tag=a] run tag @a remove a"]);
    assert!(built.get("load").unwrap().contains("\nsay a\n"));
    assert_eq!([built.get("internal/event/plain"), built.get("internal/event/staged")], [None, None]);
}

#[test]
fn a_call_stays_where_its_command_would_act_differently() {
    // The first player's command takes the tag that the second is tested for.
    stays(&["execute as @a run function t:internal/event/staged"]);
    stays(&["execute store result score #a t.var run function t:internal/event/plain"]);
    stays(&["execute if function t:internal/event/plain run say b"]);
    stays(&["schedule function t:internal/event/plain 1t"]);
    stays(&["say function t:internal/event/plain"]);
}

#[test]
fn a_returned_call_is_inlined_only_if_nothing_reads_the_result() {
    let spec = on_load("plain", &["say a"]) + &on_load("it", &["say b", "return run function t:internal/event/plain"]);
    assert_eq!(Built::new(&spec).get("internal/event/it").unwrap(), "say b\nreturn run say a\n");
    let reader = on_load("reader", &["execute if function t:internal/event/it run say c"]);
    let kept = Built::new(&(spec + &reader)).get("internal/event/it").unwrap();
    assert_eq!(kept, "say b\nreturn run function t:internal/event/plain\n");
}

#[test]
fn a_function_that_a_hand_written_file_may_name_is_kept() {
    for line in
        ["function t:internal/event/plain", "$function t:internal/event/$(x)", "$function $(ns):internal/$(x)/plain"]
    {
        let built =
            Built::new(&format!("{}--- spec/data/t/function/own.mcfunction\n{line}", on_load("plain", &["say a"])));
        assert_eq!(built.get("internal/event/plain").as_deref(), Some("say a\n"), "{line}");
        assert_eq!(built.get("own").unwrap().trim_end(), line);
    }
}

#[test]
fn it_can_be_switched_off() {
    let built =
        Built::new(&format!("{}--- spec/pack.toml\n[pack]\nid = 't'\noptimize = false", on_load("plain", &["say a"])));
    assert!(built.get("load").unwrap().contains("function t:internal/event/plain\n"));
}
