"""`pydilithium verify` on a small file, beside a four-line script, each as a new process."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pydilithium as dl

TITLE = "`pydilithium verify` on a small file, beside a four-line script"
_SCRIPT = """\
from cryptography.hazmat.primitives.serialization import load_pem_public_key
key = load_pem_public_key(open("public.pem", "rb").read())
key.verify(open("message.sig", "rb").read(), open("message", "rb").read())
print("message: OK")
"""


def race(round_count: int, level: int, names: list[str]) -> dict[str, list[float]]:
    """Seconds on the clock in each round. A name is `pydilithium-BACKEND`, or else the rival's."""
    program = shutil.which("pydilithium", path=sysconfig.get_path("scripts")) or "pydilithium"
    key, message = dl.PrivateKey.generate(f"ML-DSA-{level}"), os.urandom(1024)
    files = {"public.pem": key.public_key().to_pem(), "script.py": _SCRIPT.encode()}
    files |= {"message": message, "message.sig": key.sign(message)}

    def seconds(name: str, folder: str) -> float:
        # Installed packages have their bytecode, so ours must be allowed to write its own.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "script.py"]
        if name.startswith("pydilithium-"):
            environment["PYDILITHIUM_BACKEND"] = name.removeprefix("pydilithium-")
            command = [program, "verify", "-k", "public.pem", "message"]
        start = perf_counter()
        subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
        return perf_counter() - start

    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        rounds = [[seconds(name, folder) for name in names] for _ in range(round_count + 1)]
    # The first round fills the caches.
    return {name: [each[i] for each in rounds[1:]] for i, name in enumerate(names)}
