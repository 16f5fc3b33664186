#!/usr/bin/env python3
"""Compares each stable crate's public API, as rustdoc shows it, with its public-api.txt and with every release's.

Run `cargo doc --no-deps --all-features` first. With --record, the listings are rewritten, unless that would record a
break. Each release's listings are kept in .ci/released, so that no history is needed, and are never rewritten.
"""

import difflib
import hashlib
import html
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOCS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "doc"
CRATES = ("pool-sim", "pool-games", "pool-config", "pool-fit")
# For each release and crate, what `git rev-parse RELEASE:CRATE/public-api.txt` prints.
RELEASES = {
    "069096f": {
        "pool-sim": "0cddcbe62eeb18786f3cfb3605d28130b03f5cff",
        "pool-games": "b53c2a8467522b42c06d794de6194b48e80de27a",
        "pool-config": "eef67b0b8023b090c9b41cc8c623a56e70d3de92",
    },
    "538df31": {
        "pool-sim": "002233ed272b8dce0c52ce951429527084319fde",
        "pool-games": "b6a097cc2fb60309fc31d154e9dddc4034601386",
        "pool-config": "2a1207ad015137c4d046467e6d59261983737614",
        "pool-fit": "45a064dab552b69926ceab47bd575857c05728cc",
    },
}
DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>|<h[34] class="code-header">(.*?)</h[34]>', re.DOTALL)
# What follows from the rest, or changes with the compiler.
IMPLIED = re.compile(r" !?(Freeze|Unpin|UnsafeUnpin|StructuralPartialEq|RefUnwindSafe|UnwindSafe) for ")


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup).replace("<div", " <div").replace("</div>", " ")
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).replace("ⓘ", "")


def declarations(page: Path) -> Iterator[str]:
    """An item's own declaration, its inherent methods and the traits that it implements."""
    text = page.read_text(encoding="utf-8").split('id="blanket-implementations"')[0]
    for item, header in DECLARATION.findall(text):
        if item:
            # A text constant is a whole file, whose wording is no part of the API.
            lines = plain(item).split(' = "')[0].splitlines()
            kept = (line for line in lines if line.strip() and not line.strip().startswith("//"))
            yield from ("    " * line.startswith("  ") + " ".join(line.split()) for line in kept)
        else:
            line = " ".join(plain(header).split())
            if line.startswith(("pub ", "impl", "type ")) and not IMPLIED.search(line):
                yield f"    {line}"


def listing(crate: str) -> list[str]:
    folder = DOCS / crate.replace("-", "_")
    index = (folder / "all.html").read_text(encoding="utf-8")
    lines = []
    for link, name in sorted(re.findall(r'<li><a href="([^"#]+\.html)">([^<]+)</a>', index), key=lambda item: item[1]):
        lines += ["", f"# {name}", *declarations(folder / link)]
    return lines[1:]


def by_item(lines: list[str]) -> dict[str, list[str]]:
    """Each item's lines, less what no program needs to compile: parameters' names, wrapping, and constants' values."""
    items: dict[str, list[str]] = {}
    unwrapped = re.sub(r"\(\n(?: +[^)\n].*\n)+? *\)", lambda found: " ".join(found[0].split()), "\n".join(lines))
    valueless = re.sub(r"(pub const \w+: .*?)( = .*|;)?$", r"\1", unwrapped, flags=re.MULTILINE)
    for line in filter(None, valueless.splitlines()):
        if line.startswith("# "):
            item = items[line[2:]] = []
        else:
            unnamed = re.sub(r"(?<=[( ])\w+: ", "", line) if "fn " in line else line
            item.append(unnamed.replace("( ", "(").replace(", )", ")").replace("const fn", "fn"))
    return items


def demanded(item: list[str]) -> list[str]:
    """The lines that a program must match in full: an exhaustive type's parts, and a trait's required methods."""
    declaration = item[: item.index("}")] if "}" in item else item[:1]
    if item[0].startswith("pub trait"):
        return [line for line in declaration if line.endswith(";") or "(" not in line]
    is_open = "#[non_exhaustive]" in item[0] or "private fields" in "".join(declaration)
    return [] if is_open else declaration


def breaks(released: list[str], now: list[str]) -> Iterator[str]:
    """How a program that was written against `released` could fail to compile."""
    items = by_item(now)
    for name, before in by_item(released).items():
        after = items.get(name)
        if after is None:
            yield f"{name} is gone"
            continue
        yield from (f"{name} has lost: {line.strip()}" for line in before if line not in after)
        yield from (f"{name} now demands: {line.strip()}" for line in demanded(after) if line not in before)
        variants = [line for line in after if line in before and re.match(r" +[A-Z]\w*,$", line)]
        if variants != [line for line in before if line in variants]:
            yield f"{name} has its variants in another order"


def promised(crate: str) -> Iterator[tuple[str, list[str]]]:
    """Each release that had the crate, with its listing."""
    for release, blobs in RELEASES.items():
        if crate in blobs:
            copy = ROOT / ".ci" / "released" / f"{release}-{crate}.txt"
            text = copy.read_text(encoding="utf-8").encode()
            if hashlib.sha1(b"blob %d\0%b" % (len(text), text)).hexdigest() != blobs[crate]:
                sys.exit(f"{copy} has been changed. Restore it from {release}:{crate}/public-api.txt.")
            yield release, text.decode().splitlines()


def complaints(crate: str, now: list[str], record: bool) -> list[str]:
    broken = [
        f"{crate} breaks programs written for {release}: {how}"
        for release, released in promised(crate)
        for how in breaks(released, now)
    ]
    if broken:
        return broken
    recorded = ROOT / crate / "public-api.txt"
    if record:
        recorded.write_text("\n".join(now) + "\n", encoding="utf-8")
    before = recorded.read_text(encoding="utf-8").splitlines()
    changes = list(difflib.unified_diff(before, now, f"{crate}, recorded", f"{crate}, now", lineterm=""))
    return changes and [*changes, "The public API changed. If that is meant, run .ci/api.py --record."]


def main() -> int:
    lines = [line for crate in CRATES for line in complaints(crate, listing(crate), "--record" in sys.argv)]
    for line in lines:
        print(line)
    return int(bool(lines))


if __name__ == "__main__":
    sys.exit(main())
