"""Lets a Windows build under wine use a compiler of the host: `host_compiler.py GCC ARGUMENTS`.

wine can start a Linux program but cannot wait for one, so the exit status comes back in a file.
"""

import _winapi
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def on_host(argument):
    drives = f"{os.environ['WINEPREFIX']}/dosdevices"
    path = str(argument).replace("\\", "/")
    return re.sub(r"[A-Za-z]:/", lambda drive: f"{drives}/{drive[0].lower()}", path)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    command = shlex.join(map(on_host, sys.argv[1:]))
    script = f"""
        cd {shlex.quote(on_host(Path.cwd()))} && PATH=/usr/bin:/bin {command} >"$1/out" 2>"$1/err"
        echo $? >"$1/draft" && mv "$1/draft" "$1/status"
    """
    (folder / "run").write_bytes(script.encode())
    # subprocess would use the process's handle, and there is none.
    line = subprocess.list2cmdline(["/bin/sh", on_host(folder / "run"), on_host(folder)])
    _winapi.CreateProcess(None, line, None, None, False, 0, None, None, subprocess.STARTUPINFO())
    while not (folder / "status").exists():
        time.sleep(0.05)
    sys.stdout.buffer.write((folder / "out").read_bytes())
    sys.stderr.buffer.write((folder / "err").read_bytes())
    sys.exit(int((folder / "status").read_text()))
