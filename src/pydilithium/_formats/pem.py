"""PEM blocks (RFC 7468), and the one pass that finds them, JSON and comments in a text."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InvalidKey
from . import texts

_LINE_LENGTH = 64
_LABEL = r"[A-Z0-9][A-Z0-9\s#.-]{0,63}?"
_END = re.compile(rf"-----END\s({_LABEL})-----")
_PLAIN_BEGIN = re.compile(b"-----BEGIN (PUBLIC KEY|PRIVATE KEY|CERTIFICATE)-----\n")
_MARK = r"[^\S\n]*+(?:\#|;|//)"
_TOKEN = re.compile(
    rf"""
      -----BEGIN\s(?P<begin>{_LABEL})-----
    | [-\u2010-\u2015]\ ?(?:BEGIN|END)\s(?P<stray>[A-Z0-9\ \#]{{1,64}})  # Outside any whole block.
    | (?P<putty>PuTTY-User-Key-File)
    | (?P<jwk>"kty")
    | (?P<object>\{{)(?=\s*+["\#;/])
    | (?=(?P<comment>  # Only looked at, since the keys in it are listed too.
          # A remark that opens a text whose newlines are all escaped ends at the first of them.
          \A{_MARK} (?:(?!-----)[^\\\n{{="'])*+ (?=\\[nr].*+\s*+\Z)
        | ^{_MARK} .*
          # A quoted value has lines of its own.
        | \\[nr]{_MARK} (?:(?!\\[nr]).)*+
        | (?<!\w)(?P<quote>["']){_MARK} (?:(?!\\[nr]|(?P=quote)).)*+
      )).
    """,
    re.MULTILINE | re.VERBOSE,
)
_COMMENT_LINE = re.compile(r"[^\S\n]*+(?:#|;|//(?![A-Za-z0-9+/=]))")
_JOINED = re.compile(rf"{_MARK}.*")
_SLASHES = re.compile(r"(?:^|\\n)[^\S\n]*+//", re.MULTILINE)


class Block(NamedTuple):
    label: str
    body: str
    fault: str | None = None
    is_comment: bool = False

    def decode(self) -> bytes:
        if self.fault:
            raise InvalidKey(self.fault)
        if not self.is_comment:
            return texts.decode_base64(texts.without_comments(self.body), f"the {self.label} block")
        body = self.body.replace("#", "").replace(";", "")
        if _SLASHES.match(body.lstrip()):  # No DER starts so, and so each line has this mark.
            body = _SLASHES.sub("", body)
        return texts.decode_base64(body, "the comment")


def armour(label: str, der: bytes) -> bytes:
    body = binascii.b2a_base64(der, newline=False).decode()
    lines = "\n".join([body[i : i + _LINE_LENGTH] for i in range(0, len(body), _LINE_LENGTH)])
    return f"-----BEGIN {label}-----\n{lines}\n-----END {label}-----\n".encode()


def lone_block(data: bytes) -> tuple[str, bytes] | None:
    """The label and DER of a file that is one block just as programs write it, without a scan."""
    if begin := _PLAIN_BEGIN.match(data):
        body, _, end = data[begin.end() :].partition(b"-")
        if end.rstrip() == b"----END %b-----" % begin[1] and body.endswith(b"\n"):
            try:
                der = binascii.a2b_base64(body.replace(b"\n", b""), strict_mode=True)
            except ValueError:
                return None
            return begin[1].decode(), der
    return None


class Scanner:
    """Yields each block, and the position of each brace that may open a JSON object.

    Whoever reads that object moves `position` past it, so that PEM inside it is not found.
    """

    def __init__(self, text: str) -> None:
        self._text, self.position = text, 0

    def __iter__(self) -> Iterator[Block | int]:
        comment_end, is_in_commented_block, has_commented_jwk = 0, False, False
        while token := _TOKEN.search(self._text, self.position):
            # Where files were joined, a comment's line can start at the end of a key.
            if self.position > comment_end and (joined := _JOINED.match(self._text, self.position)):
                comment_end = joined.end()
            self.position, is_comment = token.end(), token.start() < comment_end
            if label := token["begin"]:
                is_in_commented_block = is_comment
                yield self._block(" ".join(label.split()), is_comment)
            elif token["comment"]:
                comment_end = max(comment_end, token.end("comment"))
            elif is_comment:
                is_in_commented_block &= "END" not in token[0]
                if token["jwk"] and not has_commented_jwk:  # One is enough to explain an error.
                    has_commented_jwk = True
                    yield Block("JWK", "", is_comment=True)
            elif token["object"]:
                yield token.start()
            elif token["putty"]:
                yield Block("PUTTY PRIVATE KEY", "")
            elif is_in_commented_block and "END" in token[0]:
                is_in_commented_block = False
            elif token["stray"]:
                fault = "a PEM BEGIN line is missing or damaged; it needs five hyphens on each side"
                yield Block(token["stray"].strip(), "", fault)

    def _block(self, label: str, is_comment: bool) -> Block:
        text, start = self._text, self.position
        stop = text.find("-----", start)
        end = _END.match(text, stop) if stop >= 0 else None
        if is_comment:  # Its lines are scanned too, since a comment's end decides what follows.
            return Block(label, text[start:stop] if end else "", is_comment=True)
        if end and end[1].split() == label.split():
            last_line = text.rfind("\n", start, stop) + 1
            if not (last_line and _COMMENT_LINE.match(text, last_line, stop)):
                self.position = end.end()
                return Block(label, text[start:stop])
        return Block(label, "", f"the {label} block is truncated: its END line is missing")


def blocks(text: str) -> list[Block]:
    """The whole blocks that are not commented out."""
    found = (block for block in Scanner(text) if isinstance(block, Block))
    return [block for block in found if block.body and not block.is_comment]
