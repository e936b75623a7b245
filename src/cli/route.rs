//! `skyholm route`

use std::io::{self, BufRead, Read};
use std::path::Path;

use skyholm_content::{InputError, Map};
use skyholm_core::Cell;
use skyholm_core::terrain::Pathfinder;

use super::console::{Console, Pipe};
use super::status::{Error, Status};

const MAX_LINE_BYTES: usize = 1024;

/// Answers each line as it comes, so that another program can hold a conversation with it.
pub fn route(map: &Map) -> Result<Status, Error> {
    let terrain = map.terrain().map_err(|error| Error::Usage(error.to_string()))?;
    let (mut input, mut pathfinder) = (io::stdin().lock(), Pathfinder::default());
    for number in 1.. {
        let blame =
            |cause: String| InputError::new(Path::new("standard input"), cause).on_line(number);
        let mut line = String::new();
        let read = input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_line(&mut line);
        if read.map_err(|error| blame(format!("cannot be read: {error}")))? == 0 {
            break;
        }
        let Some((from, to)) = query(&line).map_err(blame)? else { continue };
        let distance = pathfinder.walking_distance(&terrain, from, to);
        let answer = distance.map_or("none".to_owned(), |cells| format!("{cells:.4}"));
        if Console::Output.line(answer)? == Pipe::Closed {
            break;
        }
    }
    Ok(Status::Done)
}

/// `None` for a blank line.
fn query(line: &str) -> Result<Option<(Cell, Cell)>, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!("a line is at most {MAX_LINE_BYTES} bytes"));
    }
    let line = line.trim_start_matches('\u{feff}').trim();
    let numbers: Result<Vec<i32>, _> = line.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok([]) => Ok(None),
        Ok(&[x1, y1, x2, y2]) => Ok(Some((Cell::new(x1, y1), Cell::new(x2, y2)))),
        _ => Err(format!("expected four whole numbers, `X Y X Y`, not `{line}`")),
    }
}
