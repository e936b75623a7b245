//! A frame on its way out.

use std::io::{self, Write};

use skyholm_formats::Colours;

/// A frame goes out in one write. Standard output's own buffer would cut it into dozens.
pub struct FrameWriter {
    frame: Vec<u8>,
    colours: Colours,
}

impl FrameWriter {
    pub fn new(colours: Colours) -> Self {
        Self { frame: Vec::new(), colours }
    }
}

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.colours == Colours::Ansi16 {
            frame = with_plain_colours(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }
}

/// crossterm sends even the named colours as `38;5;N`, which a terminal of 16 does not know.
fn with_plain_colours(frame: &str) -> String {
    let rewrite = |part: &str| {
        let (codes, text) = part
            .split_once('m')
            .filter(|(codes, _)| codes.bytes().all(|byte| b"0123456789;".contains(&byte)))?;
        let (mut plain, codes) = (Vec::new(), codes.split(';').collect::<Vec<_>>());
        let mut rest = &codes[..];
        while let [first, others @ ..] = rest {
            rest = if let [layer @ ("38" | "48"), "5", index, others @ ..] = rest {
                let (index, base) = (
                    index.parse::<u8>().ok().filter(|index| *index < 16)?,
                    if *layer == "38" { 30 } else { 40 },
                );
                plain.push((base + index % 8 + index / 8 * 60).to_string());
                others
            } else {
                plain.push((*first).to_owned());
                others
            };
        }
        Some(format!("{}m{text}", plain.join(";")))
    };
    let parts = frame.split("\x1b[").map(|part| rewrite(part).unwrap_or_else(|| part.to_owned()));
    parts.collect::<Vec<_>>().join("\x1b[")
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_are_rewritten_and_text_is_not() {
        let frame = "\x1b[1;1H\x1b[38;5;9;48;5;4m38;5;1m\x1b[0m";
        assert_eq!(super::with_plain_colours(frame), "\x1b[1;1H\x1b[91;44m38;5;1m\x1b[0m");
    }
}
