//! Ends work tidily when the user stops it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

/// Holds the number of the signal, or 0 while there has been none.
#[derive(Clone)]
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// From now on, Ctrl-C does not end the program by itself.
    pub fn catch() -> io::Result<Interruption> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
        }
        Ok(Interruption(caught))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst) != 0
    }

    /// Ends the program as the signal would have, so that a shell's loop ends too.
    pub fn pass_on(&self) -> ! {
        let _ = signal_hook::low_level::emulate_default_handler(self.0.load(Ordering::SeqCst) as i32);
        std::process::exit(1)
    }
}
