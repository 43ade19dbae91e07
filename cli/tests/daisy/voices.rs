//! Getting a Piper voice, and speaking with it. The real one is downloaded once, into the build folder.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use md5::{Digest, Md5};

use crate::support::{Desk, assert_holds, fail, loudness, succeed};

const SENTENCE: &str =
    "<title>Roots</title><p>We know that <formula><radical><i>a</i></radical></formula> is positive.</p>";

/// The default voice's model, fetched as on a user's first run.
static MODEL: LazyLock<PathBuf> = LazyLock::new(|| {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("voice-cache");
    succeed(Desk::with("").converter("daisy202", &[]).env("MATHLIFT_CACHE", &cache));
    cache.join("voices/en_US-ljspeech-medium.onnx")
});

/// A hub on loopback. `answer` gives the whole response for a path.
fn hub(answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
    ranged_hub(move |path, _| answer(path))
}

/// `answer` also gets the offset that is asked for.
fn ranged_hub(answer: impl Fn(&str, usize) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<String> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let offset =
                |line: &String| line.to_lowercase().strip_prefix("range: bytes=")?.strip_suffix('-')?.parse().ok();
            let _ = stream.write_all(&answer(
                request[0].split(' ').nth(1).unwrap(),
                request.iter().find_map(offset).unwrap_or(0),
            ));
        }
    });
    address
}

fn response(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat()
}

fn catalogue(name: &str, model: &[u8], settings: &[u8]) -> String {
    let entry = |bytes: &[u8]| {
        let hash: String = Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        serde_json::json!({"size_bytes": bytes.len(), "md5_digest": hash})
    };
    serde_json::json!({name: {"files": {"v.onnx": entry(model), "v.onnx.json": entry(settings)}}}).to_string()
}

/// Three megabytes that are no voice. Only their way to the cache is tested.
fn stand_in() -> Vec<u8> {
    (0..3_000_000_u32).map(|at| (at % 251) as u8).collect()
}

/// Lists the stand-in as `test`. `answer` is asked for it with the offsets of all requests so far, which are returned.
fn stand_in_hub(answer: fn(&[u8], &[usize]) -> Vec<u8>) -> (String, Arc<Mutex<Vec<usize>>>) {
    let (model, offsets) = (stand_in(), Arc::new(Mutex::new(Vec::new())));
    let (list, asked) = (catalogue("test", &model, b"{}"), offsets.clone());
    let address = ranged_hub(move |path, offset| match path.rsplit('/').next() {
        Some("voices.json") => response("200 OK", list.len(), list.as_bytes()),
        Some("v.onnx.json") => response("200 OK", 2, b"{}"),
        _ => {
            let mut asked = asked.lock().unwrap();
            asked.push(offset);
            answer(&model, &asked)
        }
    });
    (address, offsets)
}

/// The file from `offset`, with the connection broken after `most` bytes.
fn rest(file: &[u8], offset: usize, most: usize) -> Vec<u8> {
    let status = if offset == 0 { "200 OK" } else { "206 Partial Content" };
    response(status, file.len() - offset, &file[offset..file.len().min(offset + most)])
}

/// Returns what is said, and whether the cache then has the stand-in, and no part of it.
fn fetch_stand_in(hub: &str, desk: &Desk) -> (String, bool) {
    let message = fail(&mut through(hub, desk, "daisy3", &["--voice", "test"]));
    let is_kept = std::fs::read(desk.path("cache/voices/test.onnx")).is_ok_and(|kept| kept == stand_in());
    (message, is_kept && !desk.path("cache/voices/test.onnx.part").exists())
}

#[test]
fn a_download_waits_when_it_is_asked_to_and_goes_on_where_it_broke() {
    let (hub, offsets) = stand_in_hub(|model, asked| match *asked {
        [_] => response("429 Too Many Requests\r\nRateLimit: \"resolvers\";r=0;t=1", 0, b""),
        [_, _] => response("503 Service Unavailable\r\nRetry-After: 0", 0, b""),
        _ => rest(model, asked[asked.len() - 1], 1_200_000),
    });
    let (message, is_kept) = fetch_stand_in(&hub, &Desk::with(SENTENCE));
    assert!(is_kept && message.contains("asks for a wait of 1 second"), "{message}");
    assert_eq!(*offsets.lock().unwrap(), [0, 0, 0, 1_200_000, 2_400_000]);
}

