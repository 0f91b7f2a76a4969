use include_dir::include_dir;
use twinec::cli::Bundled;

/// Embedded here, so that editing a spec does not recompile the library.
static BUNDLED: Bundled = Bundled {
    starters: include_dir!("$CARGO_MANIFEST_DIR/starters"),
    spec: include_dir!("$CARGO_MANIFEST_DIR/spec"),
    textures: include_dir!("$CARGO_MANIFEST_DIR/textures"),
};

fn main() -> std::process::ExitCode {
    twinec::cli::main(&BUNDLED)
}
