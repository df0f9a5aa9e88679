"""Shows that the suite can fail: seeds each fault of faults.yaml into a copy, and runs its test.

Exits with 0 only if each test passes without a fault, and fails with each of its faults.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import yaml
from witnesses import ROOT, NoVerdictError, passes

COPIED = ("generator", "spec", "templates", "tests/instructions", "tests/compile_fail")


@dataclass(frozen=True)
class Fault:
    name: str
    file: str
    find: str
    put: str
    test: str

    @property
    def needs_gpu(self) -> bool:
        return self.test.startswith("gpu ")

    def seeded(self, tree: Path) -> tuple[str, int]:
        """The faulty text, and how many places matched."""
        pattern = r"\s+".join(map(re.escape, self.find.split()))
        return re.subn(pattern, lambda _: self.put, (tree / self.file).read_text())


def load_faults() -> list[Fault]:
    by_file = yaml.safe_load(Path(__file__).with_name("faults.yaml").read_text())
    return [Fault(name, file, **entry) for file, faults in by_file.items() for name, entry in faults.items()]


def has_gpu() -> bool:
    return (
        bool(shutil.which("nvidia-smi"))
        and subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0
    )


def trial(original: Path, test: str, fault: Fault | None = None) -> str:
    """`passed`, `failed`, or why there is no verdict."""
    with tempfile.TemporaryDirectory(dir=original.parent) as folder:
        tree = Path(shutil.copytree(original, folder, dirs_exist_ok=True))
        if fault:
            (tree / fault.file).write_text(fault.seeded(tree)[0])
        try:
            return "passed" if passes(test, tree) else "failed"
        except NoVerdictError as error:
            return f"gave no verdict:\n{str(error)[-1500:]}"


def report(faults: list[Fault], original: Path, jobs: int) -> bool:
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        controls = {
            test: pool.submit(trial, original, test) for test in dict.fromkeys(f.test for f in faults)
        }
        trials = [pool.submit(trial, original, fault.test, fault) for fault in faults]
        for fault, future in zip(faults, trials, strict=True):
            control, result = controls[fault.test].result(), future.result()
            if control != "passed":
                verdict, note = "ERROR", f": without the fault, the test {control}"
            elif result in ("passed", "failed"):
                verdict, note = "caught" if result == "failed" else "MISSED", ""
            else:
                verdict, note = "ERROR", f": the test {result}"
            counts[verdict] += 1
            print(f"{verdict:7} {fault.name} ({Path(fault.file).name}; {fault.test}){note}", flush=True)
    print(f"{counts['caught']} of {len(faults)} caught")
    return counts["caught"] == len(faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="on 'TEST: NAME', such as '^gpu'")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        original = Path(folder, "original")
        for part in COPIED:
            shutil.copytree(ROOT / part, original / part, ignore=shutil.ignore_patterns("__pycache__"))
        for file in ("pyproject.toml", "tests/locations.py"):
            shutil.copy(ROOT / file, original / file)

        faults = load_faults()
        if stale := [fault for fault in faults if fault.seeded(original)[1] != 1]:
            sys.exit("\n".join(f"{f.file}: '{f.find}' does not occur exactly once ({f.name})" for f in stale))
        chosen = [fault for fault in faults if re.search(arguments.only, f"{fault.test}: {fault.name}")]
        runnable = chosen if has_gpu() else [fault for fault in chosen if not fault.needs_gpu]
        if len(runnable) < len(chosen):
            print(f"no GPU: {len(chosen) - len(runnable)} faults are not tried")
        if not runnable:
            sys.exit("no fault to try")
        return 0 if report(runnable, original, arguments.jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
