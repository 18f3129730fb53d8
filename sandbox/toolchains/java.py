"""Class-data archives for javac and for programs, which spare each start of the JVM most of its class loading."""

import subprocess
import tempfile
from pathlib import Path

JVM_OPTIONS = " ".join(
    [
        "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -Xlog:disable -Dfile.encoding=UTF-8",
        # Thread pools of a fixed size, or a machine with many cores would exceed the limit on processes.
        "-XX:+UseSerialGC -XX:ActiveProcessorCount=2 -XX:-UseContainerSupport -XX:-UsePerfData",
        "-XX:ArchiveRelocationMode=0",  # moving the archive to a random address would copy all of it
        "-XX:CompileThresholdScaling=5",  # or a third of a short run goes on compiling code that is already done with
    ]
)
JAVAC = ["com.sun.tools.javac.Main", "-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline"]
TRAINING = Path(__file__).with_name("Training.java")


def prepare(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _archive(folder / "compile", "-XX:TieredStopAtLevel=1 -Xss64m -Xmx768m", [*JAVAC, "-d", scratch, str(TRAINING)])
        with (folder / "compile").open("a") as options:
            options.write(" ".join(JAVAC))
        _archive(folder / "run", "", ["-cp", scratch, "Training"])


def _archive(options_file: Path, options: str, training: list) -> None:
    classes, archive = f"{options_file}.classes", f"{options_file}.jsa"
    java = ["java", *JVM_OPTIONS.split(), *options.split()]
    subprocess.run(
        [*java, "-Xshare:off", f"-XX:DumpLoadedClassList={classes}", *training],
        input=b"3 4 5.5 word\nline\n",
        stdout=subprocess.DEVNULL,
        check=True,
    )
    # Only G1 can write objects into an archive, though the serial collector can load them.
    dump = ["java", "-XX:+UseG1GC", "-Xmx128m", "-Xshare:dump", f"-XX:SharedClassListFile={classes}"]
    subprocess.run([*dump, f"-XX:SharedArchiveFile={archive}"], stdout=subprocess.DEVNULL, check=True)
    options_file.write_text(f"{JVM_OPTIONS} {options} -XX:SharedArchiveFile={archive}\n")
