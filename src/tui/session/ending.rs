//! The end of a run: its summary, on screen and on disk, and its place in the score table.

use std::collections::BTreeMap;

use skyholm_formats::{Exploit, SaveDir, Score, Story};
use skyholm_game::Game;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::event::Outcome;

use crate::tui::shared::wording;

/// Files the run, and returns the page to show. `#` starts a heading.
pub fn conclude(game: &Game, story: &Story, saves: &SaveDir) -> Vec<String> {
    let (score, mut page) = (score_of(game, story), page(game, story));
    let text: String = page.iter().flat_map(|line| [line.trim_start_matches('#'), "\n"]).collect();
    page.push(String::new());
    page.push(match score.enter(&saves.scores()) {
        Ok(()) => {
            let table = Score::table(&saves.scores());
            let place = table
                .iter()
                .position(|entry| *entry == score)
                .map_or(table.len(), |place| place + 1);
            format!("That is place {place} of {} in the score table.", table.len())
        }
        Err(error) => format!("The score was not kept: {error}"),
    });
    page.push(match saves.keep_summary(score.seed, &text) {
        Ok(path) => format!("This page is in {}.", path.display()),
        Err(error) => format!("This page was not kept: {error}"),
    });
    page
}

fn score_of(game: &Game, story: &Story) -> Score {
    let view = game.view();
    Score {
        score: view.score,
        outcome: game.outcome(),
        stage: view.stage,
        ticks: game.now(),
        seed: game.seed(),
        difficulty: game.difficulty(),
        party: view.players.iter().map(|player| player.class.clone()).collect(),
        inspected: story.inspected,
    }
}

/// The summary alone, without a word of this machine's files.
pub fn page(game: &Game, story: &Story) -> Vec<String> {
    let (score, view) = (score_of(game, story), game.view());
    let result = if score.outcome == Outcome::Won {
        "Victory".to_owned()
    } else {
        format!("Defeat on stage {}", score.stage)
    };
    let aid = if score.inspected { ", with the debug pane" } else { "" };
    let mut page = vec![
        format!("#{result}"),
        format!(
            "Score {} in {} on {}{aid}. Seed {}.",
            score.score,
            wording::clock(score.ticks),
            score.difficulty,
            score.seed.0
        ),
    ];
    for fall in story.falls.iter().rev().filter(|_| score.outcome == Outcome::Lost) {
        page.push(String::new());
        page.extend(
            fall.lines.iter().enumerate().map(|(index, line)| {
                if index == 0 { format!("#{line}") } else { line.to_string() }
            }),
        );
    }
    page.extend([String::new(), "#The party".to_owned()]);
    page.extend(view.players.iter().map(build));
    page.extend([String::new(), "#The way".to_owned()]);
    page.extend(
        story.stages.iter().map(|(name, began)| format!("{:>6}  {name}", wording::clock(*began))),
    );
    page.push(format!("Kills: {}.", by_kind(&story.kills)));
    if !story.exploits.is_empty() {
        page.extend([String::new(), "#Outwitted".to_owned()]);
    }
    page.extend(story.exploits.iter().map(|(exploit, kinds)| {
        let how = match exploit {
            Exploit::Fooled => "Fooled by a decoy",
            Exploit::Stolen => "Stolen from an ally",
            Exploit::Surprised => "Struck unawares",
            Exploit::ShakenOff => "Shaken off",
            Exploit::Stranded => "Left stranded",
        };
        format!("{how}: {}.", by_kind(kinds))
    }));
    page
}

/// The commonest first.
fn by_kind(counts: &BTreeMap<String, u32>) -> String {
    let mut counts: Vec<_> = counts.iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let listed: Vec<_> = counts.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    if listed.is_empty() { "none".to_owned() } else { listed.join(", ") }
}

fn build(player: &PlayerBody) -> String {
    let stacks: Vec<_> =
        wording::stacks(&player.upgrades).into_iter().map(|(_, label)| label).collect();
    let upgrades = if stacks.is_empty() { "no upgrades".to_owned() } else { stacks.join(", ") };
    format!("{} {}, power {:.0}: {upgrades}.", player.id, player.class, player.power.0)
}
