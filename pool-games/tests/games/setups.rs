//! Setups, good and bad, and the manual's account of them.

use pool_games::{Call, Catalogue, Game, Level, Marking, Noise, Player, Setup, SpotPlaces};
use pool_sim::{BallId, Pockets, Preset, Table, Vec2};

use crate::{ball, numbered, position};

#[test]
fn a_bad_setup_names_its_field_and_the_cure() {
    let nine = || Setup::new("nine-ball");
    let (white, the_9) = (ball("white", 0.5, 0.5), numbered(9, 1.0, 0.5));
    let (mut moving, mut shaky) = (the_9.clone(), Player::computer(Level::Easy));
    moving.velocity.x = 1.0;
    shaky.noise = Some(Noise::new(f64::NAN, 0.0, 0.0, 0.0));
    let table = || Table::builder(Preset::Pool9ft);
    for (setup, field, cure) in [
        (Setup::new("darts"), "kind", "nine-ball"),
        (nine().with_players([Player::default()]), "players", "2 or 4"),
        (nine().with_players([Player::human("a\nb"), Player::default()]), "players[0]", "one line"),
        (nine().with_players([Player::default(), shaky]), "players[1]", "from 0 to 10"),
        (nine().with_option("target", 5), "options.target", "push_out"),
        (nine().with_option("push_out", 1), "options.push_out", "true or false"),
        (nine().with_option("on_spot", "two"), "options.on_spot", "nine or one"),
        (Setup::new("snooker").with_option("reds", 16), "options.reds", "1 to 15"),
        (nine().with_table(Table::new(Preset::Carom)), "table", "with pockets"),
        (Setup::new("carom").with_table(Table::default()), "table", "without pockets"),
        (nine().with_table(table().size(0.9, 0.5).build().unwrap()), "table", "at least"),
        (nine().with_table(table().rolling_friction(0.0).build().unwrap()), "table", "rolling"),
        (nine().with_balls([white.clone(), numbered(1, 1.0, 1.0)]), "balls", "the number 9"),
        (nine().with_balls([the_9.clone()]), "balls", "no cue ball"),
        (nine().with_balls([white.clone(), numbered(10, 1.0, 1.0)]), "balls[1]", "no ball 10"),
        (nine().with_balls([white.clone(), the_9, numbered(9, 1.0, 1.0)]), "balls[2]", "twice"),
        (nine().with_balls([white.clone(), numbered(9, 0.51, 0.5)]), "balls[1]", "overlaps ball 0"),
        (nine().with_balls([white, moving]), "balls[1]", "at rest"),
    ] {
        let error = Game::new(setup).expect_err(cure);
        assert_eq!(error.field(), field, "{error}");
        assert!(error.to_string().contains(cure), "{error}");
    }
}

#[test]
fn own_balls_keep_their_order_and_are_matched_by_number_then_colour() {
    let balls =
        [ball("black", 1.0, 1.0), ball("teal", 1.2, 1.0), ball("white", 0.5, 0.5), numbered(1, 1.4, 1.0)];
    let game = position("eight-ball", balls);
    let numbers: Vec<_> = game.looks().iter().take(4).map(|look| look.number).collect();
    assert_eq!(numbers, [Some(8), Some(2), None, Some(1)]);
    assert_eq!(
        (game.cue_ball(), game.state().on_table().count(), game.looks().len()),
        (BallId::new(2), 4, 16)
    );
}

#[test]
fn what_is_left_out_is_written_in() {
    let game = Game::new(
        Setup::new("english-billiards").with_players([Player::default(), Player::computer(Level::Hard)]),
    )
    .unwrap();
    let names: Vec<_> = game.situation().sides.into_iter().map(|side| side.name).collect();
    assert_eq!(names, ["Player 1", "Computer"]);
    assert_eq!(game.setup().options["target"], 150.into());
}

#[test]
fn every_game_starts_on_every_table_that_has_its_pockets() {
    for kind in Catalogue::standard().kinds() {
        for preset in Preset::ALL
            .iter()
            .filter(|&&preset| (preset == Preset::Carom) == (kind.preset() == Preset::Carom))
        {
            let game = Game::new(Setup::new(kind.name()).with_table(Table::new(*preset))).unwrap();
            assert!(game.warnings().is_empty(), "{:?}", game.warnings());
            assert_eq!(game.state().on_table().count(), crate::game(kind.name()).state().on_table().count());
        }
    }
}

#[test]
fn the_manual_has_every_option_with_its_default() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/games.md")).unwrap();
    for kind in Catalogue::standard().kinds() {
        let mut sections = manual.split("\n## ");
        let section = sections.find(|section| section.starts_with(&format!("{}\n", kind.title()))).unwrap();
        for option in kind.options().iter().filter(|option| option.default != "first".into()) {
            let row = format!("| `{}` | `{}` |", option.name, option.default);
            let in_words = format!("`{}` (`{}`)", option.name, option.default);
            let is_shared =
                |line: &str| line.starts_with(&row) && line.contains(&format!("`{}`", kind.name()));
            assert!(
                section.contains(&row) || section.contains(&in_words) || manual.lines().any(is_shared),
                "{} lacks {row}",
                kind.title()
            );
        }
    }
}

