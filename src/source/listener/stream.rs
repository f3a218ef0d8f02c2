//! A client's socket, read so that shutting it down ends the wait.
//!
//! On Windows a shutdown does not wake a thread that is blocked in a read. An emulator that is paused would then keep
//! Stackcast from quitting.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(200);

pub(super) struct ClientStream<'a>(pub &'a TcpStream);

impl Read for ClientStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if cfg!(windows) {
            self.0.set_read_timeout(Some(POLL))?;
            // A read that times out may lose bytes there, and a peek cannot.
            let is_timeout = |error: io::Error| matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock);
            while self.0.peek(&mut [0]).is_err_and(is_timeout) {}
        }
        self.0.read(buffer)
    }
}

impl Write for ClientStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
