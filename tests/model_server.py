"""A scripted OpenAI-compatible server on loopback. It shows how the site treats replies, not how good they are.

A script is a list of steps, one for each request; the last repeats. A step is the model's text, or a function that
answers the request itself, such as those below. It finds the request's body in `handler.asked`.
"""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def says(content, finish_reason="stop", usage=None, **other_fields):
    message = {"role": "assistant", "content": content, **other_fields}
    choices = [{"message": message, "finish_reason": finish_reason}]
    return sends({"object": "chat.completion", "choices": choices, "usage": usage})


def delta(content=None, finish_reason=None, **other_fields):
    return {"choices": [{"delta": {"content": content, **other_fields}, "finish_reason": finish_reason}]}


def call(name, arguments=None, **other_fields):
    """One call of a tool. Arguments that are a string are sent as they are."""
    written = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    return {"type": "function", "function": {"name": name, "arguments": written}, **other_fields}


def calls(*tool_calls, **other_fields):
    return says(None, "tool_calls", tool_calls=tool_calls, **other_fields)


def gathers(*rounds, answer):
    """Takes the next of `rounds` when it is offered tools, or calls none after those. Otherwise it answers."""

    def step(handler):
        made = sum("tool_calls" in message for message in handler.asked["messages"])
        chosen = answer if "tools" not in handler.asked else rounds[made] if made < len(rounds) else "DONE"
        (says(chosen) if isinstance(chosen, str) else chosen)(handler)

    return step


ENDING = (delta(finish_reason="stop"), b"data: [DONE]\n\n")


def streams(*events):
    """An event is a piece of text, a whole chunk, bytes to send as they are, or a step that may wait."""

    def step(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/event-stream")
        handler.end_headers()
        for event in events:
            if callable(event):
                event(handler)
            else:
                chunk = delta(event) if isinstance(event, str) else event
                handler.wfile.write(chunk if isinstance(chunk, bytes) else f"data: {json.dumps(chunk)}\n\n".encode())

    return step


def keeps_alive(handler):
    """Within a stream: never lets a read time out, and says nothing more."""
    while not handler.server.stopped.wait(0.02):
        handler.wfile.write(b": keep-alive\n\n")


def sends(body, status=200, **headers):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()

    def step(handler):
        handler.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return step


def stalls(handler):
    handler.server.stopped.wait()


def trickles(handler):
    """Never lets a read time out, and never ends."""
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.stopped.wait(0.05):
        handler.wfile.write(b"\n")


def hangs_up(handler):
    handler.close_connection = True


def program(source, language="python"):
    return f"Here is the program.\n\n```{language}\n{source}\n```\n\nIt reads the input and prints the answer."


class ModelServer(ThreadingHTTPServer):
    """Use it as a context manager. `requests` and `headers` hold what it was sent."""

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.stopped = threading.Event()
        self.lock = threading.Lock()
        self.play(*script)

    def play(self, *script):
        """Start again, with another script."""
        self.script, self.requests, self.headers = script, [], []

    @property
    def site_settings(self):
        return {"OJ_LLM_BASE_URL": self.url, "OJ_LLM_MODEL": "scripted"}

    @property
    def prompts(self):
        return ["\n".join(message["content"] for message in request["messages"]) for request in self.requests]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            step = self.server.script[min(len(self.server.requests), len(self.server.script) - 1)]
            self.server.requests.append(request)
            self.server.headers.append(dict(self.headers))
        if self.path != "/v1/chat/completions":
            step = sends({"error": {"message": "no such route"}}, 404)
        with contextlib.suppress(ConnectionError):
            (says(step) if isinstance(step, str) else step)(self)

    def log_message(self, *_):
        pass
