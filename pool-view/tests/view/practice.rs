//! The practice table, its editor and its coach.

use pool_games::{Action, Game, Setup};
use pool_sim::{BallId, Vec2};
use pool_view::{Input, Key, View};

use crate::player::{DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Player};

/// With the cue ball on the head spot, the first is an easy pot in a corner.
const PLACES: [(f64, f64); 4] = [(0.3, 0.28), (1.7, 0.9), (2.1, 0.4), (1.1, 1.0)];

fn arranged(size: (u32, u32)) -> Player {
    let mut player = Player::new(size);
    player.view.start("practice").unwrap();
    PLACES.iter().for_each(|&(x, y)| player.click_table(x, y));
    player
}

fn places(player: &Player) -> Vec<(BallId, Vec2)> {
    player.game().state().on_table().collect()
}

fn settle(player: &mut Player) {
    while player.view.draw().is_some() || !player.view.is_idle() {
        player.view.advance(0.1);
        player.view.think(500);
    }
}

#[test]
fn five_balls_are_set_up_and_the_best_shot_is_tried_three_times() {
    for size in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        let mut player = arranged(size);
        let start = places(&player);
        assert_eq!(start.len(), 5);
        player.click("Hint");
        player.wait_until(|view| !view.is_thinking());
        assert!(player.offers("Hint 3") && player.reads().contains('%'), "{}", player.reads());
        player.click("Hint 1");
        let mut ends = Vec::new();
        for _ in 0..3 {
            player.click("Shoot");
            player.watch_shot();
            ends.push(places(&player));
            player.click("Try again");
            assert_eq!(places(&player), start);
        }
        assert!(ends[0].len() < 5 && ends.iter().all(|end| *end == ends[0]));
    }
}

#[test]
fn balls_are_dragged_on_about_and_off_and_each_change_is_undone() {
    let mut player = arranged(DESKTOP);
    let start = places(&player);
    let drag = |player: &mut Player, ball, x, y| {
        let (from, to) = (player.view.locate(ball).unwrap(), player.view.to_screen(x, y).unwrap());
        player.drag(from, to);
        player.game().state().position(BallId::new(ball))
    };
    assert_eq!(drag(&mut player, 9, 1.9, 0.64), Some(Vec2::new(0.75 * 2.54, 0.635)));
    assert!((drag(&mut player, 1, 0.8, 0.0).unwrap().y - 0.028575).abs() < 1e-9);
    assert_eq!(drag(&mut player, 2, -0.3, 0.6), None);
    assert_eq!(drag(&mut player, 0, -0.3, 0.6), Some(start[0].1));
    player.tap(Key::Char('u'), 3);
    assert_eq!(places(&player), start);
}

#[test]
fn the_keys_alone_arrange_a_ball() {
    let mut player = Player::new(DESKTOP);
    player.view.start("practice").unwrap();
    player.tap(Key::Char('n'), 4);
    player.tap(Key::Right, 6);
    let at = player.game().state().position(BallId::new(3)).unwrap();
    assert!(at.distance(Vec2::new(1.27 + 0.028575, 0.635)) < 1e-9);
    player.tap(Key::Char('x'), 1);
    assert_eq!(places(&player).len(), 1);
}

#[test]
fn one_press_takes_a_game_or_its_replay_to_practice_and_one_goes_back() {
    let mut game = Game::new(Setup::new("snooker")).unwrap();
    let before: Vec<_> = game.state().on_table().collect();
    game.apply(0, pool_sim::Strike::new(0.06, 3.0)).unwrap();
    if let Some(choice) = game.state().choices().first().cloned() {
        game.apply(game.turn(), Action::Choose(choice.id)).unwrap();
    }
    let after: Vec<_> = game.state().on_table().collect();
    let mut player = Player::in_game(&game, DESKTOP);
    player.click("Practice");
    assert_eq!((player.view.title(), places(&player)), ("Practice", after));
    player.click_all(&["Back to game", "Replay", "Practice"]);
    assert_eq!(places(&player), before);
    player.click("Shoot");
    player.watch_shot();
    assert_eq!(player.shots()[0].strike.aim(), 0.06);
    player.click("Back to game");
    assert_eq!(player.game().entries(), game.entries());
}

#[test]
fn a_position_is_given_a_game_and_played_on_against_the_computer() {
    let mut player = arranged(PHONE);
    player.click_all(&["Game", "Nine-ball", "Play on"]);
    assert!(player.reads().contains("needs the 9"), "{}", player.reads());
    player.click("Keep practising");
    let (nine, to) = (player.view.locate(9).unwrap(), player.view.to_screen(2.0, 0.7).unwrap());
    player.pause();
    player.drag(nine, to);
    let start = places(&player);
    player.click_all(&["Game", "In hand", "Player 2", "medium", "Play on"]);
    assert_eq!((player.view.title(), player.game().turn(), places(&player)), ("Nine-ball", 1, start));
    assert!(player.game().state().in_hand().is_some());
    player.watch_shot();
}

#[test]
fn a_hint_is_asked_for_a_ball_a_pocket_and_a_place() {
    let mut player = arranged(DESKTOP);
    let corner =
        player.game().table().pockets().iter().position(|pocket| pocket.centre().length() < 0.1).unwrap();
    player.click_all(&["Hint", "Ask…"]);
    [PLACES[0], (0.0, 0.0), (0.55, 0.55)].into_iter().for_each(|(x, y)| player.click_table(x, y));
    player.click("Find it");
    player.wait_until(|view| !view.is_thinking());
    player.click_all(&["Hint 1", "Shoot"]);
    player.watch_shot();
    let record = player.game().rewound(0).preview(player.shots()[0]).unwrap().record;
    assert_eq!(record.pocketed(), [(BallId::new(1), pool_sim::PocketId::new(corner))]);
    assert!(places(&player)[0].1.distance(Vec2::new(0.55, 0.55)) < 0.1);
}

