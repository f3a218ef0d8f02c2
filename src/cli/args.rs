//! The arguments. Scripts rely on these names: add to them, but never change one.

use std::ffi::OsString;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand, value_parser};

use crate::config::preferences::KeyColour;
use crate::fs::Folders;
use crate::game::flipull::stages::STAGES;
use crate::game::tetris::{Level, Mode, Rules, Seed};
use crate::game::{Millis, Region, flipull};
use crate::nes::Alignment;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Theme};
use crate::render::Size;
use crate::source::DEFAULT_ADDRESS;
use crate::source::follow::RoomUrl;
use crate::source::movie::MovieOptions;

/// Redraws NES Tetris, Flipull and Master of Blocks 4 in HD with tournament statistics, live or from replays.
///
/// With no command, opens the window and listens on 127.0.0.1:3338. A demo plays until a source appears.
#[derive(Debug, Parser)]
#[command(name = "stackcast", version)]
pub struct Args {
    #[command(subcommand)]
    pub action: Option<CliCommand>,
    /// Files to open, as if they were dropped on the window. A window that is open already takes them
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub window: WindowArgs,
}

impl Args {
    pub fn read(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Result<Self, clap::Error> {
        let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
        // A bare word that names no file is a mistyped command, and clap suggests the right one.
        let without_files = Self::command().mut_arg("files", |files| files.long("files").hide(true));
        if let Err(error) = without_files.try_get_matches_from(&args)
            && let Some(word) = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string)
            && !word.contains(['.', '/', '\\'])
            && !Path::new(&word).exists()
        {
            return Err(error);
        }
        let args = Self::try_parse_from(args)?;
        if args.action.is_some() && !args.files.is_empty() {
            return Err(Self::command().error(ErrorKind::ArgumentConflict, "files go after the command"));
        }
        if args.action.is_some() && args.window != WindowArgs::default() {
            let hint = "--name, --layout, --size and the window's other flags go after the command";
            return Err(Self::command().error(ErrorKind::ArgumentConflict, hint));
        }
        if let Some(CliCommand::Render(render)) = &args.action
            && let Some(hint) = render.conflict()
        {
            return Err(Self::command().error(ErrorKind::ArgumentConflict, hint));
        }
        Ok(args)
    }
}

#[derive(Debug, clap::Args)]
pub struct Common {
    /// Keep replays and settings here instead of in the platform's folders
    #[arg(long, global = true, env = "STACKCAST_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The region of .ngf files, live sources and played games
    #[arg(long, global = true, value_name = "ntsc|pal")]
    pub region: Option<Region>,
}

#[derive(Debug, Default, clap::Args)]
pub struct RomArgs {
    /// The ROM of a movie. It is kept, and found again by its checksum
    #[arg(long, value_name = "FILE.nes")]
    pub rom: Option<PathBuf>,
    /// A movie's power-on alignment, as `flipull rng --trace` finds it [default: its emulator's]
    #[arg(long, value_name = "DOT,SHORT,DMA")]
    pub alignment: Option<Alignment>,
}

