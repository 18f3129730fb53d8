"""The archive's first member: its version, and the state of the database that the rows come from."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Field as ModelField
from django.db.models import Model
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from ojsite.backup.archive import BackupError, Damaged, Member

MANIFEST = "assay-backup.json"
VERSION = 1  # every earlier one must stay readable

Migration = tuple[str, str]
Models = dict[str, type[Model]]
Shape = TypeVar("Shape", bound=BaseModel)


class Table(BaseModel):
    columns: list[str]
    rows: int = Field(ge=0)
    last_id: int = Field(0, ge=0, lt=1 << 63)  # the highest that was ever given out, perhaps to a deleted row


class Versioned(BaseModel):
    version: int = Field(ge=1)


class Manifest(Versioned):
    made_at: AwareDatetime
    migrations: list[Migration] = Field(min_length=1)
    tables: dict[str, Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def read_manifest(member: Member) -> Manifest:
    if member.name != MANIFEST:
        raise BackupError(f"This is no backup of Assay: it does not begin with {MANIFEST}.")
    content = member.read()
    if (version := _parse(Versioned, content).version) > VERSION:
        raise BackupError(
            f"The backup has format {version}, and this Assay reads up to format {VERSION}. Update Assay first."
        )
    return _parse(Manifest, content)


def _parse(shape: type[Shape], content: bytes) -> Shape:
    try:
        return shape.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise Damaged(f"{MANIFEST} is wrong at {list(first['loc'])} ({first['msg']})") from error


def state_after(migrations: Iterable[Migration], whose: str) -> ProjectState:
    loader, applied = MigrationLoader(None), set(migrations)
    if unknown := sorted(applied - set(loader.graph.nodes)):
        names = ", ".join(repr(".".join(key)) for key in unknown[:10])
        raise BackupError(f"{whose} comes from a newer Assay, which has the migrations {names}. Update Assay first.")
    if any(parent.key not in applied for key in applied for parent in loader.graph.node_map[key].parents):
        raise BackupError(f"{whose} lacks a migration that another one needs.")
    return loader.project_state(sorted(applied))


def models_of(state: ProjectState) -> Models:
    """By table, with those of many-to-many relations."""
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def fields_of(model: type[Model]) -> dict[str, ModelField]:
    return {str(field.column): field for field in model._meta.local_concrete_fields if not field.generated}


def counted_column(model: type[Model]) -> str | None:
    """The one whose values the database gives out."""
    return counter.column if (counter := model._meta.auto_field) else None
