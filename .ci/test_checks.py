"""The checks of the public API and of imports can fail, and the map is true. Run: python3 -m unittest discover .ci"""

import re
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import api
import circles

RELEASED = """
# Open
#[non_exhaustive] pub enum Open {
    First,
    Second,
}
    pub fn name(&self, short: bool) -> &str
    impl Clone for Open

# Closed
pub struct Closed {
    pub x: f64,
}

# Rules
pub trait Rules {
    fn judge(&self);
}
"""


def breaks(old, new):
    assert old in RELEASED
    return list(api.breaks(RELEASED.splitlines(), RELEASED.replace(old, new).splitlines()))


class Api(unittest.TestCase):
    def test_additions_are_no_break(self):
        self.assertEqual(breaks("    Second,", "    Second,\n    Third,"), [])
        self.assertEqual(breaks("short: bool", "brief: bool"), [])
        self.assertEqual(breaks("    fn judge(&self);", "    fn judge(&self);\n    fn join(&self) { ... }"), [])
        wrapped = "    fn join(\n    &self,\n    side: u8,\n    )"
        self.assertEqual(breaks("    fn judge(&self);", f"    fn judge(&self);\n{wrapped} {{ ... }}"), [])
        self.assertTrue(breaks("    fn judge(&self);", f"    fn judge(&self);\n{wrapped};"))

    def test_each_kind_of_break_is_found(self):
        for old, new in [
            ("# Closed", "# Shut"),
            ("    impl Clone for Open\n", ""),
            ("short: bool", "short: u8"),
            ("    First,\n    Second,", "    Second,\n    First,"),
            ("    pub x: f64,", "    pub x: f64,\n    pub y: f64,"),
            ("pub struct Closed", "#[non_exhaustive] pub struct Closed"),
            ("    fn judge(&self);", "    fn judge(&self);\n    fn join(&self);"),
        ]:
            with self.subTest(new):
                self.assertTrue(breaks(old, new))


class Recording(unittest.TestCase):
    """In a folder with no history, as a shallow clone or an archive has none."""

    def setUp(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(api.ROOT / ".ci" / "released", root / ".ci" / "released")
        self.enterContext(mock.patch.object(api, "ROOT", root))
        self.copy = root / ".ci" / "released" / f"{list(api.RELEASES)[-1]}-pool-sim.txt"
        self.recorded = root / "pool-sim" / "public-api.txt"
        self.recorded.parent.mkdir()
        shutil.copy(self.copy, self.recorded)
        self.released = self.copy.read_text(encoding="utf-8").splitlines()
        self.smaller = [line for line in self.released if "fn run_to_rest" not in line]

    def test_an_addition_must_be_recorded(self):
        larger = [*self.released, "", "# New", "pub struct New;"]
        self.assertTrue(api.complaints("pool-sim", larger, record=False))
        self.assertEqual(api.complaints("pool-sim", larger, record=True), [])
        self.assertEqual(api.complaints("pool-sim", larger, record=False), [])

    def test_a_removal_cannot_be_recorded(self):
        self.assertIn("run_to_rest", api.complaints("pool-sim", self.smaller, record=True)[0])
        self.assertEqual(self.recorded.read_bytes(), self.copy.read_bytes())

    def test_the_release_cannot_be_rewritten(self):
        self.copy.write_text("\n".join(self.smaller) + "\n", encoding="utf-8")
        with self.assertRaises(SystemExit):
            api.complaints("pool-sim", self.smaller, record=True)


class Circles(unittest.TestCase):
    def count(self, ball):
        files = {
            "lib.rs": "mod ball;\nmod table;\npub use ball::Ball;\npub use table::{Cloth, Table};",
            "table.rs": "use crate::Ball;",
            "ball.rs": ball,
        }
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                (Path(folder) / name).write_text(text)
            return len(list(circles.circles(circles.Crate(Path(folder)).imports())))

    def test_a_circle_is_found_through_a_re_export(self):
        self.assertEqual(self.count("use crate::{Ball as Own, Table};"), 1)
        self.assertEqual(self.count("fn on(table: &super::table::Table) {}"), 1)

    def test_comments_and_tests_are_no_imports(self):
        self.assertEqual(self.count("/// See crate::Table.\n#[cfg(test)]\nmod tests {\n use crate::Table;\n}"), 0)


class Map(unittest.TestCase):
    def test_every_path_in_the_architecture_exists(self):
        paths = []
        for block in (api.ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("\n\n"):
            folder = re.match(r"\| For \| In `(.*?)`", block)
            names = re.findall(r"`([\w/-]+(?:/|\.rs))`", block[folder.end() if folder else 0 :])
            paths += [Path(folder[1] if folder else "", name) for name in names]
        self.assertGreater(len(paths), 50)
        self.assertEqual([path for path in paths if not (api.ROOT / path).exists()], [])
