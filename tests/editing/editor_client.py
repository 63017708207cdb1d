"""An editor's side of the Language Server Protocol, written from its specification."""

import json
import queue
import subprocess
import sys
import threading

PATIENCE_SECONDS = 60
NOWHERE = {"textDocument": {"uri": "untitled:none"}, "position": {"line": 0, "character": 0}}
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """In the texts given to it, `‸` marks the cursor."""

    def __init__(self, encoding="utf-16", formats=("markdown", "plaintext")):
        command = [sys.executable, "-m", "solworld", "lsp", "--stdio"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.encoding, self.messages, self.count = encoding, queue.Queue(), 0
        self.texts, self.published = {}, {}
        threading.Thread(target=self._listen, daemon=True).start()
        general = {"general": {"positionEncodings": [encoding]}} if encoding != "utf-16" else {}
        completion = {"completionItem": {"documentationFormat": formats}}
        shown = {"hover": {"contentFormat": formats}, "completion": completion} if formats else {}
        ours = {**general, "textDocument": shown}
        self.capabilities = self.ask("initialize", {"capabilities": ours})["capabilities"]
        self.tell("initialized", {})

    def _listen(self):
        length = None
        for line in self.process.stdout:
            if line.startswith(b"Content-Length:"):
                length = int(line.split(b":")[1])
            elif line == b"\r\n":
                self.messages.put(json.loads(self.process.stdout.read(length)))

    def tell(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _next(self):
        message = self.messages.get(timeout=PATIENCE_SECONDS)
        assert "error" not in message and message.get("method") != "window/showMessage", message
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        return message

    def ask(self, method, params):
        self.count += 1
        self.tell(method, params, id=self.count)
        while (message := self._next()).get("id") != self.count:
            pass
        return message["result"]

    def type(self, uri, marked):
        """Opens the file or changes it, and gives the cursor's position."""
        self.count += 1
        text = marked.replace("‸", "")
        document = {"uri": uri, "version": self.count}
        if uri in self.texts:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.tell("textDocument/didChange", change)
        else:
            opened = {"textDocument": {**document, "languageId": "sol", "text": text}}
            self.tell("textDocument/didOpen", opened)
        self.texts[uri], self.last_change = text, (uri, self.count)
        *above, line = marked.partition("‸")[0].split("\n")
        codec, size = UNITS[self.encoding]
        return {"line": len(above), "character": len(line.encode(codec)) // size}

    def at_cursor(self, method, uri, marked):
        position = self.type(uri, marked)
        return self.ask(
            f"textDocument/{method}", {"textDocument": {"uri": uri}, "position": position}
        )

    def diagnostics(self, uri):
        """Once the last change has been checked."""
        changed, version = self.last_change
        while self.published.get(changed, {}).get("version") != version:
            self._next()
        self.ask("textDocument/hover", NOWHERE)  # answered after the other files' diagnostics
        return self.published.get(uri, {}).get("diagnostics", [])

    def close(self, uri):
        del self.texts[uri]
        self.tell("textDocument/didClose", {"textDocument": {"uri": uri}})

    def covered(self, text, range_):
        """The part of one line of a text that a range covers."""
        codec, size = UNITS[self.encoding]
        line = text.split("\n")[range_["start"]["line"]].encode(codec)
        start, end = (range_[side]["character"] * size for side in ("start", "end"))
        return line[start:end].decode(codec)

    def leave(self, politely=True):
        if politely:
            self.ask("shutdown", None)
        self.tell("exit", None)
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self.process.stdin.close()
