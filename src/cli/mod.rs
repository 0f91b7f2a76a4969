//! The commands. This is the only place that touches the disk, the terminal or the clock.

mod build;
mod check;
mod inputs;
mod measurements;
mod outputs;
mod terminal;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

use crate::report::Diagnostic;

/// Compiles a declarative spec into a datapack and a resource pack for unmodded Minecraft Java.
#[derive(Parser)]
#[command(name = "twinec", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check a project, compile it, and write both zips
    Build(build::Arguments),
    /// Find faults in projects or packs, and write nothing
    Check(check::Arguments),
    /// Run scenarios in the simulator, each in a fresh world
    Test(test::Arguments),
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Plain,
    /// One JSON object on standard output
    Json,
}

/// Exits with 0 when done, 1 when the input has errors or a test did not pass, and 2 on wrong usage.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            terminal::show(&[Diagnostic::new(true, format!("{error:#}"))]);
            ExitCode::from(if error.is::<inputs::UsageError>() { 2 } else { 1 })
        }
    }
}
