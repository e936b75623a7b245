//! The recording of play, which waits until the frame has been drawn.

use skyholm_content::InputError;
use skyholm_core::Tick;
use skyholm_formats::Recorder;
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::Event;

pub struct TraceBuffer {
    recorder: Recorder,
    ticks: Vec<Played>,
}

struct Played {
    tick: Tick,
    input: Input,
    events: Vec<Event>,
    /// The game as the tick left it, if its hash is due. A copy is quicker made than a hash.
    checkpoint: Option<Game>,
}

impl TraceBuffer {
    pub fn new(recorder: Recorder) -> Self {
        Self { recorder, ticks: Vec::new() }
    }

    pub fn push(&mut self, tick: Tick, input: Input, events: Vec<Event>, game: &Game) {
        let checkpoint = Recorder::is_checkpoint(game).then(|| game.clone());
        self.ticks.push(Played { tick, input, events, checkpoint });
    }

    pub fn write(&mut self) {
        for Played { tick, input, events, checkpoint } in self.ticks.drain(..) {
            self.recorder.record(tick, &input, &events);
            if let Some(game) = checkpoint {
                self.recorder.checkpoint(&game);
            }
        }
    }

    pub fn finish(mut self, game: &Game) -> Result<(), InputError> {
        self.write();
        self.recorder.finish(game)
    }
}
