"""Digests that others have published. They are figures, so they need no folder of vectors."""

# From the Community Cryptography Test Vectors project: github.com/C2SP/CCTV, ML-DSA/README.md.
# Keys and signatures, accumulated in SHAKE128, by the number of iterations.
CCTV_KEYS_AND_SIGNATURES = {
    "ML-DSA-44": {
        100: "d51148e1f9f4fa1a723a6cf42e25f2a99eb5c1b378b3d2dbbd561b1203beeae4",
        10_000: "e7fd21f6a59bcba60d65adc44404bb29a7c00e5d8d3ec06a732c00a306a7d143",
    },
    "ML-DSA-65": {
        100: "8358a1843220194417cadbc2651295cd8fc65125b5a5c1a239a16dc8b57ca199",
        10_000: "5ff5e196f0b830c3b10a9eb5358e7c98a3a20136cb677f3ae3b90175c3ace329",
    },
    "ML-DSA-87": {
        100: "8c3ad714777622b8f21ce31bb35f71394f23bc0fcf3c78ace5d608990f3b061b",
        10_000: "80a8cf39317f7d0be0e24972c51ac152bd2a3e09bc0c32ce29dd82c4e7385e60",
    },
}
CCTV_FIELD_OPERATIONS = "f930663417278156ab05d940294a77210a809c924d8ab63ec72f4526247602c7"

# SHA-256 of Round 3.1's known-answer files, of 100 records each, from Cloudflare's CIRCL.
ROUND3_WHOLE_FILE = {
    "Dilithium2": "38ed991c5ca11e39ab23945ca37af89e059d16c5474bf8ba96b15cb4e948af2a",
    "Dilithium2-AES": "b6673f8da5bba7dfae63adbbdf559f4fcfb715d1f91da98d4b52e26203d69196",
    "Dilithium3": "8196b32212753f525346201ffec1c7a0a852596fa0b57bd4e2746231dab44d55",
    "Dilithium3-AES": "482f4d672a9f1dc38cc8bcf8b1731b03fe99fcb6f2b73aa4a376b99faf89ccbe",
    "Dilithium5": "7ded97a6e6c809b43b54c248171d7504fa6a0cab651bf288bb00034782667481",
    "Dilithium5-AES": "54dfa85013d1b3da4f1d7c6dd270bc91a083cfece3d320c97906da125fd2a48f",
}

# Of their first records, from PQClean.
ROUND3_FIRST_RECORD = {
    "Dilithium2": "faa8998108fa541309c9df5044018c5d26cc23654594bef639dd64b838646cbd",
    "Dilithium2-AES": "62569a8c8cf8781a60c88753dfa8806afac09e39f01df1bb6598ca29bac7f425",
    "Dilithium3": "8439f580566c46b99449b2cbbd597ce59bcd5d184b90c1108b79a08f6bdbbcb1",
    "Dilithium3-AES": "199db029b177b368d71bac8689e16394621b84ddc5517e8476312165288e63d3",
    "Dilithium5": "984ea5f06b13778292f60ecc07301af76e375f1bb9f4a39d676513439e1e83a2",
    "Dilithium5-AES": "5734f0f32acf7190130448bbc121994a29fa4355deeee167ef65dbed014f6ee0",
}

# Of the first records with randomized signing, from the CRYSTALS team's reference code, v3.1.
ROUND3_FIRST_RANDOMIZED_RECORD = {
    "Dilithium2": "26ae9c1224171e957dbe38672942d31edb7dffbe700825e0cb52128cdb45280a",
    "Dilithium2-AES": "b68911c8055f070b4e7c96bcfc0fbd504331064008bfced8ab253fb20e285087",
    "Dilithium3": "eea584803c3d6991a4acbf9f117147bbdd246faf822cfb1a17effe20b2052ba9",
    "Dilithium3-AES": "78ebbb3a17d53b219ee7e124892305467298dd87aa0397b31b4cc17dd6b16edf",
    "Dilithium5": "3f6e58603a38be57cf08d79b01fcfd0ccc1129a09e14a6122c6fe22c906ddc3b",
    "Dilithium5-AES": "6d5032d970450d9dc94a243fcf303ed84b5562618a228f31dd047d600cbcbf9e",
}
