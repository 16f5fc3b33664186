//! What is said can be read, and hides nothing.

use pool_games::{Action, Game, Level, Player as Seat, Setup};
use pool_sim::Strike;
use pool_view::{Input, Key};

use crate::player::{DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Player};

const CARD: u32 = 0x1f242f;

/// The colours along a line between two places on the table, in metres.
fn colours_along(player: &mut Player, from: (f64, f64), to: (f64, f64)) -> Vec<u32> {
    let place = |share: f64| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
    let colour = |(x, y)| player.pixel(player.view.to_screen(x, y).unwrap());
    (0..=400).map(|step| place(f64::from(step) / 400.0)).map(colour).collect()
}

/// A snooker frame in which player 0 has missed twice, and been warned.
fn warned(opponent: Seat) -> Game {
    let mut game = Game::new(Setup::new("snooker").with_players([Seat::human("Ann"), opponent])).unwrap();
    game.apply(0, Action::Place([0.7, 0.65].into())).unwrap();
    game.apply(0, Strike::new(3.0, 0.1)).unwrap();
    game.apply(1, Action::Choose("replace".into())).unwrap();
    assert!(game.apply(0, Strike::new(3.0, 0.1)).unwrap().reason.contains("Warning"));
    game
}

#[test]
fn no_card_covers_the_cloth_and_all_of_its_words_show() {
    let mut bad_break = Game::new(Setup::new("eight-ball")).unwrap();
    bad_break.apply(bad_break.turn(), Strike::new(0.0, 0.8)).unwrap();
    let mut over = bad_break.clone();
    over.apply(0, Action::Resign).unwrap();
    for game in [bad_break, over, warned(Seat::human("Bo"))] {
        for size in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
            let mut player = Player::in_game(&game, size);
            let words = player.reads();
            assert!(words.contains(&game.last_ruling().unwrap().reason), "{size:?}: {words}");
            assert!(
                game.situation().choices.iter().all(|choice| words.contains(&choice.label)),
                "{size:?}: {words}"
            );
            let bed = game.table().size();
            for step in 0..=40 {
                let y = bed.y * f64::from(step) / 40.0;
                let covered = colours_along(&mut player, (0.0, y), (bed.x, y))
                    .into_iter()
                    .filter(|&colour| colour == CARD);
                assert!(covered.count() < 3, "{size:?}: {words}");
            }
        }
    }
}

#[test]
fn a_ruling_outlasts_the_computers_choice_and_its_turn() {
    let mut player = Player::in_game(&warned(Seat::computer(Level::Easy)), PHONE);
    let reason = player.game().last_ruling().unwrap().reason.clone();
    let before = player.game().entries().len();
    player.wait_until(|view| view.game().unwrap().entries().len() > before);
    assert!(player.reads().contains(&reason), "{}", player.reads());
    player.wait_until(|view| view.locate_button("Shoot").or(view.locate_button("Place here")).is_some());
    let foul = reason.split(". ").next().unwrap();
    assert!(player.reads().contains(foul), "{}", player.reads());
}

#[test]
fn the_cue_passes_under_the_status_line() {
    let scene = r#"{"balls": [{"colour": "white", "position": [1, 0.04]}, {"colour": "red", "position": [1, 1]}],
        "game": {"kind": "classic"}}"#;
    let mut player = Player::at(scene, DESKTOP);
    let (x, _) = player.cue_ball();
    let strip = |player: &mut Player| (670..720).map(|y| player.pixel((x, y as f32))).collect::<Vec<_>>();
    let behind_the_cue = strip(&mut player);
    player.click_table(2.0, 0.04);
    assert_eq!(strip(&mut player), behind_the_cue);
}

#[test]
fn a_long_title_takes_the_room_that_there_is() {
    let title = "The Thursday night challenge table";
    for kind in ["classic", "nine-ball"] {
        let player = Player::at(&format!(r#"{{"name": "{title}", "game": {{"kind": "{kind}"}}}}"#), DESKTOP);
        assert!(player.view.lines().contains(&title.to_owned()), "{}", player.reads());
    }
}

#[test]
fn snooker_has_no_diamonds_and_no_ring_on_its_green() {
    let is_pale = |colour: &u32| colour.to_be_bytes()[3] > 125;
    for (kind, has_diamonds) in [("nine-ball", true), ("snooker", false)] {
        let mut player = Player::at(&format!(r#"{{"game": {{"kind": "{kind}"}}}}"#), DESKTOP);
        let length = player.game().table().size().x;
        let across_the_rail = colours_along(&mut player, (length / 4.0, -0.02), (length / 4.0, -0.11));
        assert_eq!(across_the_rail.iter().any(is_pale), has_diamonds, "{kind}");
        if let Some(green) = player.game().looks().iter().position(|look| look.name == "green") {
            let at = player.game().state().position(pool_sim::BallId::new(green)).unwrap();
            assert!(
                !colours_along(&mut player, (at.x + 0.02, at.y), (at.x + 0.06, at.y)).iter().any(is_pale)
            );
        }
    }
}

#[test]
fn every_button_on_a_phone_is_wide_enough_for_a_finger() {
    let check = |player: &mut Player, labels: &[&str]| {
        for label in labels {
            let (x, y) = player.view.locate_button(label).unwrap();
            player.view.draw();
            let mut is_button = |x: f32| {
                player.view.input(Input::Move { x, y });
                player.view.cursor() == pool_view::Cursor::Hand
            };
            assert!((-21..=21).all(|right| is_button(x + right as f32)), "{label}");
        }
    };
    let mut player = Player::at(r#"{"game": {"kind": "snooker"}}"#, PHONE);
    player.tap(Key::Space, 1);
    check(&mut player, &["Menu", "Aim line", "Turn left", "Turn right", "Less power", "More power", "Shoot"]);
    player.click_all(&["Menu", "Rules"]);
    player.pause();
    check(&mut player, &["Less", "More", "Close"]);
}

#[test]
fn a_narrow_phone_shares_the_tool_bar_evenly() {
    let mut game = Game::new(Setup::new("nine-ball")).unwrap();
    game.apply(0, Strike::new(0.0, 6.0)).unwrap();
    for size in [(320, 568), (360, 640), (375, 667), PHONE] {
        let player = Player::in_game(&game, size);
        let tools = ["Menu", "Help", "Restart", "Resign", "Undo", "Replay", "Aim line", "Share"];
        let middles = tools.map(|label| player.view.locate_button(label).expect(label).0);
        let even = size.0 as f32 / 8.0;
        assert!(middles.windows(2).all(|pair| (pair[1] - pair[0] - even).abs() < 2.0), "{middles:?}");
    }
}

#[test]
fn a_nearly_square_window_leaves_room_for_the_practice_tools() {
    for size in [(640, 600), (560, 540), (720, 700)] {
        let player = Player::at(r#"{"game": "practice"}"#, size);
        let [arrange, hint] =
            ["Arrange", "Hint"].map(|label| player.view.locate_button(label).expect(label).0);
        assert!(hint - arrange >= 40.0, "{size:?}: {arrange}, {hint}");
    }
}
