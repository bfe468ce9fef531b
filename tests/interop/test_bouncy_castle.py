"""Keys and signatures, to and from the releases of Bouncy Castle that changed their layout."""

from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium import composite

from harness import ROOT, toolchain
from harness.key_files import OIDS

ML_DSA = [name for name in OIDS if name.startswith("ML")]
ROUND_3 = [name for name in OIDS if name not in ML_DSA]
MESSAGE = b"message"


def jar_of(release):
    jar = ROOT / f"build/java/bcprov-jdk18on-{release}.jar"
    if not jar.exists():
        pytest.skip("Bouncy Castle is absent; `make test-bouncy-castle` fetches it")
    return jar


@pytest.mark.parametrize(
    ("release", "names", "it_reads"),
    [
        ("1.72", ROUND_3, []),
        ("1.76", ROUND_3, ["public"]),
        ("1.79", ML_DSA, ["public"]),
        ("1.81", ML_DSA, ["public", "private"]),
    ],
)
def test_both_directions(release, names, it_reads, tmp_path, monkeypatch):
    jar = jar_of(release)
    monkeypatch.chdir(tmp_path)
    Path("message").write_bytes(MESSAGE)
    ours = {name.lower().replace("-", "_"): dl.PrivateKey.generate(name) for name in names}
    for stem, key in ours.items():
        if "public" in it_reads:
            Path(f"ours-{stem}.pub").write_bytes(key.public_key().to_der())
            Path(f"ours-{stem}.sig").write_bytes(key.sign(MESSAGE))
        if "private" in it_reads:
            Path(f"ours-{stem}.key").write_bytes(key.to_private_der())

    toolchain.run("java", "-cp", jar, Path(__file__).with_name("Peer.java"), *ours)

    for stem, key in ours.items():
        public = dl.load_public_key(Path(f"{stem}.pub").read_bytes())
        assert public.params is key.params
        assert dl.load_private_key(Path(f"{stem}.key").read_bytes()).public_key() == public
        public.verify(Path(f"{stem}.sig").read_bytes(), MESSAGE)
        if "private" in it_reads:
            key.public_key().verify(Path(f"ours-{stem}.their-sig").read_bytes(), MESSAGE)


def test_composite_keys_in_both_directions(tmp_path, monkeypatch):
    jar = jar_of("1.84")
    monkeypatch.chdir(tmp_path)
    ours = {
        f"1.3.6.1.5.5.7.6.{arc}": composite.PrivateKey.generate(name)
        for arc, name in enumerate(composite.ALGORITHMS, 37)
    }
    for oid, key in ours.items():
        Path(f"ours-{oid}.key").write_bytes(key.to_private_der())
        Path(f"ours-{oid}.pub").write_bytes(key.public_key().to_der())
        Path(f"ours-{oid}.sig").write_bytes(key.sign(MESSAGE))

    toolchain.run("java", "-cp", jar, Path(__file__).with_name("CompositePeer.java"), *ours)

    for oid, key in ours.items():
        key.public_key().verify(Path(f"ours-{oid}.their-sig").read_bytes(), MESSAGE)
        public = composite.load_public_key(Path(f"{oid}.pub").read_bytes())
        assert public.algorithm == key.algorithm
        public.verify(Path(f"{oid}.sig").read_bytes(), MESSAGE)
        assert composite.load_private_key(Path(f"{oid}.key").read_bytes()).public_key() == public
