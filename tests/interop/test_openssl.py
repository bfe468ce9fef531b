"""Keys and signatures, to and from the `openssl` command."""

import hashlib
import os
import re
import subprocess
from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium import cli, hazmat, reference

from harness import ROOT, toolchain

MESSAGE = bytes(range(256)) * 3
SEED = bytes(range(32))
KEY = dl.PrivateKey.from_seed("ML-DSA-44", SEED)

# OpenSSL's names for the layouts of a private key, and whether each has the seed.
LAYOUTS = {
    "seed-priv": True,
    "seed-only": True,
    "priv-only": False,
    "oqskeypair": False,
    "bare-seed": True,
    "bare-priv": False,
}
FORMS = {"both": "seed-priv", "seed": "seed-only", "expanded": "priv-only"}


@pytest.fixture(scope="session")
def program():
    if named := os.environ.get("PYDILITHIUM_OPENSSL"):
        return str(Path(named).absolute()) if os.sep in named else named
    for candidate in (ROOT / "build/openssl/bin/openssl", "openssl"):
        try:
            if "ML-DSA" in toolchain.attempt(candidate, "list", "-signature-algorithms").stdout:
                return candidate
        except OSError:
            continue
    pytest.skip("no openssl 3.5 or later was found; `make test-openssl` installs one")


@pytest.fixture
def openssl(program, tmp_path, monkeypatch):
    """Runs it in an empty folder, after writing each keyword argument there as a file."""
    monkeypatch.chdir(tmp_path)

    def run(line, *, succeeds=True, **inputs):
        for name, data in inputs.items():
            Path(name).write_bytes(data)
        command = [program, *line.split()]
        result = toolchain.attempt(*command, stdin=subprocess.DEVNULL, text=False)
        assert (result.returncode == 0) == succeeds, result.stderr.decode()
        return result.stdout

    return run


def generate(params, layout):
    return (
        f"genpkey -algorithm {params} -pkeyopt hexseed:{SEED.hex()} "
        f"-provparam ml-dsa.output_formats={layout}"
    )


