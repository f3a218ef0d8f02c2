//! An emulator that runs the script as Stackcast writes it out, a few frames at a time.

use std::io::{BufRead, BufReader, Lines, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use stackcast::game::Region;
use tempfile::TempDir;

use crate::support::{fixture, run, skip, wait_for};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// The real one. The others are mocks.
    Fceux,
    Mesen,
    /// With its network access not allowed.
    MesenLocked,
    BizHawk,
    /// With no LuaSocket, and its own client connected at launch.
    BizHawkComm,
}

pub struct Rig {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    _folder: TempDir,
}

/// The command, up to the script that it is to load.
pub fn fceux(folder: &Path, region: Region) -> Option<Command> {
    // Debian keeps it off the usual path.
    let path = std::env::var_os("PATH").unwrap_or_default();
    let places = std::env::split_paths(&path).chain(["/usr/games".into()]);
    let program = places.map(|place| place.join("fceux")).find(|it| it.is_file()).or_else(|| skip("FCEUX"))?;
    std::fs::create_dir(folder.join(".fceux")).unwrap();
    std::fs::write(folder.join(".fceux/fceux.cfg"), "SDL.VideoDriver = 1\nSDL.AutoDetectPAL = 0\n").unwrap();
    let mut command = Command::new(program);
    command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).env("XDG_CONFIG_HOME", folder);
    command.env("QT_QPA_PLATFORM", "offscreen").env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    command.args(["--sound", "0", "--pal", if region == Region::Pal { "1" } else { "0" }, "--loadlua"]);
    Some(command)
}

impl Rig {
    pub fn start(host: Host, region: Region, rom: &[u8], to: SocketAddr) -> Option<Self> {
        Self::with_secret(host, region, rom, to, "")
    }

    pub fn with_secret(host: Host, region: Region, rom: &[u8], to: SocketAddr, secret: &str) -> Option<Self> {
        let has_sockets = Command::new("lua5.4").args(["-e", "require 'socket'"]).output();
        has_sockets.ok().filter(|ran| ran.status.success()).or_else(|| skip("Lua 5.4 with LuaSocket"))?;
        let folder = TempDir::new().unwrap();
        let rom_path = folder.path().join("tape.nes");
        std::fs::write(&rom_path, rom).unwrap();
        let script = run(&format!("bridge --to {to} --secret"), &[&secret, &"--out", &folder.path()]).out;
        let mut command = if host == Host::Fceux { fceux(folder.path(), region)? } else { Command::new("lua5.4") };
        let name = ["fceux", "mesen", "mesen-locked", "bizhawk", "bizhawk-comm"][host as usize];
        command.arg(fixture("emulator-driver.lua")).arg(&rom_path);
        command.env("BRIDGE_HOST", name).env("BRIDGE_ROM", &rom_path).env("BRIDGE_SCRIPT", script.trim_end());
        command.env("BRIDGE_REGION", region.name()).env("BRIDGE_PORT", to.port().to_string());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut rig = Self { answers: BufReader::new(child.stdout.take().unwrap()).lines(), child, _folder: folder };
        rig.answer();
        // The console starts up, and the program clears RAM.
        rig.run(10);
        Some(rig)
    }

    #[track_caller]
    fn answer(&mut self) -> String {
        self.answers.find_map(|line| Some(line.ok()?.strip_prefix('@')?.to_owned())).expect("the emulator has ended")
    }

    /// Returns the script's latest message on screen.
    #[track_caller]
    pub fn run(&mut self, frames: usize) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{frames}").unwrap();
        self.answer()
    }

    #[track_caller]
    pub fn run_until_it_says(&mut self, text: &str) {
        wait_for(text, || self.run(1).contains(text).then_some(()));
    }

    /// Starts the tape, and runs `frames` of it.
    #[track_caller]
    pub fn play(&mut self, frames: usize) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "go").unwrap();
        self.answer();
        self.run(frames)
    }

    /// Runs on until `check` gives a value, so that the script sends what it still holds.
    #[track_caller]
    pub fn run_until<T>(&mut self, what: &str, mut check: impl FnMut() -> Option<T>) -> T {
        wait_for(what, || {
            self.run(1);
            check()
        })
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
