//! Races, the shot clock, conceding and stalemate.

use pool_games::{Action, Breaks, Foul, Game, Outcome, Race, Setup, ShotClock};
use pool_view::Request;

use crate::player::{DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Player};

fn shows(player: &Player, line: &str) -> bool {
    player.view.lines().iter().any(|shown| shown == line)
}

fn wait(player: &mut Player, seconds: usize) {
    (0..seconds).for_each(|_| player.view.advance(1.0));
}

/// Presses a button of the row with this title.
fn step(player: &mut Player, title: &str, up: bool) {
    let rows =
        ["Race to", "Shot clock", "Who starts", "Breaks", "Handicap for player 1", "Handicap for player 2"];
    // The last such button is found by its label, and the rows of a phone are evenly spaced.
    let (x, y) = player.view.locate_button(if up { "More" } else { "Less" }).unwrap();
    let last = rows.iter().rposition(|row| shows(player, row) && !["Who starts", "Breaks"].contains(row));
    let (_, start) = player.view.locate_button("First player").unwrap();
    let pitch = (y - start) / (last.unwrap() as f32 - 2.0);
    let at = (x, start + pitch * (rows.iter().position(|row| *row == title).unwrap() as f32 - 2.0));
    player.drag(at, at);
    player.pause();
}

#[test]
fn the_menu_sets_a_race_its_breaks_its_handicap_and_a_clock() {
    let mut player = Player::new(PHONE);
    player.click("Menu");
    assert!(!player.offers("Match"), "classic is for one");
    player.click_all(&["Nine-ball", "Match"]);
    player.pause();
    for title in ["Race to", "Race to", "Shot clock"].into_iter().chain(["Handicap for player 2"; 5]) {
        step(&mut player, title, true);
    }
    player.click_all(&["Alternate", "Done"]);
    assert!(player.reads().contains("Race to 3"), "{}", player.reads());
    player.click("Play");
    let setup = player.game().setup();
    assert_eq!(setup.race, Some(Race::to(3).with_breaks(Breaks::Winner).with_handicap([0, 2])));
    assert_eq!(setup.shot_clock, Some(ShotClock::default()));

    player.click_all(&["Menu", "Match"]);
    player.pause();
    step(&mut player, "Race to", false);
    assert_eq!(player.view.chosen().race.unwrap().handicap, [0, 1]);
    player.click("No match");
    assert_eq!((player.view.chosen().race, player.view.chosen().shot_clock), (None, None));
}

#[test]
fn the_match_score_is_in_view_from_the_first_break_to_the_end() {
    for size in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        let mut player = Player::at(r#"{"game": {"kind": "snooker", "race": 2}}"#, size);
        assert!(shows(&player, "0–0") && shows(&player, "race to 2"), "{}", player.reads());
        player.click_all(&["Place here", "Resign", "Concede frame"]);
        assert!(shows(&player, "0–1") && player.reads().contains("The frame goes to Player 2"));
        player.click_all(&["Next frame", "Resign", "Concede frame", "Next frame", "Resign", "Give up"]);
        assert_eq!(player.game().outcome(), Some(Outcome::Won { side: 1 }));
        assert!(shows(&player, "1–1") && player.view.summary().contains("1–1 in a race to 2"));
    }
}

#[test]
fn the_clock_warns_is_extended_waits_for_the_menu_and_runs_out() {
    let mut player = Player::at(r#"{"game": {"kind": "carom", "shot_clock": true}}"#, DESKTOP);
    wait(&mut player, 24);
    assert!(shows(&player, "11 s") && player.view.impacts().is_empty());
    wait(&mut player, 1);
    assert!(shows(&player, "10 s left") && player.view.impacts().len() == 1);
    player.click("+25 s");
    assert!(shows(&player, "35 s") && !shows(&player, "+25 s"));
    player.click("Menu");
    wait(&mut player, 100);
    player.click("Close");
    assert_eq!(player.game().turn(), 0);
    wait(&mut player, 36);
    assert_eq!(player.game().last_ruling().unwrap().foul, Some(Foul::Timeout));
    assert!(player.game().turn() == 1 && player.reads().contains("ran out of time"));
}

#[test]
fn a_stalemate_is_proposed_by_one_and_agreed_by_the_other() {
    let mut player = Player::at(r#"{"game": {"kind": "carom"}}"#, PHONE);
    player.click("Shoot");
    player.watch_shot();
    player.click_all(&["Resign", "Stalemate", "Agree to stalemate"]);
    assert!(player.reads().contains("6 turns are left"), "{}", player.reads());
}

#[test]
fn online_the_hosts_clock_runs_under_the_menu_and_a_rack_is_conceded_out_of_turn() {
    let setup = Setup::new("nine-ball").with_race(Race::to(2)).with_shot_clock(ShotClock::default());
    let mut player = Player::new(DESKTOP);
    player.view.join(Game::new(setup).unwrap(), Some(1));
    player.view.set_time_left(Some(35.0));
    player.click("Help");
    player.view.advance(20.0);
    player.tap(pool_view::Key::Escape, 1);
    assert!(shows(&player, "15 s"), "{}", player.reads());
    player.click_all(&["Resign", "Concede rack"]);
    assert_eq!(player.requests(), [Request::Act(Action::Concede)]);
    player.view.advance(100.0);
    assert!(player.game().entries().is_empty());
}

#[test]
fn the_clock_shows_while_the_next_rack_is_waited_for() {
    let mut player = Player::at(r#"{"game": {"kind": "ten-ball", "race": 2, "shot_clock": true}}"#, DESKTOP);
    player.click_all(&["Resign", "Concede rack"]);
    wait(&mut player, 30);
    assert!(player.offers("Next rack") && shows(&player, "5 s left"), "{}", player.reads());
}

#[test]
fn a_pull_that_the_clock_cuts_short_does_not_play_the_next_persons_stroke() {
    let mut player = Player::at(r#"{"game": {"kind": "carom", "shot_clock": 10}}"#, DESKTOP);
    let (x, y) = player.cue_ball();
    player.press((x, y));
    player.move_to((x - 100.0, y));
    wait(&mut player, 11);
    player.release((x - 100.0, y));
    player.pause();
    assert!(player.game().turn() == 1 && !player.game().is_moving() && player.shots().is_empty());
}

#[test]
fn the_question_names_who_gives_up_and_is_not_offered_to_someone_who_is_out() {
    let scene = r#"{"game": {"kind": "three-ball", "players": ["human", "human", "computer", "computer"]}}"#;
    let mut player = Player::at(scene, DESKTOP);
    player.click_all(&["Place here", "Shoot"]);
    player.pause();
    for _ in 0..2 {
        player.click("Resign");
        assert!(player.reads().contains("gives up, the others will play on"), "{}", player.reads());
        player.click("Give up");
    }
    player.pause();
    assert!(player.game().outcome().is_none() && !player.offers("Resign"), "{}", player.reads());
}

#[test]
fn a_rack_is_conceded_while_the_balls_roll() {
    let mut player = Player::at(r#"{"game": {"kind": "heyball", "race": 2}}"#, DESKTOP);
    player.click_all(&["Place here", "Shoot"]);
    player.pause();
    assert!(player.game().is_moving());
    player.click_all(&["Resign", "Concede rack"]);
    assert!(shows(&player, "0–1"), "{}", player.reads());
}
