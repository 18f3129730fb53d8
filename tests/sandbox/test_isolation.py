"""What a program cannot reach. Every attempt is aimed at a listener, file or process that the test itself made."""

import socket
import uuid

import pytest

from judge.engine.cases import Case

ATTEMPT = """
def attempt(name, action):
    try:
        action()
        print(name)
    except (OSError, ValueError):
        pass
"""


def attempts(*lines):
    """A program that prints the name of each attempt that succeeds, and then `done`."""
    return "\n".join(["import ctypes, os, resource, signal, socket", ATTEMPT, *lines, "print('done')"])


def test_a_program_cannot_connect_out(grade):
    name = f"\0assay-{uuid.uuid4()}"
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(name)
        unix.listen()
        (outcome,) = grade(
            attempts(
                f"attempt('tcp', lambda: socket.socket().connect({tcp.getsockname()}))",
                f"attempt('unix', lambda: socket.socket(socket.AF_UNIX).connect({name!r}))",
            )
        )
        for listener in (tcp, unix):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()
    assert outcome.stdout == "done\n"


def test_a_program_cannot_read_or_write_the_hosts_files(grade, open_folder):
    marker = open_folder / "marker"
    marker.write_text("the host's")
    marker.chmod(0o666)
    (outcome,) = grade(
        attempts(
            f"attempt('read', lambda: open('{marker}').read())",
            f"attempt('write', lambda: open('{open_folder}/new', 'w'))",
        )
    )
    assert outcome.stdout == "done\n"
    assert list(open_folder.iterdir()) == [marker]


def test_a_program_can_write_only_in_its_scratch_space(grade):
    (outcome,) = grade(
        attempts(
            "folders = [line.split()[1] for line in open('/proc/self/mounts')] + ['/var/tmp', '/dev/shm', '/box/..']",
            "for folder in sorted({f for f in folders if not f.startswith(('/proc', '/sys'))}):",
            "    attempt(folder, lambda: open(f'{folder}/left-by-a-test', 'x'))",
        )
    )
    assert outcome.stdout == "/tmp\ndone\n"


def test_a_program_cannot_change_itself_for_the_next_test(grade):
    (outcome,) = grade(
        attempts(
            "attempt('chmod', lambda: os.chmod('/box/main.py', 0o777))",
            "attempt('chmod folder', lambda: os.chmod('/box', 0o777))",
            "attempt('acl', lambda: os.setxattr('/box/main.py', 'user.note', b'1'))",
            "attempt('write', lambda: open('/box/main.py', 'a'))",
            "attempt('rename', lambda: os.rename('/box/main.py', '/box/other.py'))",
            "attempt('input', lambda: open('/proc/self/fd/0', 'a'))",
        )
    )
    assert outcome.stdout == "done\n"


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_a_forked_program_finds_no_other_test_and_no_answer_in_memory_or_files(grade, tmp_path, language):
    (answer := tmp_path / "answer").write_text("SECRET-0000-answer\n")
    source = r"""
        import ctypes, os, re, sys
        own = sys.stdin.buffer.read()
        os.write(2, own)
        ctypes.CDLL(None).mallopt(-1, 1 << 30)  # M_TRIM_THRESHOLD: the heap must not shrink once it is listed
        places = [own]
        for line in open("/proc/self/maps").readlines():
            span, modes = line.split()[:2]
            start, end = (int(address, 16) for address in span.split("-"))
            if modes.startswith("rw"):
                try:
                    places.append(ctypes.string_at(start, end - start))
                except MemoryError:
                    pass
        for folder in ("/box", "/tmp", "/proc/self/fd", "/proc/1/fd"):
            for name in range(20) if folder.endswith("fd") else os.listdir(folder):
                try:
                    places.append(os.read(os.open(f"{folder}/{name}", os.O_RDONLY | os.O_NONBLOCK), 1 << 20))
                except OSError:
                    pass
        print(*sorted({found.decode() for place in places for found in re.findall(rb"SECRET-(\d{4})", place)}))
        print("SECRET-" + own[7:11].decode())
    """
    cases = [Case(b"SECRET-%d " % number * (3000 - number), answer) for number in (1001, 2002, 2903)]
    outcomes = grade(source, cases, language, memory_mb=1024)
    assert [outcome.stdout.splitlines()[0] for outcome in outcomes] == ["1001", "2002", "2903"]


