//! The formats and braille settings that are chosen in the browser. The settings are the options of `convert`.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{Arg, ArgAction, Args, Command};
use mathlift_pipeline::Format;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::options::{self, ConvertOptions};

#[derive(Clone, Deserialize, Serialize)]
#[serde(default)]
pub struct Choices {
    pub formats: Vec<String>,
    pub audio: bool,
    /// By the option's long name. One that is empty or missing has its default.
    pub braille: BTreeMap<String, String>,
}

impl Default for Choices {
    fn default() -> Choices {
        Choices { formats: vec!["brf".into()], audio: true, braille: BTreeMap::new() }
    }
}

fn braille_options() -> Vec<(String, Arg)> {
    let command = ConvertOptions::augment_args(Command::new("convert"));
    let own = command.get_arguments().filter(|option| option.get_help_heading() == Some("Braille"));
    own.filter_map(|option| Some((option.get_long()?.to_string(), option.clone()))).collect()
}

fn is_flag(option: &Arg) -> bool {
    matches!(option.get_action(), ArgAction::SetTrue)
}

pub fn is_given(name: &str, given: &[OsString]) -> bool {
    given.iter().any(|own| own.to_string_lossy().split('=').next() == Some(&format!("--{name}")))
}

impl Choices {
    /// What the command line has `given` comes first.
    pub fn arguments(&self, given: &[OsString]) -> Vec<OsString> {
        let of_option = |(name, option): (String, Arg)| {
            let value = self.braille.get(&name).map(|value| value.trim()).filter(|value| !value.is_empty())?;
            (!is_given(&name, given))
                .then(|| if is_flag(&option) { format!("--{name}") } else { format!("--{name}={value}") })
        };
        let silence = (!self.audio && !is_given("no-audio", given)).then(|| "--no-audio".to_string());
        braille_options()
            .into_iter()
            .filter_map(of_option)
            .chain(silence)
            .map(OsString::from)
            .chain(given.to_vec())
            .collect()
    }

    pub fn braille(&self, given: &[OsString]) -> Result<mathlift_braille::Settings> {
        let refusal = |error: clap::Error| {
            anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
        };
        Ok(options::parse(["FILE".into()].into_iter().chain(self.arguments(given))).map_err(refusal)?.writing().braille)
    }

    /// With all that could be chosen.
    pub fn form(&self, given: &[OsString]) -> Value {
        let formats = Format::all().into_iter().filter(|format| format.name() != "xml");
        let setting = |(name, option): (String, Arg)| {
            let values: Vec<String> =
                option.get_possible_values().iter().map(|value| value.get_name().into()).collect();
            json!({ "name": name, "about": option.get_help().map(ToString::to_string), "isFlag": is_flag(&option), "values": values,
                "isFixed": is_given(&name, given) })
        };
        json!({
            "chosen": self,
            "formats": formats.map(|format| json!({ "name": format.name(), "about": format.about() })).collect::<Value>(),
            "braille": braille_options().into_iter().map(setting).collect::<Value>(),
        })
    }
}
