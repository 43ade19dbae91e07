//! Takes requests until the user ends the program.

use std::ffi::OsString;
use std::io::Read;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use mathlift_pipeline::guarded;
use serde_json::{Value, json};
use tiny_http::{Method, Request, Server};

use super::guard::{Guard, respond};
use super::handler::{Question, RequestHandler};
use crate::interruption::Interruption;
use crate::worker::Supervisor;
use crate::{options, report};

/// After so long without a request, the changes are folded into the document.
const QUIET_TIME: Duration = Duration::from_secs(20);
const LONGEST_REQUEST: u64 = 4 << 20;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}
const FILES: [(&str, &str); 13] = files!(
    "index.html",
    "review.css",
    "main.js",
    "server.js",
    "dom.js",
    "state.js",
    "text.js",
    "print.js",
    "inspector.js",
    "wording.js",
    "pad.js",
    "structure.js",
    "book.js"
);

/// `export` is the arguments for `mathlift convert`.
pub fn serve(mut handler: RequestHandler, export: &[OsString], opens_browser: bool) -> Result<()> {
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!("no port can be listened on: {error}"))?;
    let guard = Guard::new(server.server_addr().to_ip().context("the server has no port")?.port())?;
    let interruption = Interruption::catch()?;
    report::say(format!("Review at {}", guard.address()));
    report::say("Every change is saved at once. Press Ctrl-C here to end.");
    if opens_browser && open::that_detached(guard.address()).is_err() {
        report::warn("No browser could be started; open that address in one.");
    }

    let mut last_request = Instant::now();
    while !interruption.has_come() {
        if let Some(request) = server.recv_timeout(Duration::from_millis(200))? {
            match guard.admit(&request) {
                Some(name) => route(request, &name, &mut handler, export),
                None => respond(request, 403, "text/plain", b"Use the address that mathlift review printed.".to_vec()),
            }
            last_request = Instant::now();
        } else if last_request.elapsed() > QUIET_TIME {
            handler.save().unwrap_or_else(|error| {
                report::warn(format!("The changes are kept beside the document for now: {error:#}"))
            });
            last_request = Instant::now();
        }
    }
    handler.save()
}

fn reply(request: Request, answer: Result<Value>) {
    let (status, value) =
        answer.map_or_else(|error| (422, json!({ "error": format!("{error:#}") })), |value| (200, value));
    respond(request, status, "application/json", value.to_string().into_bytes());
}

fn send_picture(request: Request, kind: &str, picture: Result<Vec<u8>>) {
    match picture {
        Ok(bytes) => respond(request, 200, kind, bytes),
        Err(error) => reply(request, Err(error)),
    }
}

fn route(mut request: Request, name: &str, handler: &mut RequestHandler, export: &[OsString]) {
    let numbered = name.split_once('/').and_then(|(kind, number)| Some((kind, number.parse::<usize>().ok()?)));
    let file = FILES.iter().find(|(known, _)| *known == if name.is_empty() { "index.html" } else { name });
    match (request.method(), numbered, file) {
        (Method::Get, _, Some((name, text))) => {
            let kind = name
                .rsplit('.')
                .next()
                .map(|ending| if ending == "js" { "javascript" } else { ending })
                .unwrap_or_default();
            respond(request, 200, &format!("text/{kind}; charset=utf-8"), text.as_bytes().to_vec());
        }
        (Method::Get, Some(("page", page)), _) => {
            let print = handler.print.clone();
            std::thread::spawn(move || send_picture(request, "image/jpeg", print.picture(page)));
        }
        (Method::Get, Some((kind @ ("glyph" | "sheet"), cluster)), _) if let Some(clustering) = &handler.clustering => {
            send_picture(request, "image/png", clustering.contact_sheet(cluster, kind == "sheet"));
        }
        (Method::Post, ..) if name == "ask" => match serde_json::from_reader(request.as_reader().take(LONGEST_REQUEST))
        {
            Ok(Question::Export { formats, audio }) => {
                let (saved, export) = (handler.save(), export.to_vec());
                std::thread::spawn(move || reply(request, saved.and_then(|()| convert(export, &formats, audio))));
            }
            Ok(question) => reply(request, guarded(|| handler.answer(question))),
            Err(error) => reply(request, Err(error.into())),
        },
        _ => respond(request, 404, "text/plain", b"There is no such thing here.".to_vec()),
    }
}

/// In a process of its own, so that proofreading goes on while a talking book is made.
fn convert(mut arguments: Vec<OsString>, formats: &[String], has_audio: bool) -> Result<Value> {
    let is_silenced = !has_audio && !arguments.iter().any(|argument| argument == "--no-audio");
    arguments.push(format!("--to={}", formats.join(",")).into());
    arguments.extend(is_silenced.then(|| "--no-audio".into()));
    let tasks = options::parse(&arguments)?.tasks();
    let (mut is_sound, mut lines) = (true, Vec::new());
    let supervisor = Supervisor { arguments, folder: ".".as_ref(), counts_pages: false, is_interrupted: &|| false };
    supervisor.convert(&tasks, &mut |event| {
        is_sound &= !event.is_fault();
        lines.extend(event.line());
    })?;
    Ok(json!({ "ok": is_sound, "lines": lines }))
}
