"""The languages, as data. Paths under /opt/assay are made by `sandbox.toolchains`."""

import builtins
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from judge.engine import cpp_source, habits, java_source


@dataclass(frozen=True)
class Language:
    """A command is split at spaces. Its {fields} come from the limits (see `plan`) and from `read`."""

    id: str
    name: str
    file: str
    self_test: str  # prints the sum of two numbers, then exits with it
    compile: tuple[str, ...] = ()
    run: str = "/box/main"
    along: tuple[str, ...] = ()  # suffixes of the further files that are compiled with the source, as {more}
    built: str = "main"  # all that compiling makes and a run needs
    dialects: tuple[str, ...] = ()  # further options, tried in turn on a problem's own program that does not compile
    forks: str = ""  # the Python implementation that is forked, in place of both commands
    env: Mapping[str, str] = field(default_factory=dict)
    read: Callable[[str], Mapping[str, str]] = lambda source: {}  # may also give a `source` or a `refusal`
    runtime_mb: int = 0  # allowed on top of the memory limit
    out_of_memory: str = "(?!)"  # in standard error, after an allocation too large to be tried
    exception: str = "(?!)"  # finds the name of the one that ended the program
    exceptions: frozenset[str] = frozenset()  # the names that a hidden test may show


def _python(id: str, name: str, forks: str, runtime_mb: int, env: Mapping[str, str]) -> Language:
    return Language(
        id,
        name,
        "main.py",
        "import sys\ntotal = sum(map(int, input().split()))\nprint(total)\nsys.exit(total)\n",
        built="",
        forks=forks,
        env=env,
        read=habits.python,
        runtime_mb=runtime_mb,
        out_of_memory=r"(?m)^MemoryError\b",
        exception=r"(?m)^([A-Z]\w+)(?::|$)",
        exceptions=frozenset(name for name in vars(builtins) if name.endswith(("Error", "Iteration", "Exception"))),
    )


# PyPy would otherwise let garbage grow to most of what is alive, and further while it collects in steps.
_PYPY_COLLECTOR = {"PYPY_GC_MAX_DELTA": "{garbage_mb}MB", "PYPY_GC_INCREMENT_STEP": "1GB"}
_C_TEST = '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d\\n", a + b); return a + b; }'
# Older libraries brought these headers in with others, and old code relies on that.
_CPP_LENIENCE = "-fpermissive -Wno-narrowing -w -include cstdint -include limits -include stdexcept -include cstring"
_CPP_EXCEPTIONS = """bad_alloc bad_array_new_length bad_cast bad_function_call bad_optional_access bad_variant_access
    domain_error invalid_argument length_error logic_error out_of_range overflow_error range_error runtime_error"""
_JAVA_EXCEPTIONS = """ArithmeticException ArrayIndexOutOfBoundsException AssertionError ClassCastException
    ConcurrentModificationException EmptyStackException ExceptionInInitializerError IllegalArgumentException
    IllegalFormatConversionException IllegalStateException IndexOutOfBoundsException InputMismatchException IOException
    NegativeArraySizeException NoSuchElementException NullPointerException NumberFormatException OutOfMemoryError
    RuntimeException StackOverflowError StringIndexOutOfBoundsException UnsupportedOperationException"""
_GO_PANICS = ["index out of range", "slice bounds out of range", "integer divide by zero", "invalid memory address"]
_RUST_PANICS = ["index out of bounds", "attempt to divide by zero", "capacity overflow"]

