"""Key files built by hand, so that the package's readers are not tested by its own writers."""

import base64

OIDS = {
    "ML-DSA-44": "2.16.840.1.101.3.4.3.17",
    "ML-DSA-65": "2.16.840.1.101.3.4.3.18",
    "ML-DSA-87": "2.16.840.1.101.3.4.3.19",
    "Dilithium2": "1.3.6.1.4.1.2.267.7.4.4",
    "Dilithium3": "1.3.6.1.4.1.2.267.7.6.5",
    "Dilithium5": "1.3.6.1.4.1.2.267.7.8.7",
    "Dilithium2-AES": "1.3.6.1.4.1.2.267.11.4.4",
    "Dilithium3-AES": "1.3.6.1.4.1.2.267.11.6.5",
    "Dilithium5-AES": "1.3.6.1.4.1.2.267.11.8.7",
}


def tlv(tag, *parts):
    content = b"".join(parts)
    size = len(content)
    if size < 128:
        return bytes([tag, size]) + content
    length = size.to_bytes((size.bit_length() + 7) // 8)
    return bytes([tag, 128 + len(length)]) + length + content


def sequence(*parts):
    return tlv(0x30, *parts)


def integer(value):
    return tlv(2, value.to_bytes(value.bit_length() // 8 + 1, signed=True))


def bits(data, tag=3):
    return tlv(tag, b"\0", data)


def octets(data):
    return tlv(4, data)


def algorithm(oid, parameters=b""):
    first, second, *rest = map(int, OIDS.get(str(oid), oid).split("."))
    content = []
    for arc in (40 * first + second, *rest):
        content += [arc >> shift & 127 | 128 for shift in (21, 14, 7) if arc >> shift] + [arc & 127]
    return sequence(tlv(6, bytes(content)), parameters)


def pkcs8(oid, field, public=None, attributes=b""):
    attached = b"" if public is None else bits(public, 0x81)
    return sequence(
        integer(int(bool(attached))), algorithm(oid), octets(field), attributes, attached
    )


def spki(oid, data):
    return sequence(algorithm(oid), bits(data))


def encrypted(derivation, cipher="2.16.840.1.101.3.4.1.42", iv=16, ciphertext=64):
    scheme = sequence(derivation, algorithm(cipher, octets(bytes(iv))))
    return sequence(algorithm("1.2.840.113549.1.5.13", scheme), octets(bytes(ciphertext)))


def pbkdf2(iterations, *more):
    parameters = sequence(octets(b"salt"), integer(iterations), *more)
    return algorithm("1.2.840.113549.1.5.12", parameters)


def scrypt(*costs):
    return algorithm("1.3.6.1.4.1.11591.4.11", sequence(octets(b"salt"), *map(integer, costs)))


def seed_file(key):
    return pkcs8(key.params, tlv(0x80, key.to_seed()))


def public_file(key):
    return spki(key.params, key.public_key().to_bytes())


def certificate(key, subject=b"leaf", issuer=b"root", *, version=True, extension=b""):
    """It has the shape of one, which is all that the reader looks at."""
    content = sequence(
        tlv(0xA0, integer(2)) if version else b"",
        integer(1),
        algorithm(key.params),
        sequence(tlv(12, issuer)),
        sequence(),
        sequence(tlv(12, subject)),
        public_file(key),
        tlv(0xA3, sequence(octets(extension))) if extension else b"",
    )
    return sequence(content, algorithm(key.params), bits(key.sign(content, deterministic=True)))


def pem(label, der, width=64):
    body = base64.b64encode(der).decode()
    lines = "".join(body[i : i + width] + "\n" for i in range(0, len(body), width))
    return f"-----BEGIN {label}-----\n{lines}-----END {label}-----\n"
