//! The score table, as a page for the reader.

use skyholm_content::{Content, PlayerClass};
use skyholm_formats::{SaveDir, Score};
use skyholm_protocol::event::Outcome;

use crate::tui::shared::wording;

pub fn score_table(content: &Content, saves: &SaveDir) -> Vec<String> {
    const SHOWN: usize = 100;
    let table = Score::table(&saves.scores());
    let width =
        table.iter().take(SHOWN).map(|entry| entry.seed.0.to_string().len()).fold(9, usize::max);
    let row = |(place, entry): (usize, &Score)| {
        let result = if entry.outcome == Outcome::Won {
            "won".to_owned()
        } else {
            format!("stage {}", entry.stage)
        };
        let party: Vec<&str> = entry.party.iter().map(|class| &**class).collect();
        let mark = if entry.inspected { '*' } else { ' ' };
        let Score { score, difficulty, seed, .. } = entry;
        format!(
            "{place:>3} {score:>6}{mark} {result:<8}{:>6}  {difficulty:<11}{:<width$} {}",
            wording::clock(entry.ticks),
            seed.0,
            party.join(" ")
        )
    };
    if table.is_empty() {
        return vec!["#Scores".to_owned(), "No run has ended yet.".to_owned()];
    }
    let heading = format!("#     score  result    time  difficulty {:<width$} party", "seed");
    let key = [String::new(), "* The debug pane was used.".to_owned()];
    let records = content.rules.party.classes.iter().map(|class| record(content, class, &table));
    std::iter::once("#Beaten with each class in the party".to_owned())
        .chain(records)
        .chain([String::new(), heading])
        .chain((1..=SHOWN).zip(&table).map(row))
        .chain(key.into_iter().filter(|_| table.iter().any(|entry| entry.inspected)))
        .collect()
}

/// The hardest difficulty that it has won on, or else the last boss that it has got past.
fn record(content: &Content, class: &PlayerClass, table: &[Score]) -> String {
    let runs = || table.iter().filter(|entry| entry.party.contains(&class.name));
    let won =
        runs().filter(|entry| entry.outcome == Outcome::Won).map(|entry| entry.difficulty).max();
    let passed = runs().map(|entry| entry.stage.saturating_sub(1) as usize).max();
    let beaten = match (won, passed) {
        (Some(difficulty), _) => format!("every boss, on {difficulty}"),
        (None, None) => "not yet played".to_owned(),
        (None, Some(0)) => "no boss yet".to_owned(),
        (None, Some(stages)) => {
            format!("{stages} of the {} bosses", content.rules.director.bosses.len())
        }
    };
    format!("{:<10} {beaten}", &*class.name)
}
