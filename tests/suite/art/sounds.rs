//! Sounds come from their place, stream if they are long, and are converted once.

use std::f32::consts::TAU;
use std::io::Cursor;

use serde_json::{Value, json};
use twinec_vorbis::VorbisDecoder;

use super::Assets;
use crate::support::Folder;

const RATE: u32 = 8000;
const MP3: &[u8] = include_bytes!("../../cases/art/two_tones.mp3");
/// Half a second of stereo noise, in the "floor 0" that only early encoders wrote.
const FLOOR_0: &[u8] = include_bytes!("../../cases/art/floor_0.ogg");

/// 16 bits a sample. `wave` gives the left and the right at a time.
fn wav(seconds: f32, wave: impl Fn(f32) -> [f32; 2]) -> Vec<u8> {
    let samples = (0..(seconds * RATE as f32) as u32).flat_map(|index| wave(index as f32 / RATE as f32));
    let data: Vec<u8> = samples.flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect();
    let [whole, rate, bytes_a_second, length] =
        [data.len() as u32 + 36, RATE, RATE * 4, data.len() as u32].map(u32::to_le_bytes);
    [
        &b"RIFF"[..],
        &whole,
        b"WAVEfmt \x10\0\0\0\x01\0\x02\0",
        &rate,
        &bytes_a_second,
        b"\x04\0\x10\0data",
        &length,
        &data,
    ]
    .concat()
}

fn tone(pitch: f32, time: f32) -> f32 {
    0.5 * (TAU * pitch * time).sin()
}

fn two_tones(seconds: f32) -> Vec<u8> {
    wav(seconds, |time| [tone(440.0, time), tone(1000.0, time)])
}

/// As libvorbis decodes it.
struct Heard {
    rate: f32,
    channels: Vec<Vec<f32>>,
}

impl Heard {
    fn of(ogg: &[u8]) -> Self {
        let mut decoder = VorbisDecoder::new(Cursor::new(ogg)).unwrap();
        let mut channels = vec![Vec::new(); decoder.channels().get().into()];
        while let Some(block) = decoder.decode_audio_block().unwrap() {
            channels.iter_mut().zip(block.samples()).for_each(|(all, more)| all.extend_from_slice(more));
        }
        Self { rate: decoder.sampling_frequency().get() as f32, channels }
    }

    /// How loud 440 and 1,000 Hz are in each channel, in twentieths.
    fn tones(&self) -> Vec<[i32; 2]> {
        let loudness = |samples: &[f32], pitch: f32| {
            let part = |wave: fn(f32) -> f32| {
                samples
                    .iter()
                    .zip(0..)
                    .map(|(sample, at)| sample * wave(TAU * pitch * at as f32 / self.rate))
                    .sum::<f32>()
            };
            (part(f32::sin).hypot(part(f32::cos)) * 40.0 / samples.len() as f32).round() as i32
        };
        self.channels.iter().map(|samples| [440.0, 1000.0].map(|pitch| loudness(samples, pitch))).collect()
    }
}

impl Assets {
    fn ogg(&self, sound: &str) -> &Vec<u8> {
        self.file("sounds", &format!("t:{sound}"), ".ogg").unwrap()
    }
}

/// `OpenAlUtil.audioFormatToOpenAl` hands two channels on as stereo, to which OpenAL gives no place.
#[test]
fn every_kind_of_file_comes_out_with_one_channel() {
    let folder = Folder::new(
        "--- spec/a.toml\n[sound]\nwav = {}\nmp3 = {}\nopposed = {}\nmusic = { files = \"wav.wav\", stereo = true }",
    );
    let mut missized = two_tones(0.5);
    missized[4] -= 8;
    folder.write("sounds/wav.wav", missized);
    folder.write("sounds/mp3.mp3", MP3);
    folder.write("sounds/opposed.wav", wav(0.5, |time| [tone(440.0, time), -tone(440.0, time)]));
    let assets = Assets::of(&folder, "");
    let [wav, mp3, opposed, music] =
        ["wav/1", "mp3/1", "opposed/1", "music/1"].map(|sound| Heard::of(assets.ogg(sound)));
    assert_eq!([wav.tones(), mp3.tones(), opposed.tones()], [[[5, 5]], [[5, 5]], [[10, 0]]]);
    assert_eq!(music.tones(), [[10, 0], [0, 10]]);
    assert_eq!([wav.channels[0].len(), mp3.channels[0].len()], [4000, 11025]);

    let again = Folder::new(
        "--- spec/a.toml\n[sound]\nmono = {}\nstereo = {}\nkept = { files = \"stereo.ogg\", stereo = true }",
    );
    again.write("sounds/mono.ogg", assets.ogg("wav/1"));
    again.write("sounds/stereo.ogg", assets.ogg("music/1"));
    let second = Assets::of(&again, "");
    assert!(second.ogg("mono/1") == assets.ogg("wav/1") && second.ogg("kept/1") == assets.ogg("music/1"));
    assert_eq!(Heard::of(second.ogg("stereo/1")).tones(), [[5, 5]]);
}

