"""Runs the examples in the README and the manual, a page at a time, in a copy of `examples/`.

A block whose fence says `no-run` is left out. A command on files that only the reader has is run
too, and must get as far as looking for them.
"""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support import FIXTURES, ROOT, command

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
NO_SUCH_FILE = re.compile(r"\(os error [23]\)")


def blocks(page, languages):
    fenced = re.findall(
        r"^```([^\n]*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )
    return [code for language, code in fenced if language in languages]


def commands(page):
    text = "".join(blocks(page, ["", "sh", "bash", "console"])).replace("\\\n", " ")
    lines = re.findall(
        r"^(?:\$ )?(?:sensedrift|cargo run --release --) ([^|>\n]*)", text, re.MULTILINE
    )
    return [shlex.split(line, comments=True) for line in lines]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    # A folder comes before a Hugging Face name, so this stands in for a 2 GB download.
    shutil.copytree(FIXTURES / "tiny-marked", tmp_path / "pierluigic" / "xl-lexeme")
    return tmp_path


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, ["python"])], ids=lambda p: p.name)
def test_python_examples(page, folder):
    (folder / "page.py").write_text("\n".join(blocks(page, ["python"])), encoding="utf-8")
    assert subprocess.run([sys.executable, "page.py"], cwd=folder, check=False).returncode == 0


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda p: p.name)
def test_commands(page, folder):
    for arguments in commands(page):
        ran = command(*arguments, cwd=folder, check=False)
        needs_own_files = ran.returncode == 1 and NO_SUCH_FILE.search(ran.stderr)
        if ran.returncode and (not needs_own_files or "examples/" in ran.stderr):
            pytest.fail(f"sensedrift {shlex.join(arguments)}\n{ran.stderr}")
