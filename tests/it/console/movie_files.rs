//! Reading and writing movies, finding their ROMs, and the games in them.

use proptest::prelude::*;
use serde_json::{Value, json};
use stackcast::format::ines;
use stackcast::format::movie::{self, MAX_ROWS, MovieError};
use stackcast::nes::{Console, Controllers, Input, Pad, Region, Timing};

use super::programs::program;
use super::{Folder, bk2, flipull_like, fm2, input_log, path_from, random_rows, zip};
use crate::support::{assert_has, outside_data, read_json, seeded};

fn rows_with_commands() -> Vec<Input> {
    let mut rows = random_rows(30);
    rows[10].reset = true;
    rows[20].power = true;
    rows
}

#[test]
fn an_fm2_reads_the_same_however_it_is_saved() {
    let (rom, rows) = (flipull_like(), rows_with_commands());
    let text = fm2(&rom, "palFlag 1\ncomment author Zoë\n", &rows);
    let clean = movie::decode(text.as_bytes()).unwrap();
    assert_eq!((&clean.movie.rows, clean.movie.setup.region, clean.author.as_str()), (&rows, Region::Pal, "Zoë"));
    assert!(clean.rom.matches(&rom, &ines::decode(&rom).unwrap()) && clean.movie.setup.timing == Timing::FCEUX);

    let header = &text[..text.find('|').unwrap()];
    let packed = rows.iter().flat_map(|row| {
        [u8::from(row.reset) + 2 * u8::from(row.power), row.pads[0].0.reverse_bits(), row.pads[1].0.reverse_bits()]
    });
    for saved in [
        format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().replace('.', " ").into_bytes(),
        format!("length 30\n{text}|0|RLDUTSBA|........||\n").into_bytes(),
        format!("{header}binary 1\n|").bytes().chain(packed).collect(),
    ] {
        let read = movie::decode(&saved).unwrap();
        assert_eq!((&read.movie, &read.rom), (&clean.movie, &clean.rom));
        let longer = [&rows[..], &rows[..3]].concat();
        assert_eq!(movie::decode(&read.encode(&longer).unwrap()).unwrap().movie.rows, longer);
    }
}

#[test]
fn an_fm2s_header_gives_the_ports_and_the_ram() {
    let setup = |keys: &str, row: &str| movie::decode(format!("version 3\n{keys}\n{row}").as_bytes()).unwrap().movie;
    let one_pad = setup("port1 0\nRAMInitOption 1", "|0|.......A|||");
    assert_eq!((one_pad.setup.controllers, one_pad.setup.ram[0]), (Controllers::Pads([true, false]), 0xFF));
    let four = setup("fourscore 1", "|0|........|........|R.......|.......A||");
    assert_eq!((four.setup.controllers, four.rows[0].more_pads), (Controllers::FourScore, [Pad::RIGHT, Pad::A]));
    // As FCEUX 2.6.5 fills it.
    let random = setup("RAMInitOption 3\nRAMInitSeed 1321704737", "|0|........|........||");
    assert_eq!(random.setup.ram[..8], [0x37, 0xFA, 0x00, 0xA0, 0x39, 0xB9, 0xCD, 0x0B]);
}

#[test]
fn a_bk2_is_mapped_by_name_and_survives_being_lengthened() {
    let one_pad = |row: Input| Input { pads: [row.pads[0], Pad::NONE], ..row };
    let (rom, rows) = (flipull_like(), rows_with_commands().into_iter().map(one_pad).collect::<Vec<_>>());
    let settings = r#""RegionOverride":"PAL","InitialWRamStatePattern":[1,2,3]"#;
    let read = movie::decode(&bk2(&rom, "CycleCount 99\r\n", settings, &rows)).unwrap();
    let setup = &read.movie.setup;
    assert_eq!((&read.movie.rows, setup.timing, setup.region), (&rows, Timing::NESHAWK, Region::Pal));
    assert_eq!((setup.controllers, &setup.ram[..4]), (Controllers::Pads([true, false]), &[1, 2, 3, 1][..]));

    let longer = [&rows[..], &rows[..]].concat();
    let again = movie::decode(&read.encode(&longer).unwrap()).unwrap();
    assert_eq!((&again.movie.rows, &again.movie.setup, &again.rom), (&longer, setup, &read.rom));

    let (branch, log) = (input_log(&rows[..1]), input_log(&rows));
    let project =
        zip(&[("Branches/Input Log.txt", branch.as_bytes()), ("Header.txt", b""), ("Input Log.txt", log.as_bytes())]);
    assert_eq!(movie::decode(&project).unwrap().movie.rows, rows);

    let quick = movie::decode(&bk2(&rom, "Core QuickNes\r\n", "", &rows)).unwrap();
    assert!(quick.doubt.is_some() && !quick.movie.setup.timing.has_late_commands);
}