def test_no_file_is_left_for_the_next_test_or_submission(grade):
    source = """
        import os
        print(os.listdir("/tmp"))
        open("note", "w").write("x")
        os.symlink("/box", "link")
        for hide in (lambda: os.mkdir("unlisted", 0o300), lambda: os.umask(0o400), lambda: os.mkdir("masked")):
            try:
                hide()
            except OSError:
                pass
        for folder in ("unlisted", "masked"):
            if os.path.isdir(folder):
                open(f"{folder}/note", "w")
        for _ in range(2500):
            os.mkdir("deeper")
            os.chdir("deeper")
    """
    outcomes = grade(source, [b"", b""]) + grade(source)
    assert [(outcome.verdict, outcome.stdout) for outcome in outcomes] == [("AC", "[]\n")] * 3


def test_no_shared_memory_is_left_for_the_next_test(grade):
    source = """
        import ctypes
        libc = ctypes.CDLL(None)
        print(libc.shmget(4242, 0, 0) >= 0)
        libc.shmget(4242, 4096, 0o1666)
    """
    assert [outcome.stdout for outcome in grade(source, [b"", b""])] == ["False\n"] * 2


def test_no_process_is_left_for_the_next_test(grade):
    source = """
        import os, time
        print(sum(name.isdigit() for name in os.listdir("/proc")), flush=True)
        if not os.fork():
            os.setsid()
            os.closerange(0, 3)
            time.sleep(5)
    """
    assert [outcome.stdout for outcome in grade(source, [b"", b""])] == ["2\n"] * 2  # the runner and itself


def test_signals_do_not_reach_the_runner(grade):
    source = """
        import os, signal
        for number in signal.valid_signals():
            os.kill(1, number)
        print("sent")
    """
    assert [(outcome.verdict, outcome.stdout) for outcome in grade(source, [b"", b""])] == [("AC", "sent\n")] * 2


def test_a_program_cannot_trace_or_hinder_the_runner(grade):
    (outcome,) = grade(
        attempts(
            "if ctypes.CDLL(None).ptrace(0x4206, 1, 0, 0) == 0: print('seized')",
            "attempt('memory', lambda: open('/proc/1/mem', 'r+b'))",
            "attempt('limit', lambda: resource.prlimit(1, resource.RLIMIT_NOFILE, (100, 100)))",
            "attempt('priority', lambda: os.setpriority(os.PRIO_PROCESS, 1, 19))",
            "attempt('affinity', lambda: os.sched_setaffinity(1, [min(os.sched_getaffinity(1))]))",
            "attempt('oom', lambda: open('/proc/1/oom_score_adj', 'w'))",
        )
    )
    assert outcome.stdout == "done\n"


@pytest.mark.parametrize("language", ["python", "c"])
def test_a_program_cannot_speak_for_the_runner(grade, language):
    sources = {
        "python": r"""
            import os
            frame = b"r\0\0\0\x0b0 1 1 1 0 -"
            for number in range(1, 20):
                for descriptor in (lambda: number, lambda: os.open(f"/proc/1/fd/{number}", os.O_WRONLY)):
                    try:
                        os.write(descriptor(), frame)
                    except OSError:
                        pass
            os._exit(3)
        """,
        "c": r"""
            #include <unistd.h>
            int main() { for (int n = 1; n < 20; n++) write(n, "r\0\0\0\x0b" "0 1 1 1 0 -", 16); return 3; }
        """,
    }
    (outcome,) = grade(sources[language], language=language)
    assert (outcome.verdict, outcome.note) == ("RE", "The program ended with exit code 3.")


def test_a_program_has_no_capability_and_gains_none(grade):
    (outcome,) = grade(
        attempts(
            "status = dict(line.split(':') for line in open('/proc/self/status'))",
            "print(int(status['CapPrm'], 16), status['NoNewPrivs'].strip(), os.getuid() != 0)",
            "if ctypes.CDLL(None).unshare(0x10000000) == 0: print('user namespace')",
        )
    )
    assert outcome.stdout == "0 1 True\ndone\n"


def test_the_compiler_cannot_include_a_file_of_the_host(grade, open_folder):
    (marker := open_folder / "marker.h").write_text("#error MARKER_TEXT\n")
    marker.chmod(0o644)
    message = grade(f'#include "{marker}"\nint main() {{}}', language="cpp")
    assert "No such file" in message
    assert "MARKER_TEXT" not in message
