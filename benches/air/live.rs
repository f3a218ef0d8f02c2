//! A live game for the real program, sent as a NestrisChamps producer sends it.

use std::net::TcpStream;
use std::thread::{JoinHandle, sleep};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use stackcast::format::ntc_frame;
use stackcast::game::Millis;
use stackcast::game::tetris::Frame;
use stackcast::timeline::Recording;
use tungstenite::WebSocket;

pub type Socket = WebSocket<TcpStream>;

pub fn connect(port: u16, path: &str) -> Result<Socket> {
    let stream = TcpStream::connect(("127.0.0.1", port))?;
    stream.set_nodelay(true)?;
    Ok(tungstenite::client(format!("ws://127.0.0.1:{port}/{path}"), stream)?.0)
}

pub fn send(socket: &mut Socket, frame: &Frame) -> Result<()> {
    Ok(socket.send(ntc_frame::Layout::V3.encode(1, frame).into())?)
}

/// The game sped up until its board changes in every frame.
pub fn restless(game: &Recording) -> Vec<Frame> {
    let mut frames = game.frames.clone();
    frames.dedup_by_key(|frame| frame.field);
    frames.into_iter().zip(0..).map(|(frame, index)| Frame { time: Millis(index * 1000 / 60), ..frame }).collect()
}

/// Sends the frames at their own times, for `span`.
pub fn feed(port: u16, frames: Vec<Frame>, span: Duration) -> Result<JoinHandle<Result<()>>> {
    let (mut socket, began) = (connect(port, "ws")?, Instant::now());
    Ok(std::thread::spawn(move || {
        for frame in frames.iter().take_while(|_| began.elapsed() < span) {
            sleep(Duration::from_millis(frame.time.0.into()).saturating_sub(began.elapsed()));
            send(&mut socket, frame)?;
        }
        Ok(())
    }))
}

pub fn finish(feed: JoinHandle<Result<()>>) -> Result<()> {
    feed.join().map_err(|_| anyhow!("the feed has panicked"))?
}
