//! A command that came over HTTP, and the answer to it.

/// It holds a secret, and so cannot be printed.
#[derive(PartialEq, Eq)]
pub struct Call {
    pub name: String,
    pub token: String,
    arguments: Vec<(String, String)>,
}

impl std::fmt::Debug for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Call").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Call {
    /// The token is that of the `Authorization` header, or else of the query.
    pub(super) fn new(name: &str, query: &str, authorization: Option<&[u8]>) -> Self {
        let arguments = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        let mut call = Self { name: name.to_lowercase(), token: String::new(), arguments };
        let bearer = authorization.and_then(|value| str::from_utf8(value).ok()?.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
        call.token = bearer.or(call.get("token")).unwrap_or_default().trim().to_owned();
        call
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.all(wanted).next()
    }

    pub fn all(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.arguments.iter().filter(move |(key, _)| key == wanted).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, key: &str) -> Result<Option<u32>, Declined> {
        self.get(key).map(str::parse).transpose().map_err(|_| Declined::Wrong(format!("`{key}` must be a number")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Declined {
    #[error("The token is missing or wrong. `stackcast token` prints it")]
    Token,
    #[error("This code is not valid, or has been withdrawn. Ask the organizer for a new one")]
    NoScorekeeper,
    #[error("{0}")]
    Unknown(String),
    #[error("{0}")]
    Wrong(String),
    /// It cannot be done as things stand.
    #[error("{0}")]
    NotNow(String),
    /// It has taken effect, but the disk has refused it.
    #[error("{0}")]
    Unsaved(String),
}

impl Declined {
    pub fn now(reason: &str) -> Self {
        Self::NotNow(reason.to_owned())
    }
}

/// The status line and the JSON.
pub(super) fn answer(outcome: Result<(), Declined>) -> (&'static str, String) {
    let status = match &outcome {
        Ok(()) => "200 OK",
        Err(Declined::Token | Declined::NoScorekeeper) => "403 Forbidden",
        Err(Declined::Unknown(_)) => "404 Not Found",
        Err(Declined::Wrong(_)) => "400 Bad Request",
        Err(Declined::NotNow(_)) => "409 Conflict",
        Err(Declined::Unsaved(_)) => "507 Insufficient Storage",
    };
    let json = match outcome {
        Ok(()) => serde_json::json!({ "ok": true }),
        Err(Declined::Unsaved(error)) => serde_json::json!({ "ok": false, "applied": true, "error": error }),
        Err(declined) => serde_json::json!({ "ok": false, "error": declined.to_string() }),
    };
    (status, json.to_string())
}
