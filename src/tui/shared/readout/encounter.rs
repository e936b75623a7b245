//! What stands above single enemies: each player's token distributor, and the director.

use ratatui::text::Line;
use skyholm_core::{SquadId, Tick};
use skyholm_protocol::alarm::{AlarmView, WaveView};
use skyholm_protocol::encounter::Task;
use skyholm_protocol::snapshot::{DistributorView, Snapshot};

use super::format::{fact, facts, listed};

pub fn tokens(snapshot: &Snapshot) -> Vec<Line<'static>> {
    snapshot.distributors.iter().flat_map(|view| distributor(view, snapshot.now)).collect()
}

fn distributor(view: &DistributorView, now: Tick) -> Vec<Line<'static>> {
    let mut parts = vec![format!("bank {:.1}/{:.1}", view.bank, view.bank_size)];
    let timers = [
        ("gap", view.gap_ends),
        ("freeze", view.freeze_ends),
        ("protection", view.protection_ends),
    ];
    let running = timers.into_iter().filter(|(_, ends)| now < *ends);
    parts.extend(running.map(|(name, ends)| format!("{name} {}", ends.since(now))));
    let held = view.held.chunks(3).map(|some| {
        listed(some.iter().map(|(id, class, via)| format!("{id} {class} ({via})")), ", ")
    });
    let waiting = view.waiting.iter().map(|(id, class, rule, since)| {
        format!("{id} wants {class}, refused by {rule}, for {}", now.since(*since))
    });
    let mut lines = vec![fact(&view.player.to_string(), parts.join(", "))];
    lines.extend(held.map(|text| fact("  holds", text)));
    lines.extend(waiting.map(|text| fact("  waits", text)));
    lines
}

pub fn director(snapshot: &Snapshot) -> Vec<Line<'static>> {
    let (director, briefing) = (&snapshot.director, &snapshot.director.briefing);
    let pace = format!(
        "{}, intensity {:.2}, credits {:.1}, enemies {}/{}, {}",
        director.pace,
        director.intensity,
        director.credits,
        director.population,
        director.cap,
        snapshot.difficulty
    );
    let blocks = briefing.guidance.chunks(2).map(|pair| {
        listed(
            pair.iter().map(|guidance| {
                format!("{} in {} to {}", guidance.player, guidance.block.from, guidance.block.to)
            }),
            "; ",
        )
    });
    let tasks = briefing.tasks.iter().map(|(squad, given)| task(snapshot, *squad, given));
    let AlarmView { level, floor, wave, .. } = director.alarm;
    let wave = match wave {
        WaveView::None => "no wave".to_owned(),
        WaveView::Coming(due) => format!("a wave in {}", due.since(snapshot.now)),
        WaveView::Out => "a wave is out".to_owned(),
        WaveView::Pause(ends) => format!("pause for {}", ends.since(snapshot.now)),
    };
    let alarm = format!("{level}, floor {floor}, {wave}");
    [
        vec![fact("pace", pace), fact("alarm", alarm)],
        facts("guidance", blocks, "none"),
        facts("tasks", tasks, "none"),
    ]
    .concat()
}

fn task(snapshot: &Snapshot, squad: SquadId, task: &Task) -> String {
    let members = snapshot.enemies.iter().filter(|enemy| enemy.body.squad == squad);
    format!(
        "{squad} {} on {} from {}, {} left: {}",
        task.purpose,
        task.guidance.player,
        task.sector,
        task.until.since(snapshot.now),
        listed(members.map(|enemy| enemy.body.id), " ")
    )
}
