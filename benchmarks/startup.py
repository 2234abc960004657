"""What `import roundel` adds to `import numpy`."""

import subprocess
import sys
import tempfile

from harness import duration, report

CODE = """
import time
start = time.perf_counter()
import numpy
middle = time.perf_counter()
import roundel
print(middle - start, time.perf_counter() - middle)
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:  # for bytecode, which an installed package has
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c", CODE]
        runs = [subprocess.check_output(command).split() for _ in range(15)]
    base, extra = (min(map(float, times)) for times in zip(*runs, strict=True))
    report(
        "import roundel", f"{duration(extra)} after NumPy's {duration(base)}", "30 ms", extra < 0.03
    )
