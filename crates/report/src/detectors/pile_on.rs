//! A crowd on one player, while another is left alone.

use std::collections::BTreeMap;

use skyholm_core::{EnemyId, Metres, PlayerId, Tick, Ticks};

use crate::finding::{Finding, FindingKind};
use crate::scene::{Enemy, Scene};

const SMALLEST_CROWD: usize = 4;
/// An enemy further than this from its target is not yet upon them.
const UPON: Metres = Metres(30.0);
/// Longer than an enemy holds a new target, so that they have had the chance to spread.
const SHORTEST: Ticks = Ticks(100);
/// A crowd that knows of nobody else has to be sent, which takes longer.
const SHORTEST_UNAWARE: Ticks = Ticks(300);
/// A break no longer than this does not end it.
const BREAK: Ticks = Ticks(20);
/// A crowd of this size wastes one second a second.
const COSTLY_CROWD: f32 = 8.0;

#[derive(Default)]
pub struct PileOns(BTreeMap<PlayerId, Episode>);

struct Episode {
    from: Tick,
    to: Tick,
    /// The first of the crowd.
    enemy: EnemyId,
    largest: usize,
    /// For how long each other player stood free.
    free: BTreeMap<PlayerId, Freedom>,
}

#[derive(Clone, Copy, Default)]
struct Freedom {
    time: Ticks,
    /// The part of it in which half the crowd could have chosen them.
    in_view: Ticks,
}

impl PileOns {
    pub fn sample(&mut self, scene: &Scene, span: Ticks, ended: &mut Vec<Finding>) {
        let is_free = |id: &PlayerId| scene.present().all(|enemy| enemy.target != Some(*id));
        let standing = scene.players.iter().filter(|(_, player)| !player.is_down);
        let visible = standing.clone().filter(|(_, player)| player.cloaked_until <= scene.now);
        let free: Vec<_> = visible.map(|(id, _)| *id).filter(is_free).collect();
        let from = Tick(scene.now.0.saturating_sub(span.0));
        self.0.retain(|id, episode| {
            let is_over = from.since(episode.to) > BREAK;
            ended.extend(is_over.then(|| episode.finding(*id)).flatten());
            !is_over
        });
        for (id, player) in standing.filter(|_| !free.is_empty()) {
            // Drawing a crowd by a taunt or a script is somebody's plan.
            let is_upon = |enemy: &&Enemy| {
                enemy.target == Some(*id) && !enemy.was_drawn && enemy.at.is_within(UPON, player.at)
            };
            let crowd: Vec<_> = scene.present().filter(is_upon).collect();
            if crowd.len() >= SMALLEST_CROWD {
                let (enemy, to) = (crowd[0].id, scene.now);
                let new = Episode { from, to, enemy, largest: 0, free: BTreeMap::new() };
                self.0.entry(*id).or_insert(new).extend(&crowd, &free, to, span);
            }
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.0.iter().filter_map(|(id, episode)| episode.finding(*id))
    }
}

impl Episode {
    fn extend(&mut self, crowd: &[&Enemy], free: &[PlayerId], now: Tick, span: Ticks) {
        (self.to, self.largest) = (now, self.largest.max(crowd.len()));
        for id in free {
            let aware = crowd.iter().filter(|enemy| enemy.eligible.contains(id)).count();
            let freedom = self.free.entry(*id).or_default();
            freedom.time += span;
            freedom.in_view += if aware * 2 >= crowd.len() { span } else { Ticks::ZERO };
        }
    }

    fn finding(&self, victim: PlayerId) -> Option<Finding> {
        let is_long = |free: &Freedom| free.in_view >= SHORTEST || free.time >= SHORTEST_UNAWARE;
        let long = self.free.iter().filter(|(_, free)| is_long(free));
        let (other, free) = long.max_by_key(|(_, free)| (free.in_view, free.time))?;
        let (time, knowledge) = if free.in_view >= SHORTEST {
            (free.in_view, "though most could have")
        } else {
            (free.time, "whom most did not know of or could not reach")
        };
        Some(Finding {
            kind: FindingKind::PileOn,
            id: victim.into(),
            enemy: self.enemy,
            from: self.from,
            to: self.to,
            severity: time.times(self.largest as f32 / COSTLY_CROWD),
            text: format!(
                "Up to {} enemies were on {victim}, and for {time} none chose {other}, {knowledge}.",
                self.largest
            ),
        })
    }
}