#[test]
fn the_outside_bk2_and_fm2_files_hold_the_same_rows() {
    let Some(data) = outside_data("console/rng") else { return };
    for name in ["plain", "dmc"] {
        let read = |extension| std::fs::read(data.join(name).with_extension(extension)).unwrap();
        let ([bk2, fm2], rom) = (["bk2", "fm2"].map(|it| movie::decode(&read(it)).unwrap()), read("nes"));
        assert!(bk2.movie.rows.len() == 1200 && bk2.movie.rows == fm2.movie.rows);
        assert!([bk2, fm2].iter().all(|movie| movie.rom.matches(&rom, &ines::decode(&rom).unwrap())));
    }
}

#[test]
fn a_movie_that_cannot_be_played_is_named_with_its_cause() {
    let (folder, rom, rows) = (Folder::new(), flipull_like(), random_rows(5));
    folder.write("game.nes", &rom);
    let whole = bk2(&rom, "", "", &rows);
    let log_at = whole.windows(7).position(|bytes| bytes == b"[Input]").unwrap();
    let mut flipped = whole.clone();
    flipped[log_at + 110] ^= 4;
    let mut huge = whole.clone();
    let directory = huge.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&0x4000_0000_u32.to_le_bytes());
    let with_log = |log: &str| zip(&[("Header.txt", b"Platform NES"), ("Input Log.txt", log.as_bytes())]);
    let cases: [(&str, Vec<u8>, &str); 18] = [
        ("fm2", vec![], "not a movie"),
        ("fm2", fm2(&rom, "", &[]).into(), "no rows"),
        ("fm2", fm2(&rom, "savestate base64:AAAA\n", &rows).into(), "starts from a saved state"),
        ("fm2", fm2(&rom, "port1 2\n", &rows).into(), "Zapper"),
        ("fm2", (fm2(&rom, "", &rows) + "|0|..L.").into(), "row 5 of the input is damaged"),
        ("fm2", (fm2(&rom, "", &rows) + "0|........|........||\n|0|........|........||").into(), "row 5 of"),
        ("fm2", fm2(&rom, "length 9\n", &rows).into(), "row 5 of the input is damaged or cut short"),
        ("bk2", bk2(&rom, "StartsFromSavestate True\r\n", "", &rows), "starts from a saved state"),
        ("tasproj", bk2(&rom, "StartsFromSaveRam True\r\n", "", &rows), "saved battery RAM"),
        ("bk2", bk2(&rom, "Platform SNES\r\n", "", &rows), "the platform \"SNES\""),
        ("bk2", bk2(&rom, "Core SubNESHawk\r\n", "", &rows), "SubNESHawk"),
        ("bk2", bk2(&rom, "", "\"RegionOverride\":3", &rows), "Dendy"),
        ("bk2", bk2(&rom, "", "}", &rows), "\"SyncSettings.json\" cannot be read"),
        ("bk2", with_log(&input_log(&rows).replace("P1 A", "P2 Zapper X")), "P2 Zapper X"),
        ("bk2", zip(&[("notes.txt", b"")]), "not a BizHawk movie"),
        ("bk2", whole[..whole.len() / 2].to_vec(), "damaged or truncated"),
        ("bk2", flipped, "damaged or truncated"),
        ("bk2", huge, "too large"),
    ];
    for (extension, bytes, cause) in cases {
        folder.write(&format!("bad.{extension}"), bytes);
        let ran = folder.run(&format!("stats bad.{extension} --rom game.nes"));
        assert!(
            ran.status == Some(1) && ran.err.contains(&format!("bad.{extension}: ")) && ran.err.contains(cause),
            "{cause}: {}",
            ran.err
        );
    }
    let endless = format!("version 3\nport0 0\nport1 0\nbinary 1\n|{}", "\0".repeat(MAX_ROWS + 1));
    assert_eq!(movie::decode(endless.as_bytes()), Err(MovieError::TooLong));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_damaged_movie_is_refused_or_can_be_written_again(is_bk2: bool, changes: [(prop::sample::Index, u8); 2]) {
        let (rom, rows) = ([b"NES\x1a\x01\x00".as_slice(), &[0; 0x400A]].concat(), random_rows(3));
        let mut bytes = if is_bk2 { bk2(&rom, "", "", &rows) } else { fm2(&rom, "", &rows).into() };
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(read) = movie::decode(&bytes) {
            prop_assert_eq!(movie::decode(&read.encode(&read.movie.rows).unwrap()).unwrap().movie, read.movie);
        }
    }
}

