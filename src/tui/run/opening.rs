//! How a run begins: new, from a save, or as the tutorial.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use skyholm_content::{Content, InputError};
use skyholm_core::{PlayerId, Text};
use skyholm_formats::{Save, Story};
use skyholm_game::{Game, Setup};
use skyholm_lab::{Timeline, Witness};
use skyholm_protocol::view::SeenEnemy;
use skyholm_seats::{Progress, Role, Scene, Seats, Tone};

use super::Run;
use super::keeping::milestone;
use crate::tui::barks::Hush;
use crate::tui::inspector::Takeover;
use crate::tui::tutorial::Tutorial;
use crate::tui::{Launch, PlayError, Start};

impl Run {
    /// `None` for the title menu.
    pub fn open(launch: &Launch, start: Start) -> Result<Option<Self>, PlayError> {
        Ok(Some(match start {
            Start::Title | Start::Inspect(_) => return Ok(None),
            Start::Load(path) => Self::load(launch, &path)?,
            Start::New { map, people, bots, classes, seed, difficulty } => {
                let size = people.saturating_add(bots);
                let mut setup = Setup::choose(&launch.content, map, size, seed, difficulty)
                    .map_err(PlayError::Setup)?;
                setup.enlist(&launch.content, &classes).map_err(PlayError::Setup)?;
                let mut run = Self::begin(launch, &setup, people)?;
                if !setup.map.about.is_empty() {
                    run.note(Tone::Routine, &setup.map.about);
                }
                run.note(Tone::Good, "Light the beacon ({beacon} walks there, {explore} explores). Step off red ! marks.");
                Self { setup: Some(setup), ..run }
            }
            Start::Tutorial => Self {
                tutorial: Some(Tutorial::default()),
                ..Self::begin(launch, &Tutorial::setup(), 1)?
            },
        }))
    }

    /// Sets a run that is still in its lobby up again, with this player in another class.
    pub(super) fn change_class(&mut self, player: PlayerId, class: &Text) -> Result<(), String> {
        let seat = self.scene.seats.iter().position(|(id, _)| *id == player);
        let (Some(setup), Some(seat), Progress::Lobby) =
            (&mut self.setup, seat, self.scene.progress)
        else {
            return Err("A class is chosen in the lobby of a new run.".to_owned());
        };
        let content = self.game.content().clone();
        setup.players[seat].class = Some(content.class_named(Some(class))?.name.clone());
        (self.game, self.opening) = Game::start(content, setup)?;
        self.reel = Timeline::economical(&self.game, &self.opening);
        self.scene.view = self.game.view();
        Ok(())
    }

    fn begin(launch: &Launch, setup: &Setup, people: usize) -> Result<Self, PlayError> {
        let (game, opening) =
            Game::start(launch.content.clone(), setup).map_err(PlayError::Setup)?;
        let seats = Seats::new(&game.players(), people);
        let story =
            Story { stages: vec![(setup.map.name.clone(), game.now())], ..Story::default() };
        let reel = Timeline::economical(&game, &opening);
        Ok(Self { reel, opening, ..Self::resume(Save { game, seats, story }) })
    }

    pub fn experiment(Takeover { reel, game, seats, script }: Takeover) -> Self {
        let save = Save { game, seats, story: Story::default() };
        let mut run = Self { reel, script, is_experiment: true, ..Self::resume(save) };
        run.recall_quarries();
        run.note(
            Tone::Good,
            "You have taken over. {inspect} goes back to the inspector, with what you have played.",
        );
        run.play_to_beat();
        run.refresh();
        run
    }

    /// The screen learns whom enemies are after from events, and has missed those so far.
    fn recall_quarries(&mut self) {
        let world = self.game.inspect();
        let quarry = |seen: &SeenEnemy| Some((seen.id, world.enemy(seen.id)?.mind.target?));
        self.scene.journal.quarry = self.scene.view.enemies.iter().filter_map(quarry).collect();
    }

    fn load(launch: &Launch, path: &Path) -> Result<Self, InputError> {
        let mut save = Save::read(path)?;
        if let Some(layer) = &launch.overlay {
            let content = Content::clone(save.game.content()).overlaid(layer)?;
            save.game.replace_content(Arc::new(content));
        }
        let roles = save.seats.roles(&save.game.view());
        let has_person = roles.iter().any(|(_, role)| *role != Role::Bot);
        for (seat, (player, role)) in roles.into_iter().enumerate() {
            if role == Role::Away || (seat == 0 && !has_person) {
                save.seats.occupy(player);
            }
        }
        let owns_save = path.canonicalize().ok() == launch.saves.current().canonicalize().ok();
        let mut run = Self { owns_save, ..Self::resume(save) };
        run.recall_quarries();
        run.scene.journal.flashes.clear();
        run.note(Tone::Routine, "The run goes on where it was saved.");
        if launch.overlay.is_some() {
            run.note(Tone::Danger, "--content and --set are laid over this save's own content.");
        }
        run.play_to_beat();
        run.refresh();
        Ok(run)
    }

    pub fn resume(Save { game, seats, mut story }: Save) -> Self {
        let (view, mut journal) = (game.view(), std::mem::take(&mut story.journal));
        journal.meet(&view.enemies, view.now);
        let scene = Scene {
            view,
            stage_name: Text::default(),
            look: game.look(),
            seed: Some(game.seed()),
            progress: Progress::Playing,
            seats: Vec::new(),
            chosen: Vec::new(),
            journal,
        };
        let mut run = Self {
            reel: Timeline::economical(&game, &[]),
            script: BTreeMap::new(),
            is_experiment: false,
            witness: Witness::new(&game),
            saved_at: milestone(&game),
            game,
            seats,
            scene,
            story,
            tutorial: None,
            hush: Hush::default(),
            epilogue_ends: None,
            setup: None,
            opening: Vec::new(),
            recording: None,
            before_beat: None,
            revision: 0,
            last_saved: None,
            owns_save: false,
            is_concluded: false,
        };
        run.refresh();
        run
    }
}
