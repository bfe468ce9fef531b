"""How much the tests do. `make test` and .ci/run use DEFAULT, and `make test-full` uses FULL.

Both run every test on every target. They differ in these figures alone.
"""

import os
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Workload:
    """What the longest tests of tests/core ask of one kind of target."""

    vector_stride: int = 1  # It takes every so many public vectors.
    cctv_iterations: int = 100  # CCTV publishes digests for 100 and for 10,000.
    whole_round3_files: bool = True  # Or else only the first record of each.
    every_method: bool = True  # Or else each product for s in each order of the checks.
    every_residue: bool = True  # Or else rounding is swept around each multiple of gamma2.


@dataclass(frozen=True)
class Profile:
    repeats: int  # Multiplies the random cases, the fuzzers' runs and the time limit.
    model_vector_stride: int  # The pure-Python model takes every so many public vectors.
    in_process: Workload
    piped: Workload  # qemu, wine and the sanitizers.
    bochs: Workload
    # Files of tests/api for an emulated CPython, and words that leave a case out.
    emulated_api: tuple[str, ...]
    emulated_api_without: tuple[str, ...]
    sanitized_api_without: tuple[str, ...]
    # Secret flow: flags that replace the shipped optimisation, and how many levels get the methods.
    other_optimisations: tuple[str, ...]
    levels_for_methods: int
    mutants_per_target: int | None  # None is all.
    # Proofs: how many parameter sets, the weights of challenge, and the lengths of row.
    proved_parameter_sets: int
    proved_head_step: int  # Between the lengths at which a sponge's input is cut in two.
    proved_ways_to_verify: int  # From bytes, with an expansion, and while filling one.
    every_challenge_weight: bool  # Or else those of the parameter sets.
    proved_row_lengths: tuple[int, ...]
    # The papers' tables: every so many timed comparisons, and which others. None is all.
    comparison_stride: int
    other_tables: tuple[str, ...] | None
    other_pythons: bool  # Whether the wheel is also installed on conda-forge's CPythons.


_SAMPLED = Workload(whole_round3_files=False, every_method=False, every_residue=False)

DEFAULT = Profile(
    repeats=1,
    model_vector_stride=4,
    in_process=Workload(),
    piped=_SAMPLED,
    bochs=replace(_SAMPLED, vector_stride=13),
    emulated_api=("backends", "keys", "signing", "streams"),
    emulated_api_without=("portable", "round3", "edge", "65", "87"),
    sanitized_api_without=("65", "87", "portable", "flat", "70000"),
    other_optimisations=(),
    levels_for_methods=2,
    mutants_per_target=1,
    proved_parameter_sets=3,
    proved_head_step=45,
    proved_ways_to_verify=2,
    every_challenge_weight=False,
    proved_row_lengths=(1, 8),
    comparison_stride=5,
    other_tables=("armv7m-3", "armv7m-6"),
    other_pythons=False,
)

FULL = Profile(
    repeats=10,
    model_vector_stride=1,
    in_process=Workload(cctv_iterations=10_000),
    piped=Workload(),
    bochs=Workload(),
    emulated_api=(
        *DEFAULT.emulated_api,
        *("batches", "key_layouts", "key_text", "offline_signer", "params", "threads"),
    ),
    emulated_api_without=(),
    sanitized_api_without=(),
    other_optimisations=("-O2", "-O3", "-Os"),
    levels_for_methods=3,
    mutants_per_target=None,
    proved_parameter_sets=9,
    proved_head_step=1,
    proved_ways_to_verify=3,
    every_challenge_weight=True,
    proved_row_lengths=(1, 4, 5, 6, 7, 8),
    comparison_stride=1,
    other_tables=None,
    other_pythons=True,
)


def chosen(environment):
    profiles = {"default": DEFAULT, "full": FULL}
    name = environment.get("PYDILITHIUM_TEST_PROFILE") or "default"
    if name not in profiles:
        raise ValueError(f"PYDILITHIUM_TEST_PROFILE must be default or full, not {name!r}")
    return profiles[name]


PROFILE = chosen(os.environ)
