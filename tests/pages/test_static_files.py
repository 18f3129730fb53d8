import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.test import RequestFactory

import ojsite
from ojsite.static_files import StaticFiles

SHEET = "/static/authoring/admin.css"
CONTENT = Path(f"{ojsite.__path__[0]}{SHEET}").read_bytes()


async def no_view(request):
    raise AssertionError(request.path)


def fetched(method="get", abandon=False, **headers):
    """The response, and what the event loop would have logged."""
    logged = []

    async def fetch():
        asyncio.get_running_loop().set_exception_handler(lambda _, context: logged.append(context))
        response = await StaticFiles(no_view)(getattr(RequestFactory(), method)(SHEET, headers=headers))
        if not abandon:
            return response
        # As when the client leaves: the stream has begun, and is held only by a cycle.
        cycle = [response, aiter(response) if response.streaming else None]
        cycle.append(cycle)
        if response.streaming:
            await anext(cycle[1])
        del response, cycle
        for _ in range(5):
            gc.collect()
            await asyncio.sleep(0.01)
        return None

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        return thread.submit(asyncio.run, fetch()).result(), logged


def test_a_download_that_is_abandoned_leaves_nothing_to_clean_up():
    assert fetched(abandon=True) == (None, [])


def test_a_static_file_comes_whole_in_part_or_not_at_all():
    whole, _ = fetched()
    assert (whole.content, whole["Content-Type"]) == (CONTENT, 'text/css; charset="utf-8"')
    assert fetched(Range="bytes=2-9")[0].content == CONTENT[2:10]
    assert fetched(If_None_Match=whole["ETag"])[0].status_code == 304
    head, _ = fetched("head")
    assert (head.content, head["Content-Length"]) == (b"", str(len(CONTENT)))
