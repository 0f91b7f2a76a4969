//! The Vorbis encoder and decoder, built so that they give the same bytes on every machine.
//!
//! `vorbis_rs` brings libvorbis as C, whose results depend on the processor, the compiler and the system's maths
//! library. The build script compiles that C again without those differences, and links it in the place of the first.

pub use vorbis_rs::{VorbisDecoder, VorbisEncoder, VorbisEncoderBuilder, VorbisError, VorbisLibraryErrorKind};

/// The functions that `exact.h` declares.
macro_rules! for_c {
    ($($name:ident($($argument:ident),+)),+) => {$(
        // SAFETY: nothing else has a name with this prefix.
        #[unsafe(export_name = concat!("twinec_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )+};
}

for_c!(acos(x), atan(x), cos(x), exp(x), log(x), pow(x, y), sin(x));
