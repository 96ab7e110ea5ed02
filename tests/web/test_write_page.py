import re
from pathlib import Path

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from wordswap.web.access import Access

STORY = (
    "The crew quickly repaired the enormous boat. Their captain wrote a brief report about the difficult "
    "journey, and the owners were very happy to purchase a new engine."
)
WORD_BOX = """([start, end]) => {
  const range = new Range();
  const walker = document.createTreeWalker(document.getElementById("backdrop"), NodeFilter.SHOW_TEXT);
  for (let offset = 0; walker.nextNode(); offset += walker.currentNode.length) {
    const node = walker.currentNode;
    if (offset <= start && start < offset + node.length) range.setStart(node, start - offset);
    if (offset < end && end <= offset + node.length) range.setEnd(node, end - offset);
  }
  return range.getClientRects()[0].toJSON();
}"""


@pytest.fixture
def write(open_page, client):
    def write(text, **options):
        page = open_page(client.base_url, **options)
        page.fill("#text", text)
        return page

    return write


def place_of(page, word):
    text = page.input_value("#text")
    start = len(text[: text.index(word)].encode("utf-16-le")) // 2
    box = page.evaluate(WORD_BOX, [start, start + len(word)])
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def offered(page):
    expect(page.locator("#columns")).to_have_attribute("aria-busy", "false")
    return page.locator(".substitute .text").all_inner_texts()


def click_word(page, word):
    page.mouse.click(*place_of(page, word))
    expect(page.locator("#word")).to_have_text(word)
    return offered(page)


def slide_to(page, percent):
    page.fill("#rate", str(percent))
    expect(page.locator("#status")).to_contain_text("words")


def applied(text, edit):
    return text[: edit.start] + edit.new + text[edit.end :]


def test_a_pick_after_emoji_changes_the_article_and_can_be_undone(write, best):
    text = "🍣👩‍👩‍👧 Café: we saw an enormous dog."
    substitutes = best.suggest(text, "enormous", 8)
    page = write(text)
    assert click_word(page, "enormous") == [substitute.text for substitute in substitutes]
    assert page.locator(".percent").first.inner_text() == f"{substitutes[0].score:.0%}"
    row, chosen = next(pair for pair in enumerate(substitutes) if pair[1].edit.new.startswith("a "))
    page.locator(".substitute").nth(row).click()
    expect(page.locator("#text")).to_have_value(f"🍣👩‍👩‍👧 Café: we saw a {chosen.text} dog.")
    expect(page.locator("#backdrop .changed")).to_have_text(f"a {chosen.text}")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator("#text")).to_have_value(text)
    page.click("#redo")

    # A second pick still reverts to the writer's own words.
    words = click_word(page, chosen.text)
    page.get_by_role("button", name=next(word for word in words if word != "enormous")).first.click()
    page.get_by_role("button", name=re.compile("Revert .* to an enormous")).click()
    expect(page.locator("#text")).to_have_value(text)


def test_the_keyboard_alone_can_pick(write, best):
    text = "Quickly shut the door."
    page = write(text)
    page.keyboard.press("Home")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator(".substitute").first).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    second = best.suggest(text, "Quickly", 8)[1].text
    assert second[0].isupper()
    page.keyboard.type(", please,")
    expect(page.locator("#text")).to_have_value(f"{second}, please, shut the door.")
    expect(page.locator("#backdrop .changed")).to_have_text(second)


def test_a_selected_phrase_is_a_target(write):
    page = write("They gave up early.")
    page.locator("#text").evaluate("area => area.setSelectionRange(6, 13)")
    expect(page.locator("#word")).to_have_text("gave up")
    assert offered(page)
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()


def test_simpler_and_compare(write, substituters):
    text = "Attendance is compulsory."
    page = write(text)
    click_word(page, "compulsory")
    page.get_by_role("switch", name="Simpler").check()
    page.get_by_role("switch", name="Compare").check()
    offered(page)
    for method, swap in substituters.items():
        column = page.get_by_role("group", name=method).locator(".text")
        expect(column).to_have_text(
            [found.text for found in swap.suggest(text, "compulsory", 8, simpler=True)]
        )


