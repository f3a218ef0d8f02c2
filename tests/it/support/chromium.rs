//! A page in a headless Chromium, driven through its DevTools socket.

use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use super::{skip, wait_for};

/// In CSS pixels.
pub const PHONE: (u32, u32) = (360, 740);

pub struct Chromium {
    child: Child,
    socket: WebSocket<TcpStream>,
    session: Value,
    calls: u32,
    _profile: TempDir,
}

impl Chromium {
    /// Like OBS's, the page has a fixed size and nothing behind it.
    pub fn open(url: &str, (width, height): (u32, u32)) -> Option<Self> {
        let profile = TempDir::new().unwrap();
        let mut chromium = Command::new("chromium");
        // Its sandbox refuses to run as root, as CI may be.
        chromium.args([
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--no-proxy-server",
        ]);
        chromium.args(["--force-color-profile=srgb", "--remote-debugging-port=0"]);
        chromium
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let child = chromium.spawn().ok().or_else(|| skip("Chromium"))?;
        let (port, path) = wait_for("Chromium", || {
            let text = std::fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            text.split_once('\n').map(|(port, path)| (port.to_owned(), path.trim().to_owned()))
        });
        let address = format!("127.0.0.1:{port}");
        let socket =
            tungstenite::client(format!("ws://{address}{path}"), TcpStream::connect(&address).unwrap()).unwrap().0;
        let mut page = Self { child, socket, session: json!(""), calls: 0, _profile: profile };
        let target = page.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].clone();
        page.session =
            page.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].clone();
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        page.call("Emulation.setDeviceMetricsOverride", metrics);
        page.call("Emulation.setDefaultBackgroundColorOverride", json!({"color": {"r": 0, "g": 0, "b": 0, "a": 0}}));
        page.call("Page.navigate", json!({"url": url}));
        Some(page)
    }

    /// With a touch screen, and a page that is laid out by its viewport tag.
    pub fn open_on_phone(url: &str) -> Option<Self> {
        let mut page = Self::open("about:blank", PHONE)?;
        let metrics = json!({"width": PHONE.0, "height": PHONE.1, "deviceScaleFactor": 2, "mobile": true});
        page.call("Emulation.setDeviceMetricsOverride", metrics);
        page.call("Page.navigate", json!({"url": url}));
        Some(page)
    }

    pub fn set_offline(&mut self, offline: bool) {
        self.call("Network.enable", json!({}));
        let conditions = json!({"offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1});
        self.call("Network.emulateNetworkConditions", conditions);
    }

    /// Taps the middle of the first element that `selector` finds.
    pub fn tap(&mut self, selector: &str) {
        let at = self.evaluate(&format!(
            "{{ const it = document.querySelector({selector:?}); it.scrollIntoView({{block: 'center'}});
            const box = it.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Waits until the page shows `text`, or with `is_shown` false until it does not.
    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str, is_shown: bool) {
        let has_text = format!("document.body.innerText.includes({text:?})");
        wait_for(text, || (self.evaluate(&has_text) == is_shown).then_some(()));
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let request = json!({"id": self.calls, "sessionId": self.session, "method": method, "params": params});
        self.socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let mut answer: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].take();
            }
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}))["result"]["value"]
            .take()
    }

    /// None while the page is being replaced.
    pub fn screenshot(&mut self) -> Option<RgbaImage> {
        let answer = self.call("Page.captureScreenshot", json!({"format": "png"}));
        let png = data_encoding::BASE64.decode(answer["data"].as_str()?.as_bytes()).unwrap();
        Some(image::load_from_memory(&png).unwrap().into_rgba8())
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Asked politely, it ends its other processes too.
        let _ = self.socket.send(Message::text(json!({"id": 0, "method": "Browser.close"}).to_string()));
        let _ = self.child.wait();
    }
}
