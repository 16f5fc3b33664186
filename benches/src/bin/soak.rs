//! `soak [KIND] [SHOTS [FIRST_SEED [THREADS]]]`: audits seeded shots, each followed by more from where it stopped.
//!
//! To see a fault again, give its kind, one shot, and its seed.

use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pool_benches::scenes::{Catalogue, Kind, strike_again};
use pool_benches::{Dice, audit};

/// Shots that follow each scene, while balls remain.
const CHAINED: u32 = 3;
const MOST_FAULTS_SHOWN: u64 = 30;
/// On the weakest cloth a ball can roll for months, and cross a small table millions of times.
const MOST_STEPS_ON_ANY_CLOTH: u64 = 50_000_000;
/// The audit counts steps, and so cannot see a step that never returns.
const LONGEST_CHAIN: Duration = Duration::from_secs(600);

/// A kind is played for one seed in this many, so that the dear kinds leave time for the rest.
fn rarity(kind: Kind) -> u64 {
    match kind {
        Kind::Three | Kind::Jaws | Kind::Steep | Kind::Cramped => 1,
        Kind::Midgame | Kind::Line | Kind::Backs => 2,
        Kind::Rail | Kind::Mixed => 4,
        Kind::Break | Kind::FrozenRack | Kind::Huddle | Kind::Odd | Kind::Pinned => 8,
        Kind::Limits => 32,
    }
}

#[derive(Default)]
struct Tally {
    next_seed: AtomicU64,
    shots: AtomicU64,
    faults: AtomicU64,
}

/// The scene that a thread is on, and since when.
type Underway = Mutex<Option<(Kind, u64, Instant)>>;

/// The greatest value seen, with the seed that reached it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Most {
    value: u64,
    seed: u64,
}

/// What the shots of one kind came to.
#[derive(Clone, Copy, Default)]
struct Totals {
    shots: u64,
    time: Duration,
    events: Most,
    steps: Most,
}

impl Totals {
    fn and(self, other: Self) -> Self {
        Self {
            shots: self.shots + other.shots,
            time: self.time + other.time,
            events: self.events.max(other.events),
            steps: self.steps.max(other.steps),
        }
    }
}

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1).peekable();
    let only_kind = words.peek().and_then(|word| Kind::from_name(word));
    let numbers = words.skip(usize::from(only_kind.is_some())).map(|word| word.parse());
    let Ok(numbers) = numbers.collect::<Result<Vec<u64>, _>>() else {
        eprintln!("usage: soak [KIND] [SHOTS [FIRST_SEED [THREADS]]]");
        return ExitCode::from(2);
    };
    let mix = match only_kind {
        Some(kind) => vec![(kind, 1)],
        None => Kind::ALL.map(|kind| (kind, rarity(kind))).to_vec(),
    };
    let cores = std::thread::available_parallelism().map_or(1, |count| count.get() as u64);
    let [shots, first_seed, threads] = [(0, 10_000_000), (1, 0), (2, cores)]
        .map(|(index, default)| numbers.get(index).copied().unwrap_or(default));
    let tally = Tally { next_seed: first_seed.into(), ..Tally::default() };
    let underway: Vec<_> = (0..threads).map(|_| Underway::default()).collect();
    let by_thread: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> =
            underway.iter().map(|own| scope.spawn(|| work(&mix, shots, &tally, own))).collect();
        while !workers.iter().all(|worker| worker.is_finished()) {
            underway.iter().for_each(stop_if_stuck);
            std::thread::sleep(Duration::from_millis(100));
        }
        workers.into_iter().map(|worker| worker.join().expect("no shot panics")).collect()
    });
    let [shots, faults, next_seed] = [tally.shots, tally.faults, tally.next_seed].map(AtomicU64::into_inner);
    println!("{shots} shots, {faults} faults; the next seed is {next_seed}");
    for (index, (kind, _)) in mix.into_iter().enumerate() {
        let Totals { shots, time, events, steps } =
            by_thread.iter().map(|totals| totals[index]).fold(Totals::default(), Totals::and);
        print!("{:11}{shots:9} shots in {:6.1} s;", kind.name(), time.as_secs_f64());
        print!(" at most {} events (seed {})", events.value, events.seed);
        println!(" and {} steps (seed {})", steps.value, steps.seed);
    }
    ExitCode::from(u8::from(faults > 0))
}

fn stop_if_stuck(underway: &Underway) {
    if let Some((kind, seed, since)) = *underway.lock().expect("no holder panics")
        && since.elapsed() > LONGEST_CHAIN
    {
        println!("{}, seed {seed}: it has not ended", kind.name());
        std::process::exit(1);
    }
}

/// `mix` gives each kind with its rarity.
fn work(mix: &[(Kind, u64)], shots: u64, tally: &Tally, underway: &Underway) -> Vec<Totals> {
    let catalogue = Catalogue::default();
    let mut by_kind = vec![Totals::default(); mix.len()];
    while tally.shots.load(Relaxed) < shots {
        let seed = tally.next_seed.fetch_add(1, Relaxed);
        for (&(kind, rarity), totals) in mix.iter().zip(&mut by_kind) {
            if seed.is_multiple_of(rarity) {
                // The scenes' own choices follow the seed's remainders, so none of a kind's seeds is skipped.
                let own_seed = seed / rarity;
                *underway.lock().expect("no holder panics") = Some((kind, own_seed, Instant::now()));
                let chain = play_chain(&catalogue, kind, own_seed, tally);
                tally.shots.fetch_add(chain.shots, Relaxed);
                *totals = totals.and(chain);
            }
        }
    }
    *underway.lock().expect("no holder panics") = None;
    by_kind
}

/// Audits a scene and the shots that follow it, up to the first fault.
fn play_chain(catalogue: &Catalogue, kind: Kind, seed: u64, tally: &Tally) -> Totals {
    let began = Instant::now();
    let (mut sim, mut dice) = (catalogue.scene(kind, seed), Dice::new(!seed));
    let mut totals = Totals::default();
    for link in 0..=CHAINED {
        totals.shots += 1;
        let verdict = match kind {
            Kind::Limits => audit::run_within(&mut sim, MOST_STEPS_ON_ANY_CLOTH),
            _ => audit::run(&mut sim),
        };
        match verdict {
            Ok(cost) => {
                totals.events = totals.events.max(Most { value: cost.events as u64, seed });
                totals.steps = totals.steps.max(Most { value: cost.steps, seed });
            }
            Err(fault) => {
                if tally.faults.fetch_add(1, Relaxed) < MOST_FAULTS_SHOWN {
                    println!("{}, seed {seed}, shot {link}: {fault}", kind.name());
                }
                break;
            }
        }
        drop(sim.events());
        if !strike_again(&mut sim, &mut dice) {
            break;
        }
    }
    Totals { time: began.elapsed(), ..totals }
}
