//! Each candidate's score, and danger and intensity, over the timeline's stretch of the run.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use skyholm_core::{PlayerId, Tick};
use skyholm_lab::Life;

use super::axis::{axis, cursor};
use crate::tui::inspector::action::Zone;
use crate::tui::inspector::state::Inspector;
use crate::tui::shared::{palette, text};

/// A value holds until the next. `None` is a gap.
struct Series {
    name: String,
    sign: char,
    colour: Color,
    points: Vec<(Tick, Option<f32>)>,
}

impl Series {
    fn at(&self, tick: Tick) -> Option<f32> {
        self.points[..self.points.partition_point(|(from, _)| *from <= tick)].last()?.1
    }
}

pub fn draw(inspector: &Inspector, area: Rect, screen: &mut Buffer) {
    if area.is_empty() {
        return;
    }
    let [upper, lower] = Layout::vertical([Constraint::Fill(3), Constraint::Fill(2)]).areas(area);
    let name = inspector.frame().watched.map(|id| id.to_string()).unwrap_or_default();
    chart(
        inspector,
        &format!("{name} scores"),
        &inspector.life().map(scores).unwrap_or_default(),
        upper,
        screen,
    );

    let series = |name: &str, colour, from, samples: &[(Tick, f32)], until| {
        let sampled = samples.iter().map(|(tick, value)| (*tick, Some(*value)));
        let points =
            std::iter::once((from, Some(0.0))).chain(sampled).chain([(until, None)]).collect();
        Series { name: name.to_owned(), sign: name.chars().next().unwrap_or('?'), colour, points }
    };
    let until = inspector.timeline().sketched_from();
    let danger = inspector.life().map(|life| {
        let gone = life.fate.as_ref().map_or(until, |fate| fate.tick.min(until));
        series("danger", palette::DANGER, life.arrived.min(gone), &life.danger, gone)
    });
    let intensity =
        series("intensity", palette::DEBUG, Tick(0), inspector.timeline().intensity(), until);
    chart(inspector, "", &danger.into_iter().chain([intensity]).collect::<Vec<_>>(), lower, screen);
}

fn chart(inspector: &Inspector, title: &str, all: &[Series], area: Rect, screen: &mut Buffer) {
    let [legend, plot] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let (now, last, axis) = (inspector.tick(), inspector.timeline().last(), axis(inspector, plot));
    let entry = |series: &Series| {
        let value = series.at(now).map_or("–".to_owned(), |value| format!("{value:.2}"));
        format!("  {} {value}", series.name).fg(series.colour)
    };
    let title: Span<'_> = title.bold();
    std::iter::once(title)
        .chain(all.iter().map(entry))
        .collect::<Line<'_>>()
        .render(legend, screen);
    if plot.is_empty() {
        return;
    }
    let column = |series: &Series, column| {
        Some(Tick(axis.ticks(column).1.0 - 1))
            .filter(|tick| *tick <= last)
            .and_then(|tick| series.at(tick))
    };
    let values: Vec<Vec<_>> = all
        .iter()
        .map(|series| (0..axis.strip.width).map(|x| column(series, x)).collect())
        .collect();
    let top = (values.iter().flatten().flatten().fold(0.1_f32, |most, value| most.max(*value))
        * 10.0)
        .ceil()
        / 10.0;
    for (row, strip) in plot.rows().enumerate() {
        let label = match row {
            0 => format!("{top:>6.1} │"),
            _ if strip.bottom() == plot.bottom() => "     0 │".to_owned(),
            _ => "       │".to_owned(),
        };
        label.fg(palette::DIM).render(strip, screen);
    }
    for (index, (series, values)) in all.iter().zip(values).enumerate() {
        let mut previous = None;
        for (value, x) in values.into_iter().zip(axis.strip.x..) {
            let rise = value.map(|value| {
                ((value / top).clamp(0.0, 1.0) * f32::from(plot.height - 1)).round() as u16
            });
            let is_named = std::mem::replace(&mut previous, rise) != rise
                || usize::from(x) % 12 == index * 3 % 12;
            let spot = rise.and_then(|rise| screen.cell_mut((x, plot.bottom() - 1 - rise)));
            // Where lines run together, a name is not drawn over.
            if let Some(spot) = spot.filter(|spot| is_named || spot.symbol() == " ") {
                spot.set_char(if is_named { series.sign } else { '─' })
                    .set_style(Style::new().fg(series.colour));
            }
        }
    }
    cursor(inspector, axis, plot, screen);
    inspector.add_zone(axis.strip, Zone::Time(axis.from, axis.span, None));
}

/// A candidate's line ends at the first selection that leaves them out, or with the enemy.
fn scores(life: &Life) -> Vec<Series> {
    let mut all = BTreeMap::<PlayerId, Vec<(Tick, Option<f32>)>>::new();
    for selection in life.scores.chunk_by(|a, b| a.0 == b.0) {
        for (_, player, _) in selection {
            all.entry(*player).or_default();
        }
        for (player, points) in &mut all {
            points.push((
                selection[0].0,
                selection.iter().find(|score| score.1 == *player).map(|score| score.2),
            ));
        }
    }
    let series = |(player, mut points): (PlayerId, Vec<_>)| {
        points.extend(life.fate.as_ref().map(|fate| (fate.tick, None)));
        Series {
            name: player.to_string(),
            sign: text::digit(player),
            colour: palette::player(player),
            points,
        }
    };
    all.into_iter().map(series).collect()
}
