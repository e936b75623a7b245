//! The values that a designer is working on: where each was set, and what the files now say.

use std::sync::Arc;

use skyholm_content::{
    BuiltIn, Content, InputError, Kind, Layer, Module, Parameters, Scenario, Source, Staged,
};
use skyholm_core::printable;

/// The rules that bear on what an enemy decides.
const RULES: [&str; 7] =
    ["aggro", "threat", "perception", "pursuit", "tokens", "positioning", "conduct"];

/// One value as a run has it.
pub struct Setting {
    /// As `--set` takes it.
    pub path: String,
    pub value: String,
    pub origin: String,
    /// What it has since been edited to.
    pub edited: Option<String>,
}

#[derive(Clone)]
pub struct Tuner {
    built_in: &'static BuiltIn,
    base: Arc<Content>,
    layer: Layer,
    /// The folder as it was last read, good or bad.
    last_read: Result<Layer, String>,
    scenario: Option<Source>,
    content: Arc<Content>,
    /// What is wrong with the folder, for as long as it is.
    pub error: Option<InputError>,
}

impl Tuner {
    /// The layer's files go over `base`, then a scenario's own changes, then the layer's `set`.
    pub fn new(
        built_in: &'static BuiltIn,
        base: Arc<Content>,
        layer: Layer,
        scenario: Option<Source>,
    ) -> Result<Self, InputError> {
        let (content, last_read) = (base.clone(), Ok(layer.clone()));
        let mut tuner = Self {
            built_in,
            base,
            layer: Layer::default(),
            last_read,
            scenario,
            content,
            error: None,
        };
        tuner.take(layer)?;
        Ok(tuner)
    }

    fn take(&mut self, layer: Layer) -> Result<(), InputError> {
        let content = Content::clone(&self.base).with_files_of(&layer)?;
        self.content = match &self.scenario {
            Some(source) => Staged::read(source, &content, &layer.set)?.content,
            None => Arc::new(content.changed(&layer.set)?),
        };
        self.layer = layer;
        Ok(())
    }

    pub fn is_watching(&self) -> bool {
        self.layer.folder.is_some()
    }

    /// Reads the folder again, and says whether it has changed. After a bad edit the old values stay.
    pub fn poll(&mut self) -> bool {
        let Some(folder) = &self.layer.folder else { return false };
        let read = Layer::read(folder);
        let is_same = match (&read, &self.last_read) {
            (Ok(new), Ok(old)) => new.has_the_files_of(old),
            (Err(new), Err(old)) => new.to_string() == *old,
            _ => false,
        };
        if !is_same {
            self.last_read = read.clone().map_err(|error| error.to_string());
            let set = self.layer.set.clone();
            self.error = read.and_then(|layer| self.take(Layer { set, ..layer })).err();
        }
        !is_same
    }

    /// One more change, as `--set` takes it.
    pub fn set(&mut self, change: &str) -> Result<(), String> {
        let mut layer = self.layer.clone();
        layer.set.push(change.to_owned());
        self.take(layer).map_err(|error| error.cause)
    }

    /// `current` under the edited values, unless they change nothing in it.
    pub fn over(&self, current: &Content) -> Option<Arc<Content>> {
        Some(current.adopting(&self.content))
            .filter(|new| !new.has_the_values_of(current))
            .map(Arc::new)
    }

    /// A kind's threat thresholds as they resolve, then its other figures, then the rules.
    pub fn settings(&self, content: &Content, kind: Option<&Kind>) -> Vec<Setting> {
        let origins = Origins::new(self, content);
        let mut settings = Vec::new();
        let mut paths = Vec::new();
        if let Some(kind) = kind {
            settings = origins.thresholds(content, kind);
            paths = origins.actual.under(&kind.name);
        }
        paths.extend(RULES.iter().flat_map(|file| origins.actual.under(&format!("rules.{file}"))));
        paths.retain(|path| settings.iter().all(|setting: &Setting| setting.path != *path));
        settings.extend(paths.iter().filter_map(|path| origins.setting(path)));
        settings
    }
}

/// The shipped values, and the files that they stand in.
fn shipped_values(built_in: &BuiltIn) -> Option<(Parameters, Vec<Source>)> {
    let files = ["rules", "enemies"].map(|folder| built_in.sources(folder));
    Some((
        Parameters::of(&built_in.content().ok()?),
        files.into_iter().flatten().flatten().collect(),
    ))
}

