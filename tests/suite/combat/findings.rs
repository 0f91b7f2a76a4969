//! Entries about mobs that could never do anything, or never stop.

use crate::support::Folder;

#[test]
fn gear_rolls_and_pools_that_nothing_uses_are_reported() {
    let spec = "--- spec/a.toml\n[gear.stick]\nitem = \"stick\"\n[modifier_roll]\ngrade = 1\n[modifier_pool]\nall = {}";
    let outcome = Folder::new(spec).run("check --deny-warnings").exits(1);
    for message in ["no mob gets this gear", "this roll is never used", "this pool is never used"] {
        assert!((outcome.out.clone() + &outcome.err).contains(message), "{outcome:?}");
    }
}

#[test]
fn a_rule_may_summon_its_own_kind_only_sometimes() {
    let spec = |more| format!("--- spec/a.toml\n[mob.cow]\n[rule.herd]\nmobs = \"cow\"\ndo.summon = \"cow\"\n{more}");
    let outcome = Folder::new(&spec("")).run("check").exits(1);
    assert!((outcome.out + &outcome.err).contains("this chain never ends"));
    Folder::new(&spec("chance = \"10%\"")).run("check --deny-warnings").exits(0);
}
