//! A file as people really save it reads like a clean one.

use pool_config::Registry;
use serde_json::json;

use crate::{read, result, warnings};

const CLEAN: &str = r#"{
"name": "café",
"table": {"size": [600, 300], "colour": "green", "pockets": [{"position": [0, 0], "radius": 30}]},
"balls": [{"colour": "white", "position": [200, 50], "velocity": [1, 2]}, {"position": [450, 150]}]
}"#;

#[track_caller]
fn assert_reads_as_clean(bytes: &[u8], wanted_warnings: &[&str]) {
    let scene = Registry::default().read(bytes).unwrap();
    assert_eq!(scene.to_string(), read(CLEAN).to_string());
    assert_eq!(result(&scene), result(&read(CLEAN)));
    assert_eq!(warnings(&scene), wanted_warnings);
}

#[test]
fn encodings_line_ends_and_comments_need_no_warning() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_reads_as_clean(marked.as_bytes(), &[]);
    for text in [CLEAN, &marked] {
        assert_reads_as_clean(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &[]);
        assert_reads_as_clean(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), &[]);
    }
    for line_end in ["\r\n", "\r", " // note\n", "\n/* note */"] {
        assert_reads_as_clean(CLEAN.replace('\n', line_end).as_bytes(), &[]);
    }
}

#[test]
fn other_spellings_need_no_warning() {
    let balls = json!({"Ball": [
        {"COLOR": "#FFF", "Position": {"X": 200.0, "Y": 5e1}, "velocity": {"x": 1, "y": 2}, "mass": null},
        {"position": [450, 150], "mass": 1, "radius": 10},
    ]});
    let table = json!({"size": {"x": 600, "y": 300}, "Color": "Green"});
    let flat = json!([{"x": 0, "y": 0, "radius": 30}]);
    for (key, pockets) in
        [("pockets", flat.clone()), ("pocket", flat.clone()), ("Pockets", json!({"pocket": flat}))]
    {
        let mut scene = json!({"name": "café", "Table": table, "Balls": balls});
        let mut inside = scene.clone();
        (scene[key], inside["Table"][key]) = (pockets.clone(), pockets);
        assert_reads_as_clean(scene.to_string().as_bytes(), &[]);
        assert_reads_as_clean(inside.to_string().as_bytes(), &[]);
    }
}

