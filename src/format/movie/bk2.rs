//! BizHawk's movie: a zip archive of a header, the core's settings and an input log. A `.tasproj` only adds members.

use data_encoding::{BASE64, HEXUPPER_PERMISSIVE};
use serde_json::Value;

use super::{Frame, MovieError, MovieFile, WantedRom, archive, collect_rows, is_on, value, without_keys};
use crate::format::to_text;
use crate::nes::{Controllers, Input, Movie, Pad, Region, Setup, Timing};
use crate::timeline::clean_name;

const HEADER: &str = "Header.txt";
const INPUT_LOG: &str = "Input Log.txt";
const SETTINGS: &str = "SyncSettings.json";
/// These are carried into a longer movie as they are.
const KEPT: [&str; 4] = ["BizState 1.0", "BizVersion.txt", "Comments.txt", "Subtitles.txt"];

/// Each with its name in the log's key, and its letter in a row.
const BUTTONS: [(Pad, &str, char); 8] = [
    (Pad::UP, "Up", 'U'),
    (Pad::DOWN, "Down", 'D'),
    (Pad::LEFT, "Left", 'L'),
    (Pad::RIGHT, "Right", 'R'),
    (Pad::START, "Start", 'S'),
    (Pad::SELECT, "Select", 's'),
    (Pad::B, "B", 'B'),
    (Pad::A, "A", 'A'),
];

/// What one character of a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Bar,
    Reset,
    Power,
    Microphone,
    /// The pad from 0, and the button with its letter.
    Button(usize, Pad, char),
}

impl Column {
    fn named(name: &str) -> Result<Self, MovieError> {
        let button = || {
            let (pad, name) = name.strip_prefix('P')?.split_once(' ')?;
            let &(button, _, letter) = BUTTONS.iter().find(|button| button.1 == name)?;
            Some(Self::Button(["1", "2", "3", "4"].iter().position(|&number| number == pad)?, button, letter))
        };
        match name {
            "Reset" => Ok(Self::Reset),
            "Power" => Ok(Self::Power),
            "P2 Microphone" => Ok(Self::Microphone),
            "Reset Cycle" => Err(MovieError::Unsupported("SubNESHawk's input within frames".to_owned())),
            _ => button().ok_or_else(|| MovieError::Unsupported(format!("the control \"{}\"", clean_name(name)))),
        }
    }

    fn press(self, row: &mut Input) {
        match self {
            Self::Bar => {}
            Self::Reset => row.reset = true,
            Self::Power => row.power = true,
            Self::Microphone => row.microphone = true,
            Self::Button(pad @ ..2, button, _) => row.pads[pad].0 |= button.0,
            Self::Button(pad, button, _) => row.more_pads[pad % 2].0 |= button.0,
        }
    }

