"""Which commands there are. It reads files and loads no settings, as those would make a data folder."""

import ast
from importlib.util import find_spec
from pathlib import Path

from terminal.cli import COMMANDS as CLIENT_COMMANDS

SOURCE_DIR = Path(__file__).resolve().parent.parent
APPS = ("ojsite", "accounts", "problems", "contests", "judge", "authoring", "teaching", "aiassist")
LIBRARIES = ("django", "allauth", "drf_spectacular", "rest_framework", "servestatic")


def site_commands() -> dict[str, Path]:
    paths = (path for app in APPS for path in sorted(SOURCE_DIR.glob(f"{app}/management/commands/[!_]*.py")))
    return {path.stem: path for path in paths if path.stem != "migrate"}  # Django's own, only made quicker


def library_commands() -> set[str]:
    folders = [Path(spec.origin).parent for name in LIBRARIES if (spec := find_spec(name)) and spec.origin]
    patterns = [f"{depth}management/commands/[!_]*.py" for depth in ("", "*/", "contrib/*/")]
    return {path.stem for folder in folders for pattern in patterns for path in folder.glob(pattern)}


def overview() -> str:
    site = {name: _first_sentence_of_help(path) for name, path in site_commands().items()}
    site = {"serve": site["serve"], **site, "changepassword": "Set a user's password."}
    width = max(map(len, site))

    def table(commands: dict[str, str]) -> str:
        return "\n".join(f"  {name:{width}}  {about}" for name, about in commands.items())

    return (
        "Assay, an online judge. Usage: assay COMMAND [OPTIONS]\n\n"
        f"To solve problems:\n{table(CLIENT_COMMANDS)}\n\n"
        f"To run a site:\n{table(site)}\n\n"
        "`assay COMMAND --help` gives a command's options. `assay help --commands` also lists Django's."
    )


def _first_sentence_of_help(path: Path) -> str:
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Assign(targets=[ast.Name("help")], value=ast.Constant(str(text))):
                return text.split(". ")[0].rstrip(".") + "."
    return ""
