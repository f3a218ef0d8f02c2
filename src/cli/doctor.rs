//! `stackcast doctor`: what this computer offers, and what to do about what it lacks. It changes nothing.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::args::Common;
use super::launch::folders;
use crate::config::SettingsFile;
use crate::fs::{Folders, draft_for};
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Theme};
use crate::render::Gpu;
use crate::sound;
use crate::source::capture::Ffmpeg;
use crate::source::pads;

const LEFT_OUT: &str = "left out of this build; `scripts/start` or `cargo install --features full` includes it";

enum Finding {
    Fine(String),
    /// Only a part of Stackcast suffers.
    Note(String),
    Fault(String),
}

use Finding::{Fault, Fine, Note};

/// The status is 1 if anything is a fault.
pub fn report(common: &Common, address: SocketAddr) -> Result<ExitCode> {
    let folders = folders(common)?;
    let build = format!("{} for {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    let findings = [
        ("Stackcast", Fine(build)),
        ("Adapter", adapter()),
        ("ffmpeg", Ffmpeg::find().map_or_else(|missing| Note(missing.to_string()), |ffmpeg| Fine(version(&ffmpeg)))),
        ("Port", port(address)),
        ("Data", folder(&folders.data)),
        ("Replays", folder(&folders.replays)),
        ("Settings", settings(&folders.settings)),
        ("Look", style(&folders)),
        (
            "Sound",
            match sound::device_name() {
                Some(name) => Fine(name),
                None => Note(if sound::IS_BUILT_IN { "no device, so games are silent" } else { LEFT_OUT }.to_owned()),
            },
        ),
        (
            "Pads",
            match pads::connected().join(", ") {
                _ if !pads::IS_BUILT_IN => Note(LEFT_OUT.to_owned()),
                names if names.is_empty() => Fine("none is plugged in".to_owned()),
                names => Fine(names),
            },
        ),
    ];
    for (subject, finding) in &findings {
        let (mark, text) = match finding {
            Fine(text) => ("ok", text),
            Note(text) => ("note", text),
            Fault(text) => ("FAULT", text),
        };
        writeln!(io::stdout(), "{mark:<7}{subject:<11}{text}")?;
    }
    Ok(ExitCode::from(u8::from(findings.iter().any(|(_, finding)| matches!(finding, Fault(_))))))
}

fn adapter() -> Finding {
    match Gpu::headless().map(|gpu| gpu.adapter.get_info()) {
        Ok(info) if info.device_type == wgpu::DeviceType::Cpu => {
            Note(format!("{}, {}: it draws in software, so keep the window at 720p", info.name, info.backend))
        }
        Ok(info) => Fine(format!("{}, {}, {} {}", info.name, info.backend, info.driver, info.driver_info)),
        Err(error) => Fault(error.to_string()),
    }
}

fn version(ffmpeg: &Ffmpeg) -> String {
    let banner = ffmpeg.command().arg("-version").output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&banner).split_whitespace().skip(1).take(2).collect::<Vec<_>>().join(" ")
}

fn port(address: SocketAddr) -> Finding {
    match TcpListener::bind(address) {
        Ok(_) => Fine(format!("{address} is free")),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Note(format!(
            "{address} is taken. Unless by a running Stackcast, close that program or use `live --listen`"
        )),
        Err(error) => Fault(format!("{address}: {error}")),
    }
}

/// Tries the folder, or the nearest one above it that exists.
fn folder(path: &Path) -> Finding {
    let nearest = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let probe = draft_for(&nearest.join("probe"));
    match std::fs::write(&probe, "probe").and(std::fs::remove_file(&probe)) {
        Ok(()) if nearest == path => Fine(path.display().to_string()),
        Ok(()) => Fine(format!("{}, which is made when it is needed", path.display())),
        Err(error) => Fault(format!("{} cannot be written: {error}", path.display())),
    }
}

fn settings(path: &Path) -> Finding {
    match (SettingsFile::open(path), folder(path.parent().unwrap_or(path))) {
        (Err(error), _) => Fault(error.to_string()),
        (_, fault @ Fault(_)) => fault,
        _ => Fine(path.display().to_string()),
    }
}

fn style(folders: &Folders) -> Finding {
    let settings = SettingsFile::open(&folders.settings).map(|file| file.settings().clone()).unwrap_or_default();
    match Layout::load(&settings.layout, Some(folders)).and(Theme::load(&settings.theme, Some(folders))) {
        Ok(_) => Fine(format!("{}, {}", settings.layout, settings.theme)),
        Err(error) => Note(error.to_string()),
    }
}
