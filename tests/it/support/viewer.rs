//! A viewer of an output's tiles, which does what the browser source's page does.

use std::io::Read;
use std::net::{SocketAddr, TcpStream};

use image::{GenericImage, RgbaImage};
use tungstenite::{Message, WebSocket};

pub struct Viewer {
    socket: WebSocket<TcpStream>,
    pub picture: RgbaImage,
    /// Of the last message, as it arrived.
    pub bytes: usize,
    pub is_compressed: bool,
}

impl Viewer {
    /// `target` is what follows `/output/`. The error is the status of a refusal.
    pub fn connect(address: SocketAddr, target: &str) -> Result<Self, u16> {
        match tungstenite::client(format!("ws://{address}/output/{target}"), TcpStream::connect(address).unwrap()) {
            Ok((socket, _)) => {
                let mut viewer = Self { socket, picture: RgbaImage::default(), bytes: 0, is_compressed: false };
                viewer.paint().map(|()| viewer).ok_or(0)
            }
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
                Err(answer.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// Asks for the next picture. None if the connection has ended.
    pub fn next_picture(&mut self) -> Option<&RgbaImage> {
        self.socket.send(Message::text("next")).ok()?;
        self.paint().map(|()| &self.picture)
    }

    fn paint(&mut self) -> Option<()> {
        let message = self.socket.read().ok()?.into_data();
        (self.bytes, self.is_compressed) = (message.len(), message[0] == 1);
        let mut body = Vec::new();
        if self.is_compressed {
            flate2::read::ZlibDecoder::new(&message[1..]).read_to_end(&mut body).unwrap();
        } else {
            body.extend(&message[1..]);
        }
        let number = |at: usize| u32::from(u16::from_le_bytes([body[at], body[at + 1]]));
        if self.picture.dimensions() != (number(0), number(2)) {
            self.picture = RgbaImage::new(number(0), number(2));
        }
        let mut at = 4;
        while at < body.len() {
            let [left, top, width, height] = [0, 2, 4, 6].map(|field| number(at + field));
            let end = at + 8 + (width * height * 4) as usize;
            self.picture
                .copy_from(&RgbaImage::from_raw(width, height, body[at + 8..end].to_vec()).unwrap(), left, top)
                .unwrap();
            at = end;
        }
        Some(())
    }
}
