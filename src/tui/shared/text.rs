//! Small pieces of text that several screens share.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use skyholm_content::Kind;
use skyholm_core::{PlayerId, printable};
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::keymap::Keymap;
use super::palette;
use super::scroll::Scroll;

pub fn lines(lines: Vec<Line<'_>>, area: Rect, screen: &mut Buffer) {
    Paragraph::new(lines).render(area, screen);
}

/// Shows what fits, and says how much lies below and by which `key` it is reached.
pub fn scrolled(all: Vec<Line<'_>>, scroll: &Scroll, key: &str, area: Rect, screen: &mut Buffer) {
    let (count, height) = (all.len(), usize::from(area.height));
    let first = scroll.first(count, height);
    let mut shown: Vec<_> = all.into_iter().skip(first).take(height).collect();
    if first + height < count && height > 1 {
        let more = count + 1 - first - height;
        shown[height - 1] = format!("… {more} more lines: {key} scrolls").fg(palette::DIM).into();
    }
    lines(shown, area, screen);
}

/// Anything above nothing fills at least one place.
pub fn bar(share: f32, width: usize, colour: Color) -> [Span<'static>; 2] {
    let full = ((share * width as f32).ceil() as usize).min(width);
    ["■".repeat(full).fg(colour), "·".repeat(width - full).fg(palette::FAINT)]
}

pub fn player(id: PlayerId) -> Span<'static> {
    id.to_string().fg(palette::player(id))
}

/// Each return to a run takes a new number, so after 9 come capitals.
pub fn digit(id: PlayerId) -> char {
    char::from_digit(id.0 % 36, 36).unwrap_or('?').to_ascii_uppercase()
}

pub fn glyph(kind: &Kind) -> char {
    if kind.glyph.width() == Some(1) { kind.glyph } else { '?' }
}

/// Cut or padded to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let mut left = width;
    let fits = |letter: &char| {
        let rest = left.checked_sub(letter.width().unwrap_or(0));
        left = rest.unwrap_or(left);
        rest.is_some()
    };
    let kept: String = text.chars().take_while(fits).collect();
    kept + &" ".repeat(left)
}

/// Broken at spaces into one to `most` rows, the later ones indented. `…` marks what is left out.
pub fn wrapped(text: &str, width: usize, most: usize) -> Vec<String> {
    const INDENT: &str = "   ";
    let body = text.trim_start_matches(' ');
    let margin = &text[..text.len() - body.len()];
    let words: Vec<_> = body.split_inclusive(' ').map(Word::from).collect();
    let widths = [margin, INDENT].map(|indent| width as f64 - indent.len() as f64);
    let all = wrap_first_fit(&words, &widths);
    let indents = std::iter::once(margin).chain(std::iter::repeat(INDENT));
    let join = |(words, indent): (&&[Word<'_>], &str)| {
        words.iter().fold(indent.to_owned(), |row, word| row + word.word + word.whitespace)
    };
    let mut rows: Vec<_> = all.iter().zip(indents).take(most.max(1)).map(join).collect();
    if rows.len() < all.len()
        && let Some(last) = rows.last_mut()
    {
        let whole = last.trim_end();
        let shorter = whole.rsplit_once(' ').filter(|_| whole.width() >= width);
        *last = format!("{}…", shorter.map_or(whole, |(start, _)| start));
    }
    rows
}

/// As many of the `(key, meaning)` pairs as fit, and always the last.
pub fn hint_line(pairs: &[(&str, &str)], keys: &Keymap, width: u16) -> Line<'static> {
    let length = |(key, meaning): &(String, &str)| key.chars().count() + meaning.len() + 3;
    let mut shown: Vec<_> =
        pairs.iter().map(|(key, meaning)| (keys.expand(key), *meaning)).collect();
    while shown.len() > 1 && shown.iter().map(length).sum::<usize>() > usize::from(width) + 1 {
        shown.remove(shown.len() - 2);
    }
    let spans = |(key, meaning)| {
        [format!(" {key}").fg(palette::GOLD), format!(" {meaning} ").fg(palette::DIM)]
    };
    shown.into_iter().flat_map(spans).collect()
}

/// The same as a strip of its own.
pub fn hints(pairs: &[(&str, &str)], keys: &Keymap, area: Rect, screen: &mut Buffer) {
    hint_line(pairs, keys, area.width).bg(palette::PANEL).render(area, screen);
}

/// A line of a page, wrapped. `#` starts a heading.
pub fn paragraph(line: &str, width: u16) -> Vec<Line<'static>> {
    let (text, style) = line
        .strip_prefix('#')
        .map_or((line, Style::new()), |heading| (heading, Style::new().fg(palette::GOLD).bold()));
    let rows =
        wrapped(&format!(" {}", printable(text)), usize::from(width).saturating_sub(1), usize::MAX);
    rows.into_iter().map(|row| Line::styled(row, style)).collect()
}
