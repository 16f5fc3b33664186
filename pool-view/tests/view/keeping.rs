//! No key or click destroys a game, and a host is told of every real change and of no other.

use pool_config::Registry;
use pool_view::{Input, Key, Request};

use crate::player::{DESKTOP, Player};
use crate::shooting::HANGER;

fn won() -> Player {
    let mut player = Player::at(HANGER, DESKTOP);
    player.tap(Key::Char('s'), 10);
    player.pull(0.0, -140.0);
    player.watch_shot();
    player
}

#[test]
fn restart_always_asks_and_the_old_game_keeps_its_copy() {
    let mut classic = Player::at(HANGER, DESKTOP);
    classic.pull(-100.0, 10.0);
    classic.watch_shot();
    let mut breakout = Player::at(r#"{"game": "breakout"}"#, DESKTOP);
    breakout.pause();
    for mut player in [classic, breakout, won()] {
        let summary = player.view.summary();
        let (serial, revision) = (player.view.serial(), player.view.revision());
        for stray in [Key::Char('r'), Key::Char('u'), Key::Backspace, Key::Space, Key::Enter] {
            player.tap(Key::Char('r'), 1);
            assert!(player.reads().contains("Restart?"));
            player.tap(stray, 1);
            assert_eq!(
                (player.view.serial(), player.view.revision()),
                (serial, revision),
                "{summary}: {stray:?}"
            );
        }
        assert!(player.view.has_progress() && player.requests().contains(&Request::Changed));
        player.tap(Key::Char('r'), 1);
        player.click("Start again");
        assert!(!player.view.has_progress() && player.view.serial() > serial);
    }
}

#[test]
fn a_running_clock_is_no_change_but_a_shot_in_flight_is() {
    let mut player = Player::at(HANGER, DESKTOP);
    player.pull(-100.0, 10.0);
    player.watch_shot();
    assert_eq!(player.requests(), [Request::Changed]);
    let (revision, time) = (player.view.revision(), player.game().time());
    (0..5).for_each(|_| player.pause());
    player.click_all(&["Menu", "Close"]);
    assert!(player.game().time() > time + 4.0);
    assert_eq!((player.view.revision(), player.requests()), (revision, vec![]));

    player.click("Shoot");
    player.view.advance(0.1);
    player.click("Menu");
    assert!(player.view.revision() > revision && player.requests() == [Request::Changed]);
}

#[test]
fn a_shared_shot_says_so_can_be_tried_and_sets_no_record() {
    let sender = won();
    let scene = Registry::default().read(sender.view.save().unwrap().as_bytes()).unwrap();
    let visit = || {
        let mut visitor = Player::new(DESKTOP);
        visitor.view.open_shared(&scene).unwrap();
        assert!(visitor.reads().contains("A shared shot"));
        visitor.wait_until(|view| !view.status().contains("slow motion"));
        assert!(visitor.reads().contains("A shared shot"));
        visitor
    };
    let mut visitor = visit();
    visitor.click_all(&["Try this shot", "Shoot"]);
    visitor.watch_shot();
    assert_eq!(visitor.shots(), sender.shots());

    for (mut player, has_record) in [(visit(), false), (sender, true)] {
        player.click("Play again");
        player.tap(Key::Char('s'), 10);
        player.pull(0.0, -140.0);
        player.watch_shot();
        assert_eq!(player.reads().contains("quickest"), has_record, "{}", player.reads());
    }
}

#[test]
fn a_shot_in_flight_is_not_left_unkept_for_the_practice_table() {
    let mut player = Player::at(HANGER, DESKTOP);
    let serial = player.view.serial();
    player.pull(-100.0, 10.0);
    player.wait_until(|view| view.game().unwrap().is_moving());
    player.tap(Key::Char('o'), 1);
    assert_eq!(player.view.serial(), serial);
    player.watch_shot();
    assert_eq!(player.requests(), [Request::Changed]);
    player.tap(Key::Char('o'), 1);
    assert_eq!(player.view.title(), "Practice");
}

#[test]
fn no_replay_of_the_game_starts_with_a_shot_in_flight() {
    let mut player = Player::new(DESKTOP);
    player.view.start("carom").unwrap();
    player.tap(Key::Space, 1);
    player.watch_shot();
    let serial = player.view.serial();
    player.tap(Key::Space, 1);
    player.wait_until(|view| view.game().unwrap().is_moving());
    player.view.input(Input::KeyDown(Key::Shift));
    player.tap(Key::Char('v'), 1);
    player.view.input(Input::KeyUp(Key::Shift));
    player.tap(Key::Char('o'), 1);
    assert_eq!(player.view.serial(), serial);
}
