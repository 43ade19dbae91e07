//! MathCAT, made safe to call from any thread.

use std::cell::Cell;
use std::sync::Once;

use libmathcat::interface;

#[derive(Clone, Debug, thiserror::Error)]
#[error("MathCAT could not translate a formula: {0}")]
pub struct EngineError(String);

/// MathCAT's settings as names and values. They last for the thread, and a user's own
/// MathCAT file may have changed the defaults, so give every one that matters.
pub type Preferences<'a> = &'a [(&'a str, &'a str)];

/// Speech for a whole `math` element.
pub fn speech(mathml: &str, preferences: Preferences) -> Result<String, EngineError> {
    prepare(mathml, preferences)?;
    interface::get_spoken_text().map_err(described)
}

/// One line of Unicode braille for a whole `math` element.
pub fn braille(mathml: &str, preferences: Preferences) -> Result<String, EngineError> {
    prepare(mathml, preferences)?;
    interface::get_braille("").map_err(described)
}

fn prepare(mathml: &str, preferences: Preferences) -> Result<(), EngineError> {
    thread_local!(static HAS_RULES: Cell<bool> = const { Cell::new(false) });
    static KEEP_PANIC_HOOK: Once = Once::new();
    // MathCAT installs a hook that would silence every panic in the program.
    KEEP_PANIC_HOOK.call_once(|| {
        let ours = std::panic::take_hook();
        interface::init_panic_handler();
        std::panic::set_hook(ours);
    });
    if !HAS_RULES.get() {
        interface::set_rules_dir("Rules").map_err(described)?;
        HAS_RULES.set(true);
    }
    for (name, value) in preferences {
        interface::set_preference(name, value).map_err(described)?;
    }
    interface::set_mathml(mathml).map(drop).map_err(described)
}

fn described(error: libmathcat::errors::Error) -> EngineError {
    EngineError(error.to_string().lines().next().unwrap_or_default().to_string())
}
