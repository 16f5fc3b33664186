//! Matches that a host referees.

use pool_games::{Action, Game, Player as Seat, Setup, Shot};
use pool_sim::Strike;
use pool_view::{Key, Rematch, Request};

use crate::player::{DESKTOP, PHONE, Player};

fn seated(seat: Option<usize>) -> (Player, Game) {
    let (mut player, game) = (Player::new(DESKTOP), Game::new(Setup::new("carom")).unwrap());
    player.view.join(game.clone(), seat);
    (player, game)
}

fn sent(player: &mut Player) -> Vec<Action> {
    let action = |request| if let Request::Act(action) = request { Some(action) } else { None };
    player.view.requests().filter_map(action).collect()
}

#[test]
fn a_shot_waits_for_the_host_and_is_sent_once() {
    let (mut player, mut game) = seated(Some(0));
    player.tap(Key::Space, 3);
    player.pause();
    assert!(sent(&mut player).len() == 1 && !player.game().is_moving());
    player.view.refuse("Try again.");
    player.click("Shoot");
    let action = sent(&mut player).remove(0);
    game.apply(0, action).unwrap();
    player.view.confirm(game.clone());
    player.watch_shot();
    assert_eq!(player.game().state(), game.state());
    assert!(!player.offers("Undo") && player.view.save().is_none());
}

#[test]
fn only_the_player_in_turn_can_act() {
    for seat in [None, Some(1)] {
        let (mut player, _) = seated(seat);
        player.tap(Key::Space, 1);
        player.pull(-90.0, 0.0);
        assert_eq!(sent(&mut player), []);
    }
}

#[test]
fn the_hosts_position_wins_a_disagreement() {
    let (mut player, mut game) = seated(None);
    game.apply(0, Shot::new(Strike::new(0.3, 2.0))).unwrap();
    let mut entry = game.entries()[0].clone();
    entry.action = Strike::new(2.0, 1.0).into();
    game.adopt(entry).unwrap();
    player.view.confirm(game.clone());
    player.watch_shot();
    assert_eq!(player.game().state(), game.state());
}

#[test]
fn a_spectator_who_falls_behind_catches_up() {
    let (mut player, mut game) = seated(None);
    for turn in 0..12 {
        game.apply(game.turn(), Strike::new(f64::from(turn), 0.5)).unwrap();
        player.view.confirm(game.clone());
    }
    player.wait_until(|view| view.game().unwrap().action_count() == 12 && !view.game().unwrap().is_moving());
    assert_eq!(player.game().state(), game.state());
}

#[test]
fn a_shot_from_before_joining_is_not_offered_for_replay() {
    let (mut player, mut game) = seated(None);
    for turn in 0..2 {
        game.apply(game.turn(), Strike::new(f64::from(turn), 0.5)).unwrap();
    }
    player.view.join(game.clone(), None);
    assert!(player.offers("Replay"));
    game.forget_past();
    player.view.join(game, None);
    assert!(!player.offers("Replay"));
}

#[test]
fn resigning_asks_first() {
    let (mut player, _) = seated(Some(1));
    player.click("Resign");
    assert_eq!(player.view.requests().count(), 0);
    player.click("Give up");
    assert_eq!(player.view.requests().collect::<Vec<_>>(), [Request::Resign]);
}

fn among(kind: &str, names: &[&str], seat: usize) -> (Player, Game) {
    let game = Game::new(Setup::new(kind).with_players(names.iter().copied().map(Seat::human))).unwrap();
    let mut player = Player::new(PHONE);
    player.view.join(game.clone(), Some(seat));
    (player, game)
}

fn resign(player: &mut Player, game: &mut Game, who: usize) {
    game.apply(who, Action::Resign).unwrap();
    player.view.confirm(game.clone());
    player.pause();
}

