//! The manual, checked against the program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Desk, in_project};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain([in_project("README.md").into()])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn help(command: &str) -> String {
    Desk::new().run(&format!("{command} --help")).exits(0).out
}

fn commands() -> Vec<String> {
    let help = help("");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(str::to_owned).collect()
}

fn flags(text: &str) -> BTreeSet<&str> {
    text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-')
        .filter(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic))
        .collect()
}

#[test]
fn every_command_and_option_is_in_the_manual_the_page_and_the_completions() {
    let desk = Desk::new();
    let manual: String = pages().into_iter().map(|(_, text)| text).collect();
    let page = desk.run("man").exits(0).out.replace("\\-", "-").replace("\\fB", " ");
    let script = desk.run("completions bash").exits(0).out;
    let commands = commands();
    assert!(commands.len() > 10);
    for command in commands.iter().map(String::as_str).chain([""]) {
        let help = help(command);
        let options = &flags(&help) - &BTreeSet::from(["--help", "--version"]);
        for (name, text) in [("manual", &manual), ("page", &page), ("completions", &script)] {
            assert!(text.contains(command), "the {name} lacks {command}");
            assert_eq!(&options - &flags(text), BTreeSet::new(), "{command}, in the {name}");
        }
    }
}

#[test]
fn every_command_line_in_the_manual_has_only_options_that_exist() {
    let pages = pages();
    let mut seen = 0;
    for command in commands() {
        let (help, starts) = (help(&command), ["skyholm", "--release --", "run --"]);
        for (path, text) in &pages {
            let calls = starts.map(|start| format!("{start} {command} "));
            for rest in calls.iter().flat_map(|call| text.split(call).skip(1)) {
                let line = rest.split(['`', '\n', '#', '|']).next().unwrap();
                assert!(flags(line).is_subset(&flags(&help)), "{}: {line}", path.display());
                seen += 1;
            }
        }
    }
    assert!(seen > 20, "{seen}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for (path, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let folder = path.parent().unwrap_or(Path::new(""));
            let target = if file.is_empty() { path.clone() } else { folder.join(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let leads = target.exists() && (heading.is_empty() || has_heading());
            assert!(leads, "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_table_of_trace_lines_has_every_type_and_field_of_a_real_run() {
    let table = include_str!("../../docs/formats.md");
    let trace = Desk::new().run("auto --players 4 --map saltpan --seconds 150 --trace -").exits(0);
    let mut written = BTreeSet::new();
    for line in trace.out.lines() {
        let Ok(Value::Object(fields)) = serde_json::from_str(line) else { panic!("{line}") };
        let name = fields["type"].as_str().unwrap();
        let own = fields.keys().filter(|field| !["tick", "type"].contains(&field.as_str()));
        written.extend(own.map(|field| (format!("`{name}`"), format!("`{field}`"))));
    }
    assert!(written.len() > 100, "{}", written.len());
    written.retain(|(name, field)| {
        !table.lines().any(|row| match row.split('|').collect::<Vec<_>>()[..] {
            [_, names, fields, ..] => names.contains(name) && fields.contains(field),
            _ => false,
        })
    });
    assert_eq!(written, BTreeSet::new(), "these are not in docs/formats.md");
}

/// The rows of the table whose heading starts so, as trimmed cells.
fn table(page: &'static str, heading: &str) -> Vec<Vec<&'static str>> {
    let rows = page.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
    let cells =
        |row: &'static str| Some(row.strip_prefix('|')?.split('|').map(str::trim).collect());
    rows.map_while(cells).collect()
}

#[test]
fn the_tables_of_kinds_maps_and_vehicles_agree_with_the_content() {
    let desk = Desk::new();
    let kinds = table(include_str!("../../docs/enemies.md"), "| Kind |");
    let roster = desk.run("roster").exits(0).out;
    assert_eq!(kinds.len(), roster.lines().count() - 1);
    for row in kinds {
        let file = std::fs::read_to_string(in_project(&format!("enemies/{}.ron", row[0]))).unwrap();
        assert!(file.contains(&format!("glyph: '{}'", row[1].trim_matches('`'))), "{row:?}");
        assert!(
            roster.lines().any(|line| line.split_whitespace().take(2).eq([row[0], row[2]])),
            "{row:?}"
        );
    }

    let maps = table(include_str!("../../docs/maps.md"), "| Name | Look |");
    assert_eq!(maps.len(), std::fs::read_dir(in_project("maps")).unwrap().count());
    for row in maps {
        let file =
            std::fs::read_to_string(in_project(&format!("maps/{}.ron", row[0].trim_matches('`'))))
                .unwrap();
        assert!(file.contains(&format!("look: {},", row[1])), "{row:?}");
    }

    desk.run("auto --seconds 0 --save s.save").exits(0);
    let save: Value = serde_json::from_str(&desk.read("s.save")).unwrap();
    let models =
        save["state"]["game"]["content"]["rules"]["vehicles"]["models"].as_array().unwrap();
    let built = models.iter().map(|model| {
        format!("{} {} m/s", model["name"].as_str().unwrap(), model["speed"].as_f64().unwrap())
    });
    let vehicles = table(include_str!("../../docs/vehicles.md"), "| Vehicle |");
    let listed: Vec<_> = vehicles.iter().map(|row| format!("{} {}", row[0], row[2])).collect();
    assert_eq!(listed, built.collect::<Vec<_>>());
}

#[test]
fn the_readmes_commands_work_in_order_from_an_empty_folder() {
    let (desk, mut count) = (Desk::new(), 0);
    for line in include_str!("../../README.md").lines() {
        if let Some(command) = line.strip_prefix("cargo run --release -- ") {
            desk.run(command.split('#').next().unwrap()).exits(0);
            count += 1;
        }
    }
    assert_eq!(count, 4);
}

#[test]
fn a_built_in_scenario_runs_by_name_unless_a_file_has_that_name() {
    let (desk, name) = (Desk::new(), "two-bullets-steal-a-fusilier");
    for wanted in [name.to_owned(), format!("{name}.ron"), format!("scenarios/{name}.ron")] {
        assert!(
            desk.run(&format!("sim {wanted}")).exits(0).says("1 of 1").err.contains("built-in")
        );
    }
    desk.run("sim two-bullets").refuses("two-bullets", "cannot be read");
    desk.write(name, "").run(&format!("sim {name}")).refuses(name, "empty");
}
