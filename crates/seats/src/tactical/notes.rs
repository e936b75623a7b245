//! The bot's own threat meter: what it has worked out about each enemy, as a player would.
//!
//! The view does not tell whom an enemy is after. That is read off its aim and its facing.

use serde::{Deserialize, Serialize};
use skyholm_content::AbilityForm;
use skyholm_core::{Degrees, EnemyId, Metres, PlayerId, Tick};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::blow::Blow;
use crate::context::SeatContext;

/// An enemy faces one of eight ways, so its target is within this arc.
const FACING: Degrees = Degrees(50.0);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes(Vec<Note>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    id: EnemyId,
    last_seen: Tick,
    /// Whom it last aimed at or was drawn to, and when.
    after: Option<(PlayerId, Tick)>,
    /// This bot's own, since they last fired a module.
    pub blows: Vec<Blow>,
    /// How many recoveries this bot has set off.
    pub recoveries: u32,
    pub recovery_ready: Tick,
}

impl Notes {
    pub fn of(&self, enemy: &SeenEnemy) -> Option<&Note> {
        self.0.iter().find(|note| note.id == enemy.id)
    }

    fn of_mut(&mut self, enemy: &SeenEnemy) -> Option<&mut Note> {
        self.0.iter_mut().find(|note| note.id == enemy.id)
    }

    /// The standing player that an enemy seems to be after.
    pub fn target_of<'a>(
        &self,
        context: SeatContext<'a>,
        enemy: &SeenEnemy,
    ) -> Option<&'a PlayerBody> {
        let standing = || context.party.iter().filter(|body| body.is_standing());
        let known = self.of(enemy).and_then(|note| note.after);
        known.and_then(|(id, _)| standing().find(|body| body.id == id)).or_else(|| {
            let is_hostile = matches!(
                enemy.demeanour,
                Demeanour::Fighting
                    | Demeanour::Inhaling
                    | Demeanour::Screaming
                    | Demeanour::Berserk
            );
            standing()
                .filter(|body| is_hostile && enemy.facing.cone_holds(FACING, enemy.at, body.at))
                .min_by_key(|body| body.at.gap(enemy.at))
        })
    }

    /// Takes in this beat's view.
    pub fn look(&mut self, context: SeatContext<'_>) {
        let (now, memory) = (context.view.now, context.rules().memory);
        self.0.retain(|note| now.since(note.last_seen) <= memory);
        for enemy in &context.view.enemies {
            if self.of(enemy).is_none() {
                self.0.push(Note::new(enemy.id, now));
            }
            let Some(note) = self.of_mut(enemy) else { continue };
            let remembered = note.after.filter(|(_, when)| now.since(*when) <= memory);
            note.after = enemy.aiming.map(|(player, _)| (player, now)).or(remembered);
            note.last_seen = now;
            let modules = || context.content[enemy.kind].threat_modules(&context.content.rules);
            note.blows.retain(|blow| modules().any(|module| now.since(blow.when) < module.window));
        }
    }

    /// Takes in what the bot has just chosen to do.
    pub fn record(&mut self, context: SeatContext<'_>, command: Command) {
        let me = Some((context.me.id, context.view.now));
        if let Command::Use(slot, _) = command
            && let Some(AbilityForm::Taunt { radius, .. }) =
                context.kit().ability(slot).map(|ability| ability.form)
        {
            for enemy in in_earshot(context, radius) {
                self.of_mut(enemy).into_iter().for_each(|note| note.after = me);
            }
        }
        let Some((blow, enemy)) = Blow::of(context, command) else { return };
        let Some(note) = self.of_mut(enemy) else { return };
        let Some(fired) = blow.fires(context, enemy, &note.blows) else {
            return note.blows.push(blow);
        };
        note.blows.retain(|blow| !blow.counts_for(&fired));
        note.after = me;
        if let Some(recovery) = &context.content[enemy.kind].recovery
            && blow.when >= note.recovery_ready
            && !recovery.ignores.contains(&fired.module)
        {
            note.recoveries = note.recoveries.wrapping_add(1);
            note.recovery_ready = blow.when + recovery.cooldown_for(fired.module);
        }
    }
}

impl Note {
    fn new(id: EnemyId, now: Tick) -> Self {
        Self {
            id,
            last_seen: now,
            after: None,
            blows: Vec::new(),
            recoveries: 0,
            recovery_ready: now,
        }
    }
}

/// The enemies in sight that a taunt of this radius would take.
pub fn in_earshot(context: SeatContext<'_>, radius: Metres) -> impl Iterator<Item = &SeenEnemy> {
    let at = context.me.at;
    context.view.enemies.iter().filter(move |enemy| {
        enemy.at.is_within(radius, at)
            && super::pull::can_be_turned(&context.content[enemy.kind])
            && context.view.terrain.sees(at, enemy.at)
    })
}
