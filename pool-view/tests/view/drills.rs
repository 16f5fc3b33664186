//! Drills, the review, the records and the shaking hand.

use pool_games::computer::Computer;
use pool_games::{Game, Level, Setup};
use pool_view::{Change, Key, Request};

use crate::player::{DESKTOP, PHONE, Player};

fn play_the_hint(player: &mut Player) {
    player.click("Hint");
    player.wait_until(|view| !view.is_thinking());
    player.click_all(&["Hint 1", "Shoot"]);
    player.watch_shot();
    player.pause();
}

#[test]
fn the_lesson_goes_step_by_step_and_waits_for_each_to_be_done() {
    for size in [DESKTOP, PHONE] {
        let mut player = Player::new(size);
        player.click_all(&["Menu", "Practice room", "First lesson", "Shoot"]);
        player.watch_shot();
        assert!(
            player.reads().contains("The 1 did not drop") && !player.offers("Undo"),
            "{}",
            player.reads()
        );
        player.click("Try again");
        for (step, word) in ["Aim.", "Power.", "Follow.", "Draw."].into_iter().enumerate() {
            assert!(
                player.view.status().starts_with(word)
                    && player.reads().contains(&format!("Step {} of 4", step + 1))
            );
            play_the_hint(&mut player);
            assert!(player.view.status().starts_with("Well done"), "{word} {}", player.view.status());
            player.tap(Key::Space, 1);
        }
        assert!(player.offers("Play a game") && player.view.records().drills.contains_key("First lesson"));
    }
}

#[test]
fn a_ladder_is_recorded_unless_a_hint_was_used() {
    for is_helped in [false, true] {
        let mut player = Player::new(DESKTOP);
        player.view.start("cut").unwrap();
        for shot in 0..10 {
            if is_helped && shot == 9 {
                play_the_hint(&mut player);
            } else {
                player.tap(Key::Down, 99);
                player.tap(Key::Space, 1);
                player.watch_shot();
            }
            player.tap(Key::Space, 1);
        }
        player.pause();
        assert!(
            player.reads().contains(if is_helped { "level 2 of 7" } else { "level 1 of 7" }),
            "{}",
            player.reads()
        );
        assert_eq!(
            player.view.records().drills.get("Cut shots").map(|record| record.best),
            (!is_helped).then_some(1)
        );
        assert_eq!(player.requests().contains(&Request::Records), !is_helped);
        player.click("Go again");
        assert!(player.reads().contains("Level 4 of 7 · shot 1"));
    }
}

#[test]
fn a_puzzle_is_found_by_its_number_and_a_miss_is_taken_to_the_practice_table() {
    let mut player = Player::new(DESKTOP);
    player.view.start("puzzle-7").unwrap();
    player.wait_until(|view| view.title() == "Puzzle 7");
    let start: Vec<_> = player.game().state().on_table().collect();
    player.click("Shoot");
    player.watch_shot();
    player.click("Practise this");
    assert!(player.game().state().on_table().eq(start) && player.offers("Arrange"));
    player.click_all(&["Back to game", "Try again"]);
    play_the_hint(&mut player);
    assert!(player.reads().contains("Solved at try 2"), "{}", player.reads());
}

#[test]
fn a_finished_game_is_reviewed_and_its_costliest_stroke_is_tried_the_better_way() {
    let mut game = Game::new(Setup::new("nine-ball").with_seed(5)).unwrap();
    while let Some(action) = Computer::new(Level::Easy, 2).decide(&game) {
        game.apply(game.turn(), action).unwrap();
    }
    let mut player = Player::in_game(&game, DESKTOP);
    player.click("Review");
    player.wait_until(|view| !view.is_thinking());
    assert!(player.view.status().starts_with("1. Player 1"));
    player.tap(Key::Right, 1);
    assert!(player.view.status().starts_with("2. "));
    player.click("Costliest");
    let words = player.view.status();
    assert!(words.contains("Better"), "{words}");
    player.click("Try the better one");
    assert!(player.offers("Shoot") && player.view.title() == "Practice");
    player.click("Back to game");
    assert_eq!(player.view.status(), words);
    player.click("End review");
    assert!(player.offers("Play again") && player.view.records().results.is_empty());
}

#[test]
fn a_name_is_typed_and_a_lost_game_is_counted_against_its_level() {
    let mut player = Player::new(DESKTOP);
    player.click_all(&["Menu", "Nine-ball", "Player 1", "Player 1"]);
    "Zoë".chars().for_each(|character| player.view.type_character(character));
    player.click_all(&["Done", "Done", "Play"]);
    assert_eq!(player.game().setup().players[0].name, "Zoë");
    // Three fouls in a row lose, if the computer does not win first.
    while player.game().outcome().is_none() {
        player.tap(Key::Down, if player.offers("Shoot") { 99 } else { 0 });
        player.tap(Key::Enter, 1);
        player.pause();
        player.wait_until(|view| {
            ["Shoot", "Place here", "Play again", "Play on"]
                .iter()
                .any(|label| view.locate_button(label).is_some())
        });
    }
    player.click_all(&["Menu", "Practice room", "Records"]);
    assert!(player.reads().contains("won 0, lost 1 Computer, easy"), "{}", player.reads());
}

#[test]
fn a_shaking_hand_strays_afresh_at_each_try_and_the_cue_stays_as_it_was_set() {
    let mut player = Player::new(DESKTOP);
    player.view.change_records(Change::Hand(Some(Level::Medium)));
    player.view.start("practice").unwrap();
    player.click("Done");
    player.click_table(2.0, 0.635);
    let aims: Vec<f64> = (0..20)
        .map(|_| {
            player.tap(Key::Space, 1);
            player.watch_shot();
            let aim = player.shots()[0].strike.aim();
            player.tap(Key::Char('y'), 1);
            aim
        })
        .collect();
    // A club player's aim has a deviation of 0.4°. A cue that drifted would wander about three times as far.
    let deviation = (aims.iter().map(|aim| aim * aim).sum::<f64>() / 20.0).sqrt().to_degrees();
    assert!((0.2..0.6).contains(&deviation) && player.reads().contains("Power 50 "), "{deviation}");
}

#[test]
fn a_puzzle_that_is_not_waited_for_never_takes_the_games_place() {
    let mut player = Player::new(DESKTOP);
    player.click_all(&["Menu", "Practice room", "Puzzle"]);
    assert!(player.reads().contains("Looking for one"));
    player.click("Close");
    player.wait_until(|view| !view.is_thinking());
    assert_eq!(player.view.title(), "Classic");
}
