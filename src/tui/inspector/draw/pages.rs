//! The pages of text. Those that the debug pane has are its own.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_core::{SquadId, printable};
use skyholm_lab::{ClaimState, Setting, TimelineFrame};
use skyholm_protocol::decision_trace::{Considered, Unmet};
use skyholm_protocol::snapshot::EnemyView;

use super::{bars, changes, events, plots, table};
use crate::tui::inspector::action::Page;
use crate::tui::inspector::roster::Row;
use crate::tui::inspector::state::Inspector;
use crate::tui::shared::readout::format::{fact, facts, listed};
use crate::tui::shared::readout::wrap::wrapped;
use crate::tui::shared::readout::{encounter, mind, scores};
use crate::tui::shared::{palette, text};

const NOT_IN_EVENTS: &str = "The rest is not in the events, which are all that there is to go by.";

pub fn draw(inspector: &Inspector, rows: &[Row<'_>], area: Rect, screen: &mut Buffer) {
    if area.is_empty() {
        return;
    }
    let [tabs, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    bars::tabs(inspector, tabs, screen);
    let lines = match inspector.panels.page {
        Page::Enemies => return table::draw(inspector, rows, body, screen),
        Page::Plots => return plots::draw(inspector, body, screen),
        Page::Events => events::lines(inspector),
        Page::Values => values(inspector),
        Page::Checks => checks(inspector),
        Page::Stack => stack(inspector),
        Page::Why | Page::Mind | Page::Squads | Page::Tokens => {
            let before = inspector
                .transport
                .playhead
                .previous
                .as_ref()
                .map(|frame| of_frame(inspector, frame));
            let now = of_frame(inspector, inspector.frame());
            // A page of hundreds of squads is not worth comparing line by line.
            let before =
                changes::Before::of(&before.filter(|lines| lines.len() <= 80).unwrap_or_default());
            now.iter().map(|line| changes::marked(line, &before)).collect()
        }
    };
    let lines = lines.iter().flat_map(|line| wrapped(line, body.width)).collect();
    text::scrolled(lines, &inspector.panels.scroll, "z enlarges, J", body, screen);
}

fn of_frame(inspector: &Inspector, frame: &TimelineFrame) -> Vec<Line<'static>> {
    let (now, unknown) = (frame.tick(), || vec![NOT_IN_EVENTS.fg(palette::DIM).into()]);
    let seat = |enemy| mind::seat(enemy, &frame.snapshot, &frame.content, !frame.is_sketch);
    match (inspector.panels.page, frame.enemy()) {
        (Page::Squads, _) if frame.is_sketch => [squads(frame), unknown()].concat(),
        (Page::Squads, _) => [encounter::director(&frame.snapshot), squads(frame)].concat(),
        (Page::Tokens, _) if frame.is_sketch => unknown(),
        (Page::Tokens, _) => encounter::tokens(&frame.snapshot),
        (Page::Mind, Some(enemy)) if frame.is_sketch => {
            [vec![heading(inspector, frame)], seat(enemy), scores::lines(enemy, now), unknown()]
                .concat()
        }
        (Page::Mind, Some(enemy)) => [
            vec![heading(inspector, frame)],
            seat(enemy),
            scores::lines(enemy, now),
            mind::lines(enemy, &frame.content, now),
        ]
        .concat(),
        _ => {
            let answers = skyholm_lab::answers(inspector.timeline(), frame).into_iter();
            let answers = answers.map(|(question, answer)| fact(&question.to_string(), answer));
            let rest = if frame.is_sketch { unknown() } else { Vec::new() };
            std::iter::once(heading(inspector, frame)).chain(answers).chain(rest).collect()
        }
    }
}

fn heading(inspector: &Inspector, frame: &TimelineFrame) -> Line<'static> {
    match (frame.enemy(), frame.watched.zip(inspector.life())) {
        (Some(enemy), _) if !frame.is_sketch => mind::heading(enemy, None, &frame.content),
        (_, Some((id, life))) => format!("{id} {}", life.kind).bold().into(),
        (_, None) => "There are no enemies yet.".into(),
    }
}

fn squads(frame: &TimelineFrame) -> Vec<Line<'static>> {
    let mut squads = BTreeMap::<SquadId, Vec<&EnemyView>>::new();
    for enemy in &frame.snapshot.enemies {
        squads.entry(enemy.body.squad).or_default().push(enemy);
    }
    let member = |EnemyView { body, mind }: &EnemyView| {
        let target = mind.target.map(|id| format!(" → {id}")).unwrap_or_default();
        let doing = mind.stack.last().map(|name| format!(" ({name})")).unwrap_or_default();
        format!("{} {}{target}{doing}", body.id, frame.content[body.kind].name)
    };
    let line = |(id, members): (SquadId, Vec<_>)| {
        fact(&id.to_string(), listed(members.into_iter().map(member), ", "))
    };
    squads.into_iter().map(line).collect()
}

