"""Pages opened from disk in Chromium and in Firefox, behind one interface. A test that takes `browser` runs in both.

Tests skip where a browser is missing, unless EVALSUITE_REQUIRE_BROWSER is set.
"""

import base64
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# On top of what Firefox turns off for any remote control: updates, telemetry, safe browsing and the like.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
WEBDRIVER_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
}


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("EVALSUITE_REQUIRE_BROWSER") else pytest.skip)(f"{names[0]} is not on PATH.")


def eventually(find, seconds=60):
    """What `find` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return found


class Tab:
    """One tab with storage of its own. `problems` are what it logged, threw or fetched."""

    def text(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).innerText")

    def count(self, selector):
        return self.evaluate(f"document.querySelectorAll({json.dumps(selector)}).length")

    def rewrite(self, text):
        """Replace what is in the box that has the focus."""
        self.press("Control+a")
        self.type(text)

    def note_request(self, url):
        if not url.startswith((self.address, "data:", "blob:")):
            self.problems.append(url)


class ChromiumTab(Tab):
    def __init__(self, chromium):
        self.page, self.problems = chromium.new_page(), []
        self.page.on("console", lambda message: self.problems.append(message.text))
        self.page.on("pageerror", lambda error: self.problems.append(error))
        self.page.on("request", lambda request: self.note_request(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def open(self, path):
        self.address = Path(path).resolve().as_uri()
        self.page.goto(self.address)

    def back(self):
        self.page.go_back()

    def evaluate(self, expression):
        return self.page.evaluate(f"() => ({expression})")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def click(self, selector):
        self.page.click(selector)

    def upload(self, selector, path):
        self.page.set_input_files(selector, path)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshot(self, path):
        self.page.screenshot(path=path, full_page=True)

    def save(self):
        """Save a sheet's answers into the working folder, and return that file."""
        with self.page.expect_download() as download:
            self.press("Control+s")
        download.value.save_as(path := Path(download.value.suggested_filename))
        return path

    def close(self):
        self.page.close()


class Firefox:
    """Any Firefox, through WebDriver BiDi. Playwright drives only a build of its own."""

    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.numbers, self.events = socket, downloads, count(), []
        self.send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": {"default": "accept"}}})
        self.send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=90))).get("id") != number:
            self.events.append(message)
        assert message["type"] == "success", message
        return message["result"]


class FirefoxTab(Tab):
    def __init__(self, firefox):
        self.firefox, self.problems, self.address = firefox, [], "about:"
        self.user = firefox.send("browser.createUserContext")["userContext"]
        self.context = firefox.send("browsingContext.create", type="tab", userContext=self.user)["context"]

    def send(self, method, **params):
        result = self.firefox.send(method, context=self.context, **params)
        while self.firefox.events:
            event = self.firefox.events.pop()["params"]
            if event.get("context") == self.context:
                self.note_request(event["request"]["url"])
            elif event.get("source", {}).get("context") == self.context:
                self.problems.append(event["text"])
        return result

    def open(self, path):
        self.address = Path(path).resolve().as_uri()
        self.send("browsingContext.navigate", url=self.address, wait="complete")

    def back(self):
        self.send("browsingContext.traverseHistory", delta=-1)

    def _run(self, expression):
        target = {"context": self.context}
        outcome = self.firefox.send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def _element(self, selector):
        script = (
            f"(one => (one.scrollIntoView({{block: 'center'}}), one))(document.querySelector({json.dumps(selector)}))"
        )
        return {"sharedId": self._run(script)["sharedId"]}

    def evaluate(self, expression):
        return json.loads(self._run(f"Promise.resolve({expression}).then(v => JSON.stringify(v ?? null))")["value"])

    def press(self, *keys):
        actions = []
        for chord in keys:
            held = [WEBDRIVER_KEYS.get(key, key) for key in (chord.split("+") if len(chord) > 1 else chord)]
            actions += [{"type": "keyDown", "value": key} for key in held]
            actions += [{"type": "keyUp", "value": key} for key in reversed(held)]
        self.send("input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def type(self, text):
        self.press(*text)

    def click(self, selector):
        move = {
            "type": "pointerMove",
            "x": 0,
            "y": 0,
            "origin": {"type": "element", "element": self._element(selector)},
        }
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.send("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def upload(self, selector, path):
        self.send("input.setFiles", element=self._element(selector), files=[str(Path(path).resolve())])

    def resize(self, width, height):
        self.send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def screenshot(self, path):
        Path(path).write_bytes(
            base64.b64decode(self.send("browsingContext.captureScreenshot", origin="document")["data"])
        )

    def save(self):
        """Save a sheet's answers into the working folder, and return that file."""
        self.press("Control+s")
        # Firefox first holds the name with an empty file.
        saved = eventually(lambda: [path for path in self.firefox.downloads.glob("*.json") if path.stat().st_size])
        return Path(shutil.move(saved[0], saved[0].name))

    def close(self):
        self.send("browsingContext.activate")  # which collects the last events
        self.firefox.send("browser.removeUserContext", userContext=self.user)


@contextmanager
def chromium_tabs(folder):
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield lambda: ChromiumTab(chromium)


@contextmanager
def firefox_tabs(folder):
    from websockets.sync.client import connect

    command = [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--remote-debugging-port", "0"]
    (downloads := folder / "downloads").mkdir()
    preferences = QUIET_FIREFOX | {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    environment = os.environ | {"HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with (
        (folder / "firefox.log").open("w") as log,
        subprocess.Popen([*command, "--profile", folder], env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            announced = folder / "WebDriverBiDiServer.json"
            server = json.loads(eventually(lambda: announced.exists() and announced.read_text()))
            address = f"ws://{server['ws_host']}:{server['ws_port']}/session"
            with connect(address, proxy=None, max_size=None, ping_interval=None) as socket:
                firefox = Firefox(socket, downloads)
                yield lambda: FirefoxTab(firefox)
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=[chromium_tabs, firefox_tabs], ids=["chromium", "firefox"])
def new_tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as opener:
        yield opener


@pytest.fixture
def browser(new_tab):
    """A new tab. Afterwards, nothing may have been logged, thrown or fetched."""
    tab = new_tab()
    yield tab
    tab.close()
    assert tab.problems == []
