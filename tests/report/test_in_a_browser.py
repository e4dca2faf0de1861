"""The page in headless browsers. These skip without a browser, unless EVALSUITE_REQUIRE_BROWSER is set."""

import json
from contextlib import chdir

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browsers import QUIET_CHROMIUM, eventually, firefox_tabs, program
from tests.helpers import Repository, add, add_many, configure, declare, run
from tests.report.building import ids, quality_file, record, report

MARKUP = '</script><script>window.ran = 1</script>"><img src=x onerror="window.ran = 1">{{ 7 * 7 }}<!--'
SECTIONS = {"Release": "release", "Coverage": "coverage", "Stale and wrong": "expectations", "Diagnosis": "diagnosis"}


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


def build():
    """100 flips: r0 to r69 and the one with markup break, and rb0 to rb28 are fixed."""
    configure("corpus: ../docs")
    docs, source = Repository("../docs"), "Paste `<script>window.ran = 1</script>` into the page within 10 days."
    docs.commit({"help.md": f"# Help\n\n{source}\n"})
    declare(json.dumps({MARKUP: {"description": MARKUP}, "absent": {"absence": MARKUP}}))
    add_many("r", 120)
    add_many("rb", 29, class_="billing", input="Where is my Café invoice?")
    add_many("g", 20)
    own = {"id": MARKUP, "class": MARKUP, "input": MARKUP, "expected": f"{MARKUP} {'x' * 300}", "date": "2026-01-01"}
    add(own | {"origin": "sampled", "adjudicated": True, "sources": [{"quote": source}]}, options=("--commit", "HEAD"))
    record("v1", "2026-02-01", [*ids("r", 120), *ids("g", 20), MARKUP], ids("rb", 29))
    record(MARKUP, "2026-02-02", [*ids("r", 70, 120), *ids("rb", 29), *ids("g", 20)], [*ids("r", 70), MARKUP])
    run("retire", "k", "--reason", MARKUP, "--by", MARKUP, "--as-of", "2026-03-01")
    docs.commit({"help.md": f"# Help\n\n{source.replace('10', '14')}\n"})
    report("--title", MARKUP, "--quality", quality_file(MARKUP), "--as-of", "2026-03-01")


@pytest.fixture
def address(tmp_path_factory):
    """Built once, but within a test, for the sake of its git settings."""
    folder = tmp_path_factory.getbasetemp() / "page"
    if not folder.exists():
        run("init", folder / "suite")
        with chdir(folder / "suite"):
            build()
    return (folder / "report.html").as_uri()


@pytest.fixture
def visit(browser, address):
    """Opens the report. Afterwards, nothing may have been logged, thrown or fetched."""
    events, pages = [], []

    def opened(fragment="", **settings):
        pages.append(page := browser.new_page(**settings))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda event: events.append(event))
        page.on("request", lambda request: request.url.startswith(address) or events.append(request.url))
        page.goto(address + fragment)
        return page

    yield opened
    for page in pages:
        page.close()
    assert events == []


def test_markup_stays_text(visit):
    page = visit()
    assert page.evaluate("() => [window.ran, document.scripts.length, document.images.length]") == [None, 1, 0]
    assert page.title().startswith(MARKUP)
    for place in ("#flips td", "#by-class th", "#classes th", "#decisions td", "#stale td", "#quality td"):
        assert any(MARKUP in text for text in page.locator(place).all_text_contents()), place
    assert "<script>window.ran = 1</script>" in page.locator(".quote").text_content()
    assert page.locator("#flips select[name=class]").select_option(MARKUP) == [MARKUP]
    expect(page.locator("#flips tbody tr:visible")).to_have_count(1)


def test_it_works_in_firefox_too(address, tmp_path, tmp_path_factory):
    with firefox_tabs(tmp_path) as new_tab:
        tab = new_tab()
        tab.open(tmp_path_factory.getbasetemp() / "page" / "report.html")
        assert tab.evaluate("[window.ran ?? 0, document.images.length]") == [0, 0]
        tab.resize(320, 640)
        for section in SECTIONS.values():
            tab.click(f"nav a[href='#{section}']")
            eventually(lambda section=section: tab.count(f"#{section}.shown"))
            assert tab.evaluate("document.documentElement.scrollWidth") <= 320
        tab.close()
    assert tab.problems == []


def test_the_policy_stops_a_script_that_got_in(browser, address):
    page = browser.new_page()
    page.goto(address)
    page.evaluate("() => document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert page.evaluate("() => window.ran") is None
    page.close()


def test_flips_are_searched_filtered_and_paged(visit):
    flips = visit().locator("#flips")
    rows, count = flips.locator("tbody tr:visible"), flips.locator("output")
    expect(count).to_have_text("Showing 10 of 100")
    flips.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(60)
    flips.get_by_role("searchbox").fill("invoice CAFÉ")
    expect(count).to_have_text("Showing 10 of 29 that match, among 100")
    flips.get_by_role("searchbox").fill("invoice rb28")
    expect(rows).to_contain_text(["rb28"])
    expect(flips.get_by_role("button", name="Show more")).to_be_hidden()
    flips.locator("select[name=change]").select_option("Broken")
    expect(rows).to_have_count(0)
    flips.get_by_role("searchbox").clear()
    expect(count).to_have_text("Showing 10 of 71 that match, among 100")


def test_sections_are_apart_and_reached_by_keyboard(visit):
    page = visit()
    expect(page.locator("#diagnosis")).to_be_hidden()
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#diagnosis")).to_be_visible()
    expect(page.locator("#release")).to_be_hidden()
    expect(page.locator("nav [aria-current=page]")).to_have_text("Diagnosis")
    page.go_back()
    expect(page.locator("#release")).to_be_visible()
    expect(visit("#stale").locator("#stale")).to_be_visible()


def test_it_follows_the_system_theme_until_it_is_switched(visit):
    page = visit(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 22)")
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 245, 242)")


@pytest.mark.parametrize("width", [360, 900])
def test_nothing_is_wider_than_the_screen(visit, width):
    page = visit(viewport={"width": width, "height": 700})
    for name, id in SECTIONS.items():
        page.locator("nav").get_by_text(name).click()
        expect(page.locator(f"#{id}")).to_be_visible()
        assert page.evaluate("() => document.documentElement.scrollWidth") == width, name


def test_print_has_every_section_on_pages_of_its_own(visit):
    page = visit(color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator(".view:visible")).to_have_count(4)
    expect(page.locator("#diagnosis")).to_have_css("break-before", "page")
    expect(page.locator("body")).to_have_css("color", "rgb(26, 29, 33)")


def test_without_scripts_everything_is_shown(visit):
    page = visit(java_script_enabled=False)
    assert page.locator(".view:visible").count() == 4
    assert page.locator("#flips tbody tr:visible").count() == 100
    assert page.locator("input:visible").count() == 0
