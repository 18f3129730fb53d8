"""Install the last commit as users do, as a wheel and from a git URL, and check the site that each one serves.

.venv/bin/python -m benchmarks.installs [wheel] [git]

pip chooses the dependencies' versions, as it would for a user. OJ_SANDBOX and DOCKER_HOST are passed on.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import Request

from sandbox.backend import HERE
from tests.site import OPENER, Site

ROOT = HERE.parent
SUM = "print(sum(map(int, input().split())))\n"
PAGES = ["/", "/problems/a-plus-b/", "/accounts/login/", "/admin/login/", "/study/library/", "/api/v1/docs/"]
LOADED_LATER = ["/static/vendor/codemirror/codemirror.js", "/static/vendor/katex/fonts/KaTeX_Main-Regular.woff2"]
# Words that only our own compiled catalogues hold: one of the pages', and one of the scripts', as JSON writes it.
IN_CHINESE = {"/": "题库", "/language/zh-hans.js": json.dumps("有文件未上传成功。")}
# The image is named by this, so an equal one means an equal build context.
CONTEXT = (
    "from sandbox.backend import *;"
    "print(fingerprint([HERE / 'Dockerfile', *files_of('toolchains'), *files_of('runner')]))"
)


def run(*command: str | Path, **options: object) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found!r}, and wanted {wanted!r}")


def megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6


class InstalledSite(Site):
    def __init__(self, folder: Path, assay: Path) -> None:
        super().__init__(folder)
        self.assay = assay
        passed = {name: value for name, value in self.env.items() if not name.startswith(("OJ_", "PYTHON", "DJANGO"))}
        self.env = passed | {name: self.env[name] for name in ("OJ_PORT", "OJ_SANDBOX") if name in self.env}
        self.env["XDG_CONFIG_HOME"] = str(folder / "config")

    def start(self, *command: str) -> subprocess.Popen:
        with (self.folder / "log").open("ab") as log:
            server = subprocess.Popen([self.assay, *command], env=self.env, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(server)
        return server

    def command(self, *arguments: str, stdin: str = "") -> str:
        return run(self.assay, *arguments, env=self.env, cwd=self.folder, input=stdin)


def check_site(site: InstalledSite, clone: Path) -> None:
    token = site.command("issue_token", "teacher", "--role", "teacher").split()[-1]
    site.command("login", site.url, stdin=token)
    (site.folder / "a_plus_b.py").write_text(SUM)
    expect("The verdict", site.command("submit", "a_plus_b.py").splitlines()[1].split()[0], "Accepted")

    static = set(LOADED_LATER)
    for path in PAGES:
        with OPENER.open(site.url + path, timeout=60) as reply:
            static.update(re.findall(r'(?:href|src)="(/static/[^"#]+)', reply.read().decode()))
    expect("Static files that are missing", [path for path in static if site.status(path) != 200], [])
    for path, words in IN_CHINESE.items():
        with OPENER.open(Request(site.url + path, headers={"Accept-Language": "zh-CN"}), timeout=60) as reply:
            expect(f"{path} is in Chinese", words in reply.read().decode(), True)

    limits = {path.parent.name: float(path.read_text()) for path in clone.glob("problems/starter/*/.timelimit")}
    expect("Starter problems", site.call(token, "problems/")["count"], len(limits))
    served = {slug: site.call(token, f"problems/{slug}/")["time_limit_ms"] / 1000 for slug in limits}
    expect("The limits in their dot files", served, limits)
    notes = len(list(clone.glob("aiassist/knowledge/notes/*.md")))
    expect("Notes", site.call(token, "documents/")["count"], notes)
    expect("A search finds something", bool(site.call(token, "knowledge/search/?q=binary+search")["results"]), True)
    hint = (clone / "aiassist/prompts/hint.txt").read_text()
    expect("A prompt", site.call(token, "prompts/hint/")["default"].strip(), hint.strip())
    python = site.assay.with_name("python")
    expect("The build context", run(python, "-c", CONTEXT, cwd=site.folder), run(python, "-c", CONTEXT, cwd=clone))
    print(f"  judged a submission; served {len(PAGES)} pages, {len(static)} static files, {len(limits)} problems,")
    print(f"  {notes} notes, a prompt and a page in Chinese; the sandbox's build context is whole")


def try_install(requirement: str, folder: Path, clone: Path) -> None:
    (folder / "site").mkdir(parents=True)
    venv, started = folder / "venv", time.monotonic()
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check", requirement, cwd=folder)
    print(f"  installed in {time.monotonic() - started:.0f} s; the environment has {megabytes(venv):.0f} MB")
    site = InstalledSite(folder / "site", venv / "bin/assay")
    site.command("--help")
    expect("Files that --help left", os.listdir(site.folder), [])
    try:
        started = time.monotonic()
        site.serve()
        print(f"  the first start took {time.monotonic() - started:.0f} s")
        check_site(site, clone)
    except BaseException:
        print(site.log[-3000:], file=sys.stderr)  # its folder is about to go
        raise
    finally:
        site.stop()


def main(ways: list[str]) -> None:
    if not set(ways) <= {"wheel", "git"}:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="assay-installs-") as name:
        scratch, clone = Path(name), Path(name, "clone")
        run("git", "clone", "--quiet", ROOT, clone)
        print("Commit", run("git", "rev-parse", "--short", "HEAD", cwd=clone).strip())
        if "wheel" in ways:
            started = time.monotonic()
            run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, clone)
            (wheel,) = scratch.glob("*.whl")
            print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB, built in {time.monotonic() - started:.0f} s")
            try_install(str(wheel), scratch / "wheel", clone)
        if "git" in ways:
            print("A git URL:")
            try_install(f"git+{clone.as_uri()}", scratch / "git", clone)


if __name__ == "__main__":
    main(sys.argv[1:] or ["wheel", "git"])
