//! MathCAT, made safe to call from any thread.

use std::cell::Cell;
use std::panic::catch_unwind;
use std::sync::Once;

use libmathcat::errors::Result as Outcome;
use libmathcat::{interface, speech as rules};
use sxd_document_no_unsafe::Package;

const CHECK_FILES: &str = "CheckRuleFiles";

thread_local! {
    static HAS_RULES: Cell<bool> = const { Cell::new(false) };
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("MathCAT could not translate a formula: {0}")]
pub struct EngineError(String);

/// MathCAT's settings as names and values. They last for the thread, and a user's own
/// MathCAT file may have changed the defaults, so give every one that matters.
pub type Preferences<'a> = &'a [(&'a str, &'a str)];

/// Speech for a whole `math` element.
pub fn speech(mathml: &str, preferences: Preferences) -> Result<String, EngineError> {
    prepare(mathml, preferences)?;
    quietly(|| interface::report_any_panic(catch_unwind(speak))).map_err(described)
}

/// One line of Unicode braille for a whole `math` element.
pub fn braille(mathml: &str, preferences: Preferences) -> Result<String, EngineError> {
    prepare(mathml, preferences)?;
    quietly(|| interface::get_braille("")).map_err(described)
}

/// What `get_spoken_text` does, but without parsing the full character table again for each rare character.
///
/// Embedded files have no dates, so MathCAT takes any file that it checks to be stale. It checks its rules when
/// `CheckRuleFiles` is "All", and the full table when it is not. So the setting is changed between the two steps.
fn speak() -> Outcome<String> {
    interface::MATHML_INSTANCE.with_borrow(|formula| {
        let (intents, scratch) = (Package::new(), Package::new());
        let intent = rules::intent_from_mathml(interface::get_element(formula), intents.as_document())?;
        rules::SPEECH_RULES.with_borrow_mut(rules::SpeechRules::read_files)?;
        interface::set_preference(CHECK_FILES, "All")?;
        rules::SPEECH_RULES.with_borrow(|loaded| {
            let mut words: String =
                rules::SpeechRulesWithContext::new(loaded, scratch.as_document(), "", 0).match_pattern(intent)?;
            let joints = [
                rules::CONCAT_STRING,
                rules::CONCAT_INDICATOR,
                rules::POSTFIX_CONCAT_STRING,
                rules::POSTFIX_CONCAT_INDICATOR,
            ];
            for joint in joints {
                words = words.replace(joint, "");
            }
            let words = rules::remove_optional_indicators(&words);
            let synthesiser = loaded.pref_manager.borrow().get_tts();
            Ok(synthesiser.merge_pauses(words.trim_start().trim_end_matches([' ', ',', ';'])))
        })
    })
}

/// MathCAT turns its own panics into errors, so they should not be printed as well.
fn quietly<T>(call: impl FnOnce() -> T) -> T {
    IS_INSIDE.set(true);
    let result = call();
    IS_INSIDE.set(false);
    result
}

fn prepare(mathml: &str, preferences: Preferences) -> Result<(), EngineError> {
    static KEEP_PANIC_HOOK: Once = Once::new();
    // MathCAT installs a hook that would silence every panic in the program.
    KEEP_PANIC_HOOK.call_once(|| {
        let ours = std::panic::take_hook();
        interface::init_panic_handler();
        std::panic::set_hook(Box::new(move |panic| {
            if !IS_INSIDE.get() {
                ours(panic);
            }
        }));
    });
    if !HAS_RULES.get() {
        interface::set_rules_dir("Rules").map_err(described)?;
        HAS_RULES.set(true);
    }
    for (name, value) in [(CHECK_FILES, "Prefs")].iter().chain(preferences) {
        interface::set_preference(name, value).map_err(described)?;
    }
    quietly(|| interface::set_mathml(mathml)).map(drop).map_err(described)
}

fn described(error: libmathcat::errors::Error) -> EngineError {
    EngineError(error.to_string().lines().next().unwrap_or_default().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speech_is_what_mathcat_itself_would_say() {
        let formulas = [
            "<math><munder><mo>⨁</mo><mi>i</mi></munder><msup><mi>ℝ</mi><mi>n</mi></msup><mo>⊊</mo><mi>𝔤</mi></math>",
            "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mroot><mi>x</mi><mi>n</mi></mroot></mfrac></math>",
        ];
        for (formula, mode) in formulas.into_iter().flat_map(|formula| [(formula, "None"), (formula, "SSML")]) {
            let preferences = [("Language", "en"), ("SpeechStyle", "ClearSpeak"), ("TTS", mode)];
            let ours = speech(formula, &preferences).unwrap();
            prepare(formula, &preferences).unwrap();
            assert_eq!(ours, interface::get_spoken_text().unwrap());
        }
    }

    #[test]
    fn a_rejected_formula_is_an_error_and_the_next_one_works() {
        let nemeth = [("BrailleCode", "Nemeth")];
        assert!(braille("<math><mfrac><mi>x</mi></mfrac></math>", &nemeth).is_err());
        assert_eq!(braille("<math><msqrt><mi>x</mi></msqrt></math>", &nemeth).unwrap(), "⠜⠭⠻");
    }
}
