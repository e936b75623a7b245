//! A death recap: how the killer found the player, why it chose them, and what warning they had.

use std::collections::{BTreeMap, VecDeque};

use skyholm_content::{Content, Form, TokenClass};
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Hp, PerPlayer, PlayerId, Text, Tick, Ticks};
use skyholm_formats::{Fall, Story};
use skyholm_game::Game;
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::{Evidence, Selection};
use skyholm_protocol::event::{Departure, Event, EventKind};
use skyholm_seats::Journal;

use super::why::{sentence, source_of};
use crate::exploits::Tally;
use crate::why::with_names;

/// How far back a recap adds up the damage. No projectile outlives its shooter by more.
const LATELY: Ticks = Ticks(100);

/// An ability that was used longer ago than this did not make a blast.
const LONGEST_FUSE: Ticks = Ticks(30);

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
    is_homing: bool,
    target: PlayerId,
    prepared: Tick,
    /// When it committed, and who stood in its marks then.
    marked: Option<(Tick, Vec<PlayerId>)>,
}

#[derive(Clone, Copy)]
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
    cells: PerPlayer<Cell>,
    /// The last ability that each player used, and when.
    abilities: PerPlayer<(Text, Tick)>,
    exploits: Tally,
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
        for body in game.players() {
            witness.cells.get_or(body.id, || body.at);
        }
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

    /// Enemies go by the names that `journal` gives them on the play screen.
    pub fn watch(
        &mut self,
        &Event { tick, kind: ref what }: &Event,
        (content, journal): (&Content, &Journal),
        story: &mut Story,
    ) {
        let kind_of = |id| self.enemies.get(&id).map(|enemy| enemy.kind.clone());
        self.exploits.watch(what, kind_of, story);
        match *what {
            EventKind::Spawn { id: ActorId::Player(id), at, .. }
            | EventKind::Move { id: ActorId::Player(id), to: at, .. } => {
                *self.cells.get_or(id, || at) = at;
            }
            EventKind::Ability { id, ref name, .. } => {
                *self.abilities.get_or(id, || (name.clone(), tick)) = (name.clone(), tick);
            }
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
            EventKind::Attack {
                id,
                attack,
                ref name,
                token,
                target,
                phase: Phase::Prepare,
                ..
            } => {
                let kind =
                    self.enemies.get(&id).and_then(|enemy| content.kind_named(&enemy.kind).ok());
                let mut attacks = kind.iter().flat_map(|kind| &content[*kind].attacks);
                let is_homing =
                    attacks.any(|own| own.name == *name && matches!(own.form, Form::Bolt { .. }));
                self.attacks.retain(|_, warning| tick.since(warning.prepared) <= LATELY * 2);
                self.attacks.insert(
                    attack,
                    Warning {
                        name: name.clone(),
                        token,
                        is_homing,
                        target,
                        prepared: tick,
                        marked: None,
                    },
                );
            }
            EventKind::Attack { attack, phase: Phase::Commit, ref cells, .. } => {
                let warned = self
                    .cells
                    .iter()
                    .filter(|(_, at)| cells.contains(at))
                    .map(|(id, _)| id)
                    .collect();
                self.attacks
                    .entry(attack)
                    .and_modify(|warning| warning.marked = Some((tick, warned)));
            }
            // A script's wound is nobody's doing.
            EventKind::Damage { id, source, from: None, .. } if id == source => {}
            EventKind::Damage { id: ActorId::Player(victim), source, dealt, attack, .. } => {
                self.hits.retain(|hit| tick.since(hit.tick) <= LATELY);
                self.hits.push_back(Hit { tick, victim, source, dealt, attack });
            }
            EventKind::Down { id } => {
                story.falls.retain(|fall| fall.player != id);
                story.falls.push(Fall {
                    player: id,
                    lines: self.recap(id, tick, journal).into_iter().map(Text::from).collect(),
                });
            }
            _ => {}
        }
    }

    fn recap(&self, player: PlayerId, now: Tick, journal: &Journal) -> Vec<String> {
        let hits = || self.hits.iter().filter(|hit| hit.victim == player);
        let Some(last) = hits().next_back().filter(|hit| hit.tick == now) else {
            return vec![format!("{player} fell at {now}.")];
        };
        let mut lines =
            vec![format!("{player} fell at {now} to {}, for {}.", self.blow(last), last.dealt)];
        // The last hit is often only a scratch. Of equals, this is the latest.
        let worst = hits().max_by_key(|hit| hit.dealt).unwrap_or(last);
        if worst.dealt > last.dealt {
            lines.push(format!(
                "The hit that mattered: {}, for {}, {} earlier.",
                self.blow(worst),
                worst.dealt,
                now.since(worst.tick)
            ));
        }
        lines.extend(self.account_of(worst));

        let mut totals = BTreeMap::<String, Hp>::new();
        for hit in hits() {
            *totals.entry(self.name(hit.source, journal)).or_default() += hit.dealt;
        }
        let totals: Vec<_> =
            totals.iter().map(|(name, dealt)| format!("{dealt} from {name}")).collect();
        lines.push(format!("In the last {LATELY}: {}.", totals.join(", ")));

        let name =
            |id: EnemyId| self.enemies.contains_key(&id).then(|| self.name(id.into(), journal));
        let mut lines: Vec<_> = lines.iter().map(|line| with_names(line, name)).collect();
        lines.extend(
            worst
                .source
                .enemy()
                .and_then(|id| Some(format!("In the inspector, {} is {id}.", name(id)?))),
        );
        lines
    }

    fn blow(&self, hit: &Hit) -> String {
        let name = match hit.source {
            ActorId::Enemy(_) => hit
                .attack
                .and_then(|attack| self.attacks.get(&attack))
                .map_or("attack", |warning| &warning.name),
            ActorId::Player(id) => self
                .abilities
                .get(id)
                .filter(|(_, used)| *used <= hit.tick && hit.tick.since(*used) <= LONGEST_FUSE)
                .map_or("blast", |(name, _)| name),
        };
        if hit.source == hit.victim.into() {
            format!("their own {name}")
        } else {
            format!("{}'s {name}", hit.source)
        }
    }

    /// How it came to that player, and what warning they had.
    fn account_of(&self, hit: &Hit) -> Vec<String> {
        let Some(id) = hit.source.enemy() else {
            let whose = if hit.source == hit.victim.into() {
                "It was your own".to_owned()
            } else {
                format!("It was {}'s, and meant for the enemy", hit.source)
            };
            return vec![format!(
                "Friendly fire: {whose}. Blasts hurt the party too, so leave the cells that they mark."
            )];
        };
        let warning = hit.attack.and_then(|attack| self.attacks.get(&attack));
        let mut lines = Vec::new();
        if let Some(dossier) = self.enemies.get(&id) {
            let found = dossier.leads.get(hit.victim).map(|lead| source_of(id, hit.victim, *lead));
            let choice =
                dossier.choices.get(hit.victim).map(|(tick, choice)| sentence(id, *tick, choice));
            let meant_for =
                warning.map(|warning| warning.target).filter(|target| *target != hit.victim);
            let chose = meant_for
                .map(|target| format!("It did not. The attack was meant for {target}."))
                .or(choice);
            lines
                .push(format!("How it found you: {}", found.as_deref().unwrap_or("It never did.")));
            lines.extend(chose.map(|chose| format!("Why it chose you: {chose}")));
        }
        lines.extend(warning.map(|warning| format!("Your warning: {}", warning.told(hit))));
        lines
    }

    fn name(&self, source: ActorId, journal: &Journal) -> String {
        let known =
            source.enemy().and_then(|id| Some((&self.enemies.get(&id)?.kind, journal.letter(id))));
        match known {
            Some((kind, Some(letter))) => format!("{kind} {letter}"),
            Some((kind, None)) => format!("the {kind}"),
            None => source.to_string(),
        }
    }
}

impl Warning {
    fn told(&self, hit: &Hit) -> String {
        let began = format!("It began to wind up {} before the hit", hit.tick.since(self.prepared));
        match &self.marked {
            _ if self.is_homing => format!(
                "{began}. The bolt follows a step: dash, throw a decoy, or put rock in its way."
            ),
            Some((marked, warned)) if self.token != Some(TokenClass::Tiny) => {
                let time = hit.tick.since(*marked);
                if warned.contains(&hit.victim) {
                    format!("{began}, and marked the cell that you stood on {time} before it.")
                } else {
                    format!(
                        "{began}, and marked its cells {time} before it. You moved into them after that."
                    )
                }
            }
            _ => format!(
                "{began}. So small an attack does not stop an order, and is too quick to count on stepping out of: kill it first, or use cover."
            ),
        }
    }
}
