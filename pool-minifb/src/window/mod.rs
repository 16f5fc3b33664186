//! The window: a thin shell that gives `pool-view` its input, its time and its files.

mod devices;
mod files;
mod keyboard;
mod records;
mod saves;
mod sharing;
#[cfg(any(windows, target_os = "macos"))]
mod speaker;
#[cfg(not(any(windows, target_os = "macos")))]
#[path = "alsa.rs"]
mod speaker;
mod system;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use minifb::{CursorStyle, Scale, ScaleMode, Window, WindowOptions};
use pool_cli::{Failure, PlayArgs};
use pool_config::Registry;
use pool_view::{Change, Cursor, Host, Request, View};
use signal_hook::consts::{SIGINT, SIGTERM};

use self::devices::{Devices, Glance};
use self::keyboard::{Meant, Report};
use self::saves::Saves;

const SIZE: (usize, usize) = (1280, 720);
const FRAME: Duration = Duration::from_micros(16_600);
/// minifb reports the mouse's buttons as levels, so a still window looks often, to catch a quick tap.
const STILL_FRAME: Duration = Duration::from_millis(8);
/// The share of each frame in which the computer thinks.
const THINKING: Duration = Duration::from_millis(9);
/// minifb does not say when the window has been uncovered, so a still picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);

pub(crate) fn run(args: &PlayArgs) -> Result<(), Failure> {
    let seed = args.seed.unwrap_or_else(|| since_epoch().as_millis() as u64 % 1_000_000_000);
    let mut view = View::new(Host { quits: true, loads: true, shares: true, ..Host::default() }, seed);
    records::sync(&mut view, &files::folder());
    if let Some(path) = &args.file {
        let registry = Registry::default().with_default_seed(seed);
        let scene = pool_cli::open(path, &args.seed.into_iter().fold(registry, Registry::with_seed))?;
        view.open_scene(&scene)
            .map_err(|error| Failure::input(format_args!("{}: {error}", path.display())))?;
    }
    let mut saves = Saves::new(&view);
    if args.file.is_none() {
        saves.mention_last(&mut view);
    }
    let mut window = open_window().map_err(|reason| {
        Failure::input(format_args!(
            "cannot open a window: {reason}. With no display, `pool simulate FILE` plays a scene, and \
             `pool render FILE -o out.png` draws it"
        ))
    })?;
    let played = play(&mut window, &mut view, &mut saves);
    saves.close(&view).and(played)
}

fn open_window() -> Result<Window, String> {
    #[cfg(not(any(windows, target_os = "macos")))]
    let _connection = x11::check()?;
    // Only stretching fits a Retina screen's pixels into the window's points.
    let scale_mode = if cfg!(target_os = "macos") { ScaleMode::Stretch } else { ScaleMode::UpperLeft };
    let options = WindowOptions { resize: true, scale: Scale::X1, scale_mode, ..WindowOptions::default() };
    let mut window = Window::new("Pool", SIZE.0, SIZE.1, options).map_err(|error| format!("{error:?}"))?;
    window.set_target_fps(0);
    Ok(window)
}

/// A flag that is raised by Ctrl-C, `SIGTERM` or the closing of the terminal, which then close the window as usual.
fn catch_signals() -> Result<Arc<AtomicBool>, Failure> {
    let raised = Arc::<AtomicBool>::default();
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    for signal in signals {
        signal_hook::flag::register(signal, raised.clone()).map_err(Failure::input)?;
    }
    Ok(raised)
}

fn play(window: &mut Window, view: &mut View, saves: &mut Saves) -> Result<(), Failure> {
    let (keys, mut devices) = (devices::listen(window), Devices::new(std::env::consts::OS));
    let is_signalled = catch_signals()?;
    let mut speaker = speaker::Speaker::open();
    offer_to_mute(view);
    let (mut last_frame, mut last_sent) = (Instant::now(), Instant::now());
    let mut is_warned = false;
    while window.is_open() && !is_signalled.load(Ordering::Relaxed) {
        let (start, glance) = (Instant::now(), Glance::at(window));
        let (width, height) = glance.pixels();
        view.resize(width, height, glance.scale);
        let shortcuts = give_input(view, &mut devices, glance, keys.try_iter().collect());
        view.advance((start - last_frame).as_secs_f64());
        last_frame = start;
        speaker.play(if view.records().is_muted { &[] } else { view.impacts() });
        for request in shortcuts.into_iter().chain(view.requests()) {
            match request {
                Request::Quit if is_warned || saves.keep(view) => return Ok(()),
                Request::Quit => {
                    view.toast("This game cannot be saved. Quit again to leave it all the same.");
                    is_warned = true;
                }
                request => answer(request, view, saves),
            }
        }
        while view.is_thinking() && start.elapsed() < THINKING {
            view.think(8);
        }
        let painted = view.draw().is_some();
        window.set_cursor_style(cursor_style(view.cursor()));
        let (width, height) = view.size();
        if width > 0 && height > 0 && (painted || start - last_sent > REFRESH) {
            let sent = window.update_with_buffer(view.pixels(), width as usize, height as usize);
            sent.map_err(|error| Failure::input(format_args!("cannot draw in the window: {error:?}")))?;
            last_sent = start;
        } else {
            window.update();
        }
        std::thread::sleep(if painted { FRAME } else { STILL_FRAME }.saturating_sub(start.elapsed()));
    }
    Ok(())
}

/// Gives the view this frame's keys and pointer, and returns what the window's own shortcuts ask for.
fn give_input(view: &mut View, devices: &mut Devices, glance: Glance, reports: Vec<Report>) -> Vec<Request> {
    for &report in &reports {
        if let Report::Typed(character) = report {
            view.type_character(character);
        }
    }
    let mut shortcuts = Vec::new();
    for meant in devices.read(glance, reports) {
        match meant {
            Meant::Input(input) => view.input(input),
            Meant::Save => shortcuts.push(Request::Save),
            Meant::Load => shortcuts.push(Request::Load),
            Meant::Quit => shortcuts.push(Request::Quit),
            Meant::MayQuit => shortcuts.push(Request::Changed),
        }
    }
    shortcuts
}

fn answer(request: Request, view: &mut View, saves: &mut Saves) {
    match request {
        Request::Say(line) => say(&line),
        Request::Changed => _ = saves.keep(view),
        Request::Save => saves.save(view),
        Request::Load => saves.list(view),
        Request::Records => records::sync(view, &files::folder()),
        Request::Host(_) => {
            view.change_records(Change::Muted(!view.records().is_muted));
            offer_to_mute(view);
        }
        Request::Share => view.show_sharing(),
        Request::ShareAs(format) => {
            if let Some(line) = sharing::share(view, format, &files::folder().join("shared")) {
                say(&line);
            }
        }
        Request::Open(index) => saves.open(index, view),
        _ => {}
    }
}

fn offer_to_mute(view: &mut View) {
    view.set_host_buttons(vec![if view.records().is_muted { "Unmute" } else { "Mute" }.to_owned()]);
}

fn cursor_style(cursor: Cursor) -> CursorStyle {
    match cursor {
        Cursor::Arrow | Cursor::Hand => CursorStyle::Arrow,
        Cursor::Crosshair => CursorStyle::Crosshair,
        Cursor::Grab => CursorStyle::OpenHand,
    }
}

/// Players' names are in these lines, so control characters are kept from the terminal.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", line.replace(char::is_control, "\u{fffd}"));
}

fn since_epoch() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
