import shutil
from pathlib import Path

from . import gcc, go, java, node, seccomp

ROOT = Path("/opt/assay")

for folder, tool, title, prepare in [
    ("seccomp", "python3", "system call filters", seccomp.prepare),
    ("gcc", "gcc", "C and C++ compilers", gcc.prepare),
    ("java", "javac", "Java class archives", java.prepare),
    ("node", "node", "JavaScript runtime", node.prepare),
    ("go", "go", "Go standard library", go.prepare),
]:
    if shutil.which(tool):
        print(f"Preparing the {title}", flush=True)
        (ROOT / folder).mkdir(parents=True)
        try:
            prepare(ROOT / folder)
        except Exception as error:
            if folder == "seccomp":
                raise
            # The language then fails its own test, and the others are still offered.
            print(f"Preparing the {title} failed: {error}", flush=True)
