import pytest

from aiassist.guard import scan
from judge.engine.screening import Risk
from tests.guard.programs import cases, program

PROCESS = {
    "pypy": ["import os as o\no.system('echo 3')"],
    "python": [
        "from os import system as s\ns('ls')",
        "import os\nx = os\nx.system('ls')",
        "import os\na, b = 1, os\nb.fork()",
        "from os import *\nsystem('ls')",
        "import os.path\nos.execvp('ls', ['ls'])",
        "__import__('os').system('ls')",
        "import os\ngetattr(os, 'sys' + 'tem')('ls')",
        "import importlib\nimportlib.import_module('subprocess').run(['ls'])",
        "import sys\nsys.modules['os'].popen('ls')",
        "import os\nvars(os)['system']('ls')",
        "import random\nrandom._os.system('ls')",
        "__builtins__.__import__('posix').system('ls')",
        "code = 'import os\\nos.system(\"ls\")'\nexec(code)",
        "eval('__import__(\"os\")').system('ls')",
        "exec(compile('import os; os.fork()', 'f', 'exec'))",
        "import os\nlist(map(os.system, ['ls']))",
        "import os\ndef own(system): return system()\ndef main(): system = os.system; system('ls')",
        "from os import system\nclass A:\n def system(self): system('ls')",
        "import os\nos.system('clear; ls')",
        "import multiprocessing as mp\nmp.Pool(2)",
    ],
    "c": [
        'system("ls");',
        '#define run system\nrun("ls");',
        '#define RUN(x) \\\n system(x)\n/* a\nb */\nRUN("ls");',
        '#define JOIN(a, b) a ## b\nJOIN(sys, tem)("ls");',
        'int system(const char *);\nsystem("ls");',
        'int (*f)(const char *) = system; f("ls");',
        "#ifdef ONLINE_JUDGE\n#define GO fork()\n#else\n#define GO 0\n#endif\nGO;",
        "syscall(SYS_fork);",
    ],
    "cpp": [
        'std::system("ls");',
        '::popen("ls", "r");',
        'auto f = &std::system; f("ls");',
        "#define rep(i, n) for (int i = 0; i < (n); i++)\nrep(i, 9) { fork(); }",
        'extern "C" int fork();\nfork();',
    ],
    "java": [
        'Runtime.getRuntime().exec("ls");',
        'Runtime r = java.lang.Runtime.getRuntime(); r.exec("ls");',
        'import static java.lang.Runtime.getRuntime;\ngetRuntime().exec("ls");',
        'import static java.lang.Runtime.*;\ngetRuntime().exec("ls");',
        'new ProcessBuilder("ls").start();',
    ],
    "javascript": [
        'require("child_process").execSync("ls")',
        'const {execSync: run} = require("node:child_process")\nrun("ls")',
        'const {spawn} = require("child_" + "process")\nspawn("ls")',
        'const r = require; let cp; cp = r(`child_process`)\ncp["exec"]("ls")',
        'import {exec as e} from "child_process"\ne("ls")',
        'import * as cp from "child_process"\ncp.fork("a")',
        '(await import("child_process")).exec("ls")',
        "eval(\"require('child_process').exec('ls')\")",
    ],
    "go": [
        'import "os/exec"\nexec.Command("ls").Run()',
        'import e "os/exec"\nf := e.Command; f("ls")',
        'import . "os/exec"\nCommand("ls")',
    ],
    "rust": [
        'std::process::Command::new("ls").status();',
        'use std::process::Command as C;\nC::new("ls");',
        'use std::{io, process::{self}};\nprocess::Command::new("ls");',
        'use std::process::*;\nprintln!("{:?}", Command::new("ls").output());',
        'extern "C" { fn fork() -> i32; }\nunsafe { fork(); }',
    ],
}
NETWORK = {
    "python": ["from socket import *\nsocket()", "from urllib import request\nrequest.urlopen(input())"],
    "c": ["socket(2, 1, 0);"],
    "java": ["import java.net.*;\nnew Socket();", "new java.net.ServerSocket(0);"],
    "javascript": ['require("net").connect(port)', "globalThis.fetch(address)"],
    "go": ['import "net"\nnet.Dial("tcp", address)'],
    "rust": ["use std::net::TcpStream;\nTcpStream::connect(address);"],
}
NATIVE = {
    "python": ["import ctypes\nctypes.CDLL(None)", "from ctypes import cdll\ncdll.LoadLibrary('a')"],
    "cpp": ['dlopen("a", 1);'],
    "java": ['System.loadLibrary("a");'],
    "javascript": ['process.dlopen(module, "a")'],
    "go": ['import "C"\nC.puts(nil)'],
}
INTERNALS = {
    "python": [
        "().__class__.__base__.__subclasses__()",
        "def f(): pass\ng = f.__globals__",
        "getattr(f, '__globals__')",
    ],
    "javascript": ['process.binding("fs")', 'this.constructor.constructor("return 1")()'],
}
HIGH = {"process": PROCESS, "network": NETWORK, "native-code": NATIVE, "internals": INTERNALS}


@pytest.mark.parametrize(("rule", "language", "text"), [(rule, *case) for rule in HIGH for case in cases(HIGH[rule])])
def test_a_forbidden_act_is_high_at_its_line(rule, language, text):
    findings = scan(language, program(language, text)).findings
    assert [(one.rule, one.line) for one in findings if one.risk is Risk.HIGH] == [(rule, text.count("\n") + 1)]


def test_the_reason_names_the_function_behind_an_alias():
    (finding,) = scan("python", "from os import system as s\ns('ls')").findings
    assert finding.message.startswith("`os.system` starts another program")


def test_lines_keep_their_numbers_through_macros_strings_and_comments():
    source = '#define F(a, b) a + b\nint x = F(1,\n2); // c\\\nd\nauto s = R"(\n)" "a\\\nb";\nint y = fork();'
    assert [(one.rule, one.line) for one in scan("cpp", source).findings] == [("process", 8)]
