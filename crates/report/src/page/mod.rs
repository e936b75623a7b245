//! One self-contained page that plays a clip of a run.

mod clip;

pub use clip::Clip;
use horrorshow::helper::doctype;
use horrorshow::{Raw, html};
use skyholm_core::{printable, text_of};

use crate::analyser::Report;

/// Nothing may be fetched or sent. The only script and style are the two below.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'";
const STYLE: Raw<&str> = Raw(include_str!("page.css"));
const SCRIPT: Raw<&str> = Raw(include_str!("page.js"));

pub struct Page<'a> {
    pub title: &'a str,
    pub note: Option<&'a str>,
    pub report: &'a Report,
    pub clip: &'a Clip,
}

impl Page<'_> {
    /// Whatever comes from the trace or the note is escaped, and the script only reads it as text.
    pub fn html(&self) -> String {
        let Report { summary, findings } = self.report;
        let title = printable(self.title);
        let note = self.note.map(|note| note.lines().map(printable).collect::<Vec<_>>().join("\n"));
        let data = String::from_utf8(text_of(self.clip)).unwrap_or_default();
        html! {
            : doctype::HTML;
            html(lang = "en") {
                head {
                    meta(charset = "utf-8");
                    meta(http-equiv = "Content-Security-Policy", content = POLICY);
                    meta(name = "viewport", content = "width=device-width, initial-scale=1");
                    title: format_args!("{title} - Skyholm report");
                    style: STYLE;
                }
                body {
                    header {
                        h1: &title;
                        @ if let Some(note) = &note { p(id = "note"): note; }
                        noscript: "The map and the timeline need JavaScript.";
                    }
                    main {
                        canvas(id = "map", role = "img", aria-label = "The map");
                        div(id = "controls") {
                            button(id = "play"): "Play";
                            input(id = "scrub", type = "range", aria-label = "Tick",
                                min = summary.from.0, max = summary.to.0, value = summary.from.0);
                            output(id = "clock");
                            label { input(id = "whole", type = "checkbox"); : " Whole map"; }
                        }
                        h2 { : "Targets "; span(id = "legend"); }
                        div(id = "timeline");
                    }
                    aside {
                        h2(id = "picked");
                        p(id = "why");
                        table(id = "scores");
                        h2: format_args!("Findings: {}", findings.len());
                        ol(id = "findings") {
                            @ for finding in findings {
                                li {
                                    button(data-tick = finding.from.0, data-enemy = finding.enemy.0) {
                                        b: finding.kind.word();
                                        : format_args!(" {} to {}", finding.from, finding.to);
                                        span: &finding.text;
                                    }
                                }
                            }
                        }
                        h2: "Summary";
                        table(id = "summary") {
                            @ for (label, figures) in summary.table() {
                                tr { th: label; td: figures; }
                            }
                        }
                    }
                    div(id = "clip", hidden = ""): &data;
                    script: SCRIPT;
                }
            }
        }
        .to_string()
    }
}
