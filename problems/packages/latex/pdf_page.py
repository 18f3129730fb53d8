"""Draw a PDF's first page as a PNG. A small PDF can ask for any amount of work, so a bounded child process does it."""

import subprocess
import sys
from dataclasses import dataclass

MAX_PDF_BYTES = 32 << 20
MAX_MEMORY_BYTES = 1 << 30
MAX_SECONDS = 10
MAX_SIDE_PX = 1600
PX_PER_POINT = 96 / 72


@dataclass(frozen=True)
class Picture:
    png: bytes
    printed_width_px: int  # the PNG itself is larger, to stay sharp when it is enlarged


def draw_first_page(pdf: bytes, seconds: float) -> Picture | None:
    """None for a PDF that is damaged, locked, or past a limit."""
    command = [sys.executable, "-P", __file__]
    try:
        child = subprocess.run(command, input=pdf, capture_output=True, timeout=min(seconds, MAX_SECONDS), check=True)
    except (subprocess.SubprocessError, OSError):
        return None
    width, _, png = child.stdout.partition(b"\n")
    return Picture(png, int(width))


def _draw() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))  # holds even if the parent is killed
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    import pypdfium2

    page = pypdfium2.PdfDocument(sys.stdin.buffer.read())[0]
    # White paper keeps black lines readable in the dark theme. Half a pixel less, because sizes are rounded up.
    bitmap = page.render(scale=(MAX_SIDE_PX - 0.5) / max(page.get_size()), fill_color=(255, 255, 255, 255))
    sys.stdout.buffer.write(b"%d\n" % max(1, round(page.get_width() * PX_PER_POINT)))
    bitmap.to_pil().save(sys.stdout.buffer, "PNG")


if __name__ == "__main__":
    _draw()
