//! Why a player is not the target: what is missing, and what would supply it.
//!
//! The figures are the mind's own. Only whether a hit would count is judged here, because that goes
//! by where the player really is.

use skyholm_content::{Action, Arsenal, DamageKind, Kind, Mode, Module, Profile, ThreatModule};
use skyholm_core::{Hp, Metres, PlayerId, Tick, Ticks, capitalised};
use skyholm_protocol::body::{PlayerBody, Posture, Status};
use skyholm_protocol::command::Intervention;
use skyholm_protocol::decision::Ineligible;
use skyholm_protocol::decision_trace::{DecisionTrace, Pull, Rival};
use skyholm_protocol::snapshot::EnemyView;

use super::guards::guards;
use crate::TimelineFrame;

/// What would make the enemy turn, and the tick by which it would have.
pub struct Remedy {
    pub steps: Vec<(Tick, Intervention)>,
    pub by: Tick,
}

struct Case<'a> {
    frame: &'a TimelineFrame,
    enemy: &'a EnemyView,
    kind: &'a Kind,
    decision_trace: &'a DecisionTrace,
    rival: &'a Rival,
    player: &'a PlayerBody,
}

pub(super) fn why_not(
    frame: &TimelineFrame,
    enemy: &EnemyView,
    decision_trace: &DecisionTrace,
    rival: &Rival,
) -> String {
    Case::of(frame, enemy, decision_trace, rival)
        .map_or("They have left.".to_owned(), |case| case.told())
}

/// The damage that the answer for this player asks for. `None` where damage alone would not do.
pub fn remedy(frame: &TimelineFrame, player: PlayerId) -> Option<Remedy> {
    let (enemy, decision_trace) = frame.enemy().zip(frame.decision_trace.as_ref())?;
    let rival = decision_trace.rivals.iter().find(|rival| rival.player == player)?;
    let case = Case::of(frame, enemy, decision_trace, rival).filter(Case::would_a_hit_count)?;
    let hit = |amount, kind| {
        Intervention::Player(player, Action::Hit { enemy: enemy.body.id, amount, kind })
    };
    if enemy.mind.target.is_none() {
        let next = frame.tick() + Ticks::ONE;
        return Some(Remedy {
            steps: vec![(next, hit(Hp::of(0.1), DamageKind::Perk))],
            by: next + case.period(),
        });
    }
    let (pull, module, amount) = case.pulls().find_map(|(pull, module)| {
        let amount = case.raw_damage(pull, &module).filter(|amount| !case.kills(pull, *amount))?;
        Some((pull, module, amount))
    })?;
    let kind = module.kinds.map_or(Some(&DamageKind::Bullet), <[_]>::first).copied()?;
    let fires = pull.from + pull.spread;
    // A first scratch starts the clock of a module that wants its hits spread out.
    let first = if pull.spread > Ticks::ZERO { Hp::of(0.01) } else { Hp::ZERO };
    let hits =
        [(pull.from, first), (fires, amount - first)].into_iter().filter(|hit| hit.1 > Hp::ZERO);
    let wait = if case.kind.recovery.is_some() { Ticks::ZERO } else { case.period() };
    Some(Remedy {
        steps: hits.map(|(tick, amount)| (tick, hit(amount, kind))).collect(),
        by: fires + wait,
    })
}

/// To the tenth that is shown, so that what is shown is enough.
fn rounded_up(amount: Hp) -> Hp {
    Hp::try_from(((f64::from(amount) * 10.0 - 1e-6).ceil() / 10.0).max(0.1)).unwrap_or(amount)
}

impl<'a> Case<'a> {
    fn of(
        frame: &'a TimelineFrame,
        enemy: &'a EnemyView,
        decision_trace: &'a DecisionTrace,
        rival: &'a Rival,
    ) -> Option<Self> {
        let player = frame.snapshot.players.iter().find(|player| player.id == rival.player)?;
        Some(Self {
            frame,
            enemy,
            kind: &frame.content[enemy.body.kind],
            decision_trace,
            rival,
            player,
        })
    }

