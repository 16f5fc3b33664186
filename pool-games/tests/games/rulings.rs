//! Rulings on simulated shots, with the balls listed in any order.

use pool_games::{Action, BallSetup, Call, Catalogue, Foul, Game, Random, Ruling, Setup, Shot};
use pool_sim::{BallId, EventKind, Strike, Vec2};
use proptest::prelude::*;

use crate::random_play::{any_setup, config, offered_action};
use crate::{ball, numbered};

fn strike(aim: f64, speed: f64) -> Strike {
    Strike::new(aim.to_radians(), speed)
}

fn jump(speed: f64) -> Strike {
    strike(0.0, speed).with_elevation(35f64.to_radians())
}

/// The ruling on a strike by `player`, which must be the same for every rotation of the list of balls, either way round.
fn ruling(kind: &str, balls: &[BallSetup], player: usize, strike: Strike) -> Ruling {
    let mut balls = balls.to_vec();
    let mut rulings = Vec::new();
    for count in 0..2 * balls.len() {
        if count == balls.len() {
            balls.reverse();
        }
        balls.rotate_left(1);
        let mut setup = Setup::new(kind).with_balls(balls.clone());
        setup.position.get_or_insert_default().turn = Some(player);
        rulings.push(Game::new(setup).unwrap().apply(player, strike).unwrap());
    }
    rulings.dedup();
    assert_eq!(rulings.len(), 1, "{rulings:#?}");
    rulings.remove(0)
}

fn snooker(balls: &[BallSetup], strike: Strike) -> Ruling {
    ruling("snooker", balls, 0, strike)
}

#[test]
fn either_cue_ball_fouls_by_jumping_the_red_and_landing_on_the_other() {
    for (player, [own, other]) in [["white", "yellow"], ["yellow", "white"]].into_iter().enumerate() {
        let balls = [ball(own, 1.0, 0.5), ball(other, 1.44, 0.5), ball("red", 1.2, 0.5)];
        let ruling = ruling("english-billiards", &balls, player, jump(2.4));
        assert!(ruling.reason.starts_with("Foul: the cue ball jumped over the red."), "{ruling:?}");
    }
}

/// The engine's own positions at the landing say which side the cue ball came down on.
#[test]
fn a_ball_hit_from_the_air_is_jumped_only_if_the_cue_ball_lands_beyond_it() {
    let balls = [ball("white", 1.0, 0.5), ball("red", 1.2, 0.5), ball("black", 3.245, 0.889)];
    let mut found = Vec::new();
    for speed in (0..12).map(|step| 1.5 + 0.07 * f64::from(step)) {
        let game = crate::position("snooker", balls.clone());
        let mut simulation = game.simulation().clone();
        simulation.strike(game.cue_ball(), jump(speed)).unwrap();
        let first = simulation
            .run_until(|event| matches!(event.kind(), EventKind::Ball { .. } | EventKind::Bounce { .. }));
        if !matches!(first.unwrap().unwrap().kind(), EventKind::Ball { .. }) {
            continue;
        }
        simulation.run_until(|event| event.kind() == EventKind::Bounce { ball: game.cue_ball() }).unwrap();
        let x = |index| simulation.ball(BallId::new(index)).unwrap().position().x;
        let is_beyond = x(0) > x(1);
        assert_eq!(snooker(&balls, jump(speed)).foul == Some(Foul::Jump), is_beyond, "{speed}");
        found.push(is_beyond);
    }
    assert!(found.contains(&true) && found.contains(&false), "{found:?}");
}

#[test]
fn the_hop_of_a_hard_thin_cut_is_no_jump() {
    for distance in [0.1, 0.2, 0.3] {
        let balls =
            [ball("white", 1.0, 0.5), ball("red", 1.0 + distance, 0.548), ball("black", 3.245, 0.889)];
        assert_ne!(
            snooker(&balls, strike(0.0, 5.0).with_elevation(5f64.to_radians())).foul,
            Some(Foul::Jump)
        );
    }
}

