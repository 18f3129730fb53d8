"""The readings, and this process's traffic, as Prometheus's metrics."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from django.db import Error
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from ojsite.operations.readings import read
from ojsite.operations.shapes import Readings, State
from ojsite.operations.traffic import BOUNDS_SECONDS, TRAFFIC


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            readings = read()
        except Error:
            readings = None
        yield _gauge("database_up", "Whether the database answers.", "", [(readings is not None,)])
        yield _gauge("can_judge", "Whether /healthz is 200.", "", [(bool(readings and not readings.trouble),)])
        if readings:
            for part in (_site, _queues, _workers):
                yield from part(readings)
        yield from _traffic()


def _gauge(name: str, about: str, labels: str, rows: Iterable[tuple[object, ...]]) -> Metric:
    """A row is its labels and then its value, which is None where there is none."""
    family = GaugeMetricFamily(f"assay_{name}", about, labels=labels.split())
    for *names, value in rows:
        if isinstance(value, int | float):
            family.add_metric(list(map(str, names)), value)
    return family


def _site(readings: Readings) -> Iterator[Metric]:
    use, disk, grave = readings.model_use, readings.disk, sum(it.grave for it in readings.concerns)
    concerns = [("grave", grave), ("other", len(readings.concerns) - grave)]
    yield _gauge("concerns", "What the operations page lists at its top.", "severity", concerns)
    yield _gauge("recent_system_errors", "Submissions with SE in 15 minutes.", "", [(readings.recent_system_errors,)])
    yield _gauge("model_used", "Today's use of models.", "unit", [("requests", use.requests), ("tokens", use.tokens)])
    yield _gauge("model_cap", "The daily cap.", "unit", [("requests", use.request_cap), ("tokens", use.token_cap)])
    yield _gauge("disk_free_bytes", "Room on the data folder's disk.", "", [(disk.free_bytes,)])
    yield _gauge("disk_size_bytes", "The size of the data folder's disk.", "", [(disk.total_bytes,)])


def _queues(readings: Readings) -> Iterator[Metric]:
    for name, field, about in (
        ("jobs_queued", "queued", "Jobs that wait."),
        ("jobs_running", "running", "Jobs under way."),
        ("oldest_wait_seconds", "oldest_wait_seconds", "How long the oldest waiting job has waited."),
    ):
        yield _gauge(name, about, "queue class", [(it.queue, it.priority, vars(it)[field]) for it in readings.queues])
    for field, about in (("wait", "From queued to started."), ("work", "From started to finished.")):
        rows = [
            (it.queue, it.priority, percentile, seconds)
            for it in readings.queues
            if (spread := vars(it)[field])
            for percentile, seconds in ((50, spread.median_seconds), (95, spread.p95_seconds))
        ]
        yield _gauge(f"recent_{field}_seconds", about, "queue class percentile", rows)


def _workers(readings: Readings) -> Iterator[Metric]:
    alive = [it for it in readings.workers if it.is_alive]
    states = [
        (queue, state, sum(it.queue == queue and it.state == state for it in readings.workers))
        for queue in dict.fromkeys(it.queue for it in readings.queues)
        for state in State
    ]
    yield _gauge("workers", "Workers heard from in 5 minutes.", "queue state", states)
    yield _gauge("worker_slots", "Jobs that it can run.", "queue worker", [(w.queue, w.name, w.slots) for w in alive])
    yield _gauge("worker_busy", "Jobs that it runs.", "queue worker", [(w.queue, w.name, w.busy) for w in alive])
    yield _gauge(
        "worker_info", "Its version.", "queue worker version", [(w.queue, w.name, w.version, 1) for w in alive]
    )
    labels = ["queue", "worker", "kind", "outcome"]
    finished = CounterMetricFamily("assay_jobs_finished", "Jobs that a worker has finished.", labels=labels)
    for worker in readings.workers:
        for key, count in worker.finished.items():
            finished.add_metric([worker.queue, worker.name, *key], count)
    yield finished


def _traffic() -> Iterator[Metric]:
    counts = CounterMetricFamily("assay_http_requests", "Of this process.", labels=["route", "method", "status"])
    times = HistogramMetricFamily("assay_http_request_seconds", "Until the reply begins.", labels=["route"])
    bounds = [*(str(float(it)) for it in BOUNDS_SECONDS), "+Inf"]
    for route, traffic in TRAFFIC.copy().items():  # the event loop goes on writing
        for (method, status), count in traffic.replies.copy().items():
            counts.add_metric([route, method, str(status)], count)
        times.add_metric([route], list(zip(bounds, accumulate(traffic.buckets.copy()), strict=True)), traffic.seconds)
    yield from (counts, times)
