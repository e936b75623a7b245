//! Plays a trace's commands again under other values, into a new trace.

use std::path::Path;
use std::sync::Arc;

use skyholm_content::{Content, InputError, Layer, Tuning};
use skyholm_core::{PlayerId, Tick};
use skyholm_formats::{Ending, Playback, Recorder};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::{Event, EventKind, Outcome};

pub struct Replayed {
    pub end: Tick,
    pub outcome: Outcome,
    pub hash: String,
    pub commands: usize,
    /// Those that had become illegal.
    pub skipped: usize,
    pub cut: Option<InputError>,
}

pub fn replay(path: &Path, layer: &Layer, out: Option<&Path>) -> Result<Replayed, InputError> {
    let (mut playback, beginning) = Playback::open(path)?;
    let (mut game, opening) = beginning?;
    let laid_over = |content: &Content| content.clone().overlaid(layer).map(Arc::new);
    let content = laid_over(game.content())?;
    if !content.has_the_values_of(game.content()) {
        game.retune(&content);
    }
    let mut recorder = out.map(|out| Recorder::create(out, &game, &opening)).transpose()?;
    let (mut commands, mut skipped) = (0, 0);
    while let Some(recorded) = playback.take(game.now()) {
        let (tick, mut input) = (game.now(), recorded.input?);
        for intervention in &mut input.interventions {
            if let Intervention::Retune(Tuning(content)) = intervention {
                *content = Arc::new(game.content().adopting(&*laid_over(content)?));
            }
        }
        let refusals = recorded.lines.iter().filter(|line| line.name == "refused");
        let refusals: Vec<Event> = refusals.filter_map(|line| playback.event(line).ok()?).collect();
        let mut events = game.step(&input);
        commands += input.commands.len();
        skipped += skip_illegal(&mut input, &mut events, &refusals);
        if let Some(recorder) = &mut recorder {
            recorder.record(tick, &input, &events);
            recorder.checkpoint(&game);
        }
    }
    recorder.map(|recorder| recorder.finish(&game)).transpose()?;
    let cut = match playback.ending {
        Some(Ending::Cut(error)) => Some(error),
        _ => None,
    };
    Ok(Replayed {
        end: game.now(),
        outcome: game.outcome(),
        hash: game.hash(),
        commands,
        skipped,
        cut,
    })
}

/// A refused command changes nothing but the log, so it can be struck from both afterwards. One that
/// was refused the first time too is part of the run, and stays.
fn skip_illegal(input: &mut Input, events: &mut Vec<Event>, refused_before: &[Event]) -> usize {
    let Input { commands, interventions } = input;
    let count = commands.len();
    // Where a script acts for the player too, the refusal may be the script's.
    let is_scripted = |id: PlayerId| {
        interventions
            .iter()
            .any(|intervention| matches!(intervention, Intervention::Player(own, _) if *own == id))
    };
    events.retain(|event| {
        let EventKind::Refused { id, .. } = event.kind else { return true };
        let place = commands.iter().position(|(player, _)| *player == id);
        let place = place.filter(|_| !is_scripted(id) && !refused_before.contains(event));
        place.map(|place| commands.remove(place)).is_none()
    });
    count - commands.len()
}
