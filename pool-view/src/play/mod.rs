//! The screen on which every cue game is played. `parts` names what it is made of, and `screen` joins them up.

mod arranging;
mod cards;
mod cheers;
mod coaching;
mod commands;
mod dials;
mod drilling;
mod forecast;
mod guide;
mod hinting;
mod keyboard;
mod layout;
mod lens;
mod obstruction;
mod panels;
mod parts;
mod pointer;
mod replay;
mod review;
mod reviewing;
mod scene;
mod scenery;
mod scores;
mod screen;
mod shot_clock;
mod words;
mod zooming;

pub(crate) use parts::PlayScreen;
