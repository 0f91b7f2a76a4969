//! Compiles libvorbis from the sources that `vorbis_rs` brings, since a crate cannot set the C flags of another.

use std::path::PathBuf;
use std::{env, fs, io};

const FILES: &str = "analysis bitrate block codebook cpu envelope floor0 floor1 info lookup lpc lsp mapping0 mdct psy \
                     registry res0 sharedbook smallft synthesis vorbisenc vorbisfile window xmmlib";

/// Compilers for ARM otherwise fuse multiplications with additions, and take `char` to have no sign.
const EXACT: [&str; 2] = ["-ffp-contract=off", "-fsigned-char"];

/// Newer compilers make errors of these, which the sources have.
const LENIENT: [&str; 3] = ["-Wno-int-conversion", "-Wno-implicit-int", "-Wno-return-type"];

fn main() -> io::Result<()> {
    let folder =
        |name: &str| env::var_os(name).map(PathBuf::from).ok_or(io::Error::other(format!("{name} is not set")));
    let (headers, out) = (folder("DEP_VORBIS_INCLUDE")?, folder("OUT_DIR")?);
    let mut build = cc::Build::new();
    build.includes([headers.with_file_name("lib"), headers, folder("DEP_OGG_INCLUDE")?, "src".into()]);
    for name in FILES.split_whitespace() {
        let file = out.join(format!("exact_{name}.c"));
        fs::write(&file, format!("#include \"exact.h\"\n#include \"{name}.c\"\n"))?;
        build.file(file);
    }
    if !build.get_compiler().is_like_msvc() {
        build.flags(EXACT).flags(LENIENT);
    }
    // Linked whole, and before the first copy, it leaves the linker nothing to take from that.
    build.link_lib_modifier("+whole-archive");
    build.define("HAVE_STDINT_H", None).warnings(false).cargo_warnings(false).compile("exact_vorbis");
    println!("cargo::rerun-if-changed=src/exact.h");
    Ok(())
}
