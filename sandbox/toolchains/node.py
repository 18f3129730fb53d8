"""What Node loads before a program."""

from pathlib import Path

# Node writes to a pipe without waiting, and process.exit() then drops whatever the pipe had no room for.
BLOCKING = """
for (const name of ["stdout", "stderr"]) {
  const { get } = Object.getOwnPropertyDescriptor(process, name);
  Object.defineProperty(process, name, {
    configurable: true,
    enumerable: true,
    get() {
      const stream = get.call(process);
      stream._handle?.setBlocking?.(true);
      Object.defineProperty(process, name, { configurable: true, enumerable: true, get });
      return stream;
    },
  });
}
"""


def prepare(folder: Path) -> None:
    (folder / "blocking.js").write_text(BLOCKING)
