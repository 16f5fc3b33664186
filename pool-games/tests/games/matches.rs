//! Races, conceding and stalemate.

use pool_games::analysis::Analyst;
use pool_games::computer::Computer;
use pool_games::contest::Contest;
use pool_games::*;
use pool_sim::Strike;

use crate::{numbered, reopened};

fn race(kind: &str, race: Race) -> Game {
    Game::new(Setup::new(kind).with_race(race)).unwrap()
}

fn next_rack(game: &mut Game) {
    game.apply(game.turn(), Action::Choose(NEXT_RACK.into())).unwrap();
}

/// Who breaks each rack, when these players concede in turn.
fn breakers(mut game: Game, conceding: &[usize]) -> Vec<usize> {
    let mut breakers = vec![game.turn()];
    for &player in conceding {
        game.apply(player, Action::Concede).unwrap();
        next_rack(&mut game);
        assert!(game.state().is_break());
        breakers.push(game.turn());
    }
    breakers
}

/// The 9 hangs over a side pocket, straight in from the cue ball.
fn nine_ball_hanger() -> Setup {
    Setup::new("nine-ball").with_balls([numbered(0, 1.27, 0.6), numbered(9, 1.27, 0.2)])
}

fn pot_the_hanger() -> Strike {
    Strike::new(270_f64.to_radians(), 1.5).with_tip(0.0, -0.3)
}

/// Moves the cue ball a little, and hits nothing.
fn tap(game: &mut Game) -> Ruling {
    if game.state().must_choose() {
        game.apply(game.turn(), Action::Choose("play-on".into())).unwrap();
    }
    game.apply(game.turn(), Strike::new(std::f64::consts::PI, 0.05)).unwrap()
}

#[test]
fn a_rack_that_is_won_goes_on_the_scoresheet_and_the_next_is_racked_whole() {
    let mut game = Game::new(nine_ball_hanger().with_race(Race::to(2))).unwrap();
    let preview = game.preview(pot_the_hanger()).unwrap();
    let ruling = game.apply(0, pot_the_hanger()).unwrap();
    assert!(ruling.reason.ends_with("That is the rack, and the match stands at 1-0."), "{}", ruling.reason);
    assert_eq!((&preview.state, game.outcome()), (game.state(), None));
    assert_eq!(game.state().rack_outcome(), Some(Outcome::Won { side: 0 }));
    assert!(matches!(game.apply(1, pot_the_hanger()), Err(ActionError::MustChoose { .. })));
    assert_eq!(game.apply(1, Action::Concede), Err(ActionError::NoRack));

    next_rack(&mut game);
    assert_eq!((game.turn(), game.state().scores(), game.state().on_table().count()), (1, &[0, 0][..], 10));
    game.apply(1, Action::Concede).unwrap();
    assert_eq!((game.racks(), game.outcome()), (Some(&[2, 0][..]), Some(Outcome::Won { side: 0 })));
    assert_eq!(game.situation().prompt, "The match goes to Player 1.");
}

#[test]
fn breaks_alternate_or_go_to_the_winner() {
    let winners = Race::to(9).with_breaks(Breaks::Winner);
    assert_eq!(breakers(race("eight-ball", Race::to(9)), &[1, 1, 1]), [0, 1, 0, 1]);
    assert_eq!(breakers(race("eight-ball", winners.clone()), &[1, 0, 0, 1]), [0, 0, 1, 1, 0]);

    let doubles = Setup::new("eight-ball").with_players(vec![Player::default(); 4]);
    let doubles = |race| Game::new(doubles.clone().with_race(race)).unwrap();
    assert_eq!(breakers(doubles(Race::to(9)), &[1, 1, 1, 1]), [0, 1, 2, 3, 0]);
    assert_eq!(breakers(doubles(winners), &[1, 3, 0, 0]), [0, 2, 0, 1, 3]);
    // Each has had as many turns only if the same player always starts.
    assert_eq!(breakers(race("three-ball", Race::to(9)), &[0, 1]), [0, 0, 0]);
}

#[test]
fn the_lag_decides_the_first_break_and_is_not_played_again() {
    let mut game =
        Game::new(Setup::new("nine-ball").with_option("start", "lag").with_race(Race::to(3))).unwrap();
    assert_eq!(game.apply(0, Action::Concede), Err(ActionError::NoRack));
    game.apply(0, Strike::new(0.0, 1.2)).unwrap();
    game.apply(1, Strike::new(0.0, 0.05)).unwrap();
    game.apply(0, Action::Choose("opponent-starts".into())).unwrap();
    assert_eq!(breakers(game, &[0, 0]), [1, 0, 1]);
}

#[test]
fn a_handicap_counts_toward_the_race() {
    let mut game = race("snooker", Race::to(3).with_handicap([0, 2]));
    let ruling = game.apply(0, Action::Concede).unwrap();
    assert_eq!(ruling.reason, "Player 1 conceded the frame. Player 2 wins. That is the match, 0-3.");
}

