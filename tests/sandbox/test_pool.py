import pytest

from sandbox.pool import MOST_SPENT_PER_SLOT, NoSandbox, Pool
from sandbox.steps import SandboxError
from tests.site import eventually


class FakeBox:
    alive, closed, is_heavy = True, False, False

    def is_alive(self):
        return self.alive

    def close(self):
        self.closed = True


class FakeBackend:
    def __init__(self):
        self.boxes, self.down = [], False

    def start(self):
        if self.down:
            raise SandboxError("the engine is down")
        self.boxes.append(box := FakeBox())
        return box


def test_a_box_is_used_once_then_destroyed_and_replaced():
    pool = Pool(backend := FakeBackend(), 2)
    used = []
    for _ in range(5):
        with pool.box() as box:
            used.append(box)
    assert len(set(used)) == 5
    eventually(lambda: len(backend.boxes) == 7 and all(box.closed for box in used))
    pool.close()
    assert all(box.closed for box in backend.boxes)


def test_while_a_box_is_in_use_only_a_heavy_one_is_destroyed_at_once():
    pool = Pool(backend := FakeBackend(), 2, reserve=3)
    eventually(lambda: len(backend.boxes) == 5)
    with pool.box():
        with pool.box() as light:
            pass
        with pool.box() as heavy:
            heavy.is_heavy = True
        assert (light.closed, heavy.closed, len(backend.boxes)) == (False, True, 5)
    eventually(lambda: light.closed and len(backend.boxes) == 8)
    pool.close()


def test_spent_boxes_do_not_pile_up_without_a_lull():
    pool = Pool(backend := FakeBackend(), 2)
    with pool.box():
        for _ in range(200):
            with pool.box():
                pass
        eventually(lambda: sum(not box.closed for box in backend.boxes) <= 1 + 2 + 2 * MOST_SPENT_PER_SLOT)
    pool.close()


def test_boxes_that_died_while_waiting_are_passed_over():
    pool = Pool(backend := FakeBackend(), 3)
    eventually(lambda: len(backend.boxes) == 3)
    for box in backend.boxes:
        box.alive = False
    with pool.box() as box:
        assert box.alive
    pool.close()


def test_an_engine_that_is_down_is_reported_and_its_return_is_noticed():
    (backend := FakeBackend()).down = True
    pool = Pool(backend, 2)
    with pytest.raises(NoSandbox, match="the engine is down"), pool.box():
        pass
    backend.down = False
    with pool.box() as box:
        assert box.alive
    pool.close()


def test_a_closed_pool_refuses_at_once():
    pool = Pool(FakeBackend(), 2)
    pool.close()
    with pytest.raises(NoSandbox, match="closed"), pool.box():
        pass
