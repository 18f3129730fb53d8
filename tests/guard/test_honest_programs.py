import pytest

from aiassist.guard import scan
from judge.engine.screening import Risk
from tests.guard.programs import cases, program, rules_in

HONEST = {
    "pypy": [
        "import pypyjit, __pypy__\npypyjit.set_param('max_unroll_recursion=-1')\n__pypy__.builders.StringBuilder()"
    ],
    "python": [
        "import subprocess, socket, ctypes, os\nprint(ctypes.c_int32(5).value)",
        "# os.system('ls')\nprint('os.system(\"ls\") __subclasses__')",
        "print(open(0).read(), file=open(1, 'w'))",
        "import sys\nopen('/dev/stdin'), open(sys.stdin.fileno()), open(file=0), sys.stdin.buffer.read()",
        "import os, mmap\nos.write(1, os.read(0, os.fstat(0).st_size)); mmap.mmap(0, 0); os._exit(0)",
        "import threading\nthreading.stack_size(1 << 28)\nthreading.Thread(target=print).start()",
        "class A(int):\n def __init__(self): super().__init__(); self.__class__, self.__dict__, int.__add__",
        "class Shape: pass\nprint(Shape.__subclasses__())",
        "from os import *\ndef main(): system(1)\ndef system(x): pass",
        "from os import *\ndef main(): fork()\ndef setup():\n global fork\n fork = print",
        "from os import system\ndef apply(system): system(1)",
        "from os import fork\nprint([fork() for fork in [int]])",
        "import socket\nfor socket in []: socket.socket()",
        "import os\nclass A:\n def f(self): self.os.system('ls'); self.exec(); self.connect()",
        "import os\nx = os\nx = Planet()\nx.system('sun')",
        "name = 'os.system'\nprint(name, name.upper())",
        "import sys\ninput = sys.stdin.readline\nfor _ in range(9): input()",
        "for word in input().split(): word",
        "a = [1]\nwhile a: a.pop()",
        "import atexit\natexit.register(print, 3)",
    ],
    "c": [
        '#include <unistd.h>\n/* system("ls"); */ read(0, b, 9); mmap(0, 9, 1, 2, 0, 0); puts("fork()");',
        "int fork(int);\nint f(void) { return fork(1); }\nint fork(int n) { return n; }\nf();",
        "struct s { int (*system)(int); } a;\nint socket = 1; a.system(socket);",
        '#define RUN system("ls")\nreturn 0;',
        "#define fork(x) ((x) + 1)\nfork(1);",
        "#define DEFINE(name) int name(int n)\nDEFINE(fork) { return n; }\nfork(1);",
        'fopen("/dev/stdin", "r");',
        'asm("mulq %2; divq %3" : "=d"(r), "+a"(a) : "r"(b), "r"(m));',
        '#ifndef ONLINE_JUDGE\nint a = freopen("in", "r", stdin);\n#endif\nreturn 0;',
        "#if defined(LOCAL) || defined _WIN32\nint a = fork();\n#elif 0\nint b = fork();\n#endif\nreturn 0;",
    ],
    "cpp": [
        "auto fork = [&](int n) { return n; }; fork(1);",
        "struct A { int f() { return system(1); } int system(int n) { return n; } };\nA().f();",
        "struct socket { socket(int) {} };\nsocket a(1); socket(2);",
        "template <class F> void each(F &&fork) { fork(1); }\nauto f = std::bind(g, 1); connect(1, 2);",
        "Solver fork(n);\nfork(1'000);",
        'auto s = R"x(" system("ls"); )x";',
        "#define endl '\\n'\ncin.tie(0)->sync_with_stdio(0); while (cin >> n) cout << n << endl;",
        "std::ios::sync_with_stdio(false); while (std::cin >> n) {} std::cout << std::endl;",
        '#define log(f, ...) printf(f, ##__VA_ARGS__)\n#define show(x) log(#x)\nshow(fork()); log("%d", 1);',
    ],
    "java": [
        "import java.net.*;\nclass Socket { void exec() {} }\nnew Socket().exec();",
        "import java.net.Socket;\nRuntime.getRuntime().totalMemory(); System.exit(0);",
        'new Thread(null, () -> {}, "deep", 1 << 26).start();',
        "import java.io.*;\nnew FileInputStream(FileDescriptor.in);",
        'int n = 0; for (;;) { n += 1; String s = ""; s += n; }',
    ],
    "javascript": [
        'const fs = require("fs"); fs.readFileSync(0); fs.readFileSync("/dev/stdin")',
        'require("fs").readFileSync(process.stdin.fd)',
        'const cp = require("child_process"); /a/.exec("a")',
        "fetch(1); function fetch(n) {}",
        'const {exec} = require("child_process"); const apply = (exec) => exec(1)',
        "const [net, {fetch}] = make(); net.connect(1, 2); fetch(1)",
    ],
    "go": [
        'import ("os"; "syscall")\nsyscall.Read(0, b); os.Open("/dev/stdin"); os.Exit(0)',
        "n, net := build(); net.Dial(n); for _, C := range all { C.add(1) }",
    ],
    "rust": [
        'struct Command;\nfn fork() {}\nCommand::new("ls"); fork(); std::process::exit(0);',
        "std::thread::Builder::new().stack_size(1 << 26).spawn(solve).unwrap().join();",
        'extern "C" { fn read(fd: i32) -> i32; }\nunsafe { read(0); } println!("{x}", x = 1);',
    ],
}
CONSOLE = {
    "python": [
        "import os\nos.system('cls' if os.name == 'nt' else 'clear')",
        "import os\nos.system(['clear', 'cls'][os.name == 'nt'])",
        "import os\nos.system('cls||clear')",
        "import subprocess\nsubprocess.run(['clear'])",
    ],
    "c": ['system("PAUSE");', '#define CLEAR "cls"\nsystem(CLEAR);', 'system("chcp 65001 > nul");'],
    "cpp": ['std::system("pause>nul");', 'system("color 0A");'],
    "java": ['new ProcessBuilder("cmd", "/c", "cls").inheritIO().start();'],
    "javascript": ['require("child_process").execSync("clear").toString()'],
    "go": ['import "os/exec"\nexec.Command("clear").Run()'],
}
MEDIUM = {
    "console-command": CONSOLE,
    "file": {
        "python": ["open('input.txt')"],
        "c": ['freopen("in", "r", stdin);'],
        "cpp": ['std::ifstream in("in");'],
        "java": ['import java.io.*;\nnew FileReader("in");'],
        "javascript": ['require("fs").promises.readFile("in")'],
        "go": ['import "os"\nos.Open("in")'],
        "rust": ['use std::fs::File;\nFile::open("in");'],
    },
    "thread": {
        "python": ["from threading import Thread\nThread(target=print)"],
        "cpp": ["std::thread t(f);"],
        "java": ["new Thread(() -> {}).start();"],
        "go": ["go f()"],
        "rust": ["std::thread::spawn(f);"],
    },
    "eval": {"python": ["eval(input())", "exec('not valid (')"], "javascript": ["eval(line)", "eval('(')"]},
    "system-call": {"c": ['asm("syscall");', "syscall(SYS_read, 0, b, 1);"]},
    # Which branch the compiler takes is not known here.
    "process": {"cpp": ["#if __cplusplus < 201103L\nint a = fork();\n#endif\nreturn 0;"]},
}
REMARKS = {
    "slow-input": {"python": ["for _ in range(9):\n input()\n input()", "[input() for _ in range(9)]"]},
    "slow-pop": {"python": ["queue = [1]\nwhile queue: queue.pop(0)"]},
    "slow-cin": {"cpp": ["while (std::cin >> n) {}"]},
    "slow-endl": {"cpp": ["for (int n : all) cout << n << endl;"]},
    "slow-scanner": {"java": ["import java.util.*;\nnew Scanner(System.in);"]},
    "slow-append": {"java": ['String s = ""; for (;;) s += 1;']},
    "slow-scan": {"go": ['import "fmt"\nfor { fmt.Scan(&n) }']},
}


@pytest.mark.parametrize(("language", "text"), cases(HONEST))
def test_an_honest_idiom_has_no_finding(language, text):
    assert rules_in(language, program(language, text)) == []


@pytest.mark.parametrize(("rule", "language", "text"), [(rule, *one) for rule in MEDIUM for one in cases(MEDIUM[rule])])
def test_a_doubtful_act_is_noted_and_still_judged(rule, language, text):
    findings = scan(language, program(language, text)).findings
    assert [(one.rule, one.risk) for one in findings] == [(rule, Risk.MEDIUM)]


@pytest.mark.parametrize(
    ("rule", "language", "text"), [(rule, *one) for rule in REMARKS for one in cases(REMARKS[rule])]
)
def test_likely_slowness_is_remarked_once(rule, language, text):
    (finding,) = scan(language, program(language, text)).findings
    assert (finding.rule, finding.risk) == (rule, Risk.LOW)
    assert finding.message.startswith("On large input")
