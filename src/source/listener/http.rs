//! The little HTTP that the port speaks: reading one request, and deciding on it.

use std::io::{self, Read, Write};
use std::net::{IpAddr, TcpStream};
use std::time::Instant;

use super::limits::{MAX_REQUEST_BYTES, REQUEST_TIMEOUT};
use super::{Call, Declined};

pub(super) enum Route {
    State,
    Command(Call),
    Output(OutputRequest),
    EventPage(EventRequest),
    /// A request under `/api/` from a web page, such as a Stream Deck plug-in. It is served only if the token is right.
    FromPage {
        token: String,
        route: Box<Route>,
    },
    /// A browser asks whether a page may send its token in a header.
    Preflight,
    /// `secret` is the last segment of the path.
    WebSocket {
        accept: String,
        secret: String,
    },
    /// A mistake of no consequence, with its status line and an explanation.
    Miss(&'static str, &'static str),
    /// A request that the user should hear of.
    Forbidden(&'static str),
}

/// A request under `/output/`.
pub struct OutputRequest {
    /// What follows that.
    pub path: String,
    pub token: String,
    pub peer: IpAddr,
    /// For [`switch_protocols`], if a WebSocket is asked for.
    pub websocket_accept: Option<String>,
}

/// A request for `/event`, or under it.
pub struct EventRequest {
    /// Its name is what follows `/event/`.
    pub call: Call,
    pub is_post: bool,
}

/// A page may load its own script and reach its own port, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; \
    frame-ancestors 'none'";

pub(super) const FROM_A_PAGE: &str = "it came from a web page";
/// The headers with which a page of any origin may read the answer.
pub(super) const FOR_ANY_PAGE: &str =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Headers: Authorization\r\n";

const BAD_REQUEST: Route = Route::Miss("400 Bad Request", "The request is not valid HTTP.");

/// Reads on from `bytes` to the end of the request's head, and leaves in `bytes` what follows it.
pub(super) fn read_request(mut socket: &TcpStream, bytes: &mut Vec<u8>, peer: IpAddr) -> io::Result<Route> {
    let deadline = Instant::now() + REQUEST_TIMEOUT;
    loop {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(bytes) {
            Ok(httparse::Status::Complete(length)) => {
                let route = route(&request, peer);
                bytes.drain(..length);
                socket.set_read_timeout(None)?;
                return Ok(route);
            }
            Ok(_) if bytes.len() >= MAX_REQUEST_BYTES => {
                return Ok(Route::Miss("431 Request Header Fields Too Large", "The request is too long."));
            }
            Ok(_) => {}
            Err(_) => return Ok(BAD_REQUEST),
        }
        // A timeout of zero is an error, which ends the connection as it should.
        socket.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        let mut chunk = [0; 1024];
        match socket.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            length => bytes.extend(&chunk[..length]),
        }
    }
}

