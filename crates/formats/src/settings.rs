//! `settings.ron`: how the game looks on this terminal, and which keys do what.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use skyholm_content::{InputError, Source};
use skyholm_core::words;

words! {
    pub enum Colours {
        Full,
        #[strum(serialize = "256")]
        Ansi256,
        #[strum(serialize = "16")]
        Ansi16,
        Mono,
    }
}

words! {
    pub enum Glyphs {
        Unicode,
        Ascii,
    }
}

words! {
    #[derive(Default)]
    pub enum Switch {
        #[default]
        On,
        Off,
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Where this and `glyphs` are unsaid, the environment decides.
    pub colours: Option<Colours>,
    pub glyphs: Option<Glyphs>,
    pub animation: Switch,
    pub mouse: Switch,
    /// A control's name, and its keys with spaces between them.
    pub keys: BTreeMap<String, String>,
    #[serde(skip)]
    source: Option<Source>,
}

impl Settings {
    /// The file need not exist.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let source = Source::read(path)?;
        let settings =
            if source.text().trim().is_empty() { Self::default() } else { source.parse()? };
        Ok(Self { source: Some(source), ..settings })
    }

    /// An error on the line that binds this control.
    pub fn blame_binding(&self, control: &str, cause: String) -> InputError {
        match &self.source {
            Some(source) => source.error_in(&["keys", &format!("\"{control}\"")], cause),
            None => InputError::new(Path::new("settings"), cause),
        }
    }
}