def test_the_slider_rewrites_around_locks_and_reverts(write, best):
    text = f"🎉🎉 {STORY}"
    locked = next(edit for edit in best.rewrite(text, rate=0.5).edits if edit.old.isalpha())
    expected = best.rewrite(text, rate=0.5, keep_spans=[(locked.start, locked.end)])
    page = write(text, permissions=["clipboard-read", "clipboard-write"])
    click_word(page, locked.old)
    page.click("#lock")
    slide_to(page, 10)
    slide_to(page, 50)
    expect(page.locator("#text")).to_have_value(expected.text)
    expect(page.locator("#backdrop .changed")).to_have_text([edit.new for edit in expected.edits])
    expect(page.locator("#backdrop .locked")).to_have_text(locked.old)
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()") == expected.text

    page.locator("#change-list button").first.click()
    slide_to(page, 49)
    assert expected.edits[0].old in page.locator("#backdrop .locked").all_inner_texts()
    assert expected.edits[0].old not in page.locator("#change-list del").all_inner_texts()
    slide_to(page, 0)
    expect(page.locator("#text")).to_have_value(text)


def test_typing_keeps_the_marks_and_a_reload_keeps_the_draft(write):
    page = write(STORY)
    slide_to(page, 30)
    changed = page.locator("#backdrop .changed").all_inner_texts()
    assert changed
    page.locator("#text").evaluate("area => { area.focus(); area.setSelectionRange(0, 0) }")
    page.keyboard.type("Log 7: ")
    page.reload()
    expect(page.locator("#backdrop .changed")).to_have_text(changed)
    page.click("#revert-all")
    expect(page.locator("#text")).to_have_value(f"Log 7: {STORY}")


def test_typing_during_a_rewrite_is_not_overwritten(write):
    page = write(STORY)
    held = []
    page.route("**/v1/rewrite", lambda route: held.append(route))
    with page.expect_request("**/v1/rewrite"):
        page.fill("#rate", "30")
    page.fill("#text", "Something else entirely.")
    with page.expect_request_finished():
        held[0].continue_()
    click_word(page, "entirely")
    expect(page.locator("#text")).to_have_value("Something else entirely.")


def test_markup_stays_text(write):
    text = f"<script>alert(1)</script> <img src=x onerror=alert(2)> {STORY}"
    page = write(text)
    click_word(page, "script")
    slide_to(page, 50)
    assert page.locator("#backdrop").text_content() == page.input_value("#text")
    assert page.locator("main script, main img").count() == 0


def test_a_word_far_into_a_long_text(write, best):
    text = "Line 🍣 of a long text, which goes on and on for a while.\n" * 100 + "The soup was delicious."
    page = write(text)
    assert page.locator("#text").evaluate("area => area.scrollHeight - area.clientHeight") <= 1
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    click_word(page, "delicious")
    page.locator(".substitute").first.click()
    expect(page.locator("#text")).to_have_value(applied(text, best.suggest(text, "delicious")[0].edit))


def test_a_phone_in_the_dark(write):
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    page = write(STORY, color_scheme="dark", **phone)
    page.get_by_role("switch", name="Compare").check()
    x, y = place_of(page, "repaired")
    page.touchscreen.tap(x, y)
    expect(page.locator(".column")).to_have_count(3)
    assert 0 < page.locator("#panel").bounding_box()["y"] - y < 40
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 64
    page.locator(".substitute").first.tap()
    expect(page.locator("#change-list del")).to_have_text("repaired")


def test_a_failure_is_shown_and_loses_nothing(write):
    page = write(STORY)
    page.route("**/v1/*", lambda route: route.abort())
    assert click_word(page, "boat") == []
    expect(page.locator("#columns")).to_have_text("The server cannot be reached.")
    slide_to(page, 20)
    expect(page.locator("#toast")).to_have_text("The server cannot be reached.")
    expect(page.locator("#rate")).to_have_value("0")
    expect(page.locator("#text")).to_have_value(STORY)


def test_the_token_comes_from_the_link_or_is_asked_for(serve, open_page):
    token = "a-token-for-this-test"
    url = serve(access=Access(token=token)).base_url
    linked, asked = open_page(f"{url}#token={token}"), open_page(url)
    asked.fill("#token", token)
    asked.keyboard.press("Enter")
    for page in (linked, asked):
        page.click("#example")
        assert click_word(page, "narrow")
        assert token not in page.url


def test_any_edits_revert_to_the_writers_text(write):
    runs = Path(__file__).with_name("draft_runs.js").read_text(encoding="utf-8")
    assert write("").evaluate(runs) == []