impl RomArgs {
    pub fn options(&self, common: &Common) -> MovieOptions {
        let kept_roms = Folders::new(common.data_dir.as_deref()).map(|folders| folders.roms());
        MovieOptions { rom: self.rom.clone(), kept_roms, alignment: self.alignment }
    }
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct WindowArgs {
    /// The name to show for the first live player and for keyboard games
    #[arg(long)]
    pub name: Option<String>,
    #[arg(long, value_name = "NAME|FILE", help = style_help::<Layout>())]
    pub layout: Option<String>,
    #[arg(long, value_name = "NAME|FILE", help = style_help::<Theme>())]
    pub theme: Option<String>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Start with only the output showing; H brings the controls back
    #[arg(long)]
    pub hide_controls: bool,
    /// Open the output alone, for OBS: see-through where the window can be, else on the key colour
    #[arg(long, conflicts_with = "hide_controls")]
    pub clean: bool,
    /// With --clean, open the controls too, in a second window
    #[arg(long, requires = "clean")]
    pub controls: bool,
    /// Put the output's own window on this colour, even where it could be see-through
    #[arg(long, alias = "key-color", value_name = "#RRGGBB|green|blue|magenta")]
    pub key_colour: Option<KeyColour>,
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Replay games in the window; several files play side by side
    Watch(WatchArgs),
    /// Follow live play from a capture card, an emulator, NESTrisOCR or MoB4
    Live(LiveArgs),
    /// Play on the built-in core
    #[command(subcommand)]
    Play(PlayCommand),
    /// Print each game's statistics
    Stats {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// One line of JSON per game
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        rom: RomArgs,
    },
    /// Rate every placement of NES Tetris with the engine; the profile is estimated unless it is given
    Review(super::review::ReviewArgs),
    /// Let the engine play NES Tetris on the built-in core
    Selfplay(super::selfplay::SelfPlayArgs),
    /// Train the engine's network by self-play
    Train(super::selfplay::TrainArgs),
    /// Save games as .csv or .json stats, as a .png post-game screen, or as .ngf
    Export {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Its ending says which
        #[arg(long, value_name = "X.csv|json|png|ngf")]
        out: PathBuf,
        #[command(flatten)]
        rom: RomArgs,
    },
    /// Work out level+lines for the clear that reached 999,999
    Maxout(MaxoutArgs),
    /// Draw the output to a PNG picture or an MP4 video, with no window
    Render(RenderArgs),
    /// Read NES Tetris from a picture or a video, and save its games
    Scan(super::scan::ScanArgs),
    /// Run a trace's inputs on the core, and print the state after each piece
    Simulate {
        #[arg(value_name = "TRACE.json")]
        trace: PathBuf,
    },
    /// Run an NES ROM on Stackcast's own console, which has no picture or sound
    Cartridge(super::cartridge::CartridgeArgs),
    /// Flipull's solver, deals, routes and RNG
    #[command(subcommand)]
    Flipull(super::flipull::Tool),
    /// Write the script that sends NES Tetris and Flipull from FCEUX, Mesen 2 or BizHawk
    Bridge(super::bridge::BridgeArgs),
    /// The bridge to the real Master of Blocks 4
    #[command(subcommand)]
    Mob4(super::mob4::Tool),
    /// The library of games, and the record tables
    #[command(subcommand)]
    Records(super::records::Tool),
    /// Tournaments: qualifying, matches and a bracket
    #[command(subcommand)]
    Event(super::event::Tool),
    /// Check the graphics adapter, ffmpeg, the port, the folders, sound and pads
    Doctor {
        #[arg(long, value_name = "ADDR", value_parser = address, default_value_t = DEFAULT_ADDRESS)]
        listen: SocketAddr,
    },
    /// Print the token that HTTP commands need, making one if there is none
    Token {
        /// Make a new one; the old one stops working
        #[arg(long)]
        renew: bool,
        /// The view token instead, with which another computer can show the outputs
        #[arg(long)]
        view: bool,
    },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Save the built-in demo game as a replay
    Demo {
        /// A file that does not exist yet
        #[arg(long, value_name = "FILE.stackcast")]
        out: PathBuf,
        /// MoB4's Heaven, in place of NES Tetris
        #[arg(long)]
        mob4: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct WatchArgs {
    /// .ngf files, Stackcast replays, movies, traces or Flipull problems; up to eight
    #[arg(required = true, num_args = 1..=8, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub rom: RomArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, clap::Args)]
pub struct LiveArgs {
    /// A port, or an address and a port; 0.0.0.0:3338 lets other computers in
    #[arg(long, value_name = "ADDR", value_parser = address, default_value_t = DEFAULT_ADDRESS)]
    pub listen: SocketAddr,
    /// Show the players of a NestrisChamps room: wss://HOST/ws/view/LAYOUT/SECRET
    #[arg(long, value_name = "URL")]
    pub follow: Option<RoomUrl>,
    /// Read the game from a capture device, or from a video at its own pace; `scan --devices` lists them
    #[arg(long, value_name = "DEVICE|FILE")]
    pub capture: Option<PathBuf>,
    /// Record and serve /api/state with no window
    #[arg(long)]
    pub headless: bool,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Subcommand)]
pub enum PlayCommand {
    /// NES Tetris: arrows move, X or Up and Z turn, Enter pauses
    Tetris(TetrisArgs),
    /// Flipull: Up and Down move, X or Space throws, Enter pauses
    Flipull(FlipullArgs),
    /// Master of Blocks 4: arrows move and drop, Z, X and C turn, Space holds, Escape pauses
    Mob4(super::mob4::PlayArgs),
}

#[derive(Debug, clap::Args)]
pub struct FlipullArgs {
    /// The puzzle mode, with fixed piles and no timer
    #[arg(long)]
    pub advance: bool,
    /// The first stage, 1 to 50
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=i64::from(STAGES)))]
    pub stage: u8,
    /// Deal the first stage from this seed
    #[arg(long, value_name = "0xHHHH", conflicts_with = "advance")]
    pub seed: Option<flipull::Seed>,
    /// With a wildcard in that pile
    #[arg(long, requires = "seed")]
    pub wild: bool,
    /// Your own copy of the game, for its real stages and deals
    #[arg(long, value_name = "FILE.nes")]
    pub rom: Option<PathBuf>,
    /// Show the aim line and the best throw
    #[arg(long)]
    pub hints: bool,
    /// Let the solver play
    #[arg(long)]
    pub bot: bool,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, clap::Args)]