@pytest.mark.parametrize("encoding", ["PEM", "DER"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_we_read_every_layout(openssl, key, params, layout, encoding):
    loaded = dl.load_private_key(openssl(f"{generate(params, layout)} -outform {encoding}"))
    assert (loaded.params, loaded.to_expanded_bytes()) == (params, key.to_expanded_bytes())
    if LAYOUTS[layout]:
        assert loaded.to_seed() == SEED


def test_we_read_its_default_key_and_certificate(openssl, params):
    private = openssl(f"genpkey -algorithm {params} -text")
    public = dl.load_private_key(private).public_key()
    assert dl.load_public_key(openssl("pkey -in key -pubout -text", key=private)) == public
    certificate = openssl("req -x509 -key key -subj /CN=example -text")
    assert dl.load_public_key(certificate) == public
    assert dl.load_public_key(openssl("x509 -in crt -outform DER", crt=certificate)) == public
    assert dl.load_public_key(openssl("x509 -in crt -addtrust serverAuth")) == public

    openssl("pkcs12 -export -inkey key -in crt -passout pass:p -out bundle")
    unpacked = openssl("pkcs12 -in bundle -passin pass:p -passout pass:q")
    assert dl.load_private_key(unpacked, b"q").public_key() == public
    assert dl.load_public_key(unpacked, b"q") == public
    with pytest.raises(dl.InvalidKey, match="no password"):  # `req -x509` makes an authority.
        dl.load_public_key(unpacked)
    for encoding in "PEM", "DER":
        request = openssl(f"req -new -key key -subj /CN=example -outform {encoding}")
        chain = openssl(f"crl2pkcs7 -nocrl -certfile crt -outform {encoding}")
        assert dl.load_public_key(request) == dl.load_public_key(chain) == public


@pytest.fixture
def export(openssl):
    """The start of a command that bundles KEY with its certificate and that of its issuer."""
    openssl("req -x509 -newkey ML-DSA-44 -noenc -keyout ca.key -subj /CN=ca -out ca")
    issue = "req -x509 -key key -subj /CN=leaf -CA ca -CAkey ca.key -out crt"
    openssl(issue, key=KEY.to_private_pem())
    return "pkcs12 -export -inkey key -in crt -certfile ca"


@pytest.mark.parametrize(
    "options",
    [
        "",
        "-macalg sha1 -nomaciter -name alias",
        "-macalg sha512 -keypbe aes-128-cbc -certpbe aes-192-cbc",
        "-macalg sha3-256 -keypbe NONE -certpbe NONE",
        "-pbmac1_pbkdf2",
        "-pbmac1_pbkdf2 -pbmac1_pbkdf2_md sha512 -macalg sha512",
        "-nomac -certpbe aes-256-cbc",
    ],
)
@pytest.mark.parametrize("password", ["sésame" * 12, ""], ids=len)
def test_we_open_its_bundles(openssl, export, options, password):
    command = f"{export} -passout pass:{password} {options}"
    bundle, certificates = openssl(command), openssl(f"{command} -nokeys")
    assert dl.load_private_key(bundle, password).to_seed() == SEED
    for data in bundle, certificates:
        assert dl.load_public_key(data, password) == KEY.public_key()
        with pytest.raises(dl.InvalidKey, match="wrong password"):
            dl.load_public_key(data, "sesame")


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        ("{export} -legacy", "PKCS#12.*PBE-SHA1-3DES"),
        ("pkcs8 -topk8 -v1 PBE-SHA1-3DES -in key", "PBE-SHA1-3DES"),
    ],
)
def test_the_advice_for_an_old_cipher_works(openssl, export, write, cause):
    old = openssl(f"{write.format(export=export)} -passout pass:p")
    with pytest.raises(dl.InvalidKey, match=cause) as caught:
        dl.load_private_key(old, "p")
    advice = re.sub(r"(OLD|NEW)\S*", r"\1", re.search("`openssl (.*)`", str(caught.value))[1])
    openssl(f"{advice} -passin pass:p -passout pass:q", OLD=old)
    assert dl.load_private_key(Path("NEW").read_bytes(), "q").to_seed() == SEED


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_every_form_and_writes_the_same_bytes(openssl, key, params, form):
    public = key.public_key()
    pem, der = key.to_private_pem(form=form), key.to_private_der(form=form)
    assert openssl("pkey -in key -pubout", key=pem) == public.to_pem()
    assert openssl("pkey -in key -inform DER -pubout -outform DER", key=der) == public.to_der()
    assert openssl(generate(params, FORMS[form])) == pem


@pytest.mark.parametrize(
    "options",
    [
        "",
        "-v2 aes-128-cbc -v2prf hmacWithSHA1",
        "-v2 aes-192-cbc -v2prf hmacWithSHA224",
        "-v2 aes-256-cbc -v2prf hmacWithSHA384 -outform DER",
        "-v2 aes-256-cbc -v2prf hmacWithSHA512",
        "-v2 aes-256-cbc -v2prf hmacWithSHA512-224",
        "-v2 aes-256-cbc -v2prf hmacWithSHA512-256",
        "-v2 des3",
        "-scrypt",
    ],
)
def test_we_decrypt(openssl, options):
    key = dl.PrivateKey.generate()
    data = openssl(f"pkcs8 -topk8 -in key -passout pass:sésame {options}", key=key.to_private_pem())
    assert dl.load_private_key(data, "sésame").to_seed() == key.to_seed()
    with pytest.raises(dl.InvalidKey, match="wrong password"):
        dl.load_private_key(data, "sesame")


def test_it_decrypts(openssl):
    key = dl.PrivateKey.generate()
    for data in (key.to_private_pem(password="sésame"), key.to_private_der(password="sésame")):
        public = openssl("pkey -in key -passin pass:sésame -pubout", key=data)
        assert public == key.public_key().to_pem()