/// The behaviour that ran, and then each higher one, nearest first. Its kind's own come before the rest.
fn stack(inspector: &Inspector) -> Vec<Line<'static>> {
    let frame = inspector.frame();
    let mut lines = vec![heading(inspector, frame)];
    let Some(enemy) = frame.enemy() else { return lines };
    lines.push(fact("stack", listed(&enemy.mind.stack, " › ")));
    let Some((tick, decision_trace)) = &inspector.transport.recall.choice else {
        let why = if frame.is_sketch {
            NOT_IN_EVENTS
        } else {
            "Its list was not consulted on this tick."
        };
        lines.push(why.fg(palette::DIM).into());
        return lines;
    };
    if *tick != frame.tick() {
        lines.push(
            format!("An attack or an impulse took this tick. As its last attack began, at {tick}:")
                .into(),
        );
    }
    let Some((chosen, passed_over)) = decision_trace.choices.split_last() else { return lines };
    let name = |choice: &Considered| format!("{:<21}", choice.name);
    lines.push(vec![name(chosen).fg(palette::GOOD).bold(), "chosen".bold()].into());
    let row = |choice: &Considered| {
        Line::from(vec![name(choice).fg(palette::DEBUG), choice.passed_over(*tick).into()])
    };
    lines.extend(passed_over.iter().rev().filter(|choice| choice.is_listed).map(row));
    let could_ever = |choice: &&Considered| {
        !matches!(choice.unmet, Some(Unmet::NoSuchAttack | Unmet::NoRecovery))
    };
    let common: Vec<_> = passed_over
        .iter()
        .rev()
        .filter(|choice| !choice.is_listed)
        .filter(could_ever)
        .map(row)
        .collect();
    lines.extend((!common.is_empty()).then(|| "Every kind has these:".fg(palette::DIM).into()));
    lines.extend(common);
    lines
}

fn values(inspector: &Inspector) -> Vec<Line<'static>> {
    let frame = inspector.frame();
    if frame.is_sketch {
        return vec!["The values that these ticks were played by are not known.".into()];
    }
    let kind = inspector.life().and_then(|life| frame.content.kind_named(&life.kind).ok());
    let line = |Setting { path, value, origin, edited }| {
        let edited = edited.map(|value| format!(" → {value} with r")).unwrap_or_default();
        let spans = [
            format!("{path:<39} ").into(),
            format!("{value:<9}").bold(),
            edited.fg(palette::GOLD),
            format!(" {origin}").fg(palette::DIM),
        ];
        Line::from(spans.to_vec())
    };
    inspector
        .experiments
        .tuner
        .settings(&frame.content, kind.map(|id| &frame.content[id]))
        .into_iter()
        .map(line)
        .collect()
}

fn checks(inspector: &Inspector) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(difference) = &inspector.experiments.branches.difference {
        lines.push(difference.headline.clone().fg(palette::GOLD).into());
        lines.extend(facts("before", difference.sides[0].clone(), ""));
        lines.extend(facts("now", difference.sides[1].clone(), ""));
    } else if inspector.experiments.branches.count > 0
        && !inspector.experiments.branches.is_comparing()
    {
        lines.push(fact("compared", "No decision differs from the run before."));
    }
    for (claim, standing) in inspector
        .experiments
        .checklist
        .iter()
        .flat_map(|list| list.at(inspector.tick(), inspector.timeline().first()))
    {
        let (sign, found) = match standing {
            ClaimState::Awaited => ("· not yet".fg(palette::DIM), String::new()),
            ClaimState::Holding => ("· so far".into(), String::new()),
            ClaimState::Met(tick) => (format!("✓ {tick}").fg(palette::GOOD), String::new()),
            ClaimState::Failed(tick, found) => (format!("× {tick}").fg(palette::DANGER), found),
        };
        let gap = " ".repeat(10_usize.saturating_sub(sign.width()).max(1));
        lines.push(vec![sign, gap.into(), printable(claim).into()].into());
        lines.extend(found.lines().map(|line| fact("", printable(line)).fg(palette::DIM)));
    }
    let recording = &inspector.transport.recording;
    lines.extend(recording.refusal.iter().map(|why| fact("replay", format!("Refused: {why}."))));
    lines.extend(recording.cut.iter().map(|cut| fact("cut off", cut.to_string())));
    lines.extend(facts(
        "breaks",
        inspector.transport.breakpoints.iter().map(ToString::to_string),
        "none: b sets one",
    ));
    lines
}
