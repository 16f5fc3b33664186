//! The command line. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedI64ValueParser, RangedU64ValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Parser, Subcommand, ValueEnum};
use pool_config::limits::{MAX_SAMPLE_RATE, MAX_UNTIL, MIN_SAMPLE_RATE};
use pool_sim::Preset;
use pool_view::export::WIDTHS;
use serde_json::Value;

const MAX_THREADS: u64 = 1024;

/// Play pool, or simulate it without a window.
#[derive(Debug, Parser)]
#[command(name = "pool", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: PlayArgs,
}

/// The command line, where its first word cannot be a file.
#[derive(Debug, Parser)]
#[command(name = "pool")]
struct CommandOnly {
    #[command(subcommand)]
    _command: Command,
}

impl Cli {
    /// Reads the command line, or says what is wrong with it and exits.
    pub(crate) fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // A misspelt command is taken for a file to play, and then the next word gets the blame.
            if error.kind() == ErrorKind::ArgumentConflict
                && let Err(slip) = CommandOnly::try_parse()
                && slip.get(ContextKind::SuggestedSubcommand).is_some()
            {
                slip.exit();
            }
            error.exit()
        })
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Run each scene without a window, and print one line of JSON for each
    Simulate(SimulateArgs),
    /// Say what a file means, with every repair and warning
    Check(CheckArgs),
    /// Rank the strokes in the position after each scene's shots, with their chances, or review a game
    #[command(alias = "analyze")]
    Analyse(AnalyseArgs),
    /// Fit a table, and each shot's stroke, to camera tracks, and print a scene for each shot
    Fit(FitArgs),
    /// Time the simulation of a file's scenes
    Bench(BenchArgs),
    /// List the built-in tables and drills, or print one to start a file of your own from
    Tables(TablesArgs),
    /// Print the JSON Schema of a scene file
    Schema,
    /// Draw a scene with the balls' paths, as a PNG, an animated GIF or an SVG diagram
    Render(RenderArgs),
    /// Print the licence of the built-in font
    #[command(alias = "license")]
    Licence,
}

