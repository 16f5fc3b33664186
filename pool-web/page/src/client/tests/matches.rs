//! Races, clocks, claims and ratings.

use pool_games::{NEXT_RACK, Race, ShotClock};
use pool_view::export::read_link;
use pool_view::{Format, Input, Pointer};
use pool_web::protocol::{Clock, LogPage, RatingChange, Timers};

use super::*;

impl Rig {
    fn racing(racks: u32) -> Self {
        let mut settings = NewMatch::new("nine-ball", "Ann".parse().unwrap());
        (settings.race, settings.shot_clock) = (Some(Race::to(racks)), Some(ShotClock::default()));
        let mut rig = Self::creating(settings).joined();
        rig.view.resize(900, 560, 1.0);
        rig
    }

    fn time(&mut self, left: f64, claims: &[Absence]) {
        let clock = Some(Clock { seat: 0, left, allowed: 35.0 });
        self.tell(&ServerMessage::Timers(Timers { seq: self.latest.seq, clock, claims: claims.to_vec() }));
    }

    fn pass(&mut self, seconds: f64) {
        self.view.advance(seconds);
        self.client.advance(seconds, &mut self.view);
    }

    fn act(&mut self, seat: u8, action: Action) {
        let (id, after) = (u128::from(self.latest.seq).into(), self.latest.seq);
        self.store(seat, ClientMessage::Act { id, after, action });
    }

    fn click(&mut self, label: &str) {
        let (x, y) = self.view.locate_button(label).unwrap();
        self.view.input(Input::Press { x, y, pointer: Pointer::Mouse });
        self.view.input(Input::Release { x, y });
    }

    fn shows(&self, words: &str) -> bool {
        self.view.lines().join(" ").contains(words)
    }

    /// Answers each request for a page of `log`, and counts them.
    fn serve(&mut self, log: &[LogEntry]) -> usize {
        let asked = |notice| if let Notice::Recall { from } = notice { Some(from as usize) } else { None };
        let Some(from) = self.client.notices.drain(..).find_map(asked) else { return 0 };
        let page = LogPage { entries: log.iter().skip(from).take(50).cloned().collect() };
        self.client.recall(&to_json(&page), &mut self.view).unwrap();
        1 + self.serve(log)
    }
}

#[test]
fn the_clock_counts_down_from_the_servers_word_and_hides_when_that_may_be_wrong() {
    let mut rig = Rig::racing(2);
    let breaks: [fn(&mut Rig); 3] = [
        |rig| rig.tell(&ServerMessage::Database { up: false }),
        |rig| rig.client.disconnected(&mut rig.view),
        |rig| {
            rig.latest = referee::time_out(&rig.info, &rig.latest, rig.latest.seq).unwrap();
            rig.announce();
            rig.pass(0.1);
        },
    ];
    for break_off in breaks {
        rig.welcome();
        rig.time(30.0, &[]);
        rig.pass(12.5);
        // Any message sets the view's clock again.
        rig.tell(&ServerMessage::Pong);
        assert!(rig.shows("18 s"));
        break_off(&mut rig);
        assert!(!rig.shows("18 s"));
    }
}

#[test]
fn a_move_that_a_timeout_overtakes_is_dropped_and_the_player_is_told() {
    let mut rig = Rig::racing(2);
    rig.shoot();
    rig.latest = referee::time_out(&rig.info, &rig.latest, rig.latest.seq).unwrap();
    rig.announce();
    assert!(rig.client.waiting.is_empty() && rig.shows("was not played"));
}

