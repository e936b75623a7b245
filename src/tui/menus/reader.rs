//! Pages of text that cover the screen: the help, and every message so far.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_core::Facing;
use skyholm_seats::Journal;

use crate::tui::shared::action::{Action, Flow, TurnAction};
use crate::tui::shared::keymap::Keymap;
use crate::tui::shared::scroll::Scroll;
use crate::tui::shared::wording::AFTER_A_TRIAL;
use crate::tui::shared::{palette, text};

/// `#` starts a heading, and backticks hold a key or a glyph.
const HELP: &str = include_str!("help.txt");

/// The lines that Page Up and Page Down move by.
const PAGE: isize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Document {
    Help,
    Messages,
    /// Lines of text, in which `#` starts a heading.
    Page(Vec<String>),
    /// The same, at the end of a trial.
    Debrief(Vec<String>),
}

#[derive(Debug)]
pub struct Reader {
    document: Document,
    scroll: Scroll,
}

impl Reader {
    pub fn open(document: Document) -> Self {
        let scroll =
            if document == Document::Messages { Scroll::at_end() } else { Scroll::default() };
        Self { document, scroll }
    }

    /// Any key that does not scroll closes the reader.
    pub fn press(&mut self, action: Action) -> Flow {
        match action {
            Action::Direction(Facing::North) => self.scroll(-1),
            Action::Direction(Facing::South) => self.scroll(1),
            Action::Direction(Facing::NorthEast) => self.scroll(-PAGE),
            Action::Direction(Facing::SouthEast) | Action::Turn(TurnAction::Wait) => {
                self.scroll(PAGE);
            }
            _ => return Flow::Quit,
        }
        Flow::Stay
    }

    /// The key that closes this is then played, too.
    pub fn is_debrief(&self) -> bool {
        matches!(self.document, Document::Debrief(_))
    }

    pub fn scroll(&mut self, lines: isize) {
        self.scroll.by(lines);
    }

    /// The `invitation` and the `journal` are those of the game in play, if there is one.
    pub fn draw(
        &self,
        keys: &Keymap,
        invitation: Option<&str>,
        journal: Option<&Journal>,
        screen: &mut Buffer,
    ) {
        let [body, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen.area);
        let lines = match &self.document {
            Document::Help => {
                let heading = invitation.map(|command| format!("#To join this game: {command}"));
                let heading = heading.iter().flat_map(|line| text::paragraph(line, body.width));
                heading.chain(HELP.lines().map(|line| help_line(line, keys))).collect()
            }
            Document::Page(page) | Document::Debrief(page) => {
                page.iter().flat_map(|line| text::paragraph(line, body.width)).collect()
            }
            Document::Messages => {
                journal.map(|journal| messages(journal, keys, body.width)).unwrap_or_default()
            }
        };
        text::scrolled(lines, &self.scroll, &keys.expand("{south}"), body, screen);
        let pairs = [("{south}{north}", "scroll"), ("{wait}", "page"), ("{cancel}", "back")];
        let more = if self.is_debrief() { &AFTER_A_TRIAL[..] } else { &[] };
        text::hints(&[more, &pairs].concat(), keys, footer, screen);
    }
}

fn help_line<'a>(line: &'a str, keys: &Keymap) -> Line<'a> {
    if line.starts_with('#') {
        return line.trim_start_matches('#').bold().into();
    }
    let colours = [palette::TEXT, palette::GOLD].into_iter().cycle();
    line.split('`').zip(colours).map(|(part, colour)| keys.expand(part).fg(colour)).collect()
}

fn messages(journal: &Journal, keys: &Keymap, width: u16) -> Vec<Line<'static>> {
    const MARGIN: usize = 11;
    let mut lines = Vec::new();
    for message in &journal.messages {
        let room = usize::from(width).saturating_sub(MARGIN);
        let mut time = format!("{:>9}  ", message.tick);
        for row in text::wrapped(&keys.expand(&message.text), room, usize::MAX) {
            let margin = std::mem::replace(&mut time, " ".repeat(MARGIN)).fg(palette::DIM);
            lines.push(Line::from(vec![margin, row.fg(palette::tone(message.tone))]));
        }
    }
    lines
}
