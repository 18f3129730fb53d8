"""What a program cannot use up. Each one stops by itself, well above the limit that should stop it first."""

from dataclasses import replace

from judge.engine import plan
from judge.engine.cases import Case
from judge.engine.grade import Grading
from judge.engine.languages import LANGUAGES
from sandbox.steps import BUILD_MB, PROCESSES, SCRATCH_MB
from sandbox.stream import Stream


def test_processes_are_limited(grade):
    source = """
        #include <stdio.h>
        #include <unistd.h>
        int main() {
            int made = 0;
            for (int child; made < 400 && (child = fork()) >= 0; made++)
                if (!child) { sleep(3); return 0; }
            printf("%d", made);
        }
    """
    counts = [int(outcome.stdout) for outcome in grade(source, [b"", b""], "c", memory_mb=1024)]
    assert all(PROCESSES // 2 < count < PROCESSES for count in counts)


def test_scratch_space_is_limited(grade):
    source = """
        written = 0
        try:
            for number in range(200):
                with open(f"file{number}", "wb") as file:
                    written += file.write(bytes(1 << 20))
        except OSError:
            pass
        print(written >> 20)
    """
    (outcome,) = grade(source)
    assert SCRATCH_MB - 2 <= int(outcome.stdout) <= SCRATCH_MB


def test_the_number_of_files_is_limited(grade):
    (outcome,) = grade("import time\nfor number in range(20000): open(str(number), 'w').close()\ntime.sleep(1)")
    assert (outcome.verdict, outcome.note) == ("OLE", "The program made too many files.")


def test_memory_is_stopped_at_the_limit_not_just_found_too_high_afterwards(grade):
    source = """
        import time
        held = []
        for _ in range(60):
            held.append(b"x" * (10 << 20))
            time.sleep(0.02)
        print("all of it")
    """
    (outcome,) = grade(source, memory_mb=64)
    assert (outcome.verdict, outcome.stdout) == ("MLE", "")


def test_the_memory_of_all_processes_counts_together(grade):
    source = """
        import os, time
        for _ in range(3):
            os.fork()
        held = b"x" * (30 << 20)
        time.sleep(2)
    """
    assert grade(source, memory_mb=64)[0].verdict == "MLE"


def test_memory_is_seen_after_the_first_thread_has_ended(grade):
    source = """
        #include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        char *volatile held;
        void *work(void *_) { usleep(50000); memset(held = malloc(200 << 20), 1, 200 << 20); sleep(2); puts("kept"); }
        int main() { pthread_t thread; pthread_create(&thread, 0, work, 0); pthread_exit(0); }
    """
    (outcome,) = grade(source, language="c", memory_mb=64)
    assert (outcome.verdict, outcome.stdout) == ("MLE", "")


def test_memory_cannot_be_hidden_in_an_anonymous_file(grade):
    source = """
        import os
        file = os.memfd_create("hidden")
        for _ in range(200):
            os.write(file, bytes(1 << 20))
    """
    assert grade(source, memory_mb=64)[0].exception == "PermissionError"


def test_the_time_of_child_processes_counts(grade):
    source = """
        import os, time
        all_done, held_open = os.pipe()
        for _ in range(4):
            if not os.fork():
                while time.process_time() < 0.3:
                    pass
                os._exit(0)
        os.close(held_open)
        os.read(all_done, 1)
    """
    assert "CPU time" in grade(source, time_ms=500)[0].note


def test_a_program_that_stops_itself_is_ended(grade):
    source = """
        import os, signal, time
        if not os.fork():
            time.sleep(8)
            os.kill(os.getppid(), signal.SIGCONT)
        else:
            os.kill(os.getpid(), signal.SIGSTOP)
    """
    assert "wall-clock" in grade(source, time_ms=200)[0].note


def test_output_is_limited(grade):
    assert grade("for _ in range(50): print('x' * (1 << 20))")[0].verdict == "OLE"


ENDLESS_TEMPLATE = """
    template <int Depth, long Path> struct Tree : Tree<Depth - 1, 2 * Path>, Tree<Depth - 1, 2 * Path + 1> {};
    template <long Path> struct Tree<0, Path> {};
    Tree<14, 1> tree;
    int main() {}
"""


def test_the_compilers_time_is_limited(grade, monkeypatch):
    monkeypatch.setattr(plan, "COMPILE_LIMITS", replace(plan.COMPILE_LIMITS, cpu_ms=1000))
    assert "stopped at its limit of 1 seconds" in grade(ENDLESS_TEMPLATE, language="cpp")


def test_the_compilers_memory_is_limited(grade, monkeypatch):
    monkeypatch.setattr(plan, "COMPILE_LIMITS", replace(plan.COMPILE_LIMITS, memory_kb=64 * 1024))
    source = (
        "#define TEN(x) x,x,x,x,x,x,x,x,x,x\n#define K(...) TEN((__VA_ARGS__))\nint main() { K(K(K(K(K(K(0)))))); }"
    )
    assert "stopped at its limit of 64 MiB of memory" in grade(source, language="cpp")


def test_the_compilers_files_are_limited(grade):
    message = grade("char table[300 << 20] = {1};\nint main() { return table[0]; }", language="c")
    assert f"larger than the limit of {BUILD_MB} MiB" in message


def test_a_flood_on_standard_error_stays_in_the_sandbox_but_for_its_two_ends(grade, monkeypatch):
    received, read = [], Stream.read
    monkeypatch.setattr(
        Stream, "read", lambda self, size, deadline: (received.append(size), read(self, size, deadline))[1]
    )
    source = "import os\nos.write(2, b'first')\nfor _ in range(500): os.write(2, bytes(100_000))\nos.write(2, b'last')"
    (outcome,) = grade(source)
    assert (outcome.verdict, outcome.stderr[:5], outcome.stderr[-4:]) == ("AC", "first", "last")
    assert sum(received) < 1_000_000


def test_a_box_with_a_large_program_is_not_kept_for_later(pool):
    for size_mb, heavy in ((1, False), (20, True)):
        with pool.box() as box:
            source = f"char table[{size_mb} << 20] = {{1}};\nint main() {{ return table[1]; }}"
            list(Grading(box, plan.Plan(LANGUAGES["c"], source, plan.Allowance(1000, 256, 1024)), [Case(b"")]))
            assert box.is_heavy == heavy
