//! The alarm, its clock and its waves, at the head of the sidebar.

use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_content::AlarmLevel;
use skyholm_core::Tick;
use skyholm_protocol::alarm::{AlarmView, WaveView};
use skyholm_protocol::view::PartyView;

use crate::tui::shared::{palette, text, wording};

pub fn lines(view: &PartyView) -> Vec<Line<'static>> {
    let AlarmView { level, cause, floor, floor_rises, wave } = view.alarm;
    let (number, top) = (level.number(), AlarmLevel::TOP.number());
    let colour =
        [palette::GOOD, palette::GOLD, palette::AMBER, palette::DANGER][usize::from(number)];
    let mut first = vec![format!(" Alarm {level} ").fg(colour).bold()];
    first.extend(text::bar((f32::from(number) - 0.01) / f32::from(top), top.into(), colour));
    first.extend(cause.map(|cause| format!(" {cause}").fg(colour)));

    let seconds = |then: Tick| then.since(view.now).seconds().ceil().max(1.0);
    let second = match (wave, floor_rises) {
        (WaveView::Coming(due), _) => {
            format!(" A wave comes in {} s", seconds(due)).fg(palette::DANGER).bold()
        }
        (WaveView::Out, _) => " A wave is hunting you".fg(palette::AMBER),
        (WaveView::Pause(ends), _) => {
            format!(" No new wave for {} s", seconds(ends)).fg(palette::GOOD)
        }
        (WaveView::None, Some(rises)) => {
            let left = wording::clock(Tick(rises.since(view.now).0));
            format!(" Floor rises to {} in {left}", floor.raised()).fg(palette::DIM)
        }
        (WaveView::None, None) => " It falls no more".fg(palette::DIM),
    };
    vec![first.into(), second.into()]
}