    fn told(&self) -> String {
        match self.mode() {
            _ if self.kind.flies => return "It takes no part in the fight.".to_owned(),
            Mode::None => return "Its kind chooses no targets.".to_owned(),
            Mode::Scripted => return "Only a script or a taunt names its target.".to_owned(),
            _ => {}
        }
        let now = self.frame.tick();
        let mut parts = Vec::from_iter(self.rival.cause.map(|cause| self.ineligibility(cause)));
        if let Some((reason, until)) = self.decision_trace.forced_target {
            parts.push(match until {
                Tick::NEVER => format!("a {reason} names its target until it has struck"),
                _ => format!("a {reason} names its target for {} more", until.since(now)),
            });
        }
        if let Some(first) = self.decision_trace.pending {
            let wait = self.decision_trace.next_selection.since(now);
            parts.push(format!(
                "{first}'s threat has fired, and takes it at its selection in {wait}"
            ));
        } else if self.rival.cause.is_none() && !self.is_bound() {
            parts.push(self.by_score());
        }
        if self.would_a_hit_count() {
            parts.push(self.by_threat());
        } else if self.player.is_standing()
            && matches!(self.rival.cause, Some(Ineligible::Forgotten | Ineligible::Cloaked))
        {
            parts.extend(self.misplacement().map(|lack| format!("even then, {lack}")));
        }
        parts.iter().map(|part| capitalised(part) + ".").collect::<Vec<_>>().join(" ")
    }

    fn ineligibility(&self, cause: Ineligible) -> String {
        let (id, mind) = (self.player.id, &self.enemy.mind);
        let believed =
            mind.beliefs.iter().find(|belief| belief.player == id).map(|belief| belief.latest.at);
        let believed = believed.unwrap_or(self.player.at);
        match cause {
            _ if !self.player.is_standing() => format!("{id} is down, and must be revived first"),
            Ineligible::Downed | Ineligible::Gone => format!("{id} was {cause} as it chose"),
            Ineligible::Forgotten => format!("no evidence: {}", self.blindness()),
            Ineligible::Cloaked => format!("{id} is cloaked, and not beside it"),
            Ineligible::OutsideDomain => {
                format!("it believes {id} at {believed}, outside its domain")
            }
            Ineligible::NoRoute => {
                format!("no route: it cannot get at {believed}, where it believes {id} is")
            }
            Ineligible::ChaseBarred => {
                let left = self.barred_until().unwrap_or_default().since(self.frame.tick());
                format!("its chase of {id} is barred for {left} more, and {id} is out of its reach")
            }
        }
    }

    fn blindness(&self) -> String {
        let (body, them, rules) = (&self.enemy.body, self.player, &self.frame.content.rules);
        let (id, sight, distance) = (them.id, self.kind.sight(rules), self.distance());
        if them.statuses.has(Status::Cloaked, self.frame.tick()) {
            format!("{id} is cloaked")
        } else if body.posture == Posture::Asleep {
            "it is asleep".to_owned()
        } else if distance > sight {
            format!("{id} is {distance} away, and it sees {sight}")
        } else if !self.frame.snapshot.terrain.sees(body.at, them.at) {
            format!("the ground hides {id}")
        } else if !rules.perception.is_in_view(body.at, body.facing, them.at) {
            format!("{id} is outside its cone of vision")
        } else {
            format!("it has not seen, heard or been told of {id}")
        }
    }

    fn by_score(&self) -> String {
        let Rival { player, score, score_needed, wins_at, .. } = *self.rival;
        let now = self.frame.tick();
        let hold =
            self.enemy.mind.hold_ends.filter(|_| self.decision_trace.forced_target.is_none());
        let hold = hold.map(|ends| format!("the hold has {} to run", ends.since(now)));
        let scores = format!("{player} scores {score:.2} and needs {score_needed:.2}");
        let short = match self.mode() {
            Mode::Nearest if score_needed > 0.0 => {
                format!(", which is to be within {:.1} m", Metres::CELL.0 / score_needed)
            }
            Mode::DamageTable => {
                format!(
                    ", which is {} more damage or support",
                    rounded_up(Hp::of((score_needed - score) / self.threat()))
                )
            }
            _ => String::new(),
        };
        match (hold, wins_at) {
            (Some(hold), Some(tick)) => {
                format!("{hold}; as things stand {player} then wins at {tick}")
            }
            (None, Some(tick)) => format!("as things stand {player} wins its selection at {tick}"),
            (Some(hold), None) => format!("{hold}, and even without it {scores}{short}"),
            (None, None) => scores + &short,
        }
    }