LANGUAGES = {
    language.id: language
    for language in [
        _python("python", "Python 3", "python3", runtime_mb=0, env={}),
        _python("pypy", "PyPy 3", "pypy3", runtime_mb=64, env=_PYPY_COLLECTOR),
        Language(
            "c",
            "C",
            "main.c",
            _C_TEST,
            # By the newer rule, a plain `inline` function fails to link wherever the compiler chose to call it.
            compile=(
                "gcc -O2 -std=gnu17 -fgnu89-inline -DONLINE_JUDGE -pipe -fmax-errors=20 main.c {more}"
                " -o main {link} @/opt/assay/gcc/c",
            ),
            along=(".c",),
            read=habits.c,
        ),
        Language(
            "cpp",
            "C++",
            "main.cpp",
            "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; return a + b; }",
            compile=("{compiler} @/opt/assay/gcc/cpp -fmax-errors=20 main.cpp {more} -o main @/opt/assay/gcc/link",),
            along=(".cpp", ".cc", ".cxx", ".c++", ".C", ".c"),
            dialects=tuple(f"-std=gnu++{year} {_CPP_LENIENCE}" for year in (17, 14, 11, 23)),
            read=cpp_source.read,
            out_of_memory=r"instance of 'std::bad_alloc'",
            exception=r"instance of '(std::\w+)'",
            exceptions=frozenset(f"std::{name}" for name in _CPP_EXCEPTIONS.split()),
        ),
        Language(
            "java",
            "Java",
            "{file_class}.java",
            "class Main { public static void main(String[] args) { var in = new java.util.Scanner(System.in);"
            " int total = in.nextInt() + in.nextInt(); System.out.println(total); System.exit(total); } }",
            compile=("java @/opt/assay/java/compile -Xmaxerrs 20 -d classes {file_class}.java {more}",),
            along=(".java",),
            built="classes",
            # The old generation alone is as large as the limit, so that one array can fill it.
            # Compacting fully each time shortens the vain collections before an OutOfMemoryError.
            run="java @/opt/assay/java/run -Xms{heap_mb}m -Xmx{heap_mb}m -Xmn{young_mb}m -Xss{stack_kb}k"
            " -XX:MarkSweepAlwaysCompactCount=1 -DONLINE_JUDGE=true -cp /box/classes {main_class}",
            read=java_source.read,
            runtime_mb=128,
            out_of_memory=r"java\.lang\.OutOfMemoryError(?!: unable to create)",
            exception=r'(?m)^Exception in thread "[^"\n]*" java\.[a-z.]+(\w+)',
            exceptions=frozenset(_JAVA_EXCEPTIONS.split()),
        ),
        Language(
            "javascript",
            "JavaScript",
            "{script}",
            'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);'
            " console.log(a + b); process.exit(a + b);",
            compile=("node --check {script}",),
            built="",
            run="node --max-old-space-size={old_space_mb} --max-semi-space-size={semi_space_mb}"
            " --stack-size={stack_kb} --v8-pool-size=1 --require /opt/assay/node/blocking.js /box/{script}",
            read=habits.javascript,
            runtime_mb=64,
            out_of_memory=r"heap out of memory|Array buffer allocation failed|Invalid typed array length: \d",
            exception=r"(?m)^([A-Z]\w*)(?: \[\w+\])?: ",
            exceptions=frozenset({"Error", "RangeError", "ReferenceError", "SyntaxError", "TypeError"}),
        ),
        Language(
            "go",
            "Go",
            "main.go",
            'package main\nimport ("fmt"; "os")\n'
            "func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b); os.Exit(a + b) }",
            compile=(
                "/opt/assay/go/compile -p main -complete -dwarf=false -importcfg /opt/assay/go/packages main.go {more}",
                "/opt/assay/go/link -s -w -importcfg /opt/assay/go/packages -o main main.o",
            ),
            along=(".go",),
            # The collector would otherwise let the heap grow to twice what is alive.
            env={"GOMAXPROCS": "2", "GOMEMLIMIT": "{memory_mb}MiB"},
            runtime_mb=16,
            out_of_memory=r"fatal error: (runtime: )?(out of memory|cannot allocate memory)",
            exception=rf"(?m)^panic: runtime error: ({'|'.join(_GO_PANICS)})",
            exceptions=frozenset(_GO_PANICS),
        ),
        Language(
            "rust",
            "Rust",
            "main.rs",
            "fn main() { let line = std::io::read_to_string(std::io::stdin()).unwrap();"
            " let total: i32 = line.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum();"
            ' println!("{}", total); std::process::exit(total); }',
            compile=(
                "rustc -O --edition 2021 --cfg online_judge -C codegen-units=1 -C strip=debuginfo"
                " -C link-arg=@/opt/assay/gcc/link main.rs",
            ),
            env={"RUST_MIN_STACK": "{memory_mb}000000"},  # for threads, which would get 2 MiB
            out_of_memory=r"memory allocation of \d+ bytes failed",
            exception=rf"panicked at .*\n({'|'.join(_RUST_PANICS)})",
            exceptions=frozenset(_RUST_PANICS),
        ),
    ]
}
