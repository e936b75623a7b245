//! `skyholm check`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use skyholm_content::{Content, InputError, Kind, Layer, Map, Source, warnings};
use skyholm_formats::{LineKind, Save, Score, Settings, TraceReader, TrialRecord};
use skyholm_game::Game;
use skyholm_lab::ScenarioTest;

use super::console::{Console, report_bad_input};
use super::files::{self, File, TextKind};
use super::status::{Error, Status};
use super::strays;
use crate::tui;

/// What a sound file is, and what in it is probably a mistake.
type Finding = (String, Vec<InputError>);

pub fn check(paths: &[PathBuf], base: &Content) -> Result<Status, Error> {
    let (mut sound, mut faulty, mut doubts) = (0_usize, 0_usize, 0_usize);
    for path in paths {
        let files = files::within(path)?;
        let Surroundings { content, laid, mut errors, mut warnings } = Surroundings::of(path, base);
        if is_content_folder(path) {
            strays::warn_of_stray_files(path, &content)?;
        }
        if files.is_empty() {
            errors.insert(path.clone(), InputError::new(path, "holds nothing to check"));
        }
        for file in files {
            if errors.contains_key(&file) {
                continue;
            }
            match check_file(&file, &content, laid.binary_search(&file).is_ok()) {
                Ok((what, more)) => {
                    Console::Output.line(format!("ok  {} ({what})", file.display()))?;
                    warnings.extend(more);
                    sound += 1;
                }
                Err(error) => drop(errors.insert(file, error)),
            }
        }
        for warning in &warnings {
            Console::Error.line(format!("warning: {warning}"))?;
        }
        errors.values().for_each(report_bad_input);
        (faulty, doubts) = (faulty + errors.len(), doubts + warnings.len());
    }
    let doubts = if doubts == 0 { String::new() } else { format!("; warnings: {doubts}") };
    Console::Output.line(format!("{sound} ok, {faulty} with errors{doubts}"))?;
    Ok(if faulty == 0 { Status::Done } else { Status::BadInput })
}

fn is_content_folder(folder: &Path) -> bool {
    Layer::PARTS.iter().any(|part| folder.join(part).is_dir())
}

/// What files are judged by. Those in a content folder may name each other, and the folder itself
/// must load as `--content` would load it.
struct Surroundings {
    content: Content,
    /// The kinds' files that are in `content` already, in order.
    laid: Vec<PathBuf>,
    errors: BTreeMap<PathBuf, InputError>,
    warnings: Vec<InputError>,
}

impl Surroundings {
    fn of(path: &Path, base: &Content) -> Self {
        let mut found = Self {
            content: base.clone(),
            laid: Vec::new(),
            errors: BTreeMap::new(),
            warnings: Vec::new(),
        };
        let is_part = |folder: &Path, part: &&str| path.starts_with(folder.join(part));
        let holds_it = |folder: &&Path| {
            *folder == path
                || Layer::PARTS
                    .iter()
                    .chain(&["scenarios", "trials"])
                    .any(|part| is_part(folder, part))
        };
        if let Some(folder) =
            path.ancestors().take(3).find(|folder| is_content_folder(folder)).filter(holds_it)
        {
            found.lay(if folder == Path::new("") { Path::new(".") } else { folder }, base);
            if folder != path {
                found.errors.clear();
                found.warnings.retain(|warning| warning.file.starts_with(path));
            }
        }
        found
    }

    /// Bad files are left out, so that the good ones are still known.
    fn lay(&mut self, folder: &Path, base: &Content) {
        let mut note = |error: InputError| self.errors.insert(error.file.clone(), error).is_none();
        let mut layer = match Layer::read(folder) {
            Ok(layer) => layer,
            Err(error) => {
                note(error);
                return;
            }
        };
        self.warnings = [&layer.enemies, &layer.maps]
            .into_iter()
            .flat_map(|part| warnings::of_folder(part))
            .collect();
        layer.enemies.retain(|source| source.parse::<Kind>().map_err(&mut note).is_ok());
        loop {
            match base.clone().overlaid(&layer) {
                Ok(content) => break self.content = content,
                Err(error) => {
                    for part in [&mut layer.rules, &mut layer.enemies, &mut layer.maps] {
                        part.retain(|source| source.path() != error.file);
                    }
                    if !note(error) {
                        return;
                    }
                }
            }
        }
        self.laid = layer.enemies.iter().map(|source| source.path().to_owned()).collect();
    }
}

fn check_file(path: &Path, content: &Content, is_laid: bool) -> Result<Finding, InputError> {
    let lay = |layer| content.clone().overlaid(&layer);
    let plain = |what: &str| (what.to_owned(), Vec::new());
    Ok(match File::identify(path, content)? {
        File::Save => Save::read(path).map(|_| plain("save"))?,
        File::Scores => plain(&format!("{} scores", Score::table(path).len())),
        File::TrialRecords => plain(&format!("{} trials won", TrialRecord::best(path).len())),
        File::Trace => check_trace(path).map(|()| plain("trace"))?,
        File::Text(TextKind::Settings, source) => {
            tui::check_settings(&Settings::read(path)?)?;
            ("settings".to_owned(), warnings::of_key_bindings(&source))
        }
        File::Text(TextKind::Scenario, source) => {
            let test = ScenarioTest::load(source, content, &[])?;
            let what = if test.scenario().trial.is_some() { "trial" } else { "scenario" };
            (what.to_owned(), warnings::of_scenario(test.source(), test.scenario()))
        }
        File::Text(TextKind::Map, source) => (
            "map".to_owned(),
            warnings::of_map(&source, &Map::read(&source, content)?, content, Game::MAX_ENEMIES),
        ),
        File::Text(TextKind::Enemy, source) => {
            if !is_laid {
                lay(Layer { enemies: vec![source.clone()], ..Layer::default() })?;
            }
            ("enemy".to_owned(), warnings::of_kind(&source, "", &source.parse()?))
        }
        File::Text(TextKind::Additions, source) => {
            let content = lay(Layer { rules: vec![source.clone()], ..Layer::default() })?;
            ("additions".to_owned(), warnings::of_rules(&source, &content))
        }
        File::Text(TextKind::Rules(name), source) => {
            let renamed = Source::of_bytes(Path::new(&name), source.text().as_bytes())?;
            let content = lay(Layer { rules: vec![renamed], ..Layer::default() })
                .map_err(|error| InputError { file: path.to_owned(), ..error })?;
            (format!("{name} rules"), warnings::of_rules(&source, &content))
        }
    })
}

fn check_trace(path: &Path) -> Result<(), InputError> {
    let mut trace = TraceReader::open(path)?;
    trace.start()?;
    while let Some(line) = trace.next_line()? {
        match line.kind() {
            LineKind::Input => trace.input(&line).map(drop)?,
            LineKind::Hash | LineKind::End => trace.hash(&line).map(drop)?,
            LineKind::Begin | LineKind::State | LineKind::Other => trace.event(&line).map(drop)?,
        }
    }
    Ok(())
}