/// `SoundBufferLibrary.getCompleteBuffer` keeps a sound that does not stream unpacked in memory, and `Library.init`
/// has at most 8 channels for those that do.
#[test]
fn only_a_long_sound_streams() {
    let folder = Folder::new(
        "--- spec/a.toml\n[sound.a]\nfiles = [\"short.ogg\", \"long.ogg\"]
[item.disc]\nmodel = \"minecraft:item/stick\"\nsong = \"slow_air.wav\"\n--- sounds/short.ogg\n10\n--- sounds/long.ogg\n11",
    );
    folder.write("sounds/slow_air.wav", two_tones(1.5));
    let assets = Assets::of(&folder, "");
    let list: Value = serde_json::from_slice(&assets.0["assets/t/sounds.json"]).unwrap();
    assert_eq!(list["a"]["sounds"], json!(["t:a/1", { "name": "t:a/2", "stream": true }]));
    assert_eq!(Heard::of(assets.ogg("records/disc")).tones(), [[5, 5]]);
    let song: Value =
        serde_json::from_slice(&folder.unzip("out/t-datapack.zip")["data/t/jukebox_song/disc.json"]).unwrap();
    assert_eq!((&song["length_in_seconds"], &song["description"]["fallback"]), (&json!(1.5), &json!("Slow Air")));
}

#[test]
fn a_conversion_is_kept_in_the_project_and_taken_from_there() {
    let [here, there] = [0.5, 0.5].map(|seconds| {
        let folder = Folder::new("--- spec/a.toml\n[sound.a]\n--- sounds/converted/notes.txt\nmine");
        folder.write("sounds/a.wav", two_tones(seconds));
        folder
    });
    here.run("build").exits(0);
    let first = Assets::of(&there, "").ogg("a/1").clone();
    assert_eq!(here.read("out/t-resourcepack.zip"), there.read("out/t-resourcepack.zip"));

    // One more byte shows that it is not converted again.
    let kept = format!("sounds/converted/{}", here.list("sounds/converted")[0]);
    let other = [&first[..], &[0]].concat();
    here.write(&kept, &other);
    assert_eq!(*Assets::of(&here, "").ogg("a/1"), other);

    here.write(&kept, &first[..first.len() - 9]);
    assert_eq!(*Assets::of(&here, "").ogg("a/1"), first);
    here.write("sounds/a.wav", two_tones(0.25));
    assert_eq!(Heard::of(Assets::of(&here, "").ogg("a/1")).channels[0].len(), 2000);
    assert!(!here.path(&kept).exists() && here.list("sounds/converted").len() == 2);
}

/// No flag or library of the machine's goes into these. If a new version of a codec changes them, raise `EDITION`.
#[test]
fn a_conversion_has_the_same_bytes_on_every_machine() {
    let noise = |time: f32| f32::from((time.to_bits().wrapping_mul(2_654_435_761) >> 16) as i16) / 65536.0;
    let mut file = wav(60.0, |time| [noise(time), noise(time + 1.0)]);
    file[24..32].copy_from_slice(&[44_100_u32, 4 * 44_100].map(u32::to_le_bytes).concat());
    let folder = Folder::new("--- spec/a.toml\n[sound]\nwav = {}\nmp3 = { stereo = true }");
    folder.write("sounds/wav.wav", file);
    folder.write("sounds/mp3.mp3", MP3);
    let first = Assets::of(&folder, "");
    folder.write("spec/a.toml", "[sound.ogg]\n[sound.floor_0]");
    folder.write("sounds/floor_0.ogg", FLOOR_0);
    folder.write("sounds/ogg.ogg", first.ogg("mp3/1"));
    let checksum = |ogg: &Vec<u8>| {
        let mut checksum = flate2::Crc::new();
        checksum.update(ogg);
        checksum.sum()
    };
    let second = Assets::of(&folder, "");
    assert_eq!(
        [first.ogg("wav/1"), first.ogg("mp3/1"), second.ogg("ogg/1"), second.ogg("floor_0/1")].map(checksum),
        [1_250_028_281, 1_937_566_238, 3_443_700_762, 3_356_177_897]
    );
}