#[test]
fn resigning_gives_up_the_whole_match_even_between_racks() {
    let mut game = race("nine-ball", Race::to(5));
    game.apply(1, Action::Concede).unwrap();
    game.apply(0, Action::Resign).unwrap();
    assert_eq!((game.racks(), game.outcome()), (Some(&[1, 0][..]), Some(Outcome::Won { side: 1 })));
    assert_eq!(reopened(&game).state(), game.state());
}

#[test]
fn a_third_side_that_gives_up_takes_nothing_from_the_player_in_turn() {
    let mut game = Game::new(Setup::new("cutthroat").with_shot_clock(ShotClock::default())).unwrap();
    tap(&mut game);
    game.apply(1, Action::Extend).unwrap();
    let choices = game.state().choices().to_vec();
    game.apply(2, Action::Concede).unwrap();
    assert_eq!((game.turn(), game.state().must_choose(), game.time_allowed()), (1, true, Some(60.0)));
    assert_eq!(game.state().choices(), choices);
    assert!(game.apply(2, Action::Concede).is_err());
}

#[test]
fn terms_that_cannot_be_played_are_refused_by_name() {
    let field = |setup: Setup| Game::new(setup).unwrap_err().field();
    let nine_ball = |race| Setup::new("nine-ball").with_race(race);
    assert_eq!(field(nine_ball(Race::to(0))), "race");
    assert_eq!(field(nine_ball(Race::to(101))), "race");
    assert_eq!(field(nine_ball(Race::to(3).with_handicap([1]))), "race.handicap");
    assert_eq!(field(nine_ball(Race::to(3).with_handicap([3, 0]))), "race.handicap");
    assert_eq!(field(Setup::new("classic").with_race(Race::to(2))), "race");
    assert_eq!(field(Setup::new("classic").with_shot_clock(ShotClock::default())), "shot_clock");
    assert_eq!(field(Setup::new("carom").with_shot_clock(ShotClock::of(0))), "shot_clock.seconds");
}

#[test]
fn a_stored_scoresheet_that_no_match_could_have_is_refused() {
    let mut game = race("nine-ball", Race::to(2));
    game.apply(1, Action::Concede).unwrap();
    let json = serde_json::to_string(&game.history()).unwrap();
    for (good, bad) in [("[1,0]", "[1]"), ("[1,0]", "[2,0]"), ("\"rack_winner\":0", "\"rack_winner\":7")] {
        assert!(json.contains(good));
        let history = serde_json::from_str(&json.replace(good, bad)).unwrap();
        assert!(matches!(Catalogue::standard().restore(history), Err(SetupError::Damaged { .. })), "{bad}");
    }
}

#[test]
fn a_stated_scoresheet_that_play_could_not_go_on_from_is_refused() {
    let cutthroat = || Setup::new("cutthroat");
    for (setup, extended, proposing, turns) in [
        (nine_ball_hanger(), vec![1, 1], None, 0),
        (nine_ball_hanger(), vec![], Some(2), 0),
        (nine_ball_hanger(), vec![], Some(0), 2),
        (nine_ball_hanger(), vec![], None, 7),
        (cutthroat(), vec![], Some(0), 0),
        (cutthroat(), vec![], None, 1),
    ] {
        let mut position = Position::default();
        position.scoresheet.extended = extended;
        position.scoresheet.proposing_stalemate = proposing;
        position.scoresheet.stalemate_turns = turns;
        let error = Game::new(setup.with_position(position)).unwrap_err();
        assert!(matches!(error, SetupError::Position { part, .. } if part == "scoresheet"));
    }
}

#[test]
fn between_racks_the_scoreboard_is_that_of_a_rack_that_is_over() {
    for kind in Catalogue::standard().kinds().iter().filter(|kind| kind.player_counts()[0] == 2) {
        let details = |racks| {
            let mut position = Position::default();
            position.turn = Some(0);
            let setup = Setup::new(kind.name()).with_position(position).with_race(Race::to(racks));
            let mut game = Game::new(setup).unwrap();
            game.apply(1, Action::Concede).unwrap();
            let situation = game.situation();
            assert_eq!(situation.outcome.is_some(), racks == 1);
            situation.sides.into_iter().map(|side| side.detail).collect::<Vec<_>>()
        };
        assert_eq!(details(2), details(1), "{}", kind.name());
    }
}

#[test]
fn after_a_stalemate_each_has_three_turns_and_the_same_player_breaks_again() {
    let mut game = race("eight-ball", Race::to(3));
    game.apply(1, Action::Concede).unwrap();
    next_rack(&mut game);
    assert_eq!(game.apply(0, Action::Stalemate), Err(ActionError::NoStalemate));
    tap(&mut game);
    game.apply(1, Action::Stalemate).unwrap();
    assert_eq!(game.apply(1, Action::Stalemate), Err(ActionError::NoStalemate));
    game.apply(0, Action::Stalemate).unwrap();
    for _ in 0..5 {
        tap(&mut game);
        assert!(!game.state().is_break());
    }
    assert!(game.situation().prompt.ends_with("this is the last turn."));
    assert!(tap(&mut game).reason.ends_with("It is a stalemate, so Player 2 breaks again."));
    assert_eq!((game.turn(), game.state().is_break(), game.racks()), (1, true, Some(&[1, 0][..])));
}