pub struct TetrisArgs {
    /// The start level, 0 to 255
    #[arg(long, alias = "start-level", default_value_t = 0)]
    level: u8,
    /// A is endless; B is 25 lines
    #[arg(long = "type", value_name = "a|b", value_parser = mode, default_value = "a")]
    mode: Mode,
    /// The B-type garbage height, 0 to 5
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u8).range(..=i64::from(Rules::MAX_HEIGHT)))]
    height: u8,
    /// A TetrisGYM piece set: six hexadecimal digits
    #[arg(long)]
    seed: Option<Seed>,
    /// Stop the game's own score at 999,999, as the cartridge does
    #[arg(long)]
    capped: bool,
    /// Two rows a frame from level 39
    #[arg(long)]
    double_speed: bool,
    /// Let the bot play
    #[arg(long)]
    pub bot: bool,
    #[command(flatten)]
    pub window: WindowArgs,
}

impl TetrisArgs {
    pub fn rules(&self) -> Rules {
        Rules {
            mode: self.mode,
            start_level: Level(self.level),
            height: self.height,
            score_cap: self.capped,
            seed: self.seed,
            double_speed_level: self.double_speed.then_some(Rules::DOUBLE_SPEED_LEVEL),
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct MaxoutArgs {
    /// The score before the clear
    #[arg(long)]
    pub score: u32,
    /// The lines before the clear
    #[arg(long, value_parser = value_parser!(u16).range(..=60_000))]
    pub lines: u16,
    /// The rows cleared; 0 for a max-out by soft drop alone
    #[arg(long, value_parser = value_parser!(u16).range(..=4))]
    pub cleared: u16,
    /// The level after the clear
    #[arg(long)]
    pub level: u8,
    /// Tells whether the clear raised the level; without it, crossing a multiple of ten did
    #[arg(long)]
    pub start_level: Option<u8>,
}

#[derive(Debug, clap::Args)]
pub struct RenderArgs {
    /// .ngf files, Stackcast replays, movies, traces or Flipull problems; up to eight
    #[arg(required = true, num_args = 1..=8, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[arg(long, value_name = "X.png|X.mp4", value_parser = picture_path)]
    pub out: PathBuf,
    /// The moment of a picture; `end`, the default, is the post-game screen
    #[arg(long, value_name = "M:SS|end", value_parser = moment)]
    pub at: Option<RenderTime>,
    /// Where a video begins
    #[arg(long, value_name = "M:SS")]
    pub from: Option<Millis>,
    /// Where a video ends
    #[arg(long, value_name = "M:SS|end", value_parser = moment)]
    pub to: Option<RenderTime>,
    /// A video's pictures a second; 60 by default
    #[arg(long, value_parser = value_parser!(u32).range(1..=120))]
    pub fps: Option<u32>,
    /// 1920x1080 by default, or 1080x1920 for an upright layout
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[arg(long, value_name = "NAME|FILE", default_value = "full", help = style_help::<Layout>())]
    pub layout: String,
    #[arg(long, value_name = "NAME|FILE", default_value = "night", help = style_help::<Theme>())]
    pub theme: String,
    /// Leave out the background
    #[arg(long)]
    pub transparent: bool,
    /// Show Flipull's aim line and best throw
    #[arg(long)]
    pub hints: bool,
    /// Measure Flipull against the best line that erases no five and is no just clear
    #[arg(long)]
    pub rng_safe: bool,
    /// Leave the sound cues out of a video
    #[arg(long)]
    pub mute: bool,
    /// Which game of a file that holds several
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub game: u32,
    #[command(flatten)]
    pub rom: RomArgs,
}

impl RenderArgs {
    pub fn is_video(&self) -> bool {
        has_extension(&self.out, "mp4")
    }

    fn conflict(&self) -> Option<&'static str> {
        if !self.is_video() {
            let has_video_flag = self.from.is_some() || self.to.is_some() || self.fps.is_some();
            return has_video_flag.then_some("--from, --to and --fps are for a video, whose name ends in .mp4");
        }
        if self.at.is_some() {
            return Some("--at is for a picture; a video takes --from and --to");
        }
        self.transparent.then_some("an MP4 video cannot be --transparent")
    }
}

#[derive(Clone, Copy, Debug)]
pub enum RenderTime {
    At(Millis),
    End,
}

fn moment(text: &str) -> Result<RenderTime, &'static str> {
    if text.eq_ignore_ascii_case("end") { Ok(RenderTime::End) } else { text.parse().map(RenderTime::At) }
}

fn mode(text: &str) -> Result<Mode, &'static str> {
    match text {
        "a" | "A" => Ok(Mode::A),
        "b" | "B" => Ok(Mode::B),
        _ => Err("the type is a or b"),
    }
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_known = |path: &PathBuf| has_extension(path, "png") || has_extension(path, "mp4");
    Some(PathBuf::from(text)).filter(is_known).ok_or("the name must end in .png for a picture, or .mp4 for a video")
}

pub(super) fn style_help<T: StyleFile>() -> String {
    let names: Vec<&str> = T::BUILT_IN_FILES.iter().map(|&(name, _)| name).collect();
    format!("{}, one of your own, or a RON file", names.join(", "))
}

/// A port alone stays on loopback.
pub(super) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok(SocketAddr::new(DEFAULT_ADDRESS.ip(), port));
    }
    let found = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("write a port, or an address and a port, such as 127.0.0.1:3338")
}