@pytest.mark.parametrize("context", [b"", b"\0\xff", bytes(range(255))], ids=len)
def test_signatures_with_contexts(openssl, key, context):
    option = f"-pkeyopt hexcontext-string:{context.hex()}" if context else ""
    sign = f"pkeyutl -sign -inkey key -in m {option}"
    key.public_key().verify(openssl(sign, key=key.to_private_pem(), m=MESSAGE), MESSAGE, context)
    deterministic = key.sign(MESSAGE, context, deterministic=True)
    assert openssl(f"{sign} -pkeyopt deterministic:1") == deterministic

    verify = f"pkeyutl -verify -pubin -inkey pub -in m -sigfile s {option}"
    openssl(verify, pub=key.public_key().to_pem(), s=key.sign(MESSAGE, context))
    openssl(verify, s=key.sign(MESSAGE, b"another"), succeeds=False)


def test_external_mu(openssl, key):
    hasher = key.public_key().mu_hasher(b"context")
    hasher.update(MESSAGE)
    mu, rnd = hasher.digest(), bytes(range(100, 132))
    sign = "pkeyutl -sign -inkey key -in mu -pkeyopt mu:1"
    theirs = openssl(sign, key=key.to_private_pem(), mu=mu)
    key.public_key().verify_mu(theirs, mu)
    key.public_key().verify(theirs, MESSAGE, b"context")
    assert openssl(f"{sign} -pkeyopt deterministic:1") == key.sign_mu(mu, deterministic=True)
    assert openssl(f"{sign} -pkeyopt hextest-entropy:{rnd.hex()}") == hazmat.sign_mu(key, mu, rnd)

    verify = "pkeyutl -verify -inkey key -sigfile s"
    openssl(f"{verify} -in mu -pkeyopt mu:1", s=key.sign_mu(mu))
    openssl(f"{verify} -in m -pkeyopt context-string:context", m=MESSAGE)


def test_prehashed_signatures_through_its_internal_interface(openssl, key, params):
    digest = hashlib.sha512(MESSAGE).digest()
    model = reference.PARAMETER_SETS[params.name]
    theirs = openssl(
        "pkeyutl -sign -inkey key -in m -pkeyopt message-encoding:0 -pkeyopt deterministic:1",
        key=key.to_private_pem(),
        m=reference.format_prehashed(model, digest, "sha512", b"c"),
    )
    assert theirs == key.sign_prehashed(digest, "sha512", b"c", deterministic=True)


def ours(line, status=0):
    assert cli.main(line.split()) == status


def test_the_two_commands_work_on_each_other_s_files(openssl):
    openssl("genpkey -algorithm ML-DSA-87 -out theirs", m=MESSAGE)
    ours("pubkey theirs -o theirs.pub")
    for command in ("pkeyutl -sign -inkey theirs -in m", "dgst -sign theirs -hex m"):
        Path("s").write_bytes(openssl(command))
        ours("verify -k theirs.pub m -s s")

    ours("keygen -o ours")
    ours("sign -k ours m --context release")
    openssl("pkeyutl -verify -inkey ours -in m -sigfile m.sig -pkeyopt context-string:release")


def test_a_release_in_both_directions(openssl):
    openssl("genpkey -algorithm ML-DSA-65 -out key")
    openssl("pkey -in key -pubout -out pub")
    Path("dist").mkdir()
    Path("dist/tool").write_bytes(MESSAGE)
    files = "-in dist/SHA512SUMS"
    ours("sign-tree -k key dist")
    openssl(f"pkeyutl -verify -pubin -inkey pub {files} -sigfile dist/SHA512SUMS.sig")

    Path("dist/SHA512SUMS").write_bytes(openssl("dgst -sha512 -r dist/tool").replace(b"dist/", b""))
    ours("verify-tree -k pub dist", 1)
    openssl(f"pkeyutl -sign -inkey key {files} -out dist/SHA512SUMS.sig")
    ours("verify-tree -k pub dist")


