//! The mapmaker's commands.

mod diff;
mod diff_of_specs;
mod docs;
pub(crate) mod files;
mod guide;
mod help;
mod init;
mod install;
mod limits;
mod outputs;
mod range;
mod readers;
mod schema;
mod snapshot;
mod updates;
mod versions;
mod watch;

use std::io::Write;
use std::process::Command;

use crate::support::{Folder, Outcome};

/// `twinec` in a folder, for a user whose home is its `home/`.
fn command(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_twinec"));
    command.args(arguments).current_dir(folder.path("")).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.env("HOME", folder.path("home")).env("APPDATA", folder.path("home/AppData/Roaming"));
    command.env("USERPROFILE", folder.path("home"));
    for variable in ["XDG_DATA_HOME", "PRISMLAUNCHER_DATA_DIR", "THESEUS_CONFIG_DIR"] {
        command.env_remove(variable);
    }
    command
}

fn finish(command: &mut Command) -> Outcome {
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(folder: &Folder, arguments: &[&str]) -> Outcome {
    finish(&mut command(folder, arguments))
}

/// Saves a world, with `data` as the SNBT of what its `level.dat` holds.
fn save_world(folder: &Folder, path: &str, data: &str) {
    let value: fastnbt::Value = fastsnbt::from_str(&format!("{{Data:{{{data}}}}}")).unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&fastnbt::to_bytes(&value).unwrap()).unwrap();
    folder.write(format!("{path}/level.dat"), gzip.finish().unwrap());
}

const MY_WORLD: &str = r#"LevelName:"My World",DataVersion:5023,Version:{Name:"26.3"}"#;

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[track_caller]
fn lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "`{part}` is in:\n{text}");
    }
}
