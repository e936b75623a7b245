//! What the terminal can show.

use skyholm_formats::{Colours, Glyphs, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub colours: Colours,
    pub glyphs: Glyphs,
}

impl Display {
    /// As the settings say, or else as the environment's variables do.
    pub fn choose(settings: &Settings, variable: impl Fn(&str) -> Option<String>) -> Self {
        let said = |name| variable(name).filter(|value| !value.is_empty());
        let term = said("TERM").unwrap_or_default();
        let is_bare = term == "dumb" || term.starts_with("vt1") || term.starts_with("vt2");
        let colours = match said("COLORTERM").as_deref() {
            _ if is_bare || said("NO_COLOR").is_some() => Colours::Mono,
            Some("truecolor" | "24bit") => Colours::Full,
            _ if term.ends_with("direct") || (cfg!(windows) && term.is_empty()) => Colours::Full,
            None if !term.is_empty() && !term.contains("256") => Colours::Ansi16,
            _ => Colours::Ansi256,
        };
        // No locale at all is common in containers, whose terminals show Unicode well enough.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(said);
        let is_narrow = locale.is_some_and(|name| !name.to_lowercase().contains("utf"));
        let glyphs = if is_bare || is_narrow { Glyphs::Ascii } else { Glyphs::Unicode };
        Self {
            colours: settings.colours.unwrap_or(colours),
            glyphs: settings.glyphs.unwrap_or(glyphs),
        }
    }
}
