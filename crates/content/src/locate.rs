//! Finds the line on which a value stands in RON text, and the field that a place lies in.

/// `path` holds field names and list positions. A variant's brackets, as in `Rows([…])`, count as
/// a list of one. Where the path leads nowhere, the answer is the last value that it did reach.
pub(super) fn line_of(text: &str, path: &[&str]) -> usize {
    let mut rest = &tokens(text)[..];
    let mut line = rest.first().map_or(1, |token| token.0);
    for wanted in path {
        let Some(entry) = entry(rest, wanted) else { break };
        line = entry[0].0;
        rest = entry;
    }
    line
}

/// The names of the outermost fields, even in text that does not parse.
pub(super) fn field_names(text: &str) -> Vec<&str> {
    let (mut depth, mut names) = (0, Vec::new());
    for pair in tokens(text).windows(2) {
        match (pair[0].1, pair[1].1) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            (name, ":") if depth == 1 => names.push(name),
            _ => {}
        }
    }
    names
}

/// The innermost field that is still open where `text` breaks off.
pub(super) fn last_field(text: &str) -> Option<&str> {
    let (mut open, mut previous) = (Vec::new(), "");
    for (_, token) in tokens(text) {
        match (token, open.last_mut()) {
            ("(" | "[" | "{", _) => open.push(None),
            (")" | "]" | "}", _) => drop(open.pop()),
            (":", Some(field)) => *field = Some(previous),
            _ => {}
        }
        previous = token;
    }
    open.into_iter().flatten().last()
}

/// The quoted texts within an outermost field that are `wanted`, by their depth and their own field.
pub(super) fn texts_in<'t>(
    text: &'t str,
    field: &str,
    wanted: impl Fn(i32, Option<&str>) -> bool,
) -> Vec<&'t str> {
    let (tokens, mut depth, mut texts) = (tokens(text), 0, Vec::new());
    for three in entry(&tokens, field).unwrap_or_default().windows(3) {
        match three[2].1 {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth <= 1 => break,
            ")" | "]" | "}" => depth -= 1,
            quoted
                if quoted.starts_with('"')
                    && wanted(depth, (three[1].1 == ":").then_some(three[0].1)) =>
            {
                texts.push(quoted.trim_matches('"'));
            }
            _ => {}
        }
    }
    texts
}

type Token<'a> = (usize, &'a str);

/// The tokens from the start of one entry of the first bracket in `tokens`.
fn entry<'a, 't>(tokens: &'a [Token<'t>], wanted: &str) -> Option<&'a [Token<'t>]> {
    let position = wanted.parse::<usize>().ok();
    let (mut depth, mut index, mut at_start) = (0, 0, false);
    for (at, &(_, token)) in tokens.iter().enumerate() {
        let closes = matches!(token, ")" | "]" | "}");
        if at_start && !closes && position.map_or(token == wanted, |position| position == index) {
            return Some(&tokens[at..]);
        }
        at_start = false;
        match token {
            "(" | "[" | "{" => {
                depth += 1;
                at_start = depth == 1;
            }
            "," if depth == 1 => (index, at_start) = (index + 1, true),
            "," if depth == 0 => return None,
            _ if closes && depth <= 1 => return None,
            _ if closes => depth -= 1,
            _ => {}
        }
    }
    None
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut line, mut rest) = (Vec::new(), 1, text);
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let (length, counts) = match first {
            '/' if rest.starts_with("//") => (through("\n"), false),
            '/' if rest.starts_with("/*") => (through("*/"), false),
            '#' if rest.starts_with("#![") => (through("]"), false),
            '"' | '\'' => (quoted_length(rest, first), true),
            c if is_word(c) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            c => (c.len_utf8(), !c.is_whitespace()),
        };
        let (token, after) = rest.split_at(length);
        if counts {
            tokens.push((line, token));
        }
        line += token.matches('\n').count();
        rest = after;
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let end = text.char_indices().skip(1).find(|&(_, c)| {
        let ends = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    use super::line_of;

    #[test]
    fn paths_lead_past_strings_comments_and_nesting() {
        let text = "(\n name: \"at: ([\", // enemies: [\n map: Rows([\n \"..\",\n \"./\",\n ]),\n \
                    enemies: [\n (at: (1, 2)),\n (kind: \"x\",\n at: (3, 4)),\n ],\n)";
        assert_eq!(line_of(text, &["map", "0", "1"]), 5);
        assert_eq!(line_of(text, &["enemies", "1", "at"]), 10);
        assert_eq!(line_of(text, &["enemies", "7"]), 7);
    }
}