#[test]
fn a_later_run_goes_on_from_the_last_unless_what_that_left_is_damaged() {
    for (is_damaged, expected) in [(false, &[1_500_000][..]), (true, &[1_500_000, 0])] {
        let desk = Desk::with(SENTENCE);
        let (failing, _) = stand_in_hub(|model, asked| match asked {
            [_] => rest(model, 0, 1_500_000),
            _ => response("429 Too Many Requests\r\nRetry-After: 3600", 0, b""),
        });
        assert_holds(&fetch_stand_in(&failing, &desk).0, &["could not be downloaded", "3600 seconds"]);
        if is_damaged {
            desk.write("cache/voices/test.onnx.part", vec![0; 1_500_000]);
        }
        let (sound, offsets) = stand_in_hub(|model, asked| rest(model, asked[asked.len() - 1], model.len()));
        assert!(fetch_stand_in(&sound, &desk).1);
        assert_eq!(*offsets.lock().unwrap(), expected);
    }
}

#[test]
fn a_list_of_voices_that_is_out_of_date_is_fetched_again() {
    let (desk, (hub, _)) = (Desk::with(SENTENCE), stand_in_hub(|model, _| rest(model, 0, model.len())));
    std::fs::create_dir_all(desk.path("cache/voices")).unwrap();
    desk.write("cache/voices/voices.json", catalogue("test", b"an older model", b"{}"));
    assert!(fetch_stand_in(&hub, &desk).1);
}

#[test]
fn the_default_voice_is_asked_for_by_its_tag_and_then_by_the_branch() {
    let (sender, revisions) = std::sync::mpsc::channel();
    let hub = hub(move |path| {
        sender.send(path.split('/').nth(4).unwrap().to_string()).unwrap();
        response("404 Not Found", 0, b"")
    });
    fail(&mut through(&hub, &Desk::with(SENTENCE), "daisy3", &[]));
    assert_eq!(revisions.try_iter().collect::<Vec<_>>(), ["v1.0.0", "main"]);
}

#[test]
fn another_voice_is_asked_for_by_the_commit_that_its_list_came_from() {
    let ((sender, revisions), list) = (std::sync::mpsc::channel(), catalogue("test", b"model", b"{}"));
    let hub = hub(move |path| {
        sender.send(path.split('/').nth(4).unwrap().to_string()).unwrap();
        let body = [("voices.json", list.as_str()), (".json", "{}"), ("", "model")];
        let (_, body) = body.into_iter().find(|(ending, _)| path.ends_with(ending)).unwrap();
        response("200 OK\r\nX-Repo-Commit: 5eed", body.len(), body.as_bytes())
    });
    fail(&mut through(&hub, &Desk::with(SENTENCE), "daisy3", &["--voice", "test"]));
    assert_eq!(revisions.try_iter().collect::<Vec<_>>(), ["main", "5eed", "5eed"]);
}

fn through(hub: &str, desk: &Desk, formats: &str, options: &[&str]) -> std::process::Command {
    let mut command = desk.converter(formats, options);
    command.env("HF_ENDPOINT", hub).env("NO_PROXY", "127.0.0.1");
    command
}

#[test]
fn english_flows_through_a_formula_with_no_other_program_installed() {
    let desk = Desk::with(SENTENCE);
    succeed(desk.converter("daisy3", &["--voice", MODEL.to_str().unwrap()]).env("PATH", ""));
    desk.assert_clean(&["book.daisy3"]);
    let [_, before, formula, after] = &desk.clips()[..] else { panic!("a title and three phrases") };
    assert_eq!((before.seconds.end, formula.seconds.end), (formula.seconds.start, after.seconds.start));
    assert!((0.8..2.0).contains(&(formula.seconds.end - formula.seconds.start)), "{:?}", formula.seconds);
    let decoded = desk.decode(&formula.file);
    assert!([before, formula, after].iter().all(|clip| (-25.0..-15.0).contains(&loudness(&clip.samples(&decoded)))));

    let times = desk.read("book.daisy3/part-0001.smil");
    succeed(desk.converter("daisy3", &["--voice", MODEL.to_str().unwrap()]).env("MATHLIFT_CACHE", desk.path("other")));
    assert_eq!(desk.read("book.daisy3/part-0001.smil"), times, "clip times do not depend on chance");
}

