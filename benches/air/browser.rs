//! What a browser source at 1080p costs, how fresh its pictures are, and what a stalled one does to memory.

use std::net::{TcpListener, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use stackcast::game::Millis;
use stackcast::game::tetris::{COLUMNS, Field, ROWS};
use stackcast::output::tiles::Tiles;
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::{Gpu, Picture, Size};
use stackcast::session::Playback;
use stackcast::timeline::{AnyRecording, Recording};
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::desktop::{Desktop, free_port};
use super::live;

const FRAMES: u32 = 1800;

/// The steps after a picture is drawn, on their own: reading it back, finding the changes, and sending them.
pub fn cost(game: &Recording) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let mut socket = WebSocket::from_raw_socket(TcpStream::connect(listener.local_addr()?)?, Role::Server, None);
    let (mut viewer, _) = listener.accept()?;
    std::thread::spawn(move || std::io::copy(&mut viewer, &mut std::io::sink()));
    let (gpu, layout, painter, size) =
        (Gpu::headless()?, Layout::built_in("full")?, OverlayPainter::new()?, Size::FULL_HD);
    let (mut picture, mut tiles) = (Picture::new(&gpu), Tiles::default());
    let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(game.clone())]]);
    let (mut read_back, mut find, mut send, mut bytes) = (Duration::ZERO, Duration::ZERO, Duration::ZERO, 0);
    for frame in 0..FRAMES {
        let time = Millis(300_000 + frame * 1000 / 60);
        playback.seek(time);
        let shot = Shot { snapshot: &playback.views(time).into(), layout: &layout, size, transparent: true };
        picture.draw(&gpu, painter.prepare(shot).0)?;
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        let (seen, began) = (tiles.version(), Instant::now());
        let mut read_at = began;
        picture.read_with(&gpu, |rows, stride| {
            read_at = Instant::now();
            tiles.update(size, rows, stride);
        })?;
        let (found_at, mut message) = (Instant::now(), vec![0]);
        tiles.write_changes(seen, &mut message);
        bytes += message.len();
        socket.send(Message::binary(message))?;
        read_back += read_at - began;
        find += found_at - read_at;
        send += found_at.elapsed();
    }
    let [read_back, find, send] = [read_back, find, send].map(|total| total / FRAMES);
    println!("A browser source at 1080p, the mean of {FRAMES} frames of the demo from 5:00");
    println!(
        "  reading back {read_back:.2?}, finding {find:.2?}, sending {send:.2?}, {} KiB",
        bytes / FRAMES as usize / 1024
    );
    Ok(())
}

/// Keeps the centre of each cell of the full layout's board up to date from a message, as lit or not.
fn paint_cells(message: &[u8], cells: &mut [[bool; COLUMNS]; ROWS]) {
    let mut rest = &message[5..];
    while !rest.is_empty() {
        let [left, top, width, height] =
            [0, 2, 4, 6].map(|at| usize::from(u16::from_le_bytes([rest[at], rest[at + 1]])));
        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
            let (x, y) = (744 + 48 * column, 84 + 48 * row);
            if (left..left + width).contains(&x) && (top..top + height).contains(&y) {
                cells[row][column] =
                    rest[8 + ((y - top) * width + x - left) * 4..][..3].iter().any(|&value| value > 100);
            }
        }
        rest = &rest[8 + width * height * 4..];
    }
}

/// Sends one frame, asks for a picture as the page does, and looks whether that picture has the frame.
pub fn latency(desktop: &Desktop, game: &Recording) -> Result<()> {
    let (data, port) = (tempfile::tempdir()?, free_port()?);
    let _app = desktop.launch(&format!("live --headless --listen {port}"), data.path())?;
    sleep(Duration::from_secs(1));
    let (mut producer, mut viewer) = (live::connect(port, "ws")?, live::connect(port, "output/main/tiles")?);
    let (mut cells, mut times, mut fresh) = ([[false; COLUMNS]; ROWS], Vec::new(), 0);
    paint_cells(&viewer.read()?.into_data(), &mut cells);
    // The flash of a clear hides cells, so only frames in which a piece has moved are judged.
    let has_moved = |before: &Field, now: &Field| {
        before.shape().count() == now.shape().count() && now.shape().full_rows().is_empty()
    };
    let frames = live::restless(game);
    for pair in frames.windows(2).take(FRAMES as usize) {
        let began = Instant::now();
        live::send(&mut producer, &pair[1])?;
        sleep(Duration::from_millis(1));
        viewer.send(Message::text("next"))?;
        paint_cells(&viewer.read()?.into_data(), &mut cells);
        if has_moved(&pair[0].field, &pair[1].field) {
            times.push(began.elapsed());
            let sent =
                std::array::from_fn(|row| std::array::from_fn(|column| pair[1].field.get(column, row).is_some()));
            fresh += usize::from(cells == sent);
        }
    }
    times.sort();
    println!(
        "  {fresh} of {} frames were in the next picture, a median of {:.1?} after they were sent",
        times.len(),
        times[times.len() / 2]
    );
    Ok(())
}

pub fn stalled_viewer(desktop: &Desktop, game: &Recording) -> Result<()> {
    let (data, port) = (tempfile::tempdir()?, free_port()?);
    let app = desktop.launch(&format!("live --headless --listen {port}"), data.path())?;
    sleep(Duration::from_secs(1));
    let (_stalled, mut viewer) = (live::connect(port, "output/main/tiles")?, live::connect(port, "output/main/tiles")?);
    let feed = live::feed(port, live::restless(game), Duration::from_secs(50))?;
    println!("One viewer that reads nothing, beside one that does");
    for seconds in [10, 20, 30, 40, 50] {
        let (began, mut pictures) = (Instant::now(), 0);
        while began.elapsed() < Duration::from_secs(10) {
            viewer.read()?;
            viewer.send(Message::text("next"))?;
            pictures += 1;
        }
        println!("  after {seconds} s: {:.1} MiB, {} pictures a second", app.resident_mib()?, pictures / 10);
    }
    live::finish(feed)
}
