"""`public-api.txt` lists the package's public names. It is only ever added to, which `POOL_RECORD=1` does."""

import dataclasses
import inspect
import os
import re
import runpy
import sys
from pathlib import Path
from types import ModuleType

import pool_sim
import pool_sim.envs
from pool_sim.envs._aec import PoolAECEnv

LISTING = Path(__file__).parents[1] / "public-api.txt"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([it.replace(annotation=it.empty) for it in parameters if it.name != "self"]))


def describe(name, thing):
    if inspect.isclass(thing):
        is_result = dataclasses.is_dataclass(thing) and thing.__dataclass_params__.init
        # Only the package makes results, so they may gain fields.
        yield name if is_result or thing is pool_sim.SceneWarning else name + signature(thing)
        members = {*vars(thing), *inspect.get_annotations(thing)}
        for member in sorted(it for it in members if not it.startswith("_")):
            yield from describe(f"{name}.{member}", getattr(thing, member, None))
    elif inspect.isfunction(thing) or inspect.ismethod(thing):
        yield name + signature(thing)
    elif isinstance(thing, (tuple, dict)):
        yield f"{name} = {' '.join(thing)}"
    else:
        yield name


def is_kept(old, new):
    """Whether a line has the old one's name, and all its words in order."""
    (name, *words), (new_name, *new_words) = (re.findall(r"[^\s(),]+", line) for line in (old, new))
    rest = iter(new_words)
    return name == new_name and all(word in rest for word in words)


def test_the_public_names_are_only_added_to(monkeypatch):
    # Only the cluster's own tests import Ray, after their settings.
    monkeypatch.setitem(sys.modules, "ray", ModuleType("ray"))
    modules = {"": vars(pool_sim), "cluster.": runpy.run_module("pool_sim.cluster"), "envs.": vars(pool_sim.envs)}
    things = {prefix + name: module[name] for prefix, module in modules.items() for name in module["__all__"]}
    things["envs.PoolAECEnv"] = PoolAECEnv
    lines = [line for name, thing in things.items() for line in describe(name, thing)]
    recorded = LISTING.read_text(encoding="utf-8").splitlines()
    lost = [old for old in recorded if old not in lines and not any(is_kept(old, new) for new in lines)]
    assert lost == [], "programs rely on these; keep them, and add new ones beside them"
    if os.environ.get("POOL_RECORD"):
        LISTING.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    else:
        assert recorded == lines, "run this again with POOL_RECORD=1"