#[test]
fn a_stroke_declines_a_stalemate_and_a_pot_ends_one() {
    let balls = [numbered(0, 1.27, 0.6), numbered(1, 1.27, 0.2), numbered(9, 2.0, 1.0)];
    let mut game = Game::new(Setup::new("nine-ball").with_balls(balls)).unwrap();
    game.apply(1, Action::Stalemate).unwrap();
    let declined = game.after(pot_the_hanger()).unwrap();
    assert_eq!(*declined.state().scoresheet(), Scoresheet::default());
    game.apply(0, Action::Stalemate).unwrap();
    assert!(game.apply(0, pot_the_hanger()).unwrap().reason.ends_with("That ends the stalemate."));
    assert_eq!(game.state().scoresheet().stalemate_turns, 0);
}

#[test]
fn after_a_stalemate_in_straight_pool_the_scores_stand_and_the_sides_lag() {
    let mut position = Position::default();
    position.scores = vec![40, 62];
    let setup = Setup::new("straight-pool").with_option("three_fouls", false).with_position(position);
    let mut game = Game::new(setup.with_balls([numbered(0, 1.0, 0.6), numbered(1, 2.0, 0.6)])).unwrap();
    game.apply(0, Action::Stalemate).unwrap();
    game.apply(1, Action::Stalemate).unwrap();
    (0..6).for_each(|_| drop(tap(&mut game)));
    assert_eq!((game.is_lag(), game.state().scores()), (true, &[37, 59][..]));
    game.apply(0, Strike::new(0.0, 1.2)).unwrap();
    game.apply(1, Strike::new(0.0, 0.05)).unwrap();
    game.apply(0, Action::Choose("start".into())).unwrap();
    assert_eq!((game.state().on_table().count(), game.state().scores()), (16, &[37, 59][..]));
}

#[test]
fn the_computer_agrees_to_a_stalemate_unless_it_would_lose_a_lead() {
    for (scores, agrees) in [([10, 30], true), ([30, 10], false)] {
        let mut position = Position::default();
        position.scores = scores.into();
        let start = Game::new(Setup::new("snooker").with_position(position)).unwrap().setup_here();
        let mut position = start.position.clone().unwrap();
        position.is_break = false;
        let mut game = Game::new(start.with_position(position)).unwrap();
        game.apply(1, Action::Stalemate).unwrap();
        let answer = Computer::new(Level::Easy, 0).decide(&game);
        assert_eq!(answer == Some(Action::Stalemate), agrees);
    }
}

#[test]
fn the_analysis_knows_that_a_rack_can_be_won_though_the_match_goes_on() {
    let alone = Game::new(nine_ball_hanger()).unwrap();
    let in_a_race = Game::new(nine_ball_hanger().with_race(Race::to(5))).unwrap();
    let best = |game| Analyst::default().with_budget(1000).best(game).finish().remove(0);
    assert!(best(&in_a_race).wins > 0.95);
    assert_eq!(best(&in_a_race), best(&alone));
}

#[test]
fn a_match_between_computers_is_saved_replayed_and_reviewed_whole() {
    let players = vec![Player::computer(Level::Medium); 2];
    let setup = Setup::new("nine-ball").with_players(players).with_race(Race::to(2));
    let mut contest = Contest::new(Game::new(setup).unwrap());
    contest.play_computers();
    let game = reopened(contest.game());
    let Some(Outcome::Won { side }) = game.outcome() else { panic!("unfinished") };
    assert!(game.racks().unwrap()[side] == 2 && game.racks().unwrap()[1 - side] < 2);

    for (index, entry) in game.entries().iter().enumerate() {
        let mut replay = game.replay_entry(index).unwrap();
        replay.finish();
        assert_eq!(*replay.state(), entry.state);
        assert_eq!(*Game::new(replay.setup_here()).unwrap().state(), entry.state);
    }
    let remarks = Analyst::default().with_budget(30).review(&game).finish();
    let is_stroke = |entry: &Entry| matches!(entry.action, Action::Strike(_));
    let reviewed = remarks.iter().filter(|remark| is_stroke(&game.entries()[remark.entry]));
    assert_eq!(reviewed.count(), game.entries().iter().filter(|entry| is_stroke(entry)).count());
}

#[test]
fn computers_play_on_through_a_lag_and_between_games_on_a_table_with_no_pockets() {
    let setup =
        Setup::new("carom").with_option("target", 2).with_option("start", "lag").with_race(Race::to(2));
    let players = vec![Player::computer(Level::Medium); 2];
    let mut contest = Contest::new(Game::new(setup.with_players(players)).unwrap());
    contest.play_computers();
    assert_eq!(contest.game().racks().unwrap().iter().max(), Some(&2), "{:?}", contest.stall());
}
