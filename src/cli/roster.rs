//! `skyholm roster`

use skyholm_content::{Band, Content, Kind, Mode, Module, Rules, ThreatModule};

use super::console::Console;
use super::status::{Error, Status};

pub fn roster(content: &Content) -> Result<Status, Error> {
    let heading = ["kind", "class", "mode", "sight", "range", "range_far", "melee", "forced"]
        .map(String::from);
    let rows: Vec<_> = [heading]
        .into_iter()
        .chain(content.kinds().iter().map(|kind| row(kind, &content.rules)))
        .collect();
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0))
        .collect();
    for row in rows {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        Console::Output.line(cells.join("  ").trim_end())?;
    }
    Ok(Status::Done)
}

fn row(kind: &Kind, rules: &Rules) -> [String; 8] {
    let mode = match kind.selection {
        Mode::Utility(profile) => format!("utility/{profile}"),
        Mode::Nearest => "nearest".to_owned(),
        Mode::DamageTable => "damage-table".to_owned(),
        Mode::Scripted => "scripted".to_owned(),
        Mode::None => "none".to_owned(),
    };
    let [range, far, melee] = Module::ALL.map(|wanted| {
        kind.threat_modules(rules)
            .find(|threat| threat.module == wanted)
            .map_or("-".to_owned(), |threat| threshold(&threat))
    });
    let forced = match kind.forced_share() {
        Some(share) => format!("{:.0}%", share * 100.0),
        None if kind.attacks.is_empty() => "-".to_owned(),
        None => "ability".to_owned(),
    };
    [
        kind.name.to_string(),
        kind.class.to_string(),
        mode,
        kind.sight(rules).to_string(),
        range,
        far,
        melee,
        forced,
    ]
}

/// Such as `3 raw/2 s to 30 m`.
fn threshold(module: &ThreatModule<'_>) -> String {
    let raw = if module.raw { " raw" } else { "" };
    let band = if let Band::UpTo(far) = module.band { format!(" to {far}") } else { String::new() };
    format!("{}{raw}/{} s{band}", module.threshold.points(), module.window.seconds())
}
