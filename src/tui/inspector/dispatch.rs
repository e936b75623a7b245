//! What each action does.

use skyholm_core::Ticks;

use super::action::{Action, Answer, Menu, Page};
use super::state::{Exit, Inspector, Mode};
use super::{command, findings};
use crate::tui::shared::list::neighbour;

/// A refusal becomes the notice.
pub fn act(inspector: &mut Inspector, action: Action) {
    inspector.notice = None;
    if let Err(refusal) = perform(inspector, action) {
        inspector.notice = Some(Err(refusal));
    }
    inspector.update_recall();
}

fn perform(inspector: &mut Inspector, action: Action) -> Answer {
    let Inspector { transport, experiments, panels, .. } = inspector;
    match action {
        Action::Step(ticks) => transport.step(ticks)?,
        Action::Seek(tick) => transport.go_to(tick),
        Action::Play => transport.play()?,
        Action::Speed(way) => transport.clock.change_speed(way),
        Action::Switch(way) => transport.go_to_switch(way)?,
        Action::LastSwitchAway => transport.go_to_switch_away(inspector.player)?,
        Action::Continue(way) => inspector.notice = Some(transport.go_to_breakpoint(way)),
        Action::Divergence => {
            let difference = experiments.branches.difference.as_ref();
            let difference = difference.ok_or("No experiment has changed a decision yet.")?;
            transport.jump(difference.tick, difference.enemy);
            panels.turn_to(Page::Checks);
        }
        Action::Finding(rank) => findings::go_to(inspector, rank)?,
        Action::NextFinding => match findings::next(transport) {
            Some(rank) => findings::go_to(inspector, rank)?,
            None => perform(inspector, Action::Menu(Menu::Findings))?,
        },
        Action::NextEnemy(way) => transport.watch_next(way)?,
        Action::Enemy(id) => transport.watch(id),
        Action::NextPlayer => {
            let ids: Vec<_> =
                transport.frame().snapshot.players.iter().map(|player| player.id).collect();
            inspector.player =
                neighbour(&ids, Some(inspector.player), 1).unwrap_or(inspector.player);
        }
        Action::Sort(column) => transport.roster.sort_by(column),
        Action::Page(page) => panels.turn_to(page),
        Action::NextPage(way) => panels.turn_page(way),
        Action::Scroll(lines) if panels.page == Page::Enemies => transport.scroll_roster(lines),
        Action::Scroll(lines) => panels.scroll.by(lines),
        Action::Toggle(layer) => panels.toggle(layer),
        Action::Rearrange => panels.rearrange(),
        Action::Span => panels.next_span(),
        Action::Mark => start_marking(inspector),
        Action::Menu(menu) => {
            if menu == Menu::Findings {
                transport.ask_for_findings();
            }
            inspector.mode = Mode::Choose(menu, 0);
        }
        Action::Type(start) => {
            inspector.command_line.set(start);
            inspector.mode = Mode::Type;
        }
        Action::Command(line) => command::execute(inspector, &line)?,
        Action::Replay => {
            experiments.replay(transport)?;
            inspector.notify(format!(
                "Playing again from {} under the edited values.",
                inspector.tick()
            ));
        }
        Action::Undo => {
            experiments.undo(transport)?;
            inspector.notify("The last experiment is undone.");
        }
        Action::TakeOver => inspector.take_over(inspector.tick() + Ticks::ONE)?,
        Action::Close => inspector.exit = Some(Exit::Close),
    }
    Ok(())
}

fn start_marking(inspector: &mut Inspector) {
    let frame = inspector.frame();
    let enemy = frame.enemy().map(|enemy| enemy.body.at);
    let player = frame.snapshot.players.first().map(|player| player.at);
    inspector.mark = Some(inspector.mark.or(enemy).or(player).unwrap_or_default());
    inspector.mode = Mode::Mark;
}