/// What the window is to open.
#[derive(Debug, Args)]
pub struct PlayArgs {
    /// A scene, a saved game, or the name of a game or a built-in table
    pub file: Option<PathBuf>,
    /// Repeat a random layout
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(crate) struct RenderArgs {
    /// A scene, a saved game, the name of a game or a built-in table, or - for standard input
    pub(crate) file: PathBuf,
    /// The picture to write: a .png, a .gif, or a diagram as .svg
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
    /// The width in pixels [default: 1280, or 720 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = widths())]
    pub(crate) width: Option<u32>,
    /// Draw a PNG as a diagram too: the balls where they start, the stroke and a caption
    #[arg(long)]
    pub(crate) diagram: bool,
    /// Stop at this time [default: the end, or 60 for a GIF]
    #[arg(long, value_name = "SECONDS", value_parser = until, allow_negative_numbers = true)]
    pub(crate) until: Option<f64>,
    /// Use this seed in place of the game's own
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(crate) struct SimulateArgs {
    /// One scene or several, a saved game, the name of a game or a built-in table, or - for standard input
    pub(crate) file: PathBuf,
    /// Stop at this time, if the balls have not stopped before
    #[arg(long, value_name = "SECONDS", value_parser = until, allow_negative_numbers = true)]
    pub(crate) until: Option<f64>,
    /// Add each ball's path, with this many points a second
    #[arg(long, value_name = "HZ", value_parser = rate, allow_negative_numbers = true)]
    pub(crate) sample: Option<f64>,
    /// Give the paths velocity and spin, and a point at every sample
    #[arg(long, requires = "sample")]
    pub(crate) motion: bool,
    /// Give each impact its point of contact, its normal and both balls' positions
    #[arg(long)]
    pub(crate) contacts: bool,
    /// Let computer players take their turns between the scripted shots, and after them
    #[arg(long)]
    pub(crate) answer: bool,
    /// What to print for each scene
    #[arg(long, value_name = "WHAT", default_value = "result")]
    pub(crate) print: Print,
    /// How many scenes to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(crate) threads: Option<usize>,
    /// Play a saved game's actions again from its start
    #[arg(long)]
    pub(crate) replay: bool,
    /// Save the game as the run leaves it. FILE must hold one scene
    #[arg(long, value_name = "OUT")]
    pub(crate) save: Option<PathBuf>,
    /// Use this seed in place of each game's own
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Print {
    /// The balls, the events and the game
    Result,
    /// Only the balls
    Balls,
    /// The position reached, as a scene to play on from
    Scene,
}

#[derive(Debug, Args)]
pub(crate) struct CheckArgs {
    /// One scene or several, a saved game, the name of a game or a built-in table, or - for standard input
    pub(crate) file: PathBuf,
    /// Make a warning an error
    #[arg(long)]
    pub(crate) strict: bool,
    /// Check for a run in which computer players take their turns between the scripted shots
    #[arg(long)]
    pub(crate) answer: bool,
    /// Check for a run that stops at this time, which allows a cloth with no friction
    #[arg(long, value_name = "SECONDS", value_parser = until, allow_negative_numbers = true)]
    pub(crate) until: Option<f64>,
    /// Use this seed in place of each game's own
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(crate) struct AnalyseArgs {
    /// One scene or several, a saved game, the name of a game or a built-in table, or - for standard input
    pub(crate) file: PathBuf,
    /// How many simulations to spend on each position [default: the champion's]
    #[arg(long, value_name = "N")]
    pub(crate) budget: Option<u64>,
    /// How many strokes to give at most [default: 5]
    #[arg(long, value_name = "N")]
    pub(crate) candidates: Option<u64>,
    /// Whose chances to give: none, tournament, a multiple of that, or a player's noise as JSON [default: tournament]
    #[arg(long, value_name = "NOISE", value_parser = json_or_word, allow_negative_numbers = true)]
    pub(crate) hand: Option<Value>,
    /// Ask how to pot this ball, by its number or name
    #[arg(long, value_name = "BALL", value_parser = json_or_word)]
    pub(crate) pot: Option<Value>,
    /// In this pocket, counted from 0 [default: any]
    #[arg(long, value_name = "N", requires = "pot")]
    pub(crate) pocket: Option<u64>,
    /// And leave the cue ball here, in the file's units [default: where it is best]
    #[arg(long, value_name = "X,Y", value_parser = point, requires = "pot", allow_hyphen_values = true)]
    pub(crate) leave: Option<[f64; 2]>,
    /// Ask how good this entry of `shots` is, such as '{"aim": 12.5, "speed": 2}'
    #[arg(long, value_name = "JSON", value_parser = shot, conflicts_with = "pot")]
    pub(crate) stroke: Option<Value>,
    /// Set each stroke that has been played against the best, and tell the choice from the luck
    #[arg(long, conflicts_with_all = ["pot", "stroke"])]
    pub(crate) review: bool,
    /// How many cores to use. It never changes the answer [default: all]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(crate) threads: Option<usize>,
    /// Use this seed in place of each game's own, and for the search
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(crate) struct FitArgs {
    /// CSV with the columns shot,ball,t,x,y in seconds and metres, or - for standard input
    pub(crate) file: PathBuf,
    /// The kind of table that was filmed
    #[arg(long, value_name = "NAME", value_parser = preset(), ignore_case = true)]
    pub(crate) preset: Preset,
    /// The table's size in metres, between the cushions' noses [default: the preset's]
    #[arg(long, num_args = 2, value_names = ["LENGTH", "WIDTH"], action = clap::ArgAction::Set)]
    pub(crate) size: Vec<f64>,
    /// What to print
    #[arg(long, value_name = "WHAT", default_value = "scenes")]
    pub(crate) print: FitOutput,
    /// Draw each fitted shot over its track, as an SVG in this folder
    #[arg(long, value_name = "FOLDER")]
    pub(crate) draw: Option<PathBuf>,
    /// How many shots to fit at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(crate) threads: Option<usize>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum FitOutput {
    /// A scene for each shot, with its balls in the natural order of their names and the struck one white
    Scenes,
    /// The table alone, as a scene
    Table,
    /// Each shot's miss in metres, whether it was held out, and its balls' names
    Misses,
}

#[derive(Debug, Args)]
pub(crate) struct BenchArgs {
    /// One scene or several, the name of a game or a built-in table, or - for standard input
    pub(crate) file: PathBuf,
    /// How many times to run each scene
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) repeat: u32,
    /// How many scenes to run at once
    #[arg(long, value_name = "N", value_parser = threads(), default_value_t = 1)]
    pub(crate) threads: usize,
    /// Use this seed in place of each game's own
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Debug, Args)]
pub(crate) struct TablesArgs {
    /// The table or drill to print
    pub(crate) name: Option<String>,
}

fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS)
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    let names = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name()));
    names.try_map(|name| Preset::from_name(&name.to_lowercase()).ok_or("no preset has that name"))
}

fn json_or_word(text: &str) -> Result<Value, serde_json::Error> {
    serde_json::from_str(text)
        .or_else(|error| if text.starts_with('{') { Err(error) } else { Ok(text.into()) })
}

fn shot(text: &str) -> Result<Value, String> {
    serde_json::from_str(text)
        .map_err(|error| format!(r#"{error}; write it like '{{"aim": 12.5, "speed": 2}}'"#))
}

fn point(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let point =
        text.trim_matches(['[', ']']).split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or("write it like 1.27,0.6")
}

fn widths() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end()))
}

fn until(text: &str) -> Result<f64, String> {
    number_in(text, 0.0, MAX_UNTIL)
}

fn rate(text: &str) -> Result<f64, String> {
    number_in(text, MIN_SAMPLE_RATE, MAX_SAMPLE_RATE)
}

fn number_in(text: &str, min: f64, max: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (min..=max).contains(number));
    number.ok_or_else(|| format!("use a number from {min} to {max}"))
}
