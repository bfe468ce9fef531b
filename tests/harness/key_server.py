"""A real HTTP server on loopback that publishes a JSON Web Key set."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        document = self.server.document
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class KeyServer(HTTPServer):
    document, status, fetches = None, 200, 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}/jwks.json"

    def publish(self, *keys):
        self.document = {"keys": keys}


@contextmanager
def serving():
    with mock.patch.dict(os.environ, no_proxy="*"), KeyServer(("127.0.0.1", 0), _Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