    fn letter(self, row: &Input) -> char {
        let (is_down, letter) = match self {
            Self::Bar => (true, '|'),
            Self::Reset => (row.reset, 'r'),
            Self::Power => (row.power, 'P'),
            Self::Microphone => (row.microphone, 'M'),
            Self::Button(pad, button, letter) => ([row.pads, row.more_pads][pad / 2][pad % 2].any(button), letter),
        };
        if is_down { letter } else { '.' }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Members {
    key: String,
    columns: Vec<Column>,
    others: Vec<(&'static str, Vec<u8>)>,
}

pub fn decode(bytes: &[u8]) -> Result<MovieFile, MovieError> {
    let needed = |name| archive::member(bytes, name)?.ok_or(MovieError::Missing(name));
    let header = to_text(&needed(HEADER)?).into_owned();
    let is_quicknes = check_header(&header)?;
    let log = needed(INPUT_LOG)?;
    let log = to_text(&log);
    let key = log.lines().find_map(|line| line.strip_prefix("LogKey:")).ok_or(MovieError::Setting("LogKey"))?;
    let columns = columns(key)?;
    let rows = collect_rows(
        log.lines().filter(|line| line.contains('|') && !line.starts_with("LogKey:")).map(|line| row(line, &columns)),
    )?;

    let settings = archive::member(bytes, SETTINGS)?;
    let mut setup = setup(&header, &to_text(settings.as_deref().unwrap_or_default()), &columns)?;
    setup.timing.has_late_commands = !is_quicknes;
    let mut checksums = Vec::new();
    for key in ["SHA1", "MD5"] {
        if let Some(text) = value(&header, key).filter(|text| !text.is_empty()) {
            let digits = text.rsplit(':').next().unwrap_or_default();
            checksums.push(HEXUPPER_PERMISSIVE.decode(digits.as_bytes()).map_err(|_| MovieError::Setting(key))?);
        }
    }
    // The counts would be wrong for a movie of another length.
    let mut others = vec![(HEADER, without_keys(&header, &["CycleCount", "VBlankCount"]).into_bytes())];
    others.extend(settings.map(|settings| (SETTINGS, settings)));
    for name in KEPT {
        others.extend(archive::member(bytes, name)?.map(|member| (name, member)));
    }
    Ok(MovieFile {
        movie: Movie { setup, rows },
        rom: WantedRom { name: clean_name(value(&header, "GameName").unwrap_or_default()), checksums },
        author: clean_name(value(&header, "Author").filter(|&name| name != "default user").unwrap_or_default()),
        doubt: is_quicknes
            .then_some("the movie is for QuickNES and is played on NesHawk's timing, so it may lose sync"),
        frame: Frame::Bk2(Members { key: key.to_owned(), columns, others }),
    })
}

/// Says whether the core is QuickNES.
fn check_header(header: &str) -> Result<bool, MovieError> {
    for (key, what) in [("StartsFromSavestate", "a saved state"), ("StartsFromSaveRam", "saved battery RAM")] {
        if is_on(header, key) {
            return Err(MovieError::NotFromPowerOn(what));
        }
    }
    if let Some(platform) = value(header, "Platform").filter(|&platform| platform != "NES") {
        return Err(MovieError::Unsupported(format!("the platform \"{}\"", clean_name(platform))));
    }
    let core = value(header, "Core").unwrap_or("NesHawk");
    match core.to_lowercase().as_str() {
        "neshawk" => Ok(false),
        "quicknes" | "quickernes" => Ok(true),
        _ => Err(MovieError::Unsupported(format!("the timing of the core \"{}\"", clean_name(core)))),
    }
}

/// In the key, `#` opens a field and `|` ends a name.
fn columns(key: &str) -> Result<Vec<Column>, MovieError> {
    let mut columns = vec![Column::Bar];
    for field in key.trim().split('#').skip(1) {
        for name in field.split_terminator('|') {
            columns.push(Column::named(name)?);
        }
        columns.push(Column::Bar);
    }
    Ok(columns)
}

fn row(line: &str, columns: &[Column]) -> Option<Input> {
    let (mut row, mut letters) = (Input::default(), line.trim_end().chars());
    for &column in columns {
        let letter = letters.next().filter(|&letter| (letter == '|') == (column == Column::Bar))?;
        if letter != '.' && letter != ' ' {
            column.press(&mut row);
        }
    }
    letters.all(|letter| letter == '|').then_some(row)
}

/// The key shows what is plugged in.
fn setup(header: &str, settings: &str, columns: &[Column]) -> Result<Setup, MovieError> {
    let settings: Value = match settings.trim() {
        "" => Value::Null,
        json => serde_json::from_str(json).map_err(|_| MovieError::Setting(SETTINGS))?,
    };
    let settings = &settings["o"];
    let region = match settings["RegionOverride"].to_string().trim_matches('"') {
        "0" | "Default" | "null" if is_on(header, "PAL") => Region::Pal,
        "0" | "Default" | "null" | "1" | "NTSC" => Region::Ntsc,
        "2" | "PAL" => Region::Pal,
        "3" | "Dendy" => return Err(MovieError::Unsupported("the Dendy's timing".to_owned())),
        _ => return Err(MovieError::Setting("RegionOverride")),
    };
    let ram = match &settings["InitialWRamStatePattern"] {
        Value::Null => Some(Vec::new()),
        Value::String(base64) => BASE64.decode(base64.as_bytes()).ok(),
        bytes => serde_json::from_value(bytes.clone()).ok(),
    };
    let ram = ram.ok_or(MovieError::Setting("InitialWRamStatePattern"))?;
    let has_pad = |pad| columns.iter().any(|column| matches!(column, Column::Button(own, ..) if *own == pad));
    let controls = &settings["Controls"];
    let controllers = match [0, 1, 2].map(has_pad) {
        [_, _, true] if controls["Famicom"] == true => {
            return Err(MovieError::Unsupported("a device on the expansion port".to_owned()));
        }
        _ if controls["NesLeftPort"] == "UnpluggedNES" && has_pad(0) => {
            return Err(MovieError::Unsupported("a lone pad in the right port".to_owned()));
        }
        [_, _, true] => Controllers::FourScore,
        _ if controls["Famicom"] == true => Controllers::Famicom,
        [one, two, false] => Controllers::Pads([one, two]),
    };
    Ok(Setup {
        region,
        controllers,
        ..Setup::new(Timing::NESHAWK, if ram.is_empty() { &Setup::USUAL_RAM } else { &ram })
    })
}

pub fn encode(members: &Members, rows: &[Input]) -> Result<Vec<u8>, MovieError> {
    let mut log = format!("[Input]\r\nLogKey:{}\r\n", members.key);
    for row in rows {
        log.extend(members.columns.iter().map(|column| column.letter(row)).chain(['\r', '\n']));
    }
    log += "[/Input]\r\n";
    let others = members.others.iter().map(|(name, bytes)| (*name, bytes.as_slice()));
    archive::pack(others.chain([(INPUT_LOG, log.as_bytes())]))
}