struct Origins<'a> {
    tuner: &'a Tuner,
    actual: Parameters,
    edited: Parameters,
    shipped: Option<(Parameters, Vec<Source>)>,
    scenario: Option<(&'a Source, Scenario)>,
}

impl<'a> Origins<'a> {
    fn new(tuner: &'a Tuner, content: &Content) -> Self {
        Self {
            tuner,
            actual: Parameters::of(content),
            edited: Parameters::of(&tuner.content),
            shipped: shipped_values(tuner.built_in),
            scenario: tuner
                .scenario
                .as_ref()
                .and_then(|source| Some((source, Scenario::read(source).ok()?))),
        }
    }

    fn thresholds(&self, content: &Content, kind: &Kind) -> Vec<Setting> {
        let mut settings: Vec<Setting> = Vec::new();
        for module in kind.threat_modules(&content.rules) {
            let path = |root: &str, field| format!("{root}.threat.{}.{field}", module.module);
            let shared = self.actual.get(&path("rules", "threshold"));
            let own_range = format!("{}.threat.range", kind.name);
            let is_derived = module.module == Module::RangeFar
                && (shared != Some(module.threshold.points().to_string())
                    || !self.actual.under(&own_range).is_empty());
            if let Some(near) = settings.first().filter(|_| is_derived) {
                settings.push(Setting {
                    path: "  its range_far threshold".to_owned(),
                    value: module.threshold.points().to_string(),
                    origin: format!("twice {}", near.origin),
                    edited: None,
                });
                continue;
            }
            for field in ["threshold", "window", "band"] {
                let own = path(&kind.name, field);
                let inherited = || {
                    let shared = self.setting(&path("rules", field))?;
                    Some(Setting {
                        edited: self.edited.get(&own).or(shared.edited.clone()),
                        ..shared
                    })
                };
                settings.extend(self.setting(&own).or_else(inherited));
            }
        }
        settings
    }

    fn setting(&self, path: &str) -> Option<Setting> {
        let (value, edited) = (self.actual.get(path)?, self.edited.get(path));
        let is_current = edited.as_ref() == Some(&value);
        let built_in =
            self.shipped.as_ref().filter(|(shipped, _)| shipped.get(path).as_ref() == Some(&value));
        let origin = is_current
            .then(|| self.edited_origin(path))
            .flatten()
            .or_else(|| built_in.and_then(|(_, files)| in_files(files.iter(), path)));
        Some(Setting {
            path: path.to_owned(),
            value,
            origin: origin.unwrap_or_else(|| "as recorded".to_owned()),
            edited: edited.filter(|_| !is_current),
        })
    }

    /// The last of the edits that names this path, or one that holds it.
    fn edited_origin(&self, path: &str) -> Option<String> {
        let names = |change: &String| {
            let changed = change.split('=').next().unwrap_or_default().trim().to_lowercase();
            format!("{}.", path.to_lowercase()).starts_with(&format!("{changed}."))
        };
        let layer = &self.tuner.layer;
        if layer.set.iter().any(names) {
            return Some("--set".to_owned());
        }
        let in_scenario = self.scenario.as_ref().and_then(|(source, scenario)| {
            let (root, rest) = path.split_once('.')?;
            let kind = scenario.kinds.iter().rposition(|kind| kind.name.eq_ignore_ascii_case(root));
            let set = scenario.set.iter().rposition(names).map(|at| format!("set.{at}"));
            Some(place(source, &set.or(kind.map(|at| format!("kinds.{at}.{rest}")))?))
        });
        in_scenario.or_else(|| in_files(layer.rules.iter().chain(&layer.enemies), path))
    }
}

fn in_files<'a>(mut files: impl Iterator<Item = &'a Source>, path: &str) -> Option<String> {
    let (file, rest) = path.strip_prefix("rules.").unwrap_or(path).split_once('.')?;
    files.find(|source| source.stem().eq_ignore_ascii_case(file)).map(|source| place(source, rest))
}

fn place(source: &Source, path: &str) -> String {
    printable(&format!("{}:{}", source.path().display(), source.line_of(path)))
}
