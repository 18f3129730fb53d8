"""The readings."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from django.utils.translation import gettext as _

from ojsite.operations.backlog import Backlog


class State(StrEnum):
    WORKING = "working"
    TROUBLED = "troubled"  # it takes no job, and says why
    SILENT = "silent"  # killed, or cut off from the database
    STOPPED = "stopped"


@dataclass(frozen=True)
class WorkerState:
    name: str
    queue: str
    state: State
    version: str
    slots: int
    busy: int
    seen_seconds_ago: float
    finished_seconds_ago: float | None
    trouble: str
    languages: list[str]
    finished: dict[tuple[str, str], int]  # since it started, by kind of job and outcome

    @property
    def is_alive(self) -> bool:
        return self.state in (State.WORKING, State.TROUBLED)


@dataclass(frozen=True)
class FailedSubmission:
    id: int
    url: str
    problem: str
    language: str
    finished_at: datetime
    cause: str


@dataclass(frozen=True)
class ModelUse:
    configured: bool
    requests: int
    tokens: int
    request_cap: int | None
    token_cap: int | None


@dataclass(frozen=True)
class Disk:
    free_bytes: int
    total_bytes: int


@dataclass(frozen=True)
class Concern:
    subject: str  # of its line in `doctor`
    cause: str  # one sentence
    cure: str
    grave: bool = False  # jobs are not getting done, or soon will not be


@dataclass(frozen=True)
class Readings:
    read_at: datetime
    trouble: str  # why nothing can be judged
    queues: list[Backlog]
    workers: list[WorkerState]
    recent_system_errors: int
    system_errors: list[FailedSubmission]
    model_use: ModelUse
    disk: Disk
    concerns: list[Concern] = field(default_factory=list)  # the gravest first

    def has_worker(self, queue: str) -> bool:
        return any(it.queue == queue and it.is_alive for it in self.workers)

    @property
    def well(self) -> bool:
        return not self.concerns

    @property
    def summary(self) -> str:
        return self.concerns[0].cause if self.concerns else _("All is well.")
