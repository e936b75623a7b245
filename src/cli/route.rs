//! `skyholm route`

use std::io::{self, BufRead, Read};
use std::path::Path;

use skyholm_content::{InputError, Map, Source};
use skyholm_core::Cell;
use skyholm_core::terrain::Pathfinder;

use super::console::{Console, Pipe};
use super::status::{Error, Status};

const MAX_LINE_BYTES: usize = 1024;

/// Answers each line as it comes, so that another program can hold a conversation with it.
pub fn route(map: &Map) -> Result<Status, Error> {
    let terrain = map.terrain().map_err(|error| Error::Usage(error.to_string()))?;
    let (mut input, mut pathfinder) = (io::stdin().lock(), Pathfinder::default());
    let (name, mut number) = (Path::new("standard input"), 0);
    loop {
        let bytes = read_lines(&mut input).map_err(|error| InputError::unreadable(name, &error))?;
        if bytes.is_empty() {
            return Ok(Status::Done);
        }
        let text = Source::of_bytes(name, &bytes).map_err(|error| error.on_line(number + 1))?;
        for line in text.text().lines() {
            number += 1;
            let query =
                query(line).map_err(|cause| InputError::new(name, cause).on_line(number))?;
            let Some((from, to)) = query else { continue };
            let distance = pathfinder.walking_distance(&terrain, from, to);
            let answer = distance.map_or("none".to_owned(), |cells| format!("{cells:.4}"));
            if Console::Output.line(answer)? == Pipe::Closed {
                return Ok(Status::Done);
            }
        }
    }
}

/// The next line. UTF-16 cannot be cut at a byte, so it is read whole.
fn read_lines(input: impl BufRead) -> io::Result<Vec<u8>> {
    let (mut input, mut bytes) = (input.take(Source::MAX_BYTES), Vec::new());
    input.read_until(b'\n', &mut bytes)?;
    if bytes.contains(&0) {
        input.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// `None` for a blank line.
fn query(line: &str) -> Result<Option<(Cell, Cell)>, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!("a line is at most {MAX_LINE_BYTES} bytes"));
    }
    let line = line.trim();
    let numbers: Result<Vec<i32>, _> = line.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok([]) => Ok(None),
        Ok(&[x1, y1, x2, y2]) => Ok(Some((Cell::new(x1, y1), Cell::new(x2, y2)))),
        _ => Err(format!("expected four whole numbers, `X Y X Y`, not `{line}`")),
    }
}
