//! FCEUX's movie: lines of `key value`, and then rows such as `|0|R......A|........||`.

use data_encoding::{BASE64, HEXUPPER_PERMISSIVE};

use super::{Frame, MovieError, MovieFile, WantedRom, collect_rows, is_on, value, without_keys};
use crate::format::to_text;
use crate::nes::{Controllers, Input, Movie, Pad, RAM_BYTES, Region, Setup, Timing};
use crate::timeline::clean_name;

/// From bit 0 of a [`Pad`] up.
const LETTERS: &[u8; 8] = b"RLDUTSBA";
const RESET: u8 = 1;
const POWER: u8 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header(String);

pub fn decode(bytes: &[u8]) -> Result<MovieFile, MovieError> {
    let text = to_text(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let (header, rows) = text.split_at(text.find("\n|").map_or(text.len(), |at| at + 1));
    if value(header, "version") != Some("3") {
        return Err(MovieError::Foreign);
    }
    let setup = setup(header)?;
    let length = value(header, "length").and_then(|length| length.parse().ok()).unwrap_or(usize::MAX);
    let rows = if is_on(header, "binary") {
        let start = bytes.windows(2).position(|pair| pair == b"\n|").map_or(bytes.len(), |at| at + 2);
        let fields = fields(setup.controllers);
        let rows = bytes[start..].chunks(1 + fields.iter().filter(|&&is_pad| is_pad).count());
        collect_rows(rows.take(length).map(|row| binary_row(row, setup.controllers)))
    } else {
        let is_text = |line: &str| ["comment", "subtitle"].iter().any(|key| line.starts_with(key));
        let rows = rows.lines().filter(|line| line.contains('|') && !is_text(line));
        collect_rows(rows.take(length).map(|row| text_row(row, setup.controllers)))
    }?;
    if length != usize::MAX && rows.len() < length {
        return Err(MovieError::Row(rows.len()));
    }
    let checksum = value(header, "romChecksum").map(|text| match text.strip_prefix("base64:") {
        Some(base64) => BASE64.decode(base64.as_bytes()),
        None => HEXUPPER_PERMISSIVE.decode(text.trim_start_matches("0x").as_bytes()),
    });
    let checksums = checksum.transpose().map_err(|_| MovieError::Setting("romChecksum"))?.into_iter().collect();
    let author = header.lines().find_map(|line| line.strip_prefix("comment author "));
    Ok(MovieFile {
        doubt: (setup.timing == Timing::FCEUX_NEW_PPU).then_some(
            "the movie uses FCEUX's new PPU, whose timing Stackcast has only in part; Flipull may lose sync",
        ),
        movie: Movie { setup, rows },
        rom: WantedRom { name: clean_name(value(header, "romFilename").unwrap_or_default()), checksums },
        author: clean_name(author.unwrap_or_default()),
        frame: Frame::Fm2(Header(without_keys(header, &["binary", "length"]))),
    })
}

fn setup(header: &str) -> Result<Setup, MovieError> {
    for (key, what) in [("savestate", "a saved state"), ("saveram", "saved battery RAM")] {
        if value(header, key).is_some_and(|data| !data.is_empty()) {
            return Err(MovieError::NotFromPowerOn(what));
        }
    }
    let unsupported = |what: &str| MovieError::Unsupported(what.to_owned());
    if is_on(header, "FDS") {
        return Err(unsupported("the Famicom Disk System"));
    }
    if value(header, "port2").is_some_and(|device| device != "0") {
        return Err(unsupported("a device on the expansion port"));
    }
    let has_pad = |key| match value(header, key) {
        Some("0") => Ok(false),
        Some("1") | None => Ok(true),
        Some(_) => Err(unsupported("a Zapper or another controller that is not a pad")),
    };
    let controllers = if is_on(header, "fourscore") {
        Controllers::FourScore
    } else {
        match [has_pad("port0")?, has_pad("port1")?] {
            [true, true] if is_on(header, "microphone") => Controllers::Famicom,
            plugged => Controllers::Pads(plugged),
        }
    };
    let ram = match value(header, "RAMInitOption") {
        None | Some("0") => Setup::USUAL_RAM.to_vec(),
        Some("1") => vec![0xFF],
        Some("2") => vec![0],
        Some("3") => {
            let seed = value(header, "RAMInitSeed").and_then(|seed| seed.parse::<i64>().ok());
            random_ram(seed.ok_or(MovieError::Setting("RAMInitSeed"))? as u32)
        }
        Some(_) => return Err(MovieError::Setting("RAMInitOption")),
    };
    let timing = if is_on(header, "NewPPU") { Timing::FCEUX_NEW_PPU } else { Timing::FCEUX };
    let region = if is_on(header, "palFlag") { Region::Pal } else { Region::Ntsc };
    Ok(Setup { region, controllers, ..Setup::new(timing, &ram) })
}

/// The low bytes of xoroshiro128+ in its version of 2016, seeded through SplitMix64.
fn random_ram(seed: u32) -> Vec<u8> {
    let [mut first, mut second] = [1_u64, 2].map(|draws| {
        let mut bits = u64::from(seed).wrapping_add(draws.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    });
    let next = || {
        let (byte, mixed) = (first.wrapping_add(second) as u8, first ^ second);
        first = first.rotate_left(55) ^ mixed ^ mixed << 14;
        second = mixed.rotate_left(36);
        byte
    };
    std::iter::repeat_with(next).take(RAM_BYTES).collect()
}

/// The fields between the commands and the expansion port, and whether each has a pad.
fn fields(controllers: Controllers) -> Vec<bool> {
    match controllers {
        Controllers::FourScore => vec![true; 4],
        _ => controllers.buttons().map(|buttons| buttons != Pad::NONE).to_vec(),
    }
}

/// `next_pad` reads the next field, and is told whether that has a pad.
fn row(commands: u8, controllers: Controllers, mut next_pad: impl FnMut(bool) -> Option<Pad>) -> Option<Input> {
    let mut pads = [Pad::NONE; 4];
    for (pad, has_pad) in pads.iter_mut().zip(fields(controllers)) {
        *pad = next_pad(has_pad)?;
    }
    let [one, two, three, four] = pads;
    Some(Input {
        pads: [one, two],
        more_pads: [three, four],
        // FCEUX puts the microphone on pad 2's Start.
        microphone: controllers == Controllers::Famicom && two.any(Pad::START),
        reset: commands & RESET != 0,
        power: commands & POWER != 0,
    })
}

fn text_row(line: &str, controllers: Controllers) -> Option<Input> {
    let mut fields = line.strip_prefix('|')?.split('|');
    row(fields.next()?.trim().parse().ok()?, controllers, |has_pad| {
        let field = fields.next()?;
        let letters: &[u8; 8] = if has_pad { field.as_bytes().try_into().ok()? } else { b"........" };
        Some(Pad(letters.iter().rfold(0, |bits, letter| bits << 1 | u8::from(!b". ".contains(letter)))))
    })
}

fn binary_row(bytes: &[u8], controllers: Controllers) -> Option<Input> {
    let mut bytes = bytes.iter();
    row(*bytes.next()?, controllers, |has_pad| {
        Some(if has_pad { Pad(bytes.next()?.reverse_bits()) } else { Pad::NONE })
    })
}

/// The rows are always written as text.
pub fn encode(Header(header): &Header, controllers: Controllers, rows: &[Input]) -> Vec<u8> {
    let (mut bytes, fields) = (header.clone().into_bytes(), fields(controllers));
    for row in rows {
        bytes.extend([b'|', b'0' + u8::from(row.reset) * RESET + u8::from(row.power) * POWER, b'|']);
        for (pad, &has_pad) in row.pads.iter().chain(&row.more_pads).zip(&fields) {
            if has_pad {
                bytes
                    .extend((0..).zip(LETTERS).map(|(bit, &letter)| if pad.0 >> bit & 1 != 0 { letter } else { b'.' }));
            }
            bytes.push(b'|');
        }
        bytes.extend(b"|\n");
    }
    bytes
}
