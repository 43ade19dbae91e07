//! A running `mathlift review`, asked as its page asks it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::Desk;

pub struct Review {
    pub program: Child,
    pub host: String,
    pub token: String,
}

impl Drop for Review {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

/// Every object in a view that has a spot, each before those inside it.
fn spotted<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    found.extend(value.get("spot").map(|_| value));
    match value {
        Value::Array(items) => items.iter().for_each(|item| spotted(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| spotted(field, found)),
        _ => {}
    }
}

impl Review {
    pub fn open(desk: &Desk, file: &str) -> Review {
        let mut program = desk.start(&format!("review {file} --no-browser"));
        let mut lines = BufReader::new(program.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line.strip_prefix("Review at http://")?.to_string())).unwrap();
        let (host, token) = address.trim_end_matches('/').split_once('/').unwrap();
        Review { program, host: host.into(), token: token.into() }
    }

    /// `head` is the request without its length and last line end. Returns the whole response.
    pub fn send(&self, head: &str, body: impl AsRef<[u8]>) -> String {
        let (mut stream, body) = (TcpStream::connect(&self.host).unwrap(), body.as_ref());
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
        stream.write_all(body).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    /// Returns the body of the response.
    pub fn call(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> String {
        let response = self.send(&format!("{method} /{}/{path} HTTP/1.1\r\nHost: {}", self.token, self.host), body);
        response.split_once("\r\n\r\n").unwrap().1.to_string()
    }

    pub fn post(&self, path: &str, question: Value) -> Value {
        serde_json::from_str(&self.call("POST", path, question.to_string())).unwrap()
    }

    pub fn ask(&self, question: Value) -> Value {
        self.post("ask", question)
    }

    /// Asks again until `done` finds something in the answer.
    pub fn awaited(&self, path: &str, question: Value, done: impl Fn(Value) -> Option<Value>) -> Value {
        let again = || {
            std::thread::sleep(std::time::Duration::from_millis(30));
            Some(self.post(path, question.clone())).inspect(|answer| assert_eq!(answer.get("error"), None))
        };
        std::iter::from_fn(again).find_map(done).unwrap()
    }

    pub fn finished(&self, work: usize) -> Value {
        self.awaited("desk", json!({"ask": "job", "work": work}), |job| (job["isOver"] == true).then_some(job))
    }

    pub fn export(&self, work: usize, format: &str) -> Value {
        let choices = json!({"formats": [format], "audio": false});
        assert_eq!(self.post("desk", json!({"ask": "export", "work": work, "choices": choices})), Value::Null);
        self.finished(work)
    }

    pub fn views(&self) -> Value {
        let count = self.ask(json!({"ask": "view", "page": 0}))["pages"].as_u64().unwrap();
        (0..count).map(|page| self.ask(json!({"ask": "view", "page": page}))).collect()
    }

    pub fn spots(&self) -> Vec<Value> {
        let (views, mut found) = (self.views(), Vec::new());
        spotted(&views, &mut found);
        found.into_iter().map(|own| own["spot"].clone()).collect()
    }

    /// The first word or formula with this text, or block of this kind.
    pub fn find(&self, name: &str) -> Value {
        let (views, mut found) = (self.views(), Vec::new());
        spotted(&views, &mut found);
        let is_named = |own: &&Value| own["text"] == name || (own["kind"] == name && own.get("runs").is_some());
        found.into_iter().find(is_named).unwrap_or_else(|| panic!("there is no {name}")).clone()
    }

    pub fn try_edit(&self, spot: &Value, change: Value) -> Value {
        self.ask(json!({"ask": "edit", "page": 0, "spot": spot, "change": change}))
    }

    pub fn edit(&self, name: &str, change: Value) {
        assert_eq!(self.try_edit(&self.find(name)["spot"], change.clone()).get("error"), None, "{name}: {change}");
    }
}