#[test]
fn the_card_says_you_win_and_a_rematch_can_be_withdrawn_or_declined() {
    let (mut player, mut game) = among("carom", &["Ann", "Bo"], 1);
    resign(&mut player, &mut game, 0);
    assert!(player.reads().contains("You win"));
    player.requests();
    for (rematch, button, request) in [
        (Rematch::None, "Rematch", Request::Rematch),
        (Rematch::Asked, "Withdraw", Request::WithdrawRematch),
        (Rematch::Offered, "Accept", Request::Rematch),
        (Rematch::Offered, "Decline", Request::DeclineRematch),
    ] {
        player.view.set_rematch(rematch);
        player.click(button);
        assert_eq!(player.requests(), [request]);
    }
    player.view.join(game, Some(0));
    assert!(player.reads().contains("Bo wins"));
}

#[test]
fn names_that_the_font_lacks_are_told_apart() {
    for (names, expected) in [
        (["太郎", "花子"], ["Player 1 resigned", "Player 2 wins"]),
        (["Player 2", "花子"], ["Player 2 resigned", "Seat 2 wins"]),
        (["Sam 🎱", "Nguyễn"], ["Sam resigned", "Nguyễn wins"]),
    ] {
        let (mut player, mut game) = among("carom", &names, 0);
        resign(&mut player, &mut game, 0);
        player.view.set_banner(Some(&format!("{} would like a rematch.", names[1])));
        let words = player.reads();
        assert!(expected.iter().all(|phrase| words.contains(phrase)), "{words}");
        assert!(!words.contains(['太', '花', '🎱']), "{words}");
        assert!(player.view.status().contains(names[0]), "a screen reader is given the real name");
    }
}

#[test]
fn among_three_a_resignation_leaves_the_others_playing() {
    let (mut player, mut game) = among("three-ball", &["Ann", "Bo", "Cy"], 1);
    player.click("Resign");
    assert!(player.reads().contains("the others will play on"));
    player.click("Give up");
    resign(&mut player, &mut game, 1);
    assert!(!player.offers("Resign") && player.reads().contains("You have resigned"));
    player.view.join(game, Some(2));
    player.click("Resign");
    assert!(player.reads().contains("If you give up, the match will go to Ann."));
}

#[test]
fn an_absent_opponent_is_shown_as_away() {
    let (mut player, _) = among("carom", &["Ann", "Bo"], 0);
    assert!(!player.reads().contains("away"));
    player.view.set_absent(vec![1]);
    assert!(player.view.lines().contains(&"away".to_owned()));
}

#[test]
fn no_stray_key_leaves_a_live_match() {
    let (mut player, _) = seated(Some(0));
    for key in [Key::Char('m'), Key::Space, Key::Space] {
        player.tap(key, 1);
    }
    assert!(player.offers("Resign") && player.requests().is_empty());
    player.click_all(&["Menu", "Play", "Leave"]);
    assert!(player.requests().contains(&Request::Leave) && !player.offers("Resign"));
}

#[test]
fn a_double_click_on_give_up_asks_for_no_rematch() {
    for size in [DESKTOP, PHONE] {
        let (mut player, mut game) = seated(Some(0));
        player.view.resize(size.0, size.1, 1.0);
        player.click("Resign");
        game.apply(0, Action::Resign).unwrap();
        player.double_click("Give up", |view| view.confirm(game));
        let requests = player.requests();
        assert!(matches!(requests[..], [Request::Resign, Request::Say(_)]), "{requests:?}");
    }
}

#[test]
fn after_a_reload_the_last_shot_can_be_replayed_and_a_sent_move_is_not_asked_for_again() {
    let (mut player, mut game) = seated(None);
    for turn in 0..2 {
        game.apply(game.turn(), Strike::new(f64::from(turn), 0.5)).unwrap();
    }
    let mut latest = game.clone();
    latest.forget_past();
    player.view.join(latest, Some(game.turn()));
    player.view.await_answer(Strike::new(1.0, 1.0).into());
    player.view.recall(game);
    assert!(!player.offers("Shoot") && sent(&mut player).is_empty());
    player.click("Replay");
    assert!(player.view.status().contains("Slow motion"));
}