#[test]
fn a_voice_by_name_is_checked_and_kept_and_other_languages_take_espeaks_phonemes() {
    // The English model stands in for a German one: only its settings say which phonemes it gets.
    let model = std::fs::read(&*MODEL).unwrap();
    let settings = std::fs::read_to_string(MODEL.with_added_extension("json"))
        .unwrap()
        .replace("\"voice\": \"en\"", "\"voice\": \"de\"");
    let list = catalogue("de_DE-test-low", &model, settings.as_bytes());
    let online = hub(move |path| {
        let body = if path.ends_with("voices.json") {
            list.as_bytes()
        } else if path.ends_with(".json") {
            settings.as_bytes()
        } else {
            &model
        };
        response("200 OK", body.len(), body)
    });
    let (desk, options) = (
        Desk::with("<p>Sei <formula><i>a</i></formula> klein.</p>"),
        ["--voice", "de_DE-test-low", "--language", "de"],
    );
    succeed(&mut through(&online, &desk, "daisy202", &options));
    desk.assert_clean(&["book.daisy202"]);

    let offline = hub(|_| Vec::new());
    succeed(&mut through(&offline, &desk, "epub", &options));
    assert_holds(&fail(through(&offline, &desk, "epub", &options).env("PATH", "")), &["espeak-ng is not installed"]);
    desk.write("cache/voices/de_DE-test-low.onnx", "damaged");
    assert_holds(&fail(&mut through(&offline, &desk, "epub", &options)), &["could not be downloaded"]);
    succeed(&mut through(&online, &desk, "epub", &options));
    assert_holds(
        &fail(&mut through(&online, &desk, "epub", &["--voice", "nobody"])),
        &["neither a file nor a Piper voice"],
    );
}

#[test]
fn a_failed_download_keeps_nothing_says_what_to_do_and_spares_the_other_formats() {
    let failures = [
        (Vec::new(), ""),
        (response("404 Not Found", 0, b""), "404"),
        (response("200 OK", 4972, b"cut short"), ""),
        (response("200 OK", 4972, &[b' '; 4972]), "its hash is wrong"),
    ];
    for (answer, cause) in failures {
        let desk = Desk::with(SENTENCE);
        let hub = hub(move |_| answer.clone());
        let message = fail(&mut through(&hub, &desk, "daisy3,html", &[]));
        assert_holds(
            &message,
            &["Cannot write daisy3", "could not be downloaded", cause, "--voice PATH", "--no-audio"],
        );
        assert_eq!(message.lines().count(), 1);
        assert!(desk.path("book.html").exists() && desk.files("cache").is_empty());
        desk.assert_no_book();
        succeed(&mut through(&hub, &desk, "daisy3", &["--no-audio"]));
    }
}

#[test]
fn a_voice_or_pronunciation_file_that_cannot_be_used_is_named() {
    let desk = Desk::with(SENTENCE);
    let message = |options: &[&str]| fail(&mut desk.converter("daisy3", options));
    assert_holds(&message(&["--voice", "mine.onnx"]), &["mine.onnx cannot be used"]);
    desk.write("mine.onnx", "not a model");
    assert_holds(&message(&["--voice", "mine.onnx"]), &["mine.onnx.json cannot be used"]);
    desk.write(
        "mine.onnx.json",
        r#"{"audio": {"sample_rate": 22050}, "espeak": {"voice": "en"}, "phoneme_id_map": {"^": [1], "$": [2]}}"#,
    );
    assert_holds(&message(&["--voice", "mine.onnx"]), &["mine.onnx cannot be used"]);
    assert_holds(&message(&["--voice", "espeak:zzz"]), &["cannot speak as zzz"]);
    desk.write("words.txt", "Lie = lee\nWeyl vile");
    assert_holds(&message(&["--voice", "espeak:en", "--pronunciations", "words.txt"]), &["words.txt", "line 2"]);
    desk.assert_no_book();
}
