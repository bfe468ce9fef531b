"""Targets in another process, which runs runner/serve.c."""

import struct
import subprocess

from . import toolchain
from .calls import Reply, blob, encode
from .targets import Target

END_OF_CALLS = encode(0)


class Remote(Target):
    """With no backend named, the runner takes the best that its probe allows."""

    def __init__(self, backend, features_on=0, features_off=0):
        self.backend = backend
        self._features = [features_on, features_off]

    def record(self, call):
        names = [blob(text.encode()) for text in (self.backend or "", call.params.name, call.name)]
        return encode([call.repeats, self._features, names, blob(call.request)])

    def read_reply(self, stream, call):
        header = stream.read(8)
        assert len(header) == 8, f"the runner stopped during {call.name}"
        length, instructions = struct.unpack("<iI", header)
        assert length != -2, f"the runner's CPU cannot run {self.backend}"
        assert length >= 0, f"the runner refused {call.name}"
        reply = Reply(stream.read(length))
        reply.instructions = instructions
        return reply


class Piped(Remote):
    """A runner that stays alive behind its standard input and output."""

    def __init__(self, command, backend, **features):
        super().__init__(backend, **features)
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def run(self, calls):
        replies = []
        with toolchain.time_limit(self._process):
            for call in calls:
                self._process.stdin.write(self.record(call))
                self._process.stdin.flush()
                replies.append(self.read_reply(self._process.stdout, call))
        return replies

    def __exit__(self, kind, *exception):
        with toolchain.time_limit(self._process):
            self._process.communicate(END_OF_CALLS)
        assert kind or self._process.returncode == 0


def hosted_runner(compiler, machine, flags=(), extra_sources=(), link_flags=("-static",)):
    sources = [toolchain.RUNNER / "serve.c", toolchain.RUNNER / "hosted.c", *extra_sources]
    objects = toolchain.compile_all(compiler, machine, flags, sources)
    return toolchain.link(compiler, "runner", objects, [*flags, *link_flags])
