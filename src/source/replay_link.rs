//! Downloads the games of a NestrisChamps replay link, `https://HOST/replay/LAYOUT/ID[-ID…]`.
//!
//! The server's `/api/games/ID` gives the address of the game's `.ngf` file, and needs no login.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::file::Loaded;
use crate::format::{self, FormatError, MAX_FILE_BYTES};
use crate::fs::FileError;
use crate::game::Region;
use crate::timeline::{AnyRecording, clean_name};

/// As on NestrisChamps' own page.
const MAX_GAMES: usize = 8;
const MAX_JSON_BYTES: usize = 1 << 20;
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayLink {
    /// As the user gave it.
    link: PathBuf,
    /// The scheme, host and port.
    server: String,
    games: Vec<u64>,
}

impl ReplayLink {
    /// A link is accepted wherever a replay's path is.
    pub fn of(path: &Path) -> Option<Self> {
        let uri: Uri = path.to_str()?.trim().parse().ok()?;
        let scheme = uri.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"))?;
        let (_layout, games) = uri.path().strip_prefix("/replay/")?.trim_end_matches('/').rsplit_once('/')?;
        let games = games.split('-').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(Self { link: path.to_owned(), server: format!("{scheme}://{}", uri.authority()?), games })
    }

    /// The files do not say their `region`.
    pub fn download(&self, region: Region) -> Result<Loaded, FileError> {
        if self.games.len() > MAX_GAMES {
            return Err(FileError::new(&self.link, format!("a link holds at most {MAX_GAMES} games")));
        }
        let (agent, mut all) = (agent(), Loaded { games: Vec::new(), warning: None });
        for &number in &self.games {
            let named = |cause: String| FileError::new(&self.link, format!("game {number}: {cause}"));
            let (details, contents) = self.fetch(&agent, number).map_err(named)?;
            let name = ["display_name", "login"].into_iter().find_map(|key| details[key].as_str());
            let player = name.map_or_else(|| format!("Game {number}"), clean_name);
            let mut games = contents.games;
            for header in games.iter_mut().map(AnyRecording::header_mut) {
                header.player.clone_from(&player);
                header.region = region;
                header.date = details["start_time"].as_str().and_then(|time| time.parse().ok());
            }
            all.games.extend(games);
            all.warning = contents.damage.map(|damage| named(damage.to_string()).to_string()).or(all.warning);
        }
        Ok(all)
    }

    fn fetch(&self, agent: &Agent, number: u64) -> Result<(Value, format::Contents), String> {
        let json = get(agent, &format!("{}/api/games/{number}", self.server), MAX_JSON_BYTES)?;
        let details: Value =
            serde_json::from_slice(&json).map_err(|_| "the server does not answer as NestrisChamps does")?;
        let address = match details["frame_url"].as_str() {
            None => return Err("the server has no recording of it".to_owned()),
            Some(address) if address.contains("://") => address.to_owned(),
            Some(path) => format!("{}/{}", self.server, path.trim_start_matches('/')),
        };
        let contents = format::decode(&get(agent, &address, MAX_FILE_BYTES)?).map_err(|error| error.to_string())?;
        Ok((details, contents))
    }
}

/// It trusts what the system trusts, as a followed room's connection does.
#[expect(deprecated, reason = "ring, unlike its successor, builds with a C compiler alone")]
fn agent() -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = roots.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::new_with_certs(&roots))
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder().tls_config(tls.build()).timeout_global(Some(TIMEOUT)).build().into()
}

fn get(agent: &Agent, address: &str, limit: usize) -> Result<Vec<u8>, String> {
    let answer = agent.get(address).call();
    answer.and_then(|answer| answer.into_body().into_with_config().limit(limit as u64).read_to_vec()).map_err(|error| {
        match error {
            ureq::Error::StatusCode(404) => "the server has no such game".to_owned(),
            ureq::Error::StatusCode(status) => format!("the server answered {status}"),
            ureq::Error::BodyExceedsLimit(_) => FormatError::TooLarge.to_string(),
            error => format!("it could not be downloaded ({error})"),
        }
    })
}