#[test]
fn two_balls_hit_at_once_are_judged_and_named_alike_in_any_order() {
    let split = |first: BallSetup, second: BallSetup, spare| {
        let mut balls = vec![ball("white", 1.0, 0.5), first, second, spare];
        balls[1].position = [1.5, 0.53125].into();
        balls[2].position = [1.5, 0.46875].into();
        balls
    };
    let colours = split(ball("pink", 0.0, 0.0), ball("black", 0.0, 0.0), ball("red", 3.0, 1.5));
    assert!(
        snooker(&colours, strike(0.0, 1.0)).reason.starts_with("Foul: the black was hit before a red. 7 to")
    );
    let wrong = split(numbered(9, 0.0, 0.0), numbered(5, 0.0, 0.0), numbered(1, 0.3, 1.0));
    assert!(
        ruling("nine-ball", &wrong, 0, strike(0.0, 0.6))
            .reason
            .starts_with("Foul: the 5 was hit before the 1.")
    );
    for turned in [false, true] {
        let mut balls = wrong.clone();
        balls.swap(1, 1 + usize::from(turned));
        let game = crate::position("straight-pool", balls);
        let call = game.guess_call(strike(0.0, 0.6)).unwrap();
        assert_eq!(game.looks()[call.ball.index()].number, Some(5));
    }
}

#[test]
fn misses_from_behind_a_jaw_never_lose_the_frame_but_those_in_the_open_do() {
    for (y, is_lost) in [(0.005, false), (0.1, true)] {
        let balls = [ball("white", 1.7845, y), ball("red", 2.6, 0.03), ball("black", 3.245, 0.889)];
        let mut game = crate::position("snooker", balls);
        for _ in 0..2 {
            game.apply(0, strike(80.0, 0.2)).unwrap();
            game.apply(1, Action::Choose("replace".into())).unwrap();
        }
        game.apply(0, strike(80.0, 0.2)).unwrap();
        assert_eq!(game.outcome().is_some(), is_lost);
    }
}

#[test]
fn no_miss_is_called_where_no_hit_is_possible() {
    let is_miss = |ruling: Ruling| {
        assert!(ruling.foul.is_some() && ruling.reason.contains("miss is called"), "{ruling:?}");
        ruling.reason.contains("A miss is called.")
    };
    let wall = [ball("black", 3.484, 0.085), ball("pink", 3.454, 0.03), ball("green", 3.539, 0.115)];
    for [inside, outside] in [["white", "red"], ["red", "white"]] {
        let mut balls = [&[ball(inside, 3.529, 0.04), ball(outside, 1.5, 1.2)], &wall[..]].concat();
        assert!(!is_miss(snooker(&balls, strike(135.0, 0.1))), "the {inside} is walled in");
        balls[4].position = [3.0, 1.5].into();
        assert!(is_miss(snooker(&balls, strike(135.0, 0.1))), "the {inside} has a way out");
    }
    // In the open, four balls make a wall until they are two diameters apart.
    for (apart, has_gap) in [(0.1, false), (0.11, true)] {
        let reach = apart / 2f64.sqrt();
        let ring =
            [("black", reach, 0.0), ("pink", 0.0, reach), ("blue", -reach, 0.0), ("brown", 0.0, -reach)];
        let mut balls = ring.map(|(colour, x, y)| ball(colour, 1.0 + x, 0.6 + y)).to_vec();
        balls.extend([ball("white", 1.0, 0.6), ball("red", 2.5, 0.6)]);
        assert_eq!(is_miss(snooker(&balls, strike(45.0, 0.01))), has_gap);
    }
}

#[test]
fn a_cue_ball_that_never_leaves_the_kitchen_is_in_hand_there() {
    for (aim, speed, is_in_hand) in [(90.0, 0.1, true), (0.0, 0.3, false)] {
        let mut setup =
            Setup::new("straight-pool").with_balls([ball("white", 0.5, 0.3), numbered(1, 2.0, 0.9)]);
        setup.position.get_or_insert_default().in_hand = Some(pool_games::InHand::Kitchen);
        let mut game = Game::new(setup).unwrap();
        assert_eq!(game.apply(0, strike(aim, speed)).unwrap().foul, Some(Foul::NoContact));
        assert_eq!(game.state().in_hand().is_some(), is_in_hand);
    }
}

#[test]
fn in_carom_a_cushion_that_is_touched_must_be_played_away_from() {
    let radius = crate::game("carom").table().ball_radius();
    let foul = |gap: f64, aim| {
        let balls = [ball("white", 1.0, radius + gap), ball("yellow", 2.0, 0.7), ball("red", 2.2, 0.9)];
        ruling("three-cushion", &balls, 0, strike(aim, 1.0)).foul
    };
    assert_eq!([foul(0.0, -60.0), foul(5e-5, -5.0)], [Some(Foul::Push); 2]);
    assert_eq!([foul(0.0, 10.0), foul(0.002, -5.0)], [None; 2]);
}

