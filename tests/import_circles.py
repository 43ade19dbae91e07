"""Fails if the source files of a crate import each other in a circle. Cargo forbids that only between crates.

A file that merely declares or re-exports another does not depend on it, and tests may import anything.
"""

import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^\s*(pub\S* )?use ([^;]*);", re.MULTILINE)
PATH = re.compile(r"\b\w+(?:::\w+)+")
INNERMOST_GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")


def imported(tree: str) -> list[Module]:
    """The paths of a `use` tree, such as `a::{b, c::d}`."""
    while group := INNERMOST_GROUP.search(tree):
        paths = [group[1] + name.strip() for name in group[2].split(",") if name.strip()]
        tree = tree[: group.start()] + ",".join(paths) + tree[group.end() :]
    return [tuple(path.split(" as ")[0].strip().split("::")) for path in tree.split(",")]


def sources(root: Path) -> dict[Module, str]:
    """The code of each module of a crate, without its comments and tests."""
    modules = {}
    for file in root.parent.rglob("*.rs"):
        if file == root or not file.name.endswith(("tests.rs", "main.rs")):
            name = file.relative_to(root.parent).with_suffix("").parts
            code = file.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0]
            modules[name[:-1] if file == root or file.name == "mod.rs" else name] = re.sub("//.*", "", code)
    return modules


def definer(modules: dict[Module, str], module: Module, path: Module) -> Module | None:
    """The module that defines what `module` calls `path`, unless it is of another crate."""
    if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in modules:
        return None
    for name in path:
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif (*module, name) in modules:
            module = (*module, name)
        elif name != "self":
            passed_on = (own for use in USE.finditer(modules[module]) for own in imported(use[2]) if own[-1] == name)
            return next((definer(modules, module, own) for own in passed_on if own != path), module)
    return module


def dependencies(modules: dict[Module, str], module: Module) -> set[Module]:
    code = modules[module]
    paths = [path for use in USE.finditer(code) if not use[1] for path in imported(use[2])]
    paths += [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]
    return {found for path in paths if (found := definer(modules, module, path)) is not None} - {module}


def main() -> int:
    manifests = subprocess.check_output(["git", "ls-files", "*/Cargo.toml"], text=True).split()
    status = 0
    for folder in (Path(manifest).with_name("src") for manifest in manifests):
        root = next((file for file in (folder / "lib.rs", folder / "main.rs") if file.exists()), None)
        modules = sources(root) if root else {}
        try:
            TopologicalSorter({module: dependencies(modules, module) for module in modules}).prepare()
        except CycleError as error:
            print(f"{folder}:", " <- ".join("/".join(module) or "the root" for module in error.args[1]))
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
