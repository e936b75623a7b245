//! A recorded choice, laid out term by term: what each adds to each score, and which one decided.
//!
//! Every figure is read off the record, or is what the others leave of one that is in it.

use skyholm_content::{Input, Profile};
use skyholm_core::{ActorId, Metres, PlayerId, Ticks};
use skyholm_protocol::decision::{
    Candidate, Components, Ineligible, Reason, Selection, Utility, Ward,
};

/// Beyond this, a distance stands for none at all.
const NO_DISTANCE: f32 = 9_999.0;
/// Less than shows in three decimals.
const NEGLIGIBLE: f32 = 0.0005;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Base,
    Weighed(Input),
    Contribution,
    /// All of it, in a trace that does not record its parts.
    Priority,
    Staleness,
    Coarseness,
    Crowding,
    Waiting,
    /// Likewise.
    Desirability,
    Hold,
    Worth,
    Loyalty,
}

impl Term {
    /// What its part of a bar is drawn with, and its name. One that only takes away has no letter.
    pub fn label(self) -> (char, &'static str) {
        match self {
            Self::Base => ('B', "base, for anyone"),
            Self::Weighed(Input::Distance) => ('D', "distance"),
            Self::Weighed(Input::RouteDistance) => ('R', "distance by route"),
            Self::Weighed(Input::Nearness) => ('N', "nearness"),
            Self::Weighed(Input::Exposure) => ('E', "exposure"),
            Self::Weighed(Input::Damage) => ('M', "damage done to it"),
            Self::Weighed(Input::Grudge) => ('G', "grudge for damage"),
            Self::Weighed(Input::TopDamage) => ('T', "top recent damage"),
            Self::Weighed(Input::Healing) => ('H', "healing witnessed"),
            Self::Weighed(Input::Power) => ('P', "power"),
            Self::Weighed(Input::Health) => ('W', "health"),
            Self::Weighed(Input::Isolation) => ('I', "isolation"),
            Self::Weighed(Input::Busy) => ('U', "reloading or reviving"),
            Self::Weighed(Input::FacingAway) => ('F', "facing away"),
            Self::Weighed(Input::Allies) => ('A', "allies on them"),
            Self::Weighed(_) => ('X', "another input"),
            Self::Contribution => ('S', "share of the fighting"),
            Self::Priority => ('Y', "priority"),
            Self::Staleness => (' ', "age of evidence"),
            Self::Coarseness => (' ', "inexact evidence"),
            Self::Crowding => (' ', "crowding by allies"),
            Self::Waiting => (' ', "wait for its turn"),
            Self::Desirability => (' ', "desirability"),
            Self::Hold => (' ', "hold on its target"),
            Self::Worth => ('C', "worth of its class"),
            Self::Loyalty => ('L', "being linked already"),
        }
    }
}

/// One term of one score.
#[derive(Clone, Debug)]
pub struct Part {
    pub term: Term,
    pub adds: f32,
    /// What the enemy perceived, in a word or two.
    pub found: String,
}

/// One candidate. The eligible entries of a ballot have the same terms, in the same order.
#[derive(Clone, Debug)]
pub struct Entry {
    pub who: ActorId,
    /// The sum of `parts`.
    pub score: f32,
    pub is_chosen: bool,
    pub excluded: Option<Ineligible>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub struct Ballot {
    pub entries: Vec<Entry>,
    /// The place of the term that decided it, where one did.
    pub deciding: Option<usize>,
    /// What decided it, where scores had a say.
    pub verdict: Option<String>,
}

fn part(term: Term, adds: f32, found: impl Into<String>) -> Part {
    Part { term, adds, found: found.into() }
}

impl Entry {
    pub fn of(candidate: &Candidate, target: Option<PlayerId>) -> Self {
        let Candidate { id, score, cause, eligible, ref components } = *candidate;
        let parts = match components {
            Components::Utility(utility) if eligible => utility_parts(utility, score),
            Components::Nearest { distance } if eligible => {
                vec![part(Term::Weighed(Input::Nearness), score, distance.to_string())]
            }
            Components::DamageTable { damage, support } if eligible => vec![
                part(Term::Weighed(Input::Damage), damage.points(), damage.to_string()),
                part(Term::Weighed(Input::Healing), support.points(), support.to_string()),
            ],
            _ => Vec::new(),
        };
        Self { who: id.into(), score, is_chosen: target == Some(id), excluded: cause, parts }
    }