    fn by_threat(&self) -> String {
        let Some(target) = self.enemy.mind.target else {
            return "with no target, any evidence would do".to_owned();
        };
        let way = |(pull, module): (&Pull, ThreatModule<'_>)| {
            let sort = match module.kinds {
                Some([only]) => format!("{only} "),
                Some(_) if module.module == Module::Melee => "melee ".to_owned(),
                Some([first, ..]) => format!("{first} "),
                _ => String::new(),
            };
            let guards = guards(self.frame, self.enemy, self.player.at, pull.from + pull.spread);
            let guards: Vec<_> =
                guards.into_iter().filter(|_| !module.raw).map(|(name, _)| name).collect();
            let (guards, counted) = (guards.join(" and "), rounded_up(pull.amount));
            let Some(amount) = self.raw_damage(pull, &module) else {
                return format!("{sort}damage, none of which gets past {guards}");
            };
            let notes = [
                (pull.spread > Ticks::ZERO, format!(" spread over {}", pull.spread)),
                (pull.out_damages, format!(" to out-damage {target}")),
                (!guards.is_empty(), format!(", so that {counted} gets past {guards}")),
                (self.kills(pull, amount), " (which would kill it)".to_owned()),
            ];
            let notes: String =
                notes.into_iter().filter(|note| note.0).map(|note| note.1).collect();
            format!("{amount} more {sort}damage in {}{notes}", module.window)
        };
        let ways: Vec<String> = self.pulls().map(way).collect();
        let wait = self.pulls().next().map(|(pull, _)| pull.from.since(self.frame.tick()));
        match wait {
            None => format!("no damage from {} away makes a threat", self.distance()),
            Some(Ticks::ONE) => format!("a threat needs {}", ways.join(", or ")),
            Some(wait) => format!(
                "threats are dropped for {wait} more; then one needs {}",
                ways.join(", or ")
            ),
        }
    }

    /// Those whose band holds the player.
    fn pulls(&self) -> impl Iterator<Item = (&'a Pull, ThreatModule<'a>)> {
        let modules = self.kind.threat_modules(&self.frame.content.rules);
        self.rival.pulls.iter().zip(modules).filter(|(_, module)| {
            module.kinds.is_none_or(|kinds| !kinds.is_empty()) && module.covers(self.distance())
        })
    }

    /// A hit gives the player's true cell away and ends their cloak, so that is what is judged.
    fn would_a_hit_count(&self) -> bool {
        !matches!(self.mode(), Mode::None | Mode::Scripted)
            && !self.kind.flies
            && !self.is_bound()
            && self.decision_trace.pending.is_none()
            && self.player.is_standing()
            && self.misplacement().is_none()
    }

    /// What would still rule the player out if it knew where they are.
    fn misplacement(&self) -> Option<&'static str> {
        let (terrain, at) = (&self.frame.snapshot.terrain, self.player.at);
        let arsenal = Arsenal::of(self.kind, &self.frame.content.rules, self.enemy.body.health);
        let vantage = |region| arsenal.vantage(terrain, region, at);
        let needs_route = self.mode() == Mode::Utility(Profile::Melee);
        if self.enemy.mind.domain.is_some_and(|domain| !domain.contains(at)) {
            Some("they stand outside its domain")
        } else if self.barred_until().is_some() && self.rival.cause.is_some() {
            Some("its chase of them is barred")
        } else if needs_route && terrain.region(self.enemy.body.at).and_then(vantage).is_none() {
            Some("it has no route to them")
        } else {
            None
        }
    }

    fn is_bound(&self) -> bool {
        self.decision_trace.forced_target.is_some_and(|(_, until)| until == Tick::NEVER)
    }

    /// What the player must deal for the module to count the pull. `None` if nothing gets through.
    fn raw_damage(&self, pull: &Pull, module: &ThreatModule<'_>) -> Option<Hp> {
        let counts = self.threat() * if module.raw { 1.0 } else { self.gets_through(pull) };
        (counts > 0.0).then(|| rounded_up(pull.amount.times(1.0 / counts)))
    }

    fn gets_through(&self, pull: &Pull) -> f32 {
        guards(self.frame, self.enemy, self.player.at, pull.from + pull.spread)
            .iter()
            .map(|(_, share)| share.0)
            .product()
    }

    fn threat(&self) -> f32 {
        self.player.kit(&self.frame.content).threat()
    }

    fn mode(&self) -> Mode {
        self.kind.choosing(self.enemy.body.health).mode
    }

    fn kills(&self, pull: &Pull, amount: Hp) -> bool {
        let body = &self.enemy.body;
        !self.frame.is_invulnerable
            && amount.times(self.gets_through(pull)) >= body.health + body.shield
    }

    fn barred_until(&self) -> Option<Tick> {
        self.enemy
            .mind
            .allowances
            .iter()
            .find(|allowance| allowance.player == self.player.id)?
            .barred_until
    }

    fn distance(&self) -> Metres {
        self.enemy.body.at.distance(self.player.at)
    }

    fn period(&self) -> Ticks {
        self.frame.content.rules.aggro.period
    }
}