#[test]
fn a_rom_is_chosen_once_and_a_wrong_one_is_refused() {
    let (folder, rom) = (Folder::new(), flipull_like());
    folder.write("run.fm2", fm2(&rom, "", &random_rows(20)));
    folder.write("run.bk2", bk2(&rom, "", "", &random_rows(20)));
    folder.write("other.nes", program(8, 3, &[]));
    folder.write("mmc3.nes", [&rom[..6], &[0x40], &rom[7..]].concat());
    let game = folder.write("game.nes", &rom);

    folder.assert_fails("flipull rng --movie run.fm2", "run.fm2: this movie needs its ROM, \"game\" (MD5 ");
    folder.assert_fails("flipull rng --movie run.fm2 --rom mmc3.nes", "mmc3.nes: this ROM uses mapper 4");
    let first = folder.output("flipull rng --movie run.fm2 --rom game.nes");
    std::fs::remove_file(game).unwrap();
    assert_eq!(folder.output("flipull rng --movie run.fm2"), first);
    assert_eq!(folder.output("flipull rng --movie run.bk2").lines().count(), 21);
    folder.assert_fails("flipull rng --movie run.fm2 --rom other.nes", "other.nes: this is the wrong ROM");
    folder.assert_fails("stats run.fm2", "run.fm2: no game of NES Tetris, TetrisGYM or Flipull");
    folder.assert_fails("stats other.nes", "this is a ROM");
}

#[test]
fn the_two_tetrisgym_movies_give_their_games() {
    let (Some(data), Some(rom)) = (outside_data("console/movies"), path_from("STACKCAST_GYM_ROM")) else { return };
    let folder = Folder::new();
    folder.copy(&rom, "gym.nes");
    for name in ["a18", "pal18"] {
        folder.copy(&data.join(format!("{name}.fm2")), "game.fm2");
        let expected = read_json(&data.join(format!("{name}.expected.json")));
        let game = &expected["games"][0];
        let stats: Value = serde_json::from_str(&folder.output("stats game.fm2 --rom gym.nes --json")).unwrap();
        let region = expected["region"].as_str().unwrap().to_lowercase();
        assert_has(
            &stats,
            &json!({"score": game["score"], "lines": game["lines"], "level": game["level"], "pieces": game["pieces"], "region": region}),
        );
        assert_has(
            &stats,
            &json!({"start_level": 18, "ending": "topout", "source": "movie", "partial": false, "practice": null}),
        );

        let movie = movie::decode(&std::fs::read(folder.path("game.fm2")).unwrap()).unwrap().movie;
        let mut console = Console::power_on(ines::decode(&std::fs::read(&rom).unwrap()).unwrap(), &movie.setup);
        movie.rows[..game["rows_played"].as_u64().unwrap() as usize].iter().for_each(|&row| console.run_row(row));
        let ram = &console.bus.ram;
        assert_eq!(format!("{:02X}{:02X}", ram[0x17], ram[0x18]), game["rng_0017_0018"]);
        assert_eq!(format!("{:08X}", crc32fast::hash(&ram[0x400..0x4C8])), game["board_crc32"]);
    }
}