fn route(request: &httparse::Request, peer: IpAddr) -> Route {
    let header = |name: &str| {
        request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value)
    };
    let target = request.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let output = path.strip_prefix("/output/");
    let event = path.strip_prefix("/event").filter(|rest| rest.is_empty() || rest.starts_with('/'));
    let is_own_page =
        |origin: &[u8]| output.or(event).is_some() && origin.strip_prefix(b"http://") == header("host").or(Some(b""));
    let is_api = path.starts_with("/api/") && header("upgrade").is_none();
    if header("origin").is_some_and(|origin| !is_api && !is_own_page(origin)) {
        return Route::Forbidden(FROM_A_PAGE);
    }
    // A page can reach this port under its own site's name, by pointing that name here.
    let own_name = gethostname::gethostname();
    if header("host")
        .is_some_and(|host| !names_this_computer(&String::from_utf8_lossy(host), &own_name.to_string_lossy()))
    {
        return Route::Forbidden("its Host is neither an address nor this computer's name");
    }
    let call = |name: &str| Call::new(name.trim_end_matches('/'), query, header("authorization"));
    // A Stream Deck's own action can only GET.
    let command = path.strip_prefix("/api/command/").filter(|_| matches!(request.method, Some("GET" | "POST")));
    let is_state = path.trim_end_matches('/') == "/api/state" && request.method == Some("GET");
    if is_api && header("origin").is_some() {
        let route = match command {
            Some(name) => Route::Command(call(name)),
            None if is_state => Route::State,
            None if request.method == Some("OPTIONS") => return Route::Preflight,
            None => return Route::Forbidden(FROM_A_PAGE),
        };
        return Route::FromPage { token: call("").token, route: Box::new(route) };
    }
    if let Some(name) = command {
        return Route::Command(call(name));
    }
    let is_upgrade = header("upgrade").is_some_and(|protocol| protocol.eq_ignore_ascii_case(b"websocket"));
    if let Some(name) = event.filter(|_| !is_upgrade && matches!(request.method, Some("GET" | "POST"))) {
        let call = Call::new(name.trim_matches('/'), query, header("authorization"));
        return Route::EventPage(EventRequest { call, is_post: request.method == Some("POST") });
    }
    if request.method != Some("GET") {
        return Route::Miss("405 Method Not Allowed", "Only GET is served here.");
    }
    // A producer may have any path, so one that begins like an output's is still a producer's.
    if let Some(path) = output.filter(|path| !is_upgrade || path.ends_with("/tiles")) {
        let token = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "token");
        return Route::Output(OutputRequest {
            path: path.trim_end_matches('/').to_owned(),
            token: token.map(|(_, token)| token.into_owned()).unwrap_or_default(),
            peer,
            websocket_accept: header("sec-websocket-key").map(tungstenite::handshake::derive_accept_key),
        });
    }
    match header("sec-websocket-key") {
        _ if header("origin").is_some() => Route::Forbidden(FROM_A_PAGE),
        Some(key) if is_upgrade => Route::WebSocket {
            accept: tungstenite::handshake::derive_accept_key(key),
            secret: path.rsplit('/').next().unwrap_or_default().to_owned(),
        },
        None if is_upgrade => BAD_REQUEST,
        _ if is_state => Route::State,
        _ => Route::Miss("404 Not Found", "This is Stackcast. The players' state is at /api/state."),
    }
}

fn names_this_computer(host: &str, own_name: &str) -> bool {
    let host = host.trim().to_ascii_lowercase();
    let name = match host.strip_prefix('[') {
        Some(bracketed) => bracketed.split(']').next(),
        None => host.split(':').next(),
    };
    let name = name.unwrap_or_default().trim_end_matches('.');
    let own_name = own_name.to_ascii_lowercase();
    let short_name = own_name.split('.').next().unwrap_or_default();
    name.parse::<IpAddr>().is_ok()
        || host.parse::<IpAddr>().is_ok()
        || name == "localhost"
        || name == own_name
        || name.strip_suffix(".local").unwrap_or(name) == short_name
}

pub fn respond(socket: &TcpStream, status: &str, content_type: &str, body: &str) -> io::Result<()> {
    respond_with(socket, "", status, content_type, body)
}

/// Each of the further `headers` ends in CRLF.
pub(super) fn respond_with(
    mut socket: &TcpStream,
    headers: &str,
    status: &str,
    content_type: &str,
    body: &str,
) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Type: {content_type}; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nContent-Security-Policy: {POLICY}\r\n\
         Referrer-Policy: no-referrer\r\nConnection: close\r\n\r\n",
        body.len()
    );
    socket.write_all((head + body).as_bytes())
}

/// Answers a command in JSON.
pub fn respond_to_call(socket: &TcpStream, outcome: Result<(), Declined>) -> io::Result<()> {
    let (status, json) = super::call::answer(outcome);
    respond(socket, status, "application/json", &json)
}

pub fn switch_protocols(mut socket: &TcpStream, accept: &str) -> io::Result<()> {
    let head = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept";
    socket.write_all(format!("{head}: {accept}\r\n\r\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_and_this_computers_names_are_hosts() {
        for good in
            ["127.0.0.1", "127.0.0.1:3338", "[::1]:3338", "::1", "localhost:3338", "DESK", "desk.local.", "desk.lan:1"]
        {
            assert!(names_this_computer(good, "Desk.lan"), "{good}");
        }
        for bad in ["example.com", "desk.example.com", "localhost.example.com:3338", "127.0.0.1.example.com", ""] {
            assert!(!names_this_computer(bad, "Desk.lan"), "{bad}");
        }
    }
}
