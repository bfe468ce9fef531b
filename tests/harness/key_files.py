"""Key files built by hand, so that the package's readers are not tested by its own writers."""

import base64
import hashlib
import hmac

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
PBE_3DES = "1.2.840.113549.1.12.1.3"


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


def identifier(oid):
    first, second, *rest = map(int, OIDS.get(str(oid), oid).split("."))
    content = []
    for arc in (40 * first + second, *rest):
        content += [arc >> shift & 127 | 128 for shift in (21, 14, 7) if arc >> shift] + [arc & 127]
    return tlv(6, bytes(content))


def algorithm(oid, parameters=b""):
    return sequence(identifier(oid), parameters)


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


def name(text, tag=12):
    return sequence(tlv(0x31, sequence(identifier("2.5.4.3"), tlv(tag, text))))


def key_usage(flags):
    """0x80 is digitalSignature, 0x20 keyEncipherment and 0x04 keyCertSign."""
    return sequence(identifier("2.5.29.15"), tlv(1, b"\xff"), octets(bits(bytes([flags]))))


def constraints(is_authority):
    value = sequence(tlv(1, b"\xff") if is_authority else b"")
    return sequence(identifier("2.5.29.19"), octets(value))


def certificate(
    key,
    subject=b"leaf",
    issuer=b"root",
    *,
    version=True,
    extension=b"",
    extensions=(),
    dates=(b"200101000000Z", b"99991231235959Z"),
    signer=None,
    key_info=None,
    signature_oid=None,
):
    """Names are text, or else encoded. Without a `signer`, its own key signs it."""
    signer = signer or key
    scheme = algorithm(signature_oid or signer.params)
    subject, issuer = (text if text[0] == 0x30 else name(text) for text in (subject, issuer))
    if extension:
        extensions = [*extensions, sequence(identifier("1.2.3"), octets(extension))]
    content = sequence(
        tlv(0xA0, integer(2)) if version else b"",
        integer(1),
        scheme,
        issuer,
        sequence(*(tlv(0x17 if len(date) == 13 else 0x18, date) for date in dates)),
        subject,
        key_info or public_file(key),
        tlv(0xA3, sequence(*extensions)) if extensions else b"",
    )
    signature = signer.sign(content, deterministic=True)
    return sequence(content, scheme, bits(signature))


def request(key):
    content = sequence(integer(0), sequence(tlv(12, b"leaf")), public_file(key), tlv(0xA0))
    return sequence(content, algorithm(key.params), bits(key.sign(content, deterministic=True)))


def tagged(oid, value, *more):
    return sequence(identifier(oid), tlv(0xA0, value), *more)


def pkcs7(*certificates, signature=None):
    signer = sequence(
        integer(3), tlv(0x80, b"id"), algorithm("1.2"), algorithm("1.2"), octets(signature or b"")
    )
    signed = sequence(
        integer(1),
        tlv(0x31),
        algorithm("1.2.840.113549.1.7.1"),
        tlv(0xA0, *certificates) if certificates else b"",
        tlv(0x31, signer if signature else b""),
    )
    return tagged("1.2.840.113549.1.7.2", signed)


def locked(plaintext, password, iterations=1):
    """The algorithm identifier and ciphertext, by PBES2 with its default hash."""
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    password = password if isinstance(password, bytes) else password.encode()
    key = hashlib.pbkdf2_hmac("sha1", password, b"salt", 1, 16)
    padding = 16 - len(plaintext) % 16
    encryptor = Cipher(algorithms.AES(key), modes.CBC(bytes(16))).encryptor()
    scheme = sequence(pbkdf2(iterations), algorithm("2.16.840.1.101.3.4.1.2", octets(bytes(16))))
    ciphertext = encryptor.update(plaintext + bytes([padding]) * padding)
    return algorithm("1.2.840.113549.1.5.13", scheme), ciphertext


def key_bag(der, password=None, iterations=1):
    """`iterations` is only what the file claims."""
    if password is None:
        return tagged("1.2.840.113549.1.12.10.1.1", der)
    scheme, ciphertext = locked(der, password, iterations)
    return shrouded_bag(scheme, ciphertext)


def shrouded_bag(scheme, ciphertext):
    name = tlv(0x31, algorithm("1.2.840.113549.1.9.20", tlv(0x31, tlv(30, b"\0k"))))
    return tagged("1.2.840.113549.1.12.10.1.2", sequence(scheme, octets(ciphertext)), name)


def certificate_bag(der):
    return tagged("1.2.840.113549.1.12.10.1.3", tagged("1.2.840.113549.1.9.22.1", octets(der)))


def safe(*bags, password=None, encode=bytes):
    contents = encode(sequence(*bags))
    if password is None:
        return tagged("1.2.840.113549.1.7.1", octets(contents))
    scheme, ciphertext = locked(contents, password)
    pieces = tlv(0xA0, octets(ciphertext[:5]), octets(ciphertext[5:]))
    body = tlv(0x80, ciphertext) if encode is bytes else pieces
    info = sequence(identifier("1.2.840.113549.1.7.1"), scheme, body)
    return tagged("1.2.840.113549.1.7.6", sequence(integer(0), info))


def pkcs12(*safes, password=None, iterations=1, encode=bytes):
    """With a password it has a MAC, by SHA-256. `iterations` is only what the file claims."""
    content, mac = encode(sequence(*safes)), b""
    if password is not None:
        wide = password if isinstance(password, bytes) else f"{password}\0".encode("utf-16-be")
        key = hashlib.sha256(b"\3" * 64 + b"salt" * 16 + (wide * 64)[:64]).digest()
        digest = octets(hmac.digest(key, content, "sha256"))
        info = sequence(algorithm("2.16.840.1.101.3.4.2.1", tlv(5)), digest)
        mac = sequence(info, octets(b"salt"), integer(iterations) if iterations != 1 else b"")
    return encode(sequence(integer(3), tagged("1.2.840.113549.1.7.1", octets(content)), mac))


def indefinite(der):
    """The same values in BER, with no length on a constructed one and long strings in pieces."""
    result = b""
    while der:
        tag, size, start = der[0], der[1], 2
        if size > 128:
            start += size - 128
            size = int.from_bytes(der[2:start])
        content, der = der[start : start + size], der[start + size :]
        if tag & 0x20:
            result += bytes([tag, 128]) + indefinite(content) + b"\0\0"
        elif tag == 4 and size > 40:
            result += b"\x24\x80" + octets(content[:40]) + octets(content[40:]) + b"\0\0"
        else:
            result += tlv(tag, content)
    return result


def pem(label, der, width=64):
    body = base64.b64encode(der).decode()
    lines = "".join(body[i : i + width] + "\n" for i in range(0, len(body), width))
    return f"-----BEGIN {label}-----\n{lines}-----END {label}-----\n"
