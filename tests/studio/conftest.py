"""Studios on loopback, and one browser for them all."""

import http.client
import json
import threading
from argparse import ArgumentParser
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from solworld.cli.commands import studio as command

PATIENCE = 90  # seconds; only a failure or a very busy machine waits so long
expect.set_options(timeout=1000 * PATIENCE)


class Studio:
    def __init__(self, arguments):
        parser = ArgumentParser()
        command.add_arguments(parser)
        self.server = command.make_server(parser.parse_args([*map(str, arguments), "--port", "0"]))
        self.url, self.port = self.server.url, urlsplit(self.server.url).port
        self._thread = threading.Thread(target=self.server.serve_until_stopped, daemon=True)
        self._thread.start()

    def stop(self):
        self.server.jobs.cancel_all()
        self.server.should_exit = True
        self._thread.join(PATIENCE)

    def request(self, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {"Content-Type": "application/json", "Connection": "close"} | (headers or {})
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse()

    def question(self, ask, **details):
        """As the page would put it, with the weights as written."""
        loaded = self.answers({"ask": "world"})[0]
        weights = [heuristic["weight"] for heuristic in loaded["world"]["heuristics"]]
        usual = {"version": loaded["version"], "moves": [], "weights": weights}
        return {"ask": ask} | usual | details

    def answers(self, question):
        with self.request("/ask", json.dumps(question)) as response:
            return [json.loads(line) for line in response]

    def hint(self, agent, **details):
        """The chosen thought, and the last scores of all the moves."""
        told = self.answers(self.question("think", agent=agent, isHint=True, **details))
        assert [each for each in told if "problems" in each] == []
        (chosen,) = (each["thought"] for each in told if each.get("chosen"))
        return chosen, told[-1].get("scores", {}).get("moves")

    def ask(self, ask, **details):
        """The last answer."""
        return self.answers(self.question(ask, **details))[-1]


@pytest.fixture
def studio():
    """`studio("maze", "--depth", 3)` starts one."""
    started = []

    def start(*arguments):
        started.append(Studio(arguments))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def visit(browser, studio):
    """Starts a studio and gives its page, which must raise no error and ask no other server."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE)
    page, faults, homes = context.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.on("request", lambda r: any(home in r.url for home in homes) or faults.append(r.url))

    def go(*arguments, script=None):
        if script:
            page.add_init_script(script)
        page.studio = studio(*arguments)
        homes.append(page.studio.url)
        page.goto(page.studio.url)
        return page

    yield go
    context.close()
    assert faults == []
