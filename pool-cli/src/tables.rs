//! `pool tables`.

use std::fmt::Write;

use pool_config::{Registry, Sample, printable};

use crate::args::TablesArgs;
use crate::failure::Failure;
use crate::stream::print;

fn samples() -> impl Iterator<Item = &'static Sample> {
    Sample::ALL.iter().chain(Sample::DRILLS)
}

pub(crate) fn names() -> String {
    samples().map(|table| table.name).collect::<Vec<_>>().join(", ")
}

pub(crate) fn run(args: &TablesArgs) -> Result<(), Failure> {
    if let Some(name) = &args.name {
        let unknown =
            || Failure::usage(format_args!("no table is called {}; use one of {}", printable(name), names()));
        return print(Sample::named(name).ok_or_else(unknown)?.json);
    }
    let registry = Registry::default();
    let mut list = String::new();
    for table in samples() {
        let scene = registry.read(table.json.as_bytes()).map_err(Failure::input)?;
        let drill = if scene.drill().is_some() { "Drill: " } else { "" };
        let _ = writeln!(list, "{:<10}{drill}{}", table.name, scene.name().unwrap_or_default());
    }
    print(&list)
}