/// The ball is in line with the near side pocket's image in the far rail, which is where a cross-side bank is aimed.
#[test]
fn in_bank_pool_the_guessed_call_allows_for_the_cushion() {
    let cue = Vec2::new(1.0, 0.3);
    let toward_image = Vec2::new(1.27, 2.48) - cue;
    let at = cue + toward_image * 0.2;
    let balls = [ball("white", cue.x, cue.y), numbered(1, at.x, at.y), numbered(2, 2.2, 0.3)];
    let pockets = ["straight-pool", "bank-pool"].map(|kind| {
        let call =
            crate::position(kind, balls.clone()).guess_call(Strike::new(toward_image.angle(), 2.0)).unwrap();
        call.pocket.unwrap().index()
    });
    assert_eq!(pockets, [4, 1]);
}

#[test]
fn in_blackball_a_real_jump_is_a_foul_and_a_hard_break_is_not() {
    let balls =
        [ball("white", 0.5, 0.5), ball("black", 0.7, 0.5), ball("red", 1.3, 0.5), ball("yellow", 0.2, 0.2)];
    assert_eq!(ruling("blackball", &balls, 0, jump(2.4)).foul, Some(Foul::Jump));
    for speed in [5.0, 6.0, 7.0, 8.0] {
        let foul = crate::game("blackball").preview(strike(0.0, speed)).unwrap().ruling.foul;
        assert!(!matches!(foul, Some(Foul::Jump | Foul::IllegalBreak)), "{foul:?} at {speed} m/s");
    }
}

/// The same position with its balls in another order, and each old id's new one.
fn reordered(game: &Game, random: &mut Random) -> (Game, Vec<BallId>) {
    let mut setup = game.setup_here();
    let mut order: Vec<_> = (0..setup.balls.len()).collect();
    random.shuffle(&mut order);
    setup.balls = order.iter().map(|&old| setup.balls[old].clone()).collect();
    if let Some(put_back) = &mut setup.position.as_mut().unwrap().put_back {
        put_back.balls = order.iter().map(|&old| put_back.balls[old]).collect();
    }
    let ids = (0..order.len()).map(|old| BallId::new(order.iter().position(|&index| index == old).unwrap()));
    (Game::new(setup).unwrap(), ids.collect())
}

/// Whether a shot leaves the balls in the same places. In a tight rack, rounding can depend on their order.
fn runs_alike(games: [&Game; 2], ids: &[BallId], strike: Strike) -> bool {
    let [first, second] = games.map(|game| {
        let mut simulation = game.simulation().clone();
        simulation.strike(game.cue_ball(), strike).unwrap();
        simulation.run_to_rest().unwrap();
        simulation
    });
    let mut moved = first.balls().filter(|&(id, _)| games[0].state().position(id).is_some());
    moved.all(|(id, ball)| ball.position().distance(second.ball(ids[id.index()]).unwrap().position()) < 1e-6)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn reordering_the_balls_never_changes_a_ruling(seed: u64) {
        let random = &mut Random::new(seed, 0);
        let mut compared = 0;
        let mut passed_over = 0;
        for kind in Catalogue::standard().kinds() {
            let mut game = Game::new(any_setup(kind, random)).unwrap();
            while game.action_count() < 40 && game.outcome().is_none() {
                let action = offered_action(&game, random);
                let (mut other, ids) = reordered(&game, random);
                let mut same = action.clone();
                let mut is_alike = true;
                if let Action::Strike(Shot { strike, call, .. }) = &mut same {
                    *call = call.map(|call| Call::new(ids[call.ball.index()], call.pocket));
                    is_alike = runs_alike([&game, &other], &ids, *strike);
                }
                let ruling = game.apply(game.turn(), action).unwrap();
                if !is_alike {
                    passed_over += 1;
                    continue;
                }
                compared += 1;
                prop_assert_eq!(other.apply(other.turn(), same).unwrap(), ruling);
                prop_assert_eq!(other.state().scores(), game.state().scores());
                prop_assert_eq!(other.situation().prompt, game.situation().prompt);
            }
        }
        prop_assert!(compared > 10 * passed_over, "{compared} compared and {passed_over} passed over");
    }
}
