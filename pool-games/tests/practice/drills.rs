//! Moving through a drill, and puzzles.

use pool_games::practice::{
    Board, Drill, Exercise, Form, PuzzleSearch, Session, Solver, Target, Verdict, Zone,
};
use pool_games::{BallSetup, Catalogue, Game, Race, Setup};
use pool_sim::{BallId, PocketId, Strike};

/// The 1 is straight in to pocket 1, in the middle of the bottom rail.
fn straight_in(change: impl FnOnce(&mut Target)) -> Exercise {
    let mut board = Board::new(&Catalogue::standard());
    board.put(BallId::new(0), [1.27, 0.7]);
    board.put(BallId::new(1), [1.27, 0.4]);
    let mut target = Target::default();
    target.pot = Some(BallId::new(1));
    change(&mut target);
    Exercise::new(board.table().clone(), Some(target))
}

fn verdict(exercise: &Exercise, degrees: f64) -> Verdict {
    let mut game = exercise.start.clone();
    assert_eq!(exercise.judge(&game), None);
    game.apply(0, Strike::new(degrees.to_radians(), 1.5).with_tip(0.0, -0.2)).unwrap();
    exercise.judge(&game).unwrap()
}

/// The level and whether it is over, after attempts that are each `+` or `-`.
fn after(form: Form, reached: usize, attempts: &str) -> (usize, bool) {
    let exercise = straight_in(|_| {});
    let mut session = Session::new(Drill::new("", "", form, vec![exercise.clone(); 7]).unwrap(), 0, reached);
    attempts
        .chars()
        .for_each(|attempt| session.record(&verdict(&exercise, if attempt == '+' { -90.0 } else { 0.0 })));
    (session.level(), session.is_over())
}

#[test]
fn each_part_of_a_target_is_held_to() {
    let reason = |change: fn(&mut Target)| verdict(&straight_in(change), -90.0).reason;
    assert_eq!(reason(|target| target.pocket = Some(PocketId::new(1))), "Well done.");
    assert_eq!(reason(|target| target.pocket = Some(PocketId::new(4))), "The 1 went in another pocket.");
    assert_eq!(reason(|target| target.cushions = 1), "The 1 met too few cushions.");
    assert_eq!(reason(|target| target.stop = Some(Zone::new([1.27, 0.46], 0.2))), "Well done.");
    assert!(reason(|target| target.stop = Some(Zone::new([2.0, 0.46], 0.2))).contains("outside the ring"));
    assert_eq!(verdict(&straight_in(|_| {}), 0.0).reason, "The 1 did not drop.");
}

#[test]
fn each_form_moves_among_its_levels_by_its_rule() {
    assert_eq!(after(Form::Ladder, 1, ""), (4, false));
    assert_eq!(after(Form::Ladder, 1, "+++++--+-"), (5, false));
    assert_eq!(after(Form::Ladder, 1, "--------++++"), (3, true));
    assert_eq!(after(Form::Racks, 3, "++"), (4, true));
    assert_eq!(after(Form::Racks, 3, "--"), (3, false));
    assert_eq!(after(Form::Racks, 3, "--+"), (3, true));
    assert_eq!(after(Form::Racks, 3, "---"), (2, true));
    assert_eq!(after(Form::Racks, 99, "+-+"), (7, true));
    assert!(!after(Form::Race, 1, "++++----").1 && after(Form::Race, 1, "++++-----").1);
    assert_eq!(after(Form::Lesson, 1, "+--+"), (3, false));
}

#[test]
fn a_run_out_gives_ball_in_hand_after_any_break_and_is_lost_by_a_miss() {
    let mut game = Game::new(Setup::new("run-out")).unwrap();
    let exercise = Exercise::new(game.clone(), None);
    game.apply(0, Strike::new(0.0, 0.05)).unwrap();
    assert!(game.state().in_hand().is_some() && exercise.judge(&game).is_none());
    game.apply(0, Strike::new(0.0, 0.05)).unwrap();
    assert!(!exercise.judge(&game).unwrap().passed && game.outcome().is_some());
}

#[test]
fn a_seeds_puzzle_does_not_depend_on_the_slices_and_can_be_solved() {
    let find = |seed, slice| {
        let mut search = PuzzleSearch::new(seed);
        (0..100_000).find_map(|_| search.work(slice)).unwrap().levels()[0].clone()
    };
    for seed in 0..6 {
        let puzzle = find(seed, 50);
        assert_eq!(puzzle.target, find(seed, 5000).target);
        let mut solver = Solver::new(&puzzle, &puzzle.start);
        while !solver.work(1000) {}
        let game = puzzle.start.after(solver.candidates()[0].action.clone()).unwrap();
        assert!(puzzle.judge(&game).unwrap().passed);
    }
}

#[test]
fn a_level_taken_from_a_match_is_passed_by_winning_its_rack() {
    let mut nine = BallSetup::new("yellow", [255, 255, 0], [1.27, 0.4]);
    nine.number = Some(9);
    let setup = Setup::new("nine-ball").with_balls([BallSetup::new("white", [255; 3], [1.27, 0.7]), nine]);
    let exercise = Exercise::new(Game::new(setup.with_race(Race::to(5))).unwrap(), None);
    assert!(verdict(&exercise, 270.0).passed);
}

#[test]
fn the_instruction_names_the_cushions_that_the_cue_ball_must_meet() {
    let exercise = straight_in(|target| (target.pot, target.cushions) = (None, 2));
    assert_eq!(exercise.instruction(), "Play the cue ball off 2 cushions.");
}

#[test]
fn an_attempt_is_judged_for_whichever_side_the_deal_gave_it_to() {
    let dealt = |seed| Game::new(Setup::new("snooker").with_option("start", "lots").with_seed(seed)).unwrap();
    let exercise = Exercise::new(dealt(0), None);
    let mut game = (1..).map(dealt).find(|game| game.turn() != exercise.start.turn()).unwrap();
    game.apply(game.turn(), Strike::new(3.0, 0.1)).unwrap();
    // The foul's four points are the other side's.
    assert_eq!(exercise.judge(&game).map(|verdict| (verdict.passed, verdict.score)), Some((false, 0)));
}
