//! `skyholm check`

use std::path::{Path, PathBuf};

use skyholm_content::{Content, InputError, Layer, Map, Source};
use skyholm_formats::{LineKind, Save, Score, Settings, TraceReader};
use skyholm_lab::ScenarioTest;

use super::console::{Console, report_bad_input};
use super::files::{self, File, TextKind};
use super::status::{Error, Status};
use super::strays;
use crate::tui;

pub fn check(paths: &[PathBuf], content: &Content) -> Result<Status, Error> {
    let (mut sound, mut faulty) = (0_usize, 0_usize);
    for path in paths {
        let files = files::within(path)?;
        let (content, mut errors) = surroundings(path, content);
        if Layer::PARTS.iter().any(|part| path.join(part).is_dir()) {
            strays::warn_of_stray_files(path, &content)?;
        }
        if files.is_empty() {
            errors.push(InputError::new(path, "holds nothing to check"));
        }
        for file in files {
            match check_file(&file, &content) {
                Ok(what) if errors.iter().all(|error| error.file != file) => {
                    Console::Output.line(format!("ok  {} ({what})", file.display()))?;
                    sound += 1;
                }
                Err(error) if errors.iter().all(|known| known.file != error.file) => {
                    errors.push(error);
                }
                _ => {}
            }
        }
        faulty += errors.len();
        errors.iter().for_each(report_bad_input);
    }
    Console::Output.line(format!("{sound} ok, {faulty} with errors"))?;
    Ok(if faulty == 0 { Status::Done } else { Status::BadInput })
}

/// The content that files at `path` are judged by. Those in a content folder may name each other,
/// and the folder itself must load as `--content` would load it.
fn surroundings(path: &Path, base: &Content) -> (Content, Vec<InputError>) {
    let is_content = |folder: &&Path| Layer::PARTS.iter().any(|part| folder.join(part).is_dir());
    let Some(folder) = path.ancestors().take(3).find(is_content) else {
        return (base.clone(), Vec::new());
    };
    let is_part = |part: &&str| path.starts_with(folder.join(part));
    if folder != path && !Layer::PARTS.iter().chain(&["scenarios"]).any(is_part) {
        return (base.clone(), Vec::new());
    }
    let folder = if folder == Path::new("") { Path::new(".") } else { folder };
    match Layer::read(folder).and_then(|layer| base.clone().overlaid(&layer)) {
        Ok(content) => (content, Vec::new()),
        Err(error) => (base.clone(), Vec::from_iter((folder == path).then_some(error))),
    }
}

/// Says what the file is.
fn check_file(path: &Path, content: &Content) -> Result<String, InputError> {
    let lay = |layer| content.clone().overlaid(&layer);
    match File::identify(path, content)? {
        File::Save => Save::read(path).map(|_| "save".to_owned()),
        File::Scores => Ok(format!("{} scores", Score::table(path).len())),
        File::Text(TextKind::Settings, _) => {
            tui::check_settings(&Settings::read(path)?).map(|()| "settings".to_owned())
        }
        File::Trace => check_trace(path).map(|()| "trace".to_owned()),
        File::Text(TextKind::Scenario, source) => {
            ScenarioTest::load(source, content, &[]).map(|_| "scenario".to_owned())
        }
        File::Text(TextKind::Map, source) => Map::read(&source, content).map(|_| "map".to_owned()),
        File::Text(TextKind::Enemy, source) => {
            lay(Layer { enemies: vec![source], ..Layer::default() }).map(|_| "enemy".to_owned())
        }
        File::Text(TextKind::Additions, source) => {
            lay(Layer { rules: vec![source], ..Layer::default() }).map(|_| "additions".to_owned())
        }
        File::Text(TextKind::Rules(name), source) => {
            let renamed = Source::of_bytes(Path::new(&name), source.text().as_bytes())?;
            lay(Layer { rules: vec![renamed], ..Layer::default() })
                .map(|_| format!("{name} rules"))
                .map_err(|error| InputError { file: path.to_owned(), ..error })
        }
    }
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
