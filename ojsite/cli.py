"""The entry point of `manage.py` and of the installed `assay` command. Only a site's own commands load Django."""

import difflib
import os
import sys

from ojsite import __version__, commands
from terminal import cli as client
from terminal.exits import Exit
from terminal.inert import tell


def main() -> None:
    match sys.argv[1:]:
        case [] | ["help" | "-h" | "--help"]:
            print(commands.overview())
        case ["version" | "-V" | "--version"]:
            print(f"Assay {__version__}")
        case ["help", name] if name in client.COMMANDS:
            client.main([name, "--help"])
        case [name, *_] if name in client.COMMANDS:
            sys.exit(client.main(sys.argv[1:]))
        case [name, *_] if name == "help" or name in commands.site_commands() or name in commands.library_commands():
            manage()
        case [name, *_]:
            near = difflib.get_close_matches(name, [*client.COMMANDS, *commands.site_commands()], 1)
            advice = f"Did you mean {near[0]}?" if near else "`assay --help` lists them."
            tell(f"There is no command {name}. {advice}")
            sys.exit(Exit.USAGE)


def manage() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ojsite.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - the first use reads the settings
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
