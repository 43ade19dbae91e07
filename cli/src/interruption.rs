//! Ends hours of work tidily when the user stops it.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::report;

struct Flags {
    is_interrupted: Arc<AtomicBool>,
    /// While this is set, a signal ends the program as it would have anyway.
    is_unwatched: Arc<AtomicBool>,
}

/// While it lives, Ctrl-C removes a draft, says so, and ends the program.
pub struct Watch(Option<(Sender<()>, JoinHandle<()>)>);

impl Watch {
    pub fn start(draft: &Path, message: String) -> io::Result<Watch> {
        static FLAGS: OnceLock<Flags> = OnceLock::new();
        let is_first = FLAGS.get().is_none();
        let flags = FLAGS.get_or_init(|| Flags { is_interrupted: Arc::default(), is_unwatched: Arc::default() });
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| is_first) {
            flag::register_conditional_default(signal, flags.is_unwatched.clone())?;
            flag::register(signal, flags.is_interrupted.clone())?;
        }
        flags.is_unwatched.store(false, Ordering::SeqCst);

        let (draft, (alive, ended)) = (draft.to_path_buf(), mpsc::channel());
        let watcher = std::thread::spawn(move || {
            let is_interrupted = || flags.is_interrupted.load(Ordering::SeqCst);
            while !is_interrupted() && ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            }
            flags.is_unwatched.store(true, Ordering::SeqCst);
            if is_interrupted() {
                // The writer may add a file while the folder is being emptied.
                let _ = (0..10).find(|_| std::fs::remove_dir_all(&draft).is_ok());
                report::warn(&message);
                std::process::exit(1);
            }
        });
        Ok(Watch(Some((alive, watcher))))
    }
}

impl Drop for Watch {
    /// Waits for the watcher, so that a fault caused by the interruption is not reported in its place.
    fn drop(&mut self) {
        if let Some((alive, watcher)) = self.0.take() {
            drop(alive);
            let _ = watcher.join();
        }
    }
}
