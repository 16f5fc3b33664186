//! Timeouts, extensions, and counting down.

use pool_games::contest::{Contest, Waiting};
use pool_games::*;
use pool_sim::Strike;

use crate::{ball, numbered, reopened};

fn timed(setup: Setup) -> Game {
    Game::new(setup.with_shot_clock(ShotClock::default())).unwrap()
}

fn time_out(game: &mut Game) -> Ruling {
    game.apply(game.turn(), Action::Timeout).unwrap()
}

#[test]
fn there_is_no_clock_unless_one_is_asked_for() {
    let mut game = crate::game("nine-ball");
    assert_eq!(game.apply(0, Action::Timeout), Err(ActionError::NoShotClock));
    assert_eq!(game.apply(0, Action::Extend), Err(ActionError::NoExtension));
    let mut contest = Contest::new(game);
    contest.pass_time(1e6);
    assert_eq!((contest.time_left(), contest.waiting()), (None, Waiting::Person));
}

#[test]
fn a_timeout_costs_what_a_foul_does() {
    let pool = |kind| {
        timed(Setup::new(kind).with_balls([0, 8, 9].map(|n| numbered(n, 1.0 + 0.1 * f64::from(n), 0.6))))
    };
    let mut game = pool("nine-ball");
    assert_eq!(time_out(&mut game).reason, "Foul: Player 1 ran out of time. Player 2 has ball in hand.");
    assert_eq!((game.state().fouls(0), game.state().in_hand()), (1, Some(Region::Anywhere)));

    let mut game = pool("straight-pool");
    time_out(&mut game);
    assert_eq!((game.turn(), game.state().scores()), (1, &[-1, 0][..]));

    // Not a miss, and not excused by touching a ball that is on.
    let touching = [ball("white", 1.0, 0.6), ball("red", 1.0525, 0.6), ball("black", 3.0, 0.9)];
    for mut game in [timed(Setup::new("snooker")), timed(Setup::new("snooker").with_balls(touching))] {
        time_out(&mut game);
        assert_eq!((game.state().scores(), game.state().choices().len()), (&[0, 4][..], 2));
    }
}

#[test]
fn a_ball_in_hand_that_was_never_played_is_still_in_hand() {
    let mut game = timed(Setup::new("snooker"));
    let d = game.state().in_hand();
    time_out(&mut game);
    assert!(d.is_some() && game.state().in_hand() == d);
}

#[test]
fn a_timeout_is_not_told_as_a_stroke() {
    let mut game = timed(Setup::new("carom"));
    time_out(&mut game);
    assert_eq!(time_out(&mut game).reason, "Foul: Player 2 ran out of time.");
}

#[test]
fn a_match_between_absent_players_ends_in_every_game() {
    for kind in Catalogue::standard().kinds().iter().filter(|kind| kind.player_counts()[0] > 1) {
        for start in ["first", "lag"] {
            let mut setup = Setup::new(kind.name()).with_race(Race::to(2));
            if kind.options().iter().any(|option| option.name == "start") {
                setup = setup.with_option("start", start);
            }
            let mut game = timed(setup);
            while game.outcome().is_none() {
                let owes_choice = game.state().must_choose();
                assert_eq!(time_out(&mut game).foul, (!owes_choice).then_some(Foul::Timeout), "{kind:?}");
                assert!(game.action_count() < 100, "{kind:?}");
            }
            assert_eq!(reopened(&game).entries(), game.entries());
        }
    }
}

#[test]
fn only_three_timeouts_in_a_row_lose_the_rack() {
    let mut game = timed(Setup::new("carom"));
    (0..4).for_each(|_| drop(time_out(&mut game)));
    game.apply(0, Strike::new(3.0, 0.05)).unwrap();
    assert_eq!(game.state().scoresheet().timeouts, [0, 2]);
    time_out(&mut game);
    assert_eq!(game.outcome(), Some(Outcome::Won { side: 0 }));
}

#[test]
fn each_side_has_one_extension_a_rack_and_it_lasts_for_one_stroke() {
    let mut contest = Contest::new(timed(Setup::new("nine-ball").with_race(Race::to(2))));
    contest.pass_time(24.0);
    assert!(!contest.is_time_short());
    contest.apply(0, Action::Place([0.3, 0.3].into())).unwrap();
    contest.pass_time(1.0);
    assert_eq!((contest.time_left(), contest.is_time_short()), (Some(10.0), true));
    contest.apply(0, Action::Extend).unwrap();
    assert_eq!(contest.time_left(), Some(35.0));
    assert_eq!(contest.begin(0, Action::Extend), Err(ActionError::NoExtension));
    contest.pass_time(34.0);
    assert_eq!(contest.waiting(), Waiting::Person);

    contest.begin(0, Strike::new(0.0, 0.05)).unwrap();
    contest.pass_time(100.0);
    contest.finish();
    assert_eq!((contest.time_left(), contest.game().may_extend()), (Some(35.0), true));
    contest.pass_time(100.0);
    contest.pass_time(100.0);
    contest.play_due().unwrap();
    assert_eq!((contest.game().turn(), contest.time_left()), (0, Some(35.0)));
    assert!(!contest.game().may_extend());

    contest.apply(0, Action::Concede).unwrap();
    contest.apply(1, Action::Choose(NEXT_RACK.into())).unwrap();
    contest.apply(1, Action::Timeout).unwrap();
    assert!(contest.game().may_extend());
}

#[test]
fn a_stroke_that_has_been_forgotten_has_still_restarted_the_clock() {
    let mut contest = Contest::new(timed(Setup::new("nine-ball")));
    contest.pass_time(30.0);
    contest.apply(0, Strike::new(3.0, 0.05)).unwrap();
    contest.apply(1, Action::Extend).unwrap();
    contest.forget_past();
    assert_eq!(contest.time_left(), Some(60.0));
}

#[test]
fn undo_gives_the_whole_time_back() {
    let mut contest = Contest::new(timed(Setup::new("nine-ball")));
    contest.pass_time(35.0);
    contest.play_due().unwrap();
    assert_eq!(contest.undo().map(|undone| undone.action), Some(Action::Timeout));
    assert_eq!((contest.game().turn(), contest.time_left()), (0, Some(35.0)));
}

#[test]
fn the_computer_is_not_timed_and_a_referee_elsewhere_keeps_its_own_time() {
    let mut contest =
        Contest::new(timed(Setup::new("carom").with_players(vec![Player::computer(Level::Easy); 2])));
    contest.pass_time(100.0);
    assert_eq!((contest.time_left(), contest.waiting()), (None, Waiting::Computer));

    let mut contest = Contest::following(timed(Setup::new("carom")), Some(0));
    contest.set_time_left(Some(40.0));
    assert_eq!(contest.time_left(), Some(35.0));
    contest.pass_time(28.0);
    assert_eq!(contest.time_left(), Some(12.0));
    contest.pass_time(100.0);
    assert_eq!((contest.time_left(), contest.waiting()), (Some(0.0), Waiting::Person));
}