fn converted(ogg: &[u8]) -> Vec<f32> {
    let folder = Folder::new("--- spec/a.toml\n[sound.a]");
    folder.write("sounds/a.ogg", ogg);
    Heard::of(Assets::of(&folder, "").ogg("a/1")).channels.concat()
}

#[test]
fn an_ogg_file_with_floor_0_sounds_as_it_did() {
    let source = Heard::of(FLOOR_0).channels;
    let both: Vec<_> = source[0].iter().zip(&source[1]).map(|(left, right)| left + right).collect();
    let (mono, product) = (converted(FLOOR_0), |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>());
    let likeness = product(&both, &mono) / (product(&both, &both) * product(&mono, &mono)).sqrt();
    assert!(likeness > 0.95 && mono.len() == both.len(), "{likeness} {}", mono.len());
}

/// `JOrbisAudioStream.readPage` throws at what is no page, and `FloatSampleSource.readAll` then gives nothing.
#[test]
fn an_ogg_file_goes_in_without_the_tag_at_its_end() {
    let folder = Folder::new("--- spec/a.toml\n[sound]\nplain.stereo = true\ntagged.stereo = true");
    folder.write("sounds/plain.ogg", FLOOR_0);
    folder.write("sounds/tagged.ogg", [FLOOR_0, b"TAG", &[b' '; 125]].concat());
    let assets = Assets::of(&folder, "");
    assert!(assets.ogg("plain/1") == FLOOR_0 && !assets.ogg("tagged/1").ends_with(&[b' '; 125]));
    assert_eq!(Heard::of(assets.ogg("tagged/1")).channels[1].len(), 31 * 128);
}

/// The file has 31 blocks of 128 samples, 8 to a page.
#[test]
fn an_untidy_ogg_file_is_heard() {
    let mut damaged = FLOOR_0.to_vec();
    damaged[FLOOR_0.len() - 200] ^= 1;
    for (ogg, blocks) in [
        ([FLOOR_0; 2].concat(), 62..=62),
        ([&[7; 50], FLOOR_0, &[7; 50]].concat(), 31..=31),
        (FLOOR_0[..FLOOR_0.len() - 9].to_vec(), 23..=23),
        (damaged, 22..=23),
    ] {
        let samples = converted(&ogg).len();
        assert!(blocks.contains(&(samples / 128)), "{samples} {blocks:?}");
    }
}

/// Files that people have: tagged, cut from a longer one, or with a broken end.
#[test]
fn an_untidy_mp3_is_heard() {
    let tag = [&b"ID3\x03\0\0\0\0\0\x20"[..], &[0; 32]].concat();
    let files = [[&tag, MP3].concat(), [MP3, &[7; 300]].concat(), MP3[700..].to_vec(), MP3[..MP3.len() - 50].to_vec()];
    for (file, number) in files.into_iter().chain([[tag, two_tones(0.5)].concat()]).zip(1..) {
        let folder = Folder::new("--- spec/a.toml\n[sound.a]");
        folder.write("sounds/a.mp3", file);
        let heard = Heard::of(Assets::of(&folder, "").ogg("a/1"));
        assert!(heard.tones()[0].iter().all(|tone| (4..=5).contains(tone)), "{number}: {:?}", heard.tones());
        assert!(heard.channels[0].len() as f32 > 0.3 * heard.rate, "{number}");
    }
}

#[test]
fn a_file_that_is_no_sound_is_an_error_at_its_entry() {
    let mut slow = two_tones(0.1);
    slow[24..28].copy_from_slice(&9_u32.to_le_bytes());
    for (bytes, error) in [
        (b"words".to_vec(), "is not Ogg Vorbis, uncompressed WAV or MP3"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "git lfs pull"),
        (two_tones(0.0), "is empty or cut short"),
        (slow, "has 9 samples a second"),
    ] {
        let folder = Folder::new("--- spec/a.toml\n[sound.a]");
        folder.write("sounds/a.wav", bytes);
        let errors = folder.run("build").exits(1).err;
        assert!(errors.contains(error) && errors.contains("spec/a.toml:1"), "{errors}");
    }
}

