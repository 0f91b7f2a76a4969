//! One test binary, so that the suite links once. `docs/testing.md` says what each part is evidence of.

mod build_command;
mod check_command;
mod costs;
mod no_panic;
mod rulebook;
mod scenarios;
mod snapshots;
mod support;
mod test_command;
