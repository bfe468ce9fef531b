"""Signs a payload with a new key. Writes image.bin, and public_key.h for boot.c, in a folder."""

import argparse
import textwrap
from pathlib import Path

import pydilithium as dl


def signed_image(key: dl.PrivateKey, payload: bytes) -> bytes:
    return len(payload).to_bytes(4, "little") + key.sign(payload, b"firmware") + payload


def header(public_key: dl.PublicKey) -> str:
    numbers = textwrap.fill(", ".join(map(str, public_key.to_bytes())), 100)
    return (
        f'#define PARAMETER_SET "{public_key.params.name}"\n'
        f"static const uint8_t PUBLIC_KEY[] = {{\n{numbers}}};\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("payload", type=Path)
    parser.add_argument("folder", type=Path)
    levels = ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"]
    parser.add_argument("--params", choices=levels, default="ML-DSA-65")
    arguments = parser.parse_args()
    try:
        payload = arguments.payload.read_bytes()
        arguments.folder.mkdir(parents=True, exist_ok=True)
        with dl.PrivateKey.generate(arguments.params) as key:
            (arguments.folder / "image.bin").write_bytes(signed_image(key, payload))
            (arguments.folder / "public_key.h").write_text(header(key.public_key()))
    except OSError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
