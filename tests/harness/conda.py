"""Programs from conda-forge."""

from datetime import date

from . import toolchain


def install(prefix, *requests):
    options = ["--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
    toolchain.run("micromamba", "create", *options, "--prefix", prefix, *requests)


def conda(request, program="python"):
    def create(path):
        path.mkdir()
        install(path / "prefix", request)

    this_month = f"{date.today():%Y-%m}"  # Or the newest would stay what it first was.
    return toolchain.cached(request, (request, this_month), create) / "prefix" / "bin" / program
