//! What each command prints, and its exit status.

use std::fs;

use serde_json::Value;

use crate::{pool, scene};

const REPAIRED: &str = "{\n\"table\": {\"size\": [600, 300]},\n\"balls\": [{\"position\": [200, 300]}, {\"position\": [99, 99]}]\n}";

#[test]
fn check_reports_repairs_and_strict_refuses_them() {
    let run = pool(&["check", "-"], REPAIRED);
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains("600 x 300 px") && run.stdout.contains("at (200, 290)"), "{}", run.stdout);
    assert!(run.stderr.starts_with("warning: standard input: line 3: balls[0].position: "), "{}", run.stderr);
    assert_eq!(pool(&["check", "-", "--strict"], REPAIRED).status, 1);
    assert_eq!(pool(&["check", "-", "--strict"], scene(0)).status, 0);
}

#[test]
fn bad_input_gets_one_message_and_status_1() {
    for command in ["simulate", "check", "bench"] {
        for (file, input, start) in [
            ("-", "", "error: standard input: the file is empty; "),
            ("-", &REPAIRED[..40], "error: standard input: line 3: "),
            ("no such\u{1b}file", "", "error: no such\\u{1b}file: "),
            (".", "", "error: .: "),
        ] {
            let run = pool(&[command, file], input);
            assert_eq!(
                (run.status, run.stdout.as_str(), run.stderr.lines().count()),
                (1, "", 1),
                "{}",
                run.stderr
            );
            assert!(run.stderr.starts_with(start), "{}", run.stderr);
        }
    }
}

#[test]
fn bad_usage_gets_status_2() {
    for flag in
        [["--until", "-1"], ["--until", "nan"], ["--until", "1e9"], ["--sample", "0"], ["--threads", "0"]]
    {
        assert_eq!(pool(&["simulate", "-", flag[0], flag[1]], scene(0)).status, 2, "{flag:?}");
    }
    assert_eq!(pool(&["simulate"], "").status, 2);
}

#[test]
fn bench_counts_the_events_that_simulate_lists() {
    let input: String = (0..7).map(scene).collect();
    let results = pool(&["simulate", "-"], &input).results();
    let events: usize = results.iter().map(|result| result["events"].as_array().unwrap().len()).sum();
    for threads in ["1", "3"] {
        let figures = &pool(&["bench", "-", "--repeat", "5", "--threads", threads], &input).results()[0];
        assert_eq!([&figures["shots"], &figures["events"]], [&Value::from(35), &Value::from(5 * events)]);
        assert!(figures["seconds"].is_f64());
    }
}

#[test]
fn every_table_is_built_in_and_needs_no_repair() {
    let list = pool(&["tables"], "").stdout;
    let files = |folder| {
        fs::read_dir(format!("{}/../pool-config/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap().count()
    };
    assert_eq!(list.lines().count(), files("tables") + files("drills"));
    assert_eq!(list.matches("Drill: ").count(), files("drills"));
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert_eq!(pool(&["check", "--strict", name], "").status, 0, "{name}");
        let printed = pool(&["tables", name], "").stdout;
        assert_eq!(pool(&["simulate", name], "").results(), pool(&["simulate", "-"], printed).results());
    }
}

#[test]
fn a_game_is_saved_and_replayed_and_a_damaged_save_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let file = path.to_str().unwrap();
    let played =
        pool(&["simulate", "-", "--save", file], r#"{"game": "nine-ball", "shots": [{"speed": 6}]}"#);
    assert_eq!((played.status, &pool(&["simulate", file, "--replay"], "").stdout), (0, &played.stdout));

    let damaged = fs::read(&path).unwrap()[..500].to_vec();
    fs::write(&path, &damaged).unwrap();
    let run = pool(&["simulate", file, "--save", file], "");
    assert!(run.status == 1 && run.stderr.contains("the saved game is damaged"), "{}", run.stderr);
    assert_eq!(fs::read(&path).unwrap(), damaged);
}

#[test]
fn the_command_adds_its_flags_to_an_errors_cure() {
    let run = pool(&["simulate", "-"], r#"{"physics": {"rolling_friction": 0}}"#);
    assert!(run.stderr.ends_with("give the run a time limit (--until)\n"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_link_is_written_through_and_not_replaced() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [pipe, link, target] = ["pipe", "link", "target"].map(|name| folder.path().join(name));
    let save = |path: &std::path::Path| {
        pool(&["simulate", "-", "--save", path.to_str().unwrap()], r#"{"game": "nine-ball"}"#).status
    };
    symlink(&target, &link).unwrap();
    assert!(save(&link) == 0 && link.is_symlink());

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read(pipe).unwrap()
    });
    assert!(save(&pipe) == 0 && fs::metadata(&pipe).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), fs::read(target).unwrap());
}

#[test]
fn a_games_name_stands_for_its_scene() {
    let by_name = pool(&["simulate", "nine-ball"], "");
    assert_eq!(
        (by_name.status, by_name.stdout),
        (0, pool(&["simulate", "-"], r#"{"game": "nine-ball"}"#).stdout)
    );
}

#[test]
fn a_misspelt_command_is_named_with_the_one_that_was_meant() {
    for (args, meant) in
        [(&["simulat", "x.json"][..], "'simulate'"), (&["rendr", "cradle", "-o", "x.png"], "'render'")]
    {
        let run = pool(args, "");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(args[0]) && run.stderr.contains(meant), "{}", run.stderr);
    }
    let run = pool(&["planets", "--sed", "1"], "");
    assert!(run.stderr.contains("'--seed'"), "{}", run.stderr);
}
