//! Numbers, for whoever wants them: a player's sheet, and what an enemy deals and what turns it.

use skyholm_content::{AbilitySlot, Content, DamageKind, Effect, Kind, Kit, Module, Stat};
use skyholm_core::{Hp, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;
use skyholm_referee::{gun_noise, noise};

use crate::tui::shared::{text, wording};

/// A page for the reader, in which `#` starts a heading.
pub fn sheet(content: &Content, me: &PlayerBody) -> Vec<String> {
    let kit = me.kit(content);
    let mut page = vec![
        format!("#{} the {}", me.id, me.class),
        format!(
            "Health {} of {}. Power {:.0}.",
            wording::points(me.health),
            wording::points(me.max_health),
            me.power.0
        ),
        String::new(),
        format!("#{:<15}{:<15}{:>7}{:>8}  notes", "", "damage", "heard", "threat"),
    ];
    page.extend(me.kits(content).map(|kit| gun_row(content, kit)));
    let heard = |command| noise(content, me, command);
    let silent = kit.blade().times(content.rules.stealth.strike.damage.0);
    let notes = format!("{} on the unaware, unheard", wording::points(silent));
    page.push(row(
        content,
        kit,
        "blade",
        Some((kit.blade(), DamageKind::Melee)),
        heard(Command::Melee(me.facing)),
        &notes,
    ));
    for slot in AbilitySlot::all() {
        let Some(ability) = kit.ability(slot) else { continue };
        let notes = format!("every {}{}", ability.cooldown, effects(&ability.effects));
        page.push(row(
            content,
            kit,
            &ability.name,
            ability.damage,
            heard(Command::Use(slot, me.at)),
            &notes,
        ));
    }
    if let Some((dash, (far, cooldown))) = kit.class.dash.as_ref().zip(kit.dash()) {
        page.push(row(
            content,
            kit,
            &dash.name,
            None,
            heard(Command::Dash(me.facing)),
            &format!("{far}, every {cooldown}"),
        ));
    }
    page.push("Threat is what a hit counts towards turning an enemy on you.".to_owned());
    page.extend([String::new(), "#Upgrades".to_owned()]);
    page.extend(wording::stacks(&me.upgrades).into_iter().map(|(name, label)| {
        let about = content.upgrade_named(name).map(|upgrade| &*upgrade.about);
        format!("{label}: {}", about.unwrap_or_default())
    }));
    page.extend(
        me.upgrades.is_empty().then(|| "None yet. Caches, kills and bosses give them.".to_owned()),
    );
    page
}

fn gun_row(content: &Content, kit: Kit<'_>) -> String {
    let burst = kit.bullet_damage().times(f32::from(kit.bullets()));
    let notes = format!("{}, {} bursts{}", kit.gun.range, kit.bursts(), effects(&kit.gun.effects));
    row(
        content,
        kit,
        &kit.gun.name,
        Some((burst, kit.gun.kind)),
        gun_noise(&content.rules, kit),
        &notes,
    )
}

fn row(
    content: &Content,
    kit: Kit<'_>,
    name: &str,
    damage: Option<(Hp, DamageKind)>,
    heard: Metres,
    notes: &str,
) -> String {
    let modules = &content.rules.threat;
    let counted =
        damage.filter(|(_, kind)| modules.range.counts(*kind) || modules.melee.counts(*kind));
    let threat = counted
        .map_or("none".to_owned(), |(amount, _)| wording::points(amount.times(kit.threat())));
    let damage = damage
        .map(|(amount, kind)| format!("{} {kind}", wording::points(amount)))
        .unwrap_or_default();
    format!("{}{damage:<15}{:>7}{threat:>8}  {notes}", text::fit(name, 15), heard.to_string())
}

fn effects(effects: &[Effect]) -> String {
    let word = |effect: &Effect| match effect {
        Effect::Root(_) => ", roots",
        Effect::Slow(_) => ", slows",
        Effect::Stun(_) => ", stuns",
        Effect::Knockback(_) => ", pushes",
        Effect::Pull(_) => ", pulls",
    };
    effects.iter().map(word).collect()
}

/// What each of its attacks would deal to this player, on this stage.
pub fn attacks(content: &Content, me: &PlayerBody, enemy: &SeenEnemy) -> Option<String> {
    let kind = &content[enemy.kind];
    let scale = enemy.harm / me.kit(content).factor(Stat::Armour);
    let listed: Vec<_> = kind
        .attacks
        .iter()
        .map(|attack| format!("{} {}", attack.name, attack.damage.times(scale).points().ceil()))
        .collect();
    (!listed.is_empty()).then(|| format!("Deals: {}.", listed.join(", ")))
}

pub fn thresholds(content: &Content, me: &PlayerBody, kind: &Kind) -> String {
    let threat = me.kit(content).threat();
    let listed: Vec<_> = kind
        .threat_modules(&content.rules)
        .map(|module| {
            let by = match module.module {
                Module::Range => "shot",
                Module::RangeFar => "from afar",
                Module::Melee => "blade",
            };
            format!(
                "{} {by} in {}",
                wording::points(module.threshold.times(1.0 / threat)),
                module.window
            )
        })
        .collect();
    if listed.is_empty() {
        "No one burst of damage turns it.".to_owned()
    } else {
        format!("Turns for: {}.", listed.join(", "))
    }
}
