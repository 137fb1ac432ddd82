"""Lets this Python import sensedrift from the checkout, with the module that Cargo last built.

`maturin develop` would compile it all again, as it leaves out the tests' features.
"""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILT, IMPORTED = {
    "win32": ("sensedrift_python.dll", "_native.pyd"),
    "darwin": ("libsensedrift_python.dylib", "_native.abi3.so"),
}.get(sys.platform, ("libsensedrift_python.so", "_native.abi3.so"))


def main() -> None:
    if sys.prefix == sys.base_prefix:
        sys.exit("run this with the Python of a virtual environment")
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    target = Path(json.loads(subprocess.check_output(command, cwd=ROOT))["target_directory"])
    module = ROOT / "python" / "sensedrift" / IMPORTED
    # Writing into a library that some process has loaded would crash it.
    module.unlink(missing_ok=True)
    shutil.copy(target / "release" / BUILT, module)
    link = Path(sysconfig.get_path("purelib"), "sensedrift.pth")
    link.write_text(f"{ROOT / 'python'}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
