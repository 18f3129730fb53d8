"""The API against its own schema: a seeded sample of what long.py sends."""

from tests.conformance.sweeping import Sweep
from tests.courses.building import start


def test_no_request_gets_a_server_error_or_a_reply_that_the_schema_does_not_allow(world, impatient):
    sweep = Sweep(world)
    for operation in sweep.operations:
        sweep.walk(operation, share=0.08, most_roles=1)
    start(world.users["student"], world.running_exam)
    for operation in sweep.operations:
        sweep.send_examples(operation, "student")
    sweep.check()
    assert len(sweep.served) > 0.9 * len(sweep.operations), "Too few requests get past the refusals."