    /// What it would score if the target were not held.
    pub fn unheld(&self) -> f32 {
        self.score
            - self
                .parts
                .iter()
                .filter(|part| part.term == Term::Hold)
                .map(|part| part.adds)
                .sum::<f32>()
    }

    /// The place of the term on which it is furthest ahead of `other`, the hold aside.
    fn lead_over(&self, other: &Self) -> Option<usize> {
        let pairs = self.parts.iter().zip(&other.parts).enumerate();
        let leads = pairs
            .filter(|(_, (own, _))| own.term != Term::Hold)
            .map(|(place, (own, theirs))| (place, own.adds - theirs.adds));
        leads
            .filter(|(_, lead)| *lead > NEGLIGIBLE)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(place, _)| place)
    }

    /// Such as ", mostly on nearness (4 m against 20 m)".
    fn edge_over(&self, other: &Self) -> String {
        self.lead_over(other).map_or_else(String::new, |place| {
            let (own, theirs) = (&self.parts[place], &other.parts[place]);
            let figures = if own.found == theirs.found {
                String::new()
            } else {
                format!(" ({} against {})", own.found, theirs.found)
            };
            format!(", mostly on {}{figures}", own.term.label().1)
        })
    }
}

fn utility_parts(utility: &Utility, score: f32) -> Vec<Part> {
    let Utility { priority, desirability, base, losses, ref considerations, .. } = *utility;
    let hold = part(Term::Hold, score - priority * desirability, "");
    if considerations.is_empty() {
        return vec![
            part(Term::Priority, priority, ""),
            part(Term::Desirability, priority * (desirability - 1.0), ""),
            hold,
        ];
    }
    let weighed = considerations
        .iter()
        .map(|one| part(Term::Weighed(one.name), one.adds, found(one.name, one.input, utility)));
    let mut parts: Vec<_> = std::iter::once(part(Term::Base, base, "")).chain(weighed).collect();
    let share = if utility.profile == Profile::Power {
        1.0 - utility.contribution
    } else {
        utility.contribution
    };
    // Its allies are not counted against the player that it is already after.
    let crowding =
        if utility.density > 0.0 { format!("{:.1}", utility.density) } else { "unfelt".to_owned() };
    let rest = priority - parts.iter().map(|part| part.adds).sum::<f32>();
    parts.extend([
        part(Term::Contribution, rest, percent(share)),
        part(Term::Staleness, -priority * losses.staleness, utility.evidence_age.to_string()),
        part(
            Term::Coarseness,
            -priority * losses.coarseness,
            if utility.coarse { "rough" } else { "exact" },
        ),
        part(Term::Crowding, -priority * losses.crowding, crowding),
        part(Term::Waiting, -priority * losses.waiting, utility.waited.to_string()),
        hold,
    ]);
    parts
}

