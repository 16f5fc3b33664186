//! `include/pool.h` is what cbindgen makes of the source, and `public-api.txt` lists its declarations.
//! `POOL_RECORD=1` rewrites the header, and adds to the list.

use std::path::Path;
use std::{env, fs};

use pool_facade::{EVENT_KINDS, KNOCK_KINDS, PARTS, STATES, WAITS};

fn header() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_header_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/pool.h");
    if env::var_os("POOL_RECORD").is_some() {
        fs::write(path, header()).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap().lines().eq(header().lines());
    assert!(is_current, "run `POOL_RECORD=1 cargo test -p pool-c --test header`");
}

/// Each number, struct and call on a line, with no comments. An enum has a line for each value, since it may grow.
fn declarations(header: &str) -> Vec<String> {
    let code = header.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let (directives, code): (Vec<_>, Vec<_>) = code.partition(|line| line.starts_with('#'));
    let mut found: Vec<_> =
        directives.into_iter().filter(|line| line.starts_with("#define")).map(String::from).collect();
    let mut pending = Vec::new();
    for line in code.into_iter().filter(|line| !line.is_empty() && !line.contains("extern \"C\"")) {
        pending.push(line);
        if !line.ends_with(';') || (pending[0].ends_with('{') && !line.starts_with('}')) {
            continue;
        }
        if let Some(name) = pending[0].strip_prefix("typedef enum ") {
            let values = pending[1..pending.len() - 1].iter().map(|value| value.trim_end_matches(','));
            found.extend(
                values.enumerate().map(|(number, value)| format!("enum {name} {value} = {number} }}")),
            );
        } else {
            found.push(pending.join(" "));
        }
        pending.clear();
    }
    found.sort();
    found
}

#[test]
fn the_header_is_only_added_to() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/public-api.txt");
    let (frozen, declared) = (fs::read_to_string(path).unwrap(), declarations(&header()));
    let lost: Vec<_> = frozen.lines().filter(|&line| !declared.iter().any(|it| it == line)).collect();
    assert!(lost.is_empty(), "programs rely on these; keep them, and add new ones beside them: {lost:#?}");
    if env::var_os("POOL_RECORD").is_some() {
        fs::write(path, declared.join("\n") + "\n").unwrap();
    } else {
        assert!(frozen.lines().eq(&declared), "run `POOL_RECORD=1 cargo test -p pool-c --test header`");
    }
}

#[test]
fn its_enums_number_things_as_the_facade_does() {
    let header = header();
    for (prefix, names) in [
        ("POOL_EVENT_KIND_", &EVENT_KINDS[..]),
        ("POOL_BALL_STATE_", &STATES),
        ("POOL_KNOCK_KIND_", &KNOCK_KINDS),
        ("POOL_PART_", &PARTS),
        ("POOL_WAITING_", &WAITS),
    ] {
        let listed = header.lines().filter_map(|line| line.trim().strip_prefix(prefix)?.strip_suffix(','));
        assert_eq!(listed.map(str::to_lowercase).collect::<Vec<_>>(), names);
    }
}
