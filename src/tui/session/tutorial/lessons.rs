//! What the tutorial says, and what it waits for.

pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    /// It comes again if it dies before the lesson is learnt.
    pub enemy: Option<&'static str>,
    pub goal: Goal,
    /// Shown once the goal is met, for as long as the enemy lives.
    pub then: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Upgrade,
    Surprise,
    Kill,
    Ability,
    HoldAndFire,
    Calm,
    Revive,
    Dodge(u8),
    Hide,
    Steal,
    OpenPane,
    Leave,
}

pub const LESSONS: [Lesson; 12] = [
    Lesson {
        title: "Moving and dashing",
        text: "You are @1, and time waits for your key. Arrows step. Press {dash} and then {east} to dash over the gap. Step on the cache ($$), and {upgrade} opens it.",
        enemy: None,
        goal: Goal::Upgrade,
        then: "",
    },
    Lesson {
        title: "Sneaking",
        text: "This one has its back to you. Press {sneak} to sneak, and walk into it. Keep off the cells with ticks ('), which it can see. If it notices, kill it and try again.",
        enemy: Some("zealot"),
        goal: Goal::Surprise,
        then: "A blade on the unaware is silent, and strikes five times as hard. Finish it.",
    },
    Lesson {
        title: "Firing",
        text: "A skitter. Press {fire} to fire at the nearest enemy. When the gun is empty, {reload} reloads it.",
        enemy: Some("skitter"),
        goal: Goal::Kill,
        then: "Keep firing until it falls.",
    },
    Lesson {
        title: "Telegraphs",
        text: "Let it scream. Hold your fire, and wait with the {wait} key. Before a real attack lands, its cells are marked !!. Step off the marks, twice.",
        enemy: Some("lancer"),
        goal: Goal::Dodge(2),
        then: "Every attack but the smallest can be dodged so, and the price is a beat in which you do not fire. Now kill it.",
    },
    Lesson {
        title: "Abilities",
        text: "The sidebar lists your abilities. Press {ability_1} to aim the long shot, and {ability_1} again to fire it. It is slow, and hits hard.",
        enemy: Some("fusilier"),
        goal: Goal::Ability,
        then: "Each ability then needs time to be ready again. Finish the fusilier.",
    },
    Lesson {
        title: "Standing orders",
        text: "Press {hold} to hold and fire. The order shoots, reloads and sidesteps for you, and stops when you have a real choice to make.",
        enemy: Some("duelist"),
        goal: Goal::HoldAndFire,
        then: "Any key calls an order off, and {hold} gives it again. In a run, {beacon} walks to your goal in the same way.",
    },
    Lesson {
        title: "Cover",
        text: "A slinger's bolt follows you, so a sidestep is no use. Put rock or low cover (oo) between you. Beside low cover, {brace} crouches out of sight.",
        enemy: Some("slinger"),
        goal: Goal::Hide,
        then: "Enemies know only what they have seen and heard, and you can fire over cover that you stand beside. Now kill it.",
    },
    Lesson {
        title: "The alarm",
        text: "Gunfire, screams and bodies raise the alarm (top right), and in a run it buys waves. It falls while nobody senses you. Each {wait_long} waits 10 s: wait until it is 0.",
        enemy: None,
        goal: Goal::Calm,
        then: "",
    },
    Lesson {
        title: "Stealing an enemy",
        text: "This one is after your ally: P2 beside its name in the list says so. Hurt it enough at once and it turns on you. Fire at it.",
        enemy: Some("ironclad"),
        goal: Goal::Steal,
        then: "",
    },
    Lesson {
        title: "Asking why",
        text: "It has turned. Press {pane} for the debug pane, which says whom every enemy is after, and why it last changed its mind.",
        enemy: None,
        goal: Goal::OpenPane,
        then: "range_threat was your fire. {next_page} turns the pane's pages, and {pane} closes it. Now finish the ironclad.",
    },
    Lesson {
        title: "Reviving",
        text: "Your ally (%2) is down. A run ends only when everyone is. Walk up to them, and press {use}.",
        enemy: None,
        goal: Goal::Revive,
        then: "",
    },
    Lesson {
        title: "Done",
        text: "In a run you can be hurt. Light the beacon, and defeat what it calls. The trials teach the AI, and {help} lists the keys. Press {confirm} for the menu.",
        enemy: None,
        goal: Goal::Leave,
        then: "",
    },
];
