//! Help, completions and colour.

use super::{command, finish, has, lacks, run};
use crate::support::Folder;

#[test]
fn every_command_has_examples_and_completes_in_every_shell() {
    let folder = Folder::new("");
    let help = folder.run("--help").exits(0).out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|name| *name != "help").collect();
    assert!(commands.len() >= 10);
    for name in &commands {
        has(&folder.run(&format!("{name} --help")).exits(0).out, &["Examples:", &format!("  twinec {name}")]);
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        has(&folder.run(&format!("completions {shell}")).exits(0).out, &commands);
    }
    has(&folder.run("completions bash").out, &["26.1 26.2 26.3", "items content mobs towers lava adventure twine"]);
}

#[test]
fn a_pipe_gets_colour_only_when_it_is_forced_and_never_under_no_color() {
    let folder = Folder::new("--- spec/tests/a.mcfunction\nsucceed\n--- spec/data/t/function/f.mcfunction\nsya hi");
    for arguments in ["test", "check", "--help"] {
        let printed = |variables: &[(&str, &str)]| {
            let outcome = finish(command(&folder, &[arguments]).envs(variables.iter().copied()));
            outcome.out + &outcome.err
        };
        lacks(&printed(&[]), &["\x1b", "\r"]);
        has(&printed(&[("CLICOLOR_FORCE", "1")]), &["\x1b["]);
        lacks(&printed(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), &["\x1b"]);
    }
    assert_eq!(run(&folder, &["schema"]).exits(0).err, "");
}
