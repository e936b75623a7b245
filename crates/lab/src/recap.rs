//! A death recap: how the killer found the player, why it chose them, and what warning they had.

use std::collections::{BTreeMap, VecDeque};

use skyholm_content::TokenClass;
use skyholm_core::{ActorId, AttackId, EnemyId, Hp, PerPlayer, PlayerId, Text, Tick, Ticks};
use skyholm_formats::{Fall, Story};
use skyholm_game::Game;
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::{Evidence, Selection};
use skyholm_protocol::event::{Departure, Event, EventKind};

use super::why::{sentence, source_of};

/// How far back a recap adds up the damage. No projectile outlives its shooter by more.
const LATELY: Ticks = Ticks(100);

struct EnemyRecord {
    kind: Text,
    gone: Option<Tick>,
    /// The first record that it had of each player.
    leads: PerPlayer<Evidence>,
    /// Its last turn to each.
    choices: PerPlayer<(Tick, Selection)>,
}

struct Warning {
    name: Text,
    token: Option<TokenClass>,
    prepared: Tick,
    marked: Option<Tick>,
}

struct Hit {
    tick: Tick,
    victim: PlayerId,
    source: ActorId,
    dealt: Hp,
    attack: Option<AttackId>,
}

/// Follows a run's events, and keeps its story.
#[derive(Default)]
pub struct RecapBuilder {
    enemies: BTreeMap<EnemyId, EnemyRecord>,
    attacks: BTreeMap<AttackId, Warning>,
    hits: VecDeque<Hit>,
}

impl EnemyRecord {
    fn of(kind: Text) -> Self {
        Self { kind, gone: None, leads: PerPlayer::default(), choices: PerPlayer::default() }
    }
}

impl RecapBuilder {
    /// Starts from the game as it is, which may be in the middle of a fight.
    pub fn new(game: &Game) -> Self {
        let mut witness = Self::default();
        for enemy in game.inspect().enemies {
            let mut dossier = EnemyRecord::of(game.content()[enemy.body.kind].name.clone());
            for belief in enemy.mind.beliefs {
                dossier.leads.get_or(belief.player, || belief.latest);
            }
            if let Some((target, switch)) = enemy.mind.target.zip(enemy.mind.last_switch) {
                dossier.choices.get_or(target, || switch);
            }
            witness.enemies.insert(enemy.body.id, dossier);
        }
        witness
    }

    pub fn watch(&mut self, &Event { tick, kind: ref what }: &Event, story: &mut Story) {
        match *what {
            EventKind::Stage { ref name, .. } => story.stages.push((name.clone(), tick)),
            EventKind::Spawn { id: ActorId::Enemy(id), ref kind, .. } => {
                self.enemies.insert(id, EnemyRecord::of(kind.clone()));
            }
            EventKind::Gone { id: ActorId::Enemy(id), why, .. } => {
                if let Some(dossier) = self.enemies.get_mut(&id) {
                    dossier.gone = Some(tick);
                    if matches!(why, Departure::Killed | Departure::Collapsed) {
                        *story.kills.entry(dossier.kind.to_string()).or_default() += 1;
                    }
                }
                self.enemies.retain(|_, dossier| {
                    dossier.gone.is_none_or(|gone| tick.since(gone) <= LATELY)
                });
            }
            EventKind::Evidence { id, of, evidence, .. } => {
                self.enemies.entry(id).and_modify(|dossier| {
                    dossier.leads.get_or(of, || evidence);
                });
            }
            EventKind::Select { id, ref selection } if selection.is_switch() => {
                if let Some((dossier, target)) = self.enemies.get_mut(&id).zip(selection.target) {
                    let choice = (tick, Selection { evidence: None, ..selection.clone() });
                    *dossier.choices.get_or(target, || choice.clone()) = choice.clone();
                }
            }
            EventKind::Attack { attack, ref name, token, phase: Phase::Prepare, .. } => {
                self.attacks.retain(|_, warning| tick.since(warning.prepared) <= LATELY * 2);
                self.attacks.insert(
                    attack,
                    Warning { name: name.clone(), token, prepared: tick, marked: None },
                );
            }
            EventKind::Attack { attack, phase: Phase::Commit, .. } => {
                self.attacks.entry(attack).and_modify(|warning| warning.marked = Some(tick));
            }
            EventKind::Damage { id: ActorId::Player(victim), source, dealt, attack, .. } => {
                self.hits.retain(|hit| tick.since(hit.tick) <= LATELY);
                self.hits.push_back(Hit { tick, victim, source, dealt, attack });
            }
            EventKind::Down { id } => {
                story.falls.retain(|fall| fall.player != id);
                story.falls.push(Fall {
                    player: id,
                    lines: self.recap(id, tick).into_iter().map(Text::from).collect(),
                });
            }
            _ => {}
        }
    }

    fn recap(&self, player: PlayerId, now: Tick) -> Vec<String> {
        let Some(last) = self.hits.iter().rfind(|hit| hit.victim == player && hit.tick == now)
        else {
            return vec![format!("{player} fell at {now}.")];
        };
        let warning = last.attack.and_then(|attack| self.attacks.get(&attack));
        let blow = warning
            .map_or(if last.source.player().is_some() { "blast" } else { "attack" }, |warning| {
                &warning.name
            });
        let mut lines = vec![format!(
            "{player} fell at {now} to {}'s {blow} ({}), for {}.",
            self.name(last.source),
            last.source,
            last.dealt
        )];
        if let Some((id, dossier)) =
            last.source.enemy().and_then(|id| Some((id, self.enemies.get(&id)?)))
        {
            let found = dossier.leads.get(player).map(|lead| source_of(id, player, *lead));
            let chose =
                dossier.choices.get(player).map(|(tick, choice)| sentence(id, *tick, choice));
            lines
                .push(format!("How it found you: {}", found.as_deref().unwrap_or("It never did.")));
            lines.push(format!(
                "Why it chose you: {}",
                chose.as_deref().unwrap_or("It did not. The attack was meant for someone else.")
            ));
        }
        lines.extend(warning.map(|warning| format!("Your warning: {}", warning.told(now))));

        let mut totals = BTreeMap::<String, Hp>::new();
        for hit in self.hits.iter().filter(|hit| hit.victim == player) {
            *totals.entry(self.name(hit.source)).or_default() += hit.dealt;
        }
        let totals: Vec<_> =
            totals.iter().map(|(name, dealt)| format!("{dealt} from {name}")).collect();
        lines.push(format!("In the last {LATELY}: {}.", totals.join(", ")));
        lines
    }

    fn name(&self, source: ActorId) -> String {
        let dossier = source.enemy().and_then(|id| self.enemies.get(&id));
        dossier.map_or(source.to_string(), |dossier| format!("the {}", dossier.kind))
    }
}

impl Warning {
    fn told(&self, now: Tick) -> String {
        let began = format!("It began to wind up {} before the hit", now.since(self.prepared));
        match self.marked {
            Some(marked) if self.token != Some(TokenClass::Tiny) => {
                format!("{began}, and your cell was marked for the last {}.", now.since(marked))
            }
            _ => format!(
                "{began}. So small an attack leaves no time to step aside: kill it first, or use cover."
            ),
        }
    }
}
