//! What the start page remembers from run to run. No work depends on it, so a file that fails is passed over.

use std::path::{Path, PathBuf};

use mathlift_files::{folder_of, write_whole};
use serde::{Deserialize, Serialize};

use super::choices::Choices;

const MOST_DOCUMENTS: usize = 30;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Recent {
    /// The latest first.
    pub documents: Vec<PathBuf>,
    pub choices: Choices,
}

fn path() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("mathlift").join("recent.json"))
}

impl Recent {
    pub fn load() -> Recent {
        path().and_then(|path| serde_json::from_slice(&std::fs::read(path).ok()?).ok()).unwrap_or_default()
    }

    pub fn change(change: impl FnOnce(&mut Recent)) {
        let mut recent = Recent::load();
        change(&mut recent);
        if let Some((path, bytes)) = path().zip(serde_json::to_vec(&recent).ok()) {
            let _ = std::fs::create_dir_all(folder_of(&path)).and_then(|()| write_whole(&path, &bytes));
        }
    }

    pub fn note(saved: &Path) {
        let Ok(saved) = mathlift_files::canonical(saved) else { return };
        Recent::change(|recent| {
            recent.documents.retain(|known| *known != saved && known.is_file());
            recent.documents.insert(0, saved);
            recent.documents.truncate(MOST_DOCUMENTS);
        });
    }
}