#[test]
fn a_claim_is_offered_when_the_stated_time_is_up_and_only_against_an_opponent() {
    let mut rig = Rig::racing(2);
    rig.time(30.0, &[Absence { seat: 0, wait: 0.0 }]);
    assert!(!rig.shows("away") && rig.view.locate_button("Claim").is_none());
    rig.time(30.0, &[Absence { seat: 1, wait: 86_399.0 }]);
    assert!(rig.shows("Bob is away. You can claim the match in 24 hours."));
    rig.time(30.0, &[Absence { seat: 1, wait: 120.0 }]);
    rig.pass(55.5);
    assert!(rig.shows("in 1:05.") && rig.view.locate_button("Claim").is_none());
    rig.pass(64.5);

    rig.click("Claim");
    let request = rig.view.requests().last().unwrap();
    let claim = rig.ask(request);
    assert!(matches!(claim, ClientMessage::Claim { seat: 1, .. }));
    rig.store(0, claim);
    rig.announce();
    rig.watch();
    assert!(rig.shows("Bob was away, and Ann claimed the match.") && !rig.shows("is away"));
}

#[test]
fn a_rack_is_conceded_once_and_never_one_that_the_player_has_not_seen() {
    let mut rig = Rig::racing(3);
    let concession = rig.ask(Request::Act(Action::Concede));
    rig.client.request(Request::Act(Action::Concede), &mut rig.view);
    assert_eq!(rig.sent(), []);
    rig.store(0, concession);
    rig.announce();
    rig.client.request(Request::Act(Action::Concede), &mut rig.view);
    assert_eq!(rig.sent(), []);
}

#[test]
fn a_finished_match_comes_back_whole_with_its_ratings() {
    let mut rig = Rig::racing(60);
    let mut log = vec![rig.latest.clone(); 2];
    while let Some(seat) = rig.latest.turn(&rig.info) {
        match rig.latest.state().rack_outcome() {
            Some(_) => rig.act(seat, Action::Choose(NEXT_RACK.into())),
            None => rig.act(1, Action::Concede),
        }
        log.push(rig.latest.clone());
    }
    let ratings = [1662, 1338].map(|after| RatingChange { before: 1500, after });
    log.last_mut().unwrap().ratings = ratings.to_vec();
    rig.store(1, ClientMessage::Rematch { id: 1.into() });
    log.push(rig.latest.clone());

    rig.welcome();
    assert_eq!((log.len(), rig.serve(&log)), (122, 3));
    assert_eq!(rig.view.game().unwrap().entries().len(), 119);
    assert!(rig.shows("Your rating: 1662 (+162). Bob: 1338 (−162)."));
}

#[test]
fn a_shot_of_a_timed_race_opens_from_its_link_and_its_visitor_is_not_timed() {
    let mut rig = Rig::racing(2);
    for action in [Action::Extend, Strike::new(0.0, 6.0).into()] {
        rig.act(0, action);
        rig.announce();
    }
    rig.watch();
    rig.view.begin_sharing();
    let link = String::from_utf8(rig.view.shared(Format::Link).unwrap()).unwrap();
    let mut visitor = View::new(Host::default(), 1);
    visitor.open_shared(&read_link(link.strip_prefix("replay=").unwrap()).unwrap()).unwrap();
    (0..2000).for_each(|_| visitor.advance(0.1));
    assert_eq!(visitor.game().unwrap().state(), rig.latest.state());
}

#[test]
fn a_stalemate_is_offered_just_where_the_referee_takes_one() {
    for (kind, is_taken) in [("nine-ball", false), ("ten-ball", true)] {
        let mut rig = Rig::creating(NewMatch::new(kind, "Ann".parse().unwrap())).joined();
        rig.view.resize(900, 560, 1.0);
        rig.act(0, Strike::new(0.0, 9.0).into());
        rig.announce();
        rig.watch();
        rig.click("Resign");
        let call = ClientMessage::Act { id: 9.into(), after: rig.latest.seq, action: Action::Stalemate };
        let ruled = referee::rule(&rig.info, &rig.latest, 0, &referee::Request::of(call).unwrap());
        assert_eq!((rig.view.locate_button("Stalemate").is_some(), ruled.is_ok()), (is_taken, is_taken));
    }
}

#[test]
fn a_refused_secret_keeps_the_move_for_its_successor() {
    let mut rig = Rig::playing();
    let shot = rig.shoot();
    rig.refuse(&shot, Code::BadPlayer);
    assert!(rig.client.notices.contains(&Notice::Disowned));
    assert_eq!(rig.client.waiting.len(), 1);
}