def test_a_rotation_in_both_directions(openssl):
    Path("dist").mkdir()
    Path("dist/tool").write_bytes(MESSAGE)
    added = {}
    for name, params in ("old", "ML-DSA-44"), ("new", "ML-DSA-87"), ("third", "ML-DSA-65"):
        openssl(f"genpkey -algorithm {params} -out {name}")
        der = openssl(f"pkey -in {name} -pubout -outform DER")
        Path(f"{name}.pub").write_bytes(der)
        added[name] = f"dist/SHA512SUMS.{hashlib.sha256(der).hexdigest()[:16]}.sig"
    ours("sign-tree -k old dist")
    ours("sign-tree --add -k new dist")
    for name, signature in ("old", "dist/SHA512SUMS.sig"), ("new", added["new"]):
        openssl(
            f"pkeyutl -verify -pubin -inkey {name}.pub -in dist/SHA512SUMS -sigfile {signature}"
        )
    toolchain.run("sha512sum", "--strict", "-c", "SHA512SUMS", cwd="dist")

    ours("verify-tree -k third.pub dist", 1)
    openssl(f"pkeyutl -sign -inkey third -in dist/SHA512SUMS -out {added['third']}")
    for name in added:
        ours(f"verify-tree -k {name}.pub dist")


@pytest.mark.parametrize("tool", ["sha256sum", "sha256sum --tag", "openssl"])
def test_a_release_by_sha256sum_and_openssl(openssl, tool):
    openssl("genpkey -algorithm ML-DSA-65 -out key", app=MESSAGE, notes=b"notes")
    if tool == "openssl":
        manifest = openssl("dgst -sha256 app notes")
    else:
        manifest = subprocess.check_output([*tool.split(), "app", "notes"])
    openssl("pkeyutl -sign -inkey key -in SHA256SUMS -out SHA256SUMS.sig", SHA256SUMS=manifest)
    Path("dist").mkdir()
    for name in "app", "SHA256SUMS", "SHA256SUMS.sig":
        Path(name).rename(f"dist/{name}")
    ours("verify-tree -k key dist", 1)
    ours("verify-tree -k key dist --ignore-missing")
    Path("notes").rename("dist/notes")
    ours("verify-tree -k key dist")


def test_mu_between_the_commands(openssl):
    openssl("genpkey -algorithm ML-DSA-44 -out key", m=MESSAGE)
    ours("mu -k key m --context c -o mu")
    openssl("pkeyutl -sign -inkey key -in mu -pkeyopt mu:1 -out m.sig")
    ours("verify -k key m --context c")
    ours("sign -k key --mu mu -o s")
    openssl("pkeyutl -verify -inkey key -in m -sigfile s -pkeyopt context-string:c")


def test_it_reads_a_converted_bundle(openssl, export):
    openssl(f"{export} -passout pass:old -out bundle", old=b"old\n", new=b"new\n")
    ours("convert bundle -o out --form expanded --password-file old --new-password-file new")
    assert openssl("pkey -in out -passin file:new -pubout") == KEY.public_key().to_pem()
    openssl("pkcs12 -export -in out -passin file:new -passout pass:again -out again")
    certificates = "pkcs12 -nokeys -in {} -passin pass:{}"
    before, after = (openssl(certificates.format(*x)) for x in (("bundle", "old"), ("again",) * 2))
    assert after[after.index(b"-----BEGIN CERT") :] in before


@pytest.mark.parametrize("options", ["-outform DER", "-outform PEM", "", "-nodetach -stream"])
def test_its_cms_signatures_are_named(openssl, export, options, capsys):
    openssl(f"cms -sign -binary -md sha512 -signer crt -inkey key -in m -out s {options}", m=b"m")
    ours("verify -k key m -s s", 1)
    ours("inspect s", 2)
    assert all("it is CMS" in text for text in capsys.readouterr())
