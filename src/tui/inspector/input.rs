//! Keys and clicks, as each mode takes them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Position;
use skyholm_core::{Area, Facing, PlayerId, Tick};

use super::action::{Action, Answer, Menu, Page, Zone, offset};
use super::state::{Inspector, Mode};
use super::{dispatch, keys, menu};
use crate::tui::shared::action::MouseInput;
use crate::tui::shared::list::cycle;

impl Inspector {
    pub fn act(&mut self, action: Action) {
        dispatch::act(self, action);
    }

    /// Plays a scenario from its start, with its expectations in view, or takes a seat in it.
    pub fn start_scenario(&mut self, player: PlayerId, takes_seat: bool) -> Answer {
        self.player = player;
        self.act(Action::Page(Page::Checks));
        if takes_seat {
            return self.take_over(Tick(0));
        }
        self.act(Action::Play);
        Ok(())
    }

    pub fn is_typing(&self) -> bool {
        self.mode == Mode::Type
    }

    pub fn press(&mut self, key: KeyEvent) {
        // AltGr arrives as Ctrl and Alt together, and merely types a character.
        if key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL {
            match key.code {
                KeyCode::Char('h') => self.press(KeyCode::Backspace.into()),
                KeyCode::Char('j') => self.press(KeyCode::Enter.into()),
                _ if self.mode == Mode::Type => self.command_line.press(key),
                _ => {}
            }
            return;
        }
        match (self.mode, key.code) {
            (Mode::Watch, _) => keys::action(key).into_iter().for_each(|action| self.act(action)),
            (_, KeyCode::Esc) => self.mode = Mode::Watch,
            (Mode::Type, KeyCode::Enter) => {
                self.mode = Mode::Watch;
                self.act(Action::Command(self.command_line.text().to_owned()));
            }
            (Mode::Type, _) => self.command_line.press(key),
            (Mode::Choose(menu, place), _) => self.use_menu(menu, place, key),
            (Mode::Mark, code) => self.move_mark(code),
        }
    }

    fn use_menu(&mut self, menu: Menu, place: usize, key: KeyEvent) {
        match (key.code, keys::action(key)) {
            (KeyCode::Enter | KeyCode::Char(' '), _) => self.choose(menu, place),
            (_, Some(Action::NextEnemy(way))) => self.highlight(way.sign()),
            (_, Some(Action::Scroll(lines))) => self.highlight(lines),
            (_, Some(Action::Close)) => self.mode = Mode::Watch,
            (_, Some(Action::Menu(other))) if other == menu => self.mode = Mode::Watch,
            (_, Some(action)) => {
                self.mode = Mode::Watch;
                self.act(action);
            }
            (_, None) => {}
        }
    }

    fn highlight(&mut self, by: isize) {
        if let Mode::Choose(menu, place) = self.mode {
            self.mode = Mode::Choose(menu, cycle(place, by, menu::entries(menu, self).len()));
        }
    }

    /// The layers' menu stays open, so that several can be switched.
    fn choose(&mut self, menu: Menu, place: usize) {
        self.mode = if menu == Menu::Layers { Mode::Choose(menu, place) } else { Mode::Watch };
        if let Some(entry) = menu::entries(menu, self).into_iter().nth(place) {
            self.act(entry.action);
        }
    }

    fn move_mark(&mut self, code: KeyCode) {
        let Some(mark) = self.mark else { return };
        let letter = code.as_char();
        let way = match (code, letter.map(|letter| letter.to_ascii_lowercase())) {
            (KeyCode::Up, _) | (_, Some('k')) => Facing::North,
            (KeyCode::Down, _) | (_, Some('j')) => Facing::South,
            (KeyCode::Left, _) | (_, Some('h')) => Facing::West,
            (KeyCode::Right, _) | (_, Some('l')) => Facing::East,
            (KeyCode::Enter, _) | (_, Some('x' | ' ')) => {
                self.mode = Mode::Watch;
                return self.pick(mark.into());
            }
            _ => return,
        };
        let next = mark.stride(way, if letter.is_some_and(char::is_uppercase) { 5 } else { 1 });
        self.mark = Some(next)
            .filter(|cell| self.frame().snapshot.terrain.area().contains(*cell))
            .or(self.mark);
    }

    /// Whoever is in these cells, or else the place itself.
    fn pick(&mut self, cells: Area) {
        let world = &self.frame().snapshot;
        let enemy = world
            .enemies
            .iter()
            .find(|enemy| cells.contains(enemy.body.at))
            .map(|enemy| enemy.body.id);
        let player =
            world.players.iter().find(|player| cells.contains(player.at)).map(|player| player.id);
        let ground = cells.cells().find(|cell| world.terrain.is_walkable(*cell));
        self.mark =
            Some(ground.unwrap_or(cells.from)).filter(|_| enemy.is_none() && player.is_none());
        self.player = player.unwrap_or(self.player);
        if let Some(id) = enemy {
            self.act(Action::Enemy(id));
        }
    }

    pub fn point(&mut self, mouse_input: MouseInput) {
        match (mouse_input, &self.mode) {
            (MouseInput::Wheel(lines), Mode::Choose(..)) => self.highlight(lines.signum()),
            (MouseInput::Wheel(lines), _) => self.act(Action::Scroll(lines)),
            (MouseInput::RightClick(_), Mode::Watch) => self.act(Action::Menu(Menu::Everything)),
            (MouseInput::RightClick(_), _) => self.mode = Mode::Watch,
            (MouseInput::Click(place), _) => self.click(place),
        }
    }

    fn click(&mut self, place: Position) {
        let hit = self.zones.borrow().iter().rfind(|(area, _)| area.contains(place)).cloned();
        match (std::mem::replace(&mut self.mode, Mode::Watch), hit) {
            (Mode::Choose(menu, _), Some((_, Zone::Entry(entry)))) => self.choose(menu, entry),
            (Mode::Choose(..), _) | (_, None | Some((_, Zone::Entry(_)))) => {}
            (_, Some((_, Zone::Button(action)))) => self.act(action),
            (_, Some((_, Zone::Map(camera)))) => {
                self.notice = None;
                camera.block_at(place).into_iter().for_each(|cells| self.pick(cells));
            }
            (_, Some((area, Zone::Time(from, span, enemy)))) => {
                self.transport.show(self.tick(), enemy.or(self.frame().watched));
                self.act(Action::Seek(from + offset(area, place.x - area.x, span)));
            }
        }
    }
}
