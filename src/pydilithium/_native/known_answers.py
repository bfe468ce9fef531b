"""For each parameter set, the inputs and the answer of the check in `self_test`.

They are: the number of the seed; the numbers of messages whose first attempt fails only because z
is on its upper bound, z on its lower, r0 on its upper, r0 on its lower, and the hint has one bit
too many; a message that fails only on c*t0, where that can happen; and the checksum of the results.
tests/harness/known_answers.py writes this file.
"""

KNOWN_ANSWERS: dict[str, tuple[int, tuple[int, ...], int | None, int]] = {
    "ML-DSA-44": (0, (4852, 9509, 5267, 2025, 1098), 6734, 7375416822377871958),
    "ML-DSA-65": (10063, (3762, 603, 3069, 3257, 20382), None, 15014247432289962582),
    "ML-DSA-87": (0, (693, 4708, 9120, 11930, 2703), None, 15684475958917928183),
    "Dilithium2": (0, (480, 555, 973, 2795, 856), 478, 6097076796421908227),
    "Dilithium3": (14857, (35721, 1990, 6305, 444, 5053), None, 4827277904055620341),
    "Dilithium5": (0, (9144, 6269, 3915, 3394, 5238), None, 7369784900135117375),
    "Dilithium2-AES": (0, (2286, 783, 1394, 4317, 154), 3285, 15372976509782094090),
    "Dilithium3-AES": (0, (15484, 18092, 9595, 1351, 78275), None, 16290776173927209030),
    "Dilithium5-AES": (0, (201, 6539, 4486, 4003, 8594), None, 1529816717829112515),
}
