"""Go's standard library, compiled ahead. Programs are then built by compiler and linker alone, with no cache."""

import os
import subprocess
from pathlib import Path


def prepare(folder: Path) -> None:
    def go(*arguments: str) -> str:
        env = {**os.environ, "GOCACHE": str(folder / "cache"), "CGO_ENABLED": "0", "GOTOOLCHAIN": "local"}
        return subprocess.check_output(["go", *arguments], env=env, text=True)

    packages = go("list", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "std")
    (folder / "packages").write_text(packages)
    for tool in ("compile", "link"):
        (folder / tool).symlink_to(go("tool", "-n", tool).strip())