fn on_l_shaped_table(kind: &str) -> Setup {
    let outline = [[0.0, 0.0], [2.6, 0.0], [2.6, 1.1], [1.1, 1.1], [1.1, 2.6], [0.0, 2.6]];
    Setup::new(kind).with_table(Table::builder(Preset::Pool9ft).outline(outline).build().unwrap())
}

#[test]
fn a_table_with_no_room_at_the_usual_spots_is_warned_of() {
    for kind in ["eight-ball", "snooker", "english-billiards"] {
        let warnings = Game::new(on_l_shaped_table(kind)).unwrap().warnings();
        assert!(
            warnings[0].field == "spots" && warnings[0].message.contains("no ball can stand"),
            "{warnings:?}"
        );
    }
}

#[test]
fn placed_spots_carry_the_rack_the_kitchen_and_the_markings() {
    let spots = SpotPlaces::new([0.65, 0.55], [1.95, 0.55]);
    let game = Game::new(on_l_shaped_table("eight-ball").with_spots(spots)).unwrap();
    let usual = crate::game("eight-ball");
    let shift = spots.foot - Vec2::new(1.905, 0.635);
    for (ball, at) in usual.state().on_table().skip(1) {
        assert!(game.state().position(ball).unwrap().distance(at + shift) < 1e-9);
    }
    assert_eq!(game.state().position(game.cue_ball()), Some(Vec2::new(0.9 * 0.65, 0.55)));
    assert_eq!(game.markings()[1..], [Marking::Spot(spots.head), Marking::Spot(spots.foot)]);
    assert_eq!((game.warnings(), crate::reopened(&game).markings()), (Vec::new(), game.markings()));

    let snooker = Game::new(on_l_shaped_table("snooker").with_spots(spots)).unwrap();
    assert!(snooker.warnings().is_empty() && snooker.state().on_table().all(|(_, at)| at.y < 1.1));
}

#[test]
fn spots_placed_where_there_is_no_room_are_refused() {
    for (foot, why) in [
        ([1.95, 1.3], "able to stand"),
        ([f64::NAN, 0.5], "able to stand"),
        ([0.3, 0.55], "greater x"),
        ([2.5, 0.55], "no room for the rack"),
    ] {
        let setup = on_l_shaped_table("eight-ball").with_spots(SpotPlaces::new([0.65, 0.55], foot));
        let error = Game::new(setup).expect_err(why);
        assert!(error.field() == "spots" && error.to_string().contains(why), "{error}");
    }
}

#[test]
fn a_game_with_nothing_to_pot_or_no_pockets_is_warned_of() {
    let fields = |game: Game| game.warnings().into_iter().map(|warning| warning.field).collect::<Vec<_>>();
    assert_eq!(fields(position("classic", [ball("white", 0.5, 0.5)])), ["balls"]);
    let closed = Table::builder(Preset::Pool9ft).pockets(Pockets::None).build().unwrap();
    assert_eq!(fields(Game::new(Setup::new("classic").with_table(closed)).unwrap()), ["table"]);
}

#[test]
fn two_players_of_one_name_are_told_apart() {
    let names = ["Sam", "Sam", "Sam (2)", &"n".repeat(64), &"n".repeat(64)].map(Player::human);
    let game = Game::new(Setup::new("three-ball").with_players(names)).unwrap();
    let names: Vec<_> = game.situation().sides.into_iter().map(|side| side.name).collect();
    assert_eq!(names[..3], ["Sam", "Sam (2)", "Sam (2) (2)"]);
    assert!(names[4].ends_with("n (2)") && crate::reopened(&game).setup() == game.setup());
}

#[test]
fn options_and_their_values_have_titles_in_players_words() {
    let catalogue = Catalogue::standard();
    let titles = |kind, name| {
        let option =
            catalogue.kind(kind).unwrap().options().iter().find(|option| option.name == name).unwrap();
        format!("{}: {}", option.title, option.value_title(&option.default))
    };
    assert_eq!(titles("eight-ball", "calls"), "Called shots: Only the 8");
    assert_eq!(titles("english-billiards", "wpbsa"), "Tournament rules: No");
    assert_eq!(titles("english-billiards", "start"), "Who starts: Lag for it");
    assert_eq!(titles("carom", "innings"), "Innings: No limit");
    assert_eq!(titles("snooker", "reds"), "Reds: 15");
}

#[test]
fn snooker_has_no_diamonds_and_a_nomination_rules_out_the_other_balls() {
    assert!(crate::game("eight-ball").has_diamonds() && !crate::game("snooker").has_diamonds());
    let balls = [("white", 0.5), ("red", 1.0), ("red", 1.5), ("pink", 2.0), ("black", 2.5)];
    let after = |note: &str, named| {
        let mut setup = Setup::new("snooker").with_balls(balls.map(|(colour, x)| ball(colour, x, 0.5)));
        setup.position.get_or_insert_default().notes.insert(note.into(), pool_games::NoteValue::Flag(true));
        let on = Game::new(setup).unwrap().balls_on_after(Some(Call::new(BallId::new(named), None)));
        on.into_iter().map(BallId::index).collect::<Vec<_>>()
    };
    assert_eq!(
        [after("on_colour", 3), after("free_ball", 4), after("free_ball", 1)],
        [vec![3], vec![4], vec![1, 2]]
    );
}