#[test]
fn an_online_match_has_no_hints_and_no_practice() {
    let mut player = Player::new(DESKTOP);
    player.view.join(Game::new(Setup::new("nine-ball")).unwrap(), Some(0));
    assert!(!player.offers("Hint") && !player.offers("Practice"));
    player.tap(Key::Char('t'), 1);
    player.tap(Key::Char('o'), 1);
    player.pause();
    assert!(player.reads().contains("no hints") && player.view.title() == "Nine-ball");
}

#[test]
fn the_forecast_ends_where_the_real_shot_does_and_pins_come_back_with_the_balls() {
    let mut player = arranged(DESKTOP);
    player.click("Done");
    player.click_table(1.7, 0.91);
    player.tap(Key::Char('s'), 8);
    player.click("Pin");
    assert!(player.reads().contains("Draw 50"));
    player.click("Shoot");
    player.watch_shot();
    assert!(!player.reads().contains("Draw 50"));
    let rest = player.view.locate(2).unwrap();
    player.click("Try again");
    assert!(player.reads().contains("Draw 50"));
    player.tap(Key::Char('l'), 1);
    let with_paths = player.pixel(rest);
    player.click_all(&["Aim line", "Unpin"]);
    assert_ne!(with_paths, player.pixel(rest));
}

#[test]
fn zooming_keeps_the_place_under_the_pointer_and_the_table_in_view() {
    let mut player = Player::new(DESKTOP);
    player.view.start("snooker").unwrap();
    let span = |view: &View| view.to_screen(2.0, 1.0).unwrap().0 - view.to_screen(1.0, 1.0).unwrap().0;
    let (whole, (x, y)) = (span(&player.view), player.view.to_screen(2.6, 0.9).unwrap());
    player.view.input(Input::Zoom { x, y, factor: 3.0 });
    let (now_x, now_y) = player.view.to_screen(2.6, 0.9).unwrap();
    assert!((span(&player.view) / whole - 3.0).abs() < 1e-4 && (now_x - x).hypot(now_y - y) < 0.1);
    player.view.input(Input::Pan { x: 9e6, y: 0.0 });
    assert!((100.0..400.0).contains(&player.view.to_screen(0.0, 0.9).unwrap().0));
    player.tap(Key::Char('0'), 1);
    assert_eq!(span(&player.view), whole);
}

#[test]
fn a_stretched_table_sharpens_to_what_a_fresh_one_would_be() {
    let mut fresh = Player::new((1000, 640));
    let mut resized = Player::new((900, 600));
    resized.view.draw();
    resized.view.resize(1000, 640, 1.0);
    resized.tap(Key::Char('+'), 3);
    resized.view.draw();
    resized.tap(Key::Char('0'), 1);
    // The clock is stopped under the help.
    for player in [&mut fresh, &mut resized] {
        player.tap(Key::Char('h'), 1);
        while player.view.draw().is_some() {
            player.view.advance(0.0);
        }
    }
    assert!(fresh.view.pixels() == resized.view.pixels());
}

#[test]
fn a_saved_practice_table_opens_as_one() {
    let mut player = arranged(DESKTOP);
    player.click_all(&["Game", "Snooker", "Keep practising", "Rack", "Done"]);
    settle(&mut player);
    assert!(player.view.has_progress());
    let mut reopened = Player::at(&player.view.save().unwrap(), DESKTOP);
    assert_eq!((places(&reopened), places(&player).len()), (places(&player), 22));
    reopened.click_all(&["Game", "Play on"]);
    assert_eq!(reopened.view.title(), "Snooker");
}

#[test]
fn the_way_back_to_the_game_outlasts_practising_a_replay_at_the_practice_table() {
    let mut player = Player::new(DESKTOP);
    let game = player.view.serial();
    player.click_all(&["Practice", "Shoot"]);
    player.watch_shot();
    player.click("Replay");
    player.tap(Key::Char('o'), 1);
    player.click("Back to game");
    assert_eq!((player.view.title(), player.view.serial()), ("Classic", game));
}

#[test]
fn a_ball_that_goes_with_a_change_of_table_is_no_longer_selected() {
    let ball = |index: u32| format!(r#"{{"position": [{}, 0.6]}}"#, 0.2 + 0.1 * f64::from(index));
    let balls: Vec<_> = (0..20).map(ball).collect();
    let mut player =
        Player::at(&format!(r#"{{"game": "practice", "balls": [{}]}}"#, balls.join(",")), DESKTOP);
    player.click("Arrange");
    player.tap(Key::Char('n'), 20);
    player.click_all(&["Game", "7 ft", "Keep practising"]);
    player.pause();
    let before = places(&player).len();
    player.click_table(1.0, 0.2);
    assert_eq!(places(&player).len(), before + 1);
}

#[test]
fn moving_the_same_ball_by_keys_before_and_after_a_shot_is_two_changes() {
    let mut player = Player::new(DESKTOP);
    player.view.start("practice").unwrap();
    player.tap(Key::Right, 3);
    player.click_all(&["Done", "Shoot"]);
    player.watch_shot();
    let after_the_shot = places(&player);
    player.click("Arrange");
    player.tap(Key::Up, 3);
    assert_ne!(places(&player), after_the_shot);
    player.click("Undo");
    assert_eq!(places(&player), after_the_shot);
}