#[test]
fn slips_are_read_as_meant_and_named() {
    for (from, to, warning) in [
        ("]}, {", "]} {", "line 4: balls: a missing comma was supplied"),
        ("150]}]", "150]},]", "line 4: balls: a trailing comma was passed over"),
        ("30}", "\" 30\"}", r#"line 3: table.pockets[0].radius: " 30" is in quotes; read without them"#),
        ("\"green\"", "'green'", "line 3: single quotes were read as double ones, here and further on"),
        (
            "[1, 2]",
            "[+1, 2.]",
            "line 4: a number with a plus or a bare point was read as meant, here and further on",
        ),
        ("\"size\"", "size", "line 3: table.size: a key with no quotes was read as meant"),
        (
            "150]",
            "150], \"raduis\": 3",
            r#"line 4: balls[1].raduis: unknown key, passed over; did you mean "radius"?"#,
        ),
        ("150]", "150], \"balls\": [{\"a\": 1}]", "line 4: balls[1].balls: unknown key, passed over"),
        ("\"size\"", "\"size\": 1, \"size\"", "line 3: table.size: given twice; the later value is used"),
    ] {
        assert_reads_as_clean(CLEAN.replace(from, to).as_bytes(), &[warning]);
    }
}

#[test]
fn warnings_are_limited_and_counted() {
    let keys: Vec<_> = (0..1500).map(|n| format!("\"key{n}\": 1")).collect();
    let warnings = warnings(&read(format!("{{{}}}", keys.join(","))));
    assert_eq!((warnings.len(), warnings[1000].as_str()), (1001, "and 500 more warnings"));
}

#[test]
fn control_characters_stay_text() {
    let scene = read(json!({"name": "a\u{1b}[2J\nb", "\u{7}": 1}));
    assert!(scene.to_string().starts_with("name      a\\u{1b}[2J\\nb\n"));
    assert_eq!(warnings(&scene), ["line 1: \\u{7}: unknown key, passed over"]);
    assert_eq!(result(&scene)["name"], "a\u{1b}[2J\nb");
}

#[test]
fn a_decimal_comma_gets_a_warning_and_its_height_is_shown() {
    let scene = read(r#"{"balls": [{"position": [1, 0,6]}, {"position": [2,0.5], "velocity": [-1,5, 0]}]}"#);
    let found = warnings(&scene);
    assert_eq!(found.len(), 3, "{found:?}");
    assert!(found[0].contains("balls[0].position: 0,6 was read as two numbers"));
    assert!(found[1].ends_with("the ball starts 6 m up"));
    assert!(found[2].contains("balls[1].velocity: -1,5 was read as two numbers"));
    assert!(scene.to_string().contains(", 6 m up"));
    let plain = r#"{"balls": [{"position": [1, 0.5], "velocity": [1,2,3], "spin": [1, 2,0]}]}"#;
    assert_eq!(warnings(&read(plain)), [""; 0]);
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let scene = read(r#"{"name": "C:\Users\new\\me"}"#);
    assert_eq!(scene.name(), Some(r"C:\Users\new\me"));
    assert!(warnings(&scene)[0].starts_with("line 1: name: the backslashes were kept"));
    let scene = read(r#"{"name": "C:\\Users\n\"\u00e9"}"#);
    assert_eq!((scene.name(), scene.warnings().len()), (Some("C:\\Users\n\"\u{e9}"), 0));
}

#[test]
fn a_ball_may_have_a_flat_x_and_y() {
    let flat = read(r#"{"table": {"size": [600, 300]}, "balls": [{"x": 50, "y": 60}, {"X": 90, "Y": 70}]}"#);
    let usual =
        read(r#"{"table": {"size": [600, 300]}, "balls": [{"position": [50, 60]}, {"position": [90, 70]}]}"#);
    assert_eq!((flat.to_string(), flat.warnings().len()), (usual.to_string(), 0));
}

#[test]
fn utf16_may_arrive_a_byte_at_a_time() {
    struct Trickle(std::vec::IntoIter<u8>);
    impl std::io::Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(self.0.next().map(|byte| buffer[0] = byte).map_or(0, |()| 1))
        }
    }
    let text = "{\"name\": \"\u{1f3b1}\u{e9}\"}";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let reader = pool_config::Utf8Reader::new(Trickle(bytes.into_iter())).unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), text);
}

/// The fixtures are never written again. They hold scenes, and what a release made of each at time 0.
#[test]
fn scenes_of_each_release_open_as_they_did() {
    let releases = [include_str!("../scenes/version-1.jsonl"), include_str!("../scenes/version-2.jsonl")];
    for line in releases.into_iter().flat_map(str::lines) {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let scene = read(&case["scene"]);
        let result = crate::result_with(&scene, pool_config::RunOptions::default().until(0.0));
        let is_in_play =
            |ball: &&serde_json::Value| ball["state"] != "pocketed" && ball["state"] != "off_table";
        let mut balls: Vec<_> =
            result["balls"].as_array().unwrap().iter().filter(is_in_play).cloned().collect();
        for ball in &mut balls {
            ball.as_object_mut().unwrap().retain(|key, _| key == "name" || key == "position");
        }
        assert_eq!(json!(balls), case["balls"], "{line}");
        for (key, value) in case["game"].as_object().into_iter().flatten() {
            assert_eq!(&result["game"][key], value, "{line}");
        }
        assert!(!warnings(&scene).concat().contains("passed over"), "{line}");
    }
}