/// A mono file of 12 seconds, and where each of its pages starts.
fn long_ogg() -> (Vec<u8>, Vec<usize>) {
    let folder = Folder::new("--- spec/a.toml\n[sound.a]");
    folder.write("sounds/a.wav", wav(12.0, |time| [tone(440.0 * time, time); 2]));
    let ogg = Assets::of(&folder, "").ogg("a/1").clone();
    let starts = (0..ogg.len()).filter(|at| ogg[*at..].starts_with(b"OggS")).collect();
    (ogg, starts)
}

/// Files on which `JOrbisAudioStream.readPage` or `readPacket` throws after the headers, with what `check` calls them.
fn throwing(ogg: &[u8], pages: &[usize]) -> [(Vec<u8>, &'static str); 4] {
    let mut flipped = ogg.to_vec();
    flipped[pages[3] + 99] ^= 1;
    [
        ([ogg, ogg].concat(), "more than one stream"),
        ([ogg, b"TAG", &[b' '; 125]].concat(), "a tag"),
        (flipped, "damaged or missing page"),
        ([&ogg[..pages[3]], &ogg[pages[4]..]].concat(), "damaged or missing page"),
    ]
}

#[test]
fn only_a_whole_ogg_file_goes_in_unchanged() {
    let (ogg, pages) = long_ogg();
    let cut = [ogg.len() - 9, pages[pages.len() - 1]].map(|length| ogg[..length].to_vec());
    let folder = Folder::new("--- spec/a.toml\n[sound.a]");
    for file in throwing(&ogg, &pages).map(|(file, _)| file).into_iter().chain(cut) {
        folder.write("sounds/a.ogg", &file);
        let assets = Assets::of(&folder, "");
        assert!(*assets.ogg("a/1") != file);
        let list: Value = serde_json::from_slice(&assets.0["assets/t/sounds.json"]).unwrap();
        let is_long = Heard::of(assets.ogg("a/1")).channels[0].len() > 10 * RATE as usize;
        assert_eq!(list["a"]["sounds"][0]["stream"] == true, is_long);
    }
    folder.write("sounds/a.ogg", &ogg[..pages[2] - 9]);
    let errors = folder.run("build").exits(1).err;
    assert!(errors.contains("is damaged or cut short") && errors.contains("spec/a.toml:1"), "{errors}");
}

/// `SoundBufferLibrary.getCompleteBuffer` gives nothing after a throw, while `Channel.pumpBuffers` only logs it.
#[test]
fn check_tells_which_ogg_files_the_game_fails_on() {
    let (ogg, pages) = long_ogg();
    let folder =
        Folder::new("--- pack.mcmeta\n{\"pack\": {\"description\": \"\", \"min_format\": 84, \"max_format\": 84}}");
    let check = |file: &[u8], sounds: &Value| {
        folder.write("assets/t/sounds/a.ogg", file);
        folder.write("assets/t/sounds.json", json!({ "a": { "sounds": sounds } }).to_string());
        folder.run("check .")
    };
    let (whole, streamed) = (json!(["t:a"]), json!([{ "name": "t:a", "stream": true }]));
    let chained = ([&ogg, FLOOR_0].concat(), "more than one stream");
    for (file, what) in throwing(&ogg, &pages).into_iter().chain([chained]) {
        // With no event here, one of the game's may stream it.
        for (sounds, status) in [(&whole, 1), (&json!([{ "name": "t:a" }]), 1), (&streamed, 0), (&json!([]), 0)] {
            assert!(check(&file, sounds).exits(status).err.contains(what), "{what}");
        }
    }
    for length in [40, pages[1], pages[2] - 9] {
        assert!(check(&ogg[..length], &streamed).exits(1).err.contains("cut short in its headers"));
    }
    // `readPage` takes the end of the file for the end of the sound.
    for file in [&ogg[..], &ogg[..ogg.len() - 9], &[&ogg[..], &[7; 26]].concat()] {
        assert_eq!(check(file, &whole).exits(0).err, "");
    }
}
