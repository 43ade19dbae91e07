//! Only the browser that was given this run's address gets an answer.

use anyhow::{Result, anyhow};
use mathlift_files::{hexadecimal, sha256_of};
use tiny_http::{Header, Request, Response};

/// Scripts come only from the program, so nothing in a document can run.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Guard {
    host: String,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Guard> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("no random token can be made: {error}"))?;
        Ok(Guard { host: format!("127.0.0.1:{port}"), token: hexadecimal(&secret) })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.token)
    }

    /// What is asked for, unless the request is refused.
    pub fn admit(&self, request: &Request) -> Option<String> {
        let header = |name: &'static str| {
            request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
        };
        let (token, rest) = request.url().strip_prefix('/')?.split_once('/')?;
        let is_own = header("Host") == Some(&self.host)
            && header("Origin").is_none_or(|origin| origin == format!("http://{}", self.host));
        // Comparing hashes takes a time that tells nothing about the token.
        (is_own && sha256_of(token.as_bytes()) == sha256_of(self.token.as_bytes())).then(|| rest.to_string())
    }
}

pub fn respond(request: Request, status: u16, kind: &str, body: Vec<u8>) {
    let headers = [
        ("Content-Type", kind),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Referrer-Policy", "same-origin"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("Cache-Control", "no-store"),
    ];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    // A tab that has been closed needs no answer.
    let _ = request.respond(headers.fold(response, Response::with_header));
}
