//! The real program, on an X server of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", "kill \"$0\"", &self.0.id().to_string()]).status();
        let _ = self.0.wait();
    }
}

impl Running {
    /// Of all its threads. Linux counts it in hundredths of a second.
    pub fn cpu_seconds(&self) -> Result<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(fields.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
    }

    pub fn resident_mib(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("the memory is not given")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }
}

pub struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    pub fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1920x1080x24 -fbdir".split(' '))
            .arg(folder.path());
        let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context("Xvfb")?);
        let number = BufReader::new(server.0.stdout.take().context("Xvfb")?).lines().next().context("Xvfb")??;
        Ok(Self { _server: server, display: format!(":{number}"), folder })
    }

    pub fn launch(&self, words: &str, data: &Path) -> Result<Running> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stackcast"));
        command.args(words.split_whitespace()).arg("--data-dir").arg(data).env("DISPLAY", &self.display);
        Ok(Running(command.env_remove("WAYLAND_DISPLAY").stderr(Stdio::null()).spawn()?))
    }

    /// Reads every eighth row of a part of the screen.
    pub fn sample(&self, columns: Range<u64>, rows: Range<u64>) -> Result<Vec<u8>> {
        // Xvfb's file is a big-endian header, a colour table, and then four bytes a pixel.
        let (file, mut header) = (File::open(self.folder.path().join("Xvfb_screen0"))?, [0; 80]);
        file.read_exact_at(&mut header, 0)?;
        let word = |index: usize| u64::from(u32::from_be_bytes(header.as_chunks().0[index]));
        let (start, stride) = (word(0) + word(19) * 12, word(12));
        let (mut pixels, mut row) = (Vec::new(), vec![0; 4 * (columns.end - columns.start) as usize]);
        for y in rows.step_by(8) {
            file.read_exact_at(&mut row, start + y * stride + 4 * columns.start)?;
            pixels.extend(&row);
        }
        Ok(pixels)
    }

    /// Whether any text is lit in the screen's first rows.
    pub fn has_picture(&self) -> Result<bool> {
        let mut top = vec![0; 1 << 20];
        std::io::Read::read_exact(&mut std::fs::File::open(self.folder.path().join("Xvfb_screen0"))?, &mut top)?;
        Ok(top[1 << 14..].chunks(4).any(|pixel| pixel[..3].iter().all(|&value| value > 200)))
    }
}

pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}