fn found(name: Input, input: f32, utility: &Utility) -> String {
    match name {
        Input::Isolation if input > NO_DISTANCE => "alone".to_owned(),
        Input::RouteDistance if input > NO_DISTANCE => "no way".to_owned(),
        Input::Nearness if utility.unreachable => "no way".to_owned(),
        Input::Nearness => utility.distance.to_string(),
        Input::Distance | Input::RouteDistance | Input::Isolation => Metres(input).to_string(),
        Input::Grudge => utility.ledger.to_string(),
        Input::Health => percent(input),
        Input::Power => format!("{input:.0}"),
        Input::Exposure => (if input > 0.0 { "seen" } else { "hidden" }).to_owned(),
        Input::TopDamage | Input::Busy | Input::FacingAway => {
            (if input > 0.0 { "yes" } else { "no" }).to_owned()
        }
        _ => format!("{input:.1}"),
    }
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

impl Ballot {
    pub fn of(selection: &Selection) -> Self {
        let entries: Vec<_> = selection
            .candidates
            .iter()
            .map(|candidate| Entry::of(candidate, selection.target))
            .collect();
        let winner = entries.iter().find(|entry| entry.is_chosen && !entry.parts.is_empty());
        let rivals = || entries.iter().filter(|entry| !entry.is_chosen && !entry.parts.is_empty());
        let rival = match selection.reason {
            Reason::Outscored => {
                rivals().find(|entry| selection.previous.map(ActorId::from) == Some(entry.who))
            }
            _ => rivals().rev().max_by(|a, b| a.unheld().total_cmp(&b.unheld())),
        };
        let decision = winner.zip(rival).and_then(|(winner, rival)| match selection.reason {
            Reason::Kept => Some(kept(selection, winner, rival)),
            Reason::First | Reason::Outscored | Reason::Ineligible | Reason::PursuitLimit => {
                Some(outscored(winner, rival))
            }
            _ => None,
        });
        let (deciding, verdict) = decision.unzip();
        Self { deciding: deciding.flatten(), verdict, entries }
    }

    /// A support's choice of allies. It is decided between the last that it links and the next.
    pub fn of_wards(wards: &[Ward]) -> Self {
        let entry = |&Ward { id, score, wounds, distance, linked, adds, .. }: &Ward| Entry {
            who: id.into(),
            score,
            is_chosen: linked,
            excluded: None,
            parts: vec![
                part(Term::Worth, adds.worth, ""),
                part(Term::Weighed(Input::Health), adds.wounds, percent(1.0 - wounds)),
                part(Term::Weighed(Input::Nearness), adds.nearness, distance.to_string()),
                part(Term::Loyalty, adds.loyalty, ""),
            ],
        };
        let entries: Vec<_> = wards.iter().map(entry).collect();
        let cut = entries.windows(2).find(|pair| pair[0].is_chosen && !pair[1].is_chosen);
        let (deciding, verdict) = cut.map(|pair| outscored(&pair[0], &pair[1])).unzip();
        Self { deciding: deciding.flatten(), verdict, entries }
    }

    pub fn deciding_term(&self) -> Option<Term> {
        Some(self.entries.iter().find(|entry| entry.is_chosen)?.parts.get(self.deciding?)?.term)
    }
}

fn outscored(winner: &Entry, loser: &Entry) -> (Option<usize>, String) {
    let (won, lost) = (winner.who, loser.who);
    let verdict = match winner.lead_over(loser) {
        Some(_) if winner.score - loser.score > NEGLIGIBLE => format!(
            "{won} outscored {lost}, {:.3} to {:.3}{}",
            winner.score,
            loser.score,
            winner.edge_over(loser)
        ),
        _ => {
            return (
                None,
                format!("{won} and {lost} tied at {:.3}, and the lower id wins", winner.score),
            );
        }
    };
    (winner.lead_over(loser), verdict)
}

fn kept(selection: &Selection, target: &Entry, rival: &Entry) -> (Option<usize>, String) {
    let (own, theirs, unheld) = (target.score, rival.score, rival.unheld());
    let (kept, other, edge) = (target.who, rival.who, rival.edge_over(target));
    if unheld - own <= NEGLIGIBLE {
        let lead = target.lead_over(rival).filter(|_| own - unheld > NEGLIGIBLE);
        let how = if unheld > theirs + NEGLIGIBLE { " even without the hold" } else { "" };
        match lead {
            Some(_) => (
                lead,
                format!(
                    "{kept} leads {other}{how}, {own:.3} to {unheld:.3}{}",
                    target.edge_over(rival)
                ),
            ),
            None => (None, format!("{other} only ties with {kept}, and a tie goes to the target")),
        }
    } else if selection.hold_left > Ticks::ZERO && unheld >= own * (1.0 + selection.margin) {
        let hold = target.parts.iter().position(|part| part.term == Term::Hold);
        (
            hold,
            format!(
                "only the hold keeps {kept}. Without it {other} would win, {unheld:.3} to {own:.3}{edge}"
            ),
        )
    } else {
        let how =
            if unheld > theirs + NEGLIGIBLE { "without the hold would score" } else { "scores" };
        (
            None,
            format!(
                "{other} {how} higher, {unheld:.3} to {own:.3}, but not by the margin of {}",
                percent(selection.margin)
            ),
        )
    }
}
