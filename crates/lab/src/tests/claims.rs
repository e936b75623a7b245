//! Each time, amount and cause that an explanation states is held to what the run then shows.

use std::collections::BTreeMap;

use skyholm_content::{TokenClass, Via};
use skyholm_core::{EnemyId, PlayerId, Tick, Ticks};
use skyholm_protocol::body::{Phase, Status};
use skyholm_protocol::decision::{Reason, Selection};
use skyholm_protocol::event::{Event, EventKind};

use super::played;
use super::why_not::{frame, supplied, turned};
use crate::{Ballot, Question, Recording, TimelineFrame, answers, fixture, remedy, salvage};

fn bots_at(map: &str, seed: u64) -> (Recording, Vec<Event>) {
    let terrain =
        super::CONTENT.maps().iter().find(|known| &*known.name == map).unwrap().terrain().unwrap();
    let classes = terrain.spread(terrain.party_start()).zip(["ranger", "vanguard", "mystic"]);
    let player =
        |(at, class)| format!(r#"(at: {at}, class: "{class}", bot: true, style: Tactical)"#);
    let players = classes.map(player).collect::<Vec<_>>().join(", ");
    let run = played(fixture::source(&format!(
        r#"(name: "t", map: Named("{map}"), seconds: 110.0, seed: {seed}, director: true, garrisons: true,
            set: ["rules.alarm.floor=2"], players: [{players}])"#
    )));
    let lines = run.timeline.lines(Tick(0)..=Tick::NEVER);
    let events = lines.filter_map(|(_, line)| Some(salvage::read(&line)?.event)).collect();
    (run, events)
}

/// The number just after `words`.
fn figure_after(text: &str, words: &str) -> Option<f32> {
    text.split_once(words)?.1.split([' ', ',']).next()?.parse().ok()
}

struct Moment<'a> {
    frame: &'a TimelineFrame,
    id: EnemyId,
    events: &'a [Event],
    /// How often each sort of claim has been checked.
    checked: &'a mut BTreeMap<&'static str, usize>,
}

impl<'a> Moment<'a> {
    #[track_caller]
    fn check(&mut self, sort: &'static str, said: &str, holds: bool) {
        *self.checked.entry(sort).or_default() += 1;
        assert!(holds, "{sort}: {} at {}: {said}", self.id, self.frame.tick());
    }

    /// When the time that follows `words` runs out.
    fn end_of(&self, said: &str, words: &str) -> Option<Tick> {
        figure_after(said, words).map(|seconds| self.frame.tick() + Ticks::SECOND.times(seconds))
    }

    fn past(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        self.events[..self.events.partition_point(|event| event.tick <= self.frame.tick())]
            .iter()
            .rev()
    }

    fn before(&self, end: Tick) -> impl Iterator<Item = &'a Event> + use<'a> {
        let next = self.events.partition_point(|event| event.tick <= self.frame.tick());
        self.events[next..].iter().take_while(move |event| event.tick < end)
    }

