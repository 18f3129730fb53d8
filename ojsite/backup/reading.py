"""Go through an archive and check all of it. `restore --check` does only this."""

import functools
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

from ojsite.backup import files
from ojsite.backup.archive import Damaged, Member, Reader
from ojsite.backup.databases import Rows
from ojsite.backup.manifest import fields_of, models_of, read_manifest, state_after
from ojsite.backup.telling import Result, Watcher
from ojsite.backup.values import Column

PART = re.compile(r"tables/(\w+)/[0-9]+\.jsonl")


class Reading:
    """The notes of its result tell of values that this site's database cannot hold."""

    def __init__(self, stream: IO[bytes], watcher: Watcher) -> None:
        self._members, self._watcher = iter(Reader(stream)), watcher
        if not (first := next(self._members, None)):
            raise Damaged("it holds nothing")
        self.manifest = read_manifest(first)
        self.result = Result(self.manifest)
        self.models = models_of(state_after(self.manifest.migrations, "The backup"))
        found = {name: sorted(table.columns) for name, table in self.manifest.tables.items()}
        due = {name: sorted(fields_of(model)) for name, model in self.models.items()}
        if odd := [name for name in found | due if found.get(name) != due.get(name)]:
            raise Damaged(f"its table {odd[0]!r} is not as its migrations make it")

    def go_through(
        self, insert: Callable[[str, list[str], Rows], None] | None = None, scratch: Path | None = None
    ) -> Result:
        counts, has_key = Counter[str](), False
        self._watcher.expect_rows(self.manifest.rows)
        for member in self._members:
            if (part := PART.fullmatch(member.name)) and (table := self.manifest.tables.get(part[1])):
                try:
                    columns = self._columns(part[1], member)
                    if insert:
                        insert(part[1], table.columns, zip(*columns, strict=True))
                except (ValueError, ArithmeticError, RecursionError) as error:
                    raise Damaged(f"{member.name} cannot be read ({str(error)[:200]})") from error
                counts[part[1]] += len(columns[0])
                self._watcher.did_rows(len(columns[0]))
                continue
            files.receive(member, scratch)
            if member.name == files.KEY:
                has_key = True
            else:
                self.result.files += 1
                self._watcher.did_file()
        for name, table in self.manifest.tables.items():
            if counts[name] != table.rows:
                raise Damaged(f"it holds {counts[name]:,} rows of {name}, and should hold {table.rows:,}")
        if not has_key:
            raise Damaged("it has no secret key")
        return self.result

    def _columns(self, name: str, member: Member) -> list[Sequence[Any]]:
        model, names = self.models[name], self.manifest.tables[name].columns
        rows = json.loads(b"[%b]" % member.read().rstrip(b"\n").replace(b"\n", b","))
        if set(map(type, rows)) != {list} or set(map(len, rows)) != {len(names)}:
            raise ValueError(f"each line must be a list of {len(names)} values")
        fields, key = fields_of(model), names.index(model._meta.pk.column or names[0])

        def unfit(column: str, place: int, reason: str) -> None:
            self.result.note(f"In {name}, {column} of row {rows[place][key]!r:.80} {reason}.")

        return [
            Column(fields[column]).prepare(values, functools.partial(unfit, column))
            for column, values in zip(names, zip(*rows, strict=True), strict=True)
        ]
