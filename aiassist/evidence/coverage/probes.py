"""Make each statement and test of a C, C++ or Java program note its number in a file when it is first reached.

So a crash or a time limit loses nothing, and the build can use the precompiled headers.
"""

from collections.abc import Sequence
from dataclasses import replace

from aiassist.evidence.crash.running import in_time
from aiassist.evidence.scene import Scene
from judge.engine.edits.edit import Edit, Host, Kind
from judge.engine.edits.plans import PRELUDE_FILE, SwitchedPlan
from judge.engine.edits.switching import switched
from judge.engine.framing import framed
from sandbox.steps import SCRATCH_FOLDER, Limits, Step, Write

NOTES = "assay-reached"
# The names are ours, so that they clash with no header and no macro.
C_PROBE = """
extern void *assay_open(const char *, const char *) __asm__("fopen");
extern int assay_print(void *, const char *, ...) __asm__("fprintf"), assay_close(void *) __asm__("fclose");
static char assay_seen[COUNT + 1];
__attribute__((noinline, cold)) static int assay_note(int host) {
    void *file = assay_open("PATH", "a");
    if (file) assay_print(file, "%d ", host), assay_close(file);
    return assay_seen[host] = 1;
}
#define assay_reach(host) (assay_seen[host] || assay_note(host))
"""
JAVA_PROBE = """
final class AssayLines {
    static final boolean[] SEEN = new boolean[COUNT + 1];
    static boolean reach(int host) {
        if (SEEN[host]) return true;
        try (var file = new java.io.FileOutputStream("PATH", true)) {
            file.write(java.lang.Integer.toString(host).concat(" ").getBytes());
        } catch (java.io.IOException ignored) {}
        return SEEN[host] = true;
    }
}
"""


class ProbedPlan(SwitchedPlan):
    """Hosts are numbered from 1, in the order given."""

    def __init__(self, scene: Scene, hosts: Sequence[Host]) -> None:
        code, rules, is_java = scene.code, scene.bench.rules, scene.code.language == "java"
        probe = (JAVA_PROBE if is_java else C_PROBE).replace("COUNT", str(len(hosts)))
        self._scene, self._probe = scene, probe.replace("PATH", f"{SCRATCH_FOLDER}/{NOTES}")
        unchanged = [Edit(host.start, host.start, "", 0, Kind.STATEMENT, host) for host in hosts]
        joined = switched(code.language, code.source, unchanged, "AssayLines.reach" if is_java else "assay_reach")
        whole = framed(replace(code, source=joined.source), rules).code
        super().__init__(
            replace(whole, source=whole.source + self._probe * is_java), rules.allowance_for(code.language)
        )

    def writes(self) -> list[Write]:
        return [
            replace(it, content=it.content + self._probe.encode()) if it.name == PRELUDE_FILE else it
            for it in super().writes()
        ]

    def compile_steps(self, limits: Limits, dialect: str = "") -> list[Step]:
        return super().compile_steps(in_time(limits, self._scene), dialect)