    fn switch(&self, event: &'a Event) -> Option<&'a Selection> {
        match &event.kind {
            EventKind::Select { id, selection } if *id == self.id && selection.is_switch() => {
                Some(selection)
            }
            _ => None,
        }
    }

    fn phase(&self, event: &Event) -> Option<Phase> {
        match event.kind {
            EventKind::Attack { id, phase, .. } if id == self.id => Some(phase),
            _ => None,
        }
    }

    fn of_its_target(&mut self, said: &str) {
        let Some((tick, switch)) =
            self.past().find_map(|event| Some((event.tick, self.switch(event)?)))
        else {
            return self.check("undecided", said, said.contains("chosen no target"));
        };
        self.check(
            "switch",
            said,
            said.contains(&format!(" at {tick}: "))
                && switch.target == self.frame.enemy().unwrap().mind.target,
        );
        if let (Some(amount), Some(firing)) = (figure_after(said, " dealt "), switch.firing) {
            let raw = self
                .past()
                .filter(|event| event.tick <= tick && tick.since(event.tick) <= Ticks(80))
                .map(|event| match event.kind {
                    EventKind::Damage { id, source, raw, .. }
                        if (id, source) == (self.id.into(), firing.source.into()) =>
                    {
                        raw.points()
                    }
                    _ => 0.0,
                });
            let threat = self
                .frame
                .snapshot
                .players
                .iter()
                .find(|body| body.id == firing.source)
                .unwrap()
                .kit(&self.frame.content)
                .threat();
            self.check(
                "dealt",
                said,
                (firing.threshold.points() - 0.05..=raw.sum::<f32>() * threat + 0.05)
                    .contains(&amount),
            );
        }
    }

    fn of_its_motion(&mut self, said: &str, run: &Recording) {
        for status in [Status::Stunned, Status::Rooted] {
            if let Some(end) = self.end_of(said, &format!("{status}, with ")) {
                let is_hit_again = self.before(end).any(|event| matches!(event.kind, EventKind::Damage { id, .. } if id == self.id.into()));
                let later = frame(run, Tick(end.0 - 1).min(run.timeline.last()), self.id);
                let ends = later.enemy().map(|enemy| enemy.body.statuses.ends(status));
                self.check(
                    "controlled",
                    said,
                    ends.is_none_or(|ends| ends == end || (is_hit_again && ends > end)),
                );
            }
        }
        if let Some(end) =
            self.end_of(said, "reviewed within ").filter(|end| *end < run.timeline.last())
        {
            let later = frame(run, end + Ticks::ONE, self.id);
            let is_over = |hold| {
                later.enemy().is_none_or(|enemy| enemy.mind.hold != hold || enemy.body.is_busy(end))
            };
            self.check("review", said, is_over(self.frame.enemy().unwrap().mind.hold));
        }
    }

    fn of_its_attack(&mut self, said: &str) {
        let (enemy, now) = (self.frame.enemy().unwrap(), self.frame.tick());
        if let Some(end) =
            self.end_of(said, ", with ").filter(|_| said.starts_with("It is attacking"))
        {
            let next =
                self.before(Tick::NEVER).find_map(|event| Some((event.tick, self.phase(event)?)));
            self.check(
                "wind-up",
                said,
                next.is_none_or(|(tick, phase)| {
                    tick == end || (tick < end && phase == Phase::Cancel)
                }),
            );
        }
        for (sort, words) in [
            ("recovering", "from its last for "),
            ("cooldown", " is ready in "),
            ("gap", " has "),
            ("protection", "is protected for "),
        ] {
            let Some(end) = self.end_of(said, words) else { continue };
            // An escalation, its own or an ally's, cuts cooldowns short.
            let mut meanwhile = self
                .before(end)
                .take_while(|event| !matches!(event.kind, EventKind::Recovery { .. }));
            let is_early = |event: &Event| match &event.kind {
                EventKind::Attack {
                    id, phase: Phase::Prepare, name, target, token, via, ..
                } if *id == self.id => match sort {
                    "cooldown" => {
                        said.split_once(words).is_some_and(|(before, _)| before.ends_with(&**name))
                    }
                    "gap" => {
                        said.contains(&format!("on {target}"))
                            && *via == Via::Request
                            && *token != Some(TokenClass::Tiny)
                    }
                    "protection" => {
                        said.contains(&format!("{target} is protected"))
                            && matches!(via, Via::Request | Via::Force)
                    }
                    _ => true,
                },
                _ => false,
            };
            let holds = !meanwhile.any(is_early);
            self.check(sort, said, holds);
        }
        let just =
            self.past().take_while(|event| event.tick == now).find_map(|event| self.phase(event));
        let belief =
            enemy.mind.beliefs.iter().find(|belief| Some(belief.player) == enemy.mind.target);
        let causes = [
            ("broken off", just == Some(Phase::Cancel)),
            ("ended on this tick", matches!(just, Some(Phase::Cancel | Phase::Release))),
            ("it has no target", enemy.mind.target.is_none()),
            ("does not see its target", belief.is_some_and(|belief| !belief.in_sight)),
            ("it is stunned", enemy.body.statuses.has(Status::Stunned, now)),
        ];
        for (cause, holds) in causes.into_iter().filter(|(cause, _)| said.contains(cause)) {
            self.check(cause, said, holds);
        }
        if let Some(far) = figure_after(said, "its target is at ") {
            // It may have taken a step since it looked.
            self.check(
                "range",
                said,
                (enemy.body.at.distance(belief.unwrap().latest.at).0 - far).abs() <= 3.5,
            );
        }
    }

    fn of_a_rival(&mut self, said: &str, player: PlayerId, run: &mut Recording) {
        let is_threat = |reason| {
            matches!(reason, Reason::RangeThreat | Reason::RangeFarThreat | Reason::MeleeThreat)
        };
        let first_reason = |moment: &Self, end| {
            moment.before(end).find_map(|event| moment.switch(event)).map(|switch| switch.reason)
        };
        if let Some(end) = self.end_of(said, "hold has ") {
            self.check("hold", said, first_reason(self, end) != Some(Reason::Outscored));
        }
        if let Some(end) = self.end_of(said, "dropped for ") {
            self.check("lockout", said, !first_reason(self, end).is_some_and(is_threat));
        }
        if said.contains("No evidence") {
            let beliefs = &self.frame.enemy().unwrap().mind.beliefs;
            self.check("ignorance", said, beliefs.iter().all(|belief| belief.player != player));
        }
        // Further ahead, the fight has moved on: its target may be down, or its guard up.
        let soon = self.frame.tick() + Ticks::ONE;
        if let Some(remedy) = remedy(self.frame, player)
            .filter(|remedy| remedy.steps.iter().all(|step| step.0 == soon))
        {
            let branch = supplied(run, self.frame.tick(), remedy.steps, remedy.by);
            let is_gone = branch.timeline.lives()[&self.id].fate.is_some();
            self.check(
                "remedy",
                said,
                is_gone || turned(&branch, self.id, player, self.frame.tick()).is_some(),
            );
        }
    }
}

#[test]
fn what_is_said_of_five_hundred_moments_of_real_fights_is_what_then_happens() {
    let (mut checked, mut moments) = (BTreeMap::new(), 0);
    for (map, seed) in [("aerie", 1), ("bastion", 2), ("rimewick", 3), ("saltpan", 4)] {
        let (mut run, events) = bots_at(map, seed);
        // Just after something has happened to an enemy is when there is most to get wrong.
        let notable = events.iter().filter_map(|event| match event.kind {
            EventKind::Recovery { id, .. }
            | EventKind::TokenRefused { id, .. }
            | EventKind::Hold { id, .. }
            | EventKind::Attack { id, .. }
            | EventKind::Threat { id, .. } => Some((event.tick, id)),
            _ => None,
        });
        let notable: Vec<_> = notable.collect();
        for (number, &(tick, id)) in notable.iter().step_by(notable.len() / 140).enumerate() {
            let frame =
                frame(&run, (tick + Ticks(number as u32 % 3 * 2)).min(run.timeline.last()), id);
            moments += usize::from(frame.enemy().is_some());
            let mut moment = Moment { frame: &frame, id, events: &events, checked: &mut checked };
            for (question, said) in
                answers(&run.timeline, &frame).into_iter().filter(|_| frame.enemy().is_some())
            {
                match question {
                    Question::Target => moment.of_its_target(&said),
                    Question::Motion => moment.of_its_motion(&said, &run),
                    Question::Attack => moment.of_its_attack(&said),
                    Question::Rival(player) => moment.of_a_rival(&said, player, &mut run),
                    _ => {}
                }
            }
        }
    }
    assert!(moments >= 500, "{moments}");
    for sort in [
        "switch",
        "dealt",
        "controlled",
        "review",
        "wind-up",
        "recovering",
        "cooldown",
        "gap",
        "range",
        "hold",
        "lockout",
        "remedy",
        "does not see its target",
    ] {
        assert!(checked.contains_key(sort), "nothing said was of the sort `{sort}`: {checked:?}");
    }
}

#[test]
fn the_terms_that_are_shown_add_up_to_each_score() {
    let (_, events) = bots_at("crucible", 5);
    let mut entries = Vec::new();
    for event in events {
        match event.kind {
            EventKind::Select { selection, .. } => entries.extend(Ballot::of(&selection).entries),
            EventKind::Wards { candidates, .. } => {
                entries.extend(Ballot::of_wards(&candidates).entries);
            }
            _ => {}
        }
    }
    assert!(entries.len() > 1000);
    for entry in entries {
        let sum: f32 = entry.parts.iter().map(|part| part.adds).sum();
        assert!((sum - entry.score).abs() < 1e-4 * entry.score.max(1.0), "{entry:?}");
    }
}

#[test]
fn an_attack_that_a_recovery_cancels_is_put_down_to_that() {
    let run = played(fixture::source(
        r#"(name: "t", map: Rows(["............", "............", "............"]), seconds: 6.0,
            players: [(at: (1, 1), invulnerable: true, script: [(3.1, Hit(enemy: 1, amount: 2.0, kind: Bullet))])],
            enemies: [(kind: "fusilier", at: (8, 1), facing: West)])"#,
    ));
    let said = answers(&run.timeline, &frame(&run, Tick(31), EnemyId(1)));
    let attack = said.iter().find(|(question, _)| *question == Question::Attack).unwrap();
    assert_eq!(attack.1, "Not attacking: a recovery has just broken off its burst.");
}
