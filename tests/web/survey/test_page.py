import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect


def choose(page, words):
    page.get_by_label(words, exact=True).check()
    page.click("#next")


def test_a_respondent_answers_stops_and_resumes(serve, survey, open_page):
    link = serve().base_url.join(survey.link_path)
    page = open_page(link)
    page.fill("#name", "Synthetic")
    page.click("#start")
    expect(page.locator("#sentence")).to_have_text("<script>alert(1)</script> is a(n) big risk.")
    expect(page.locator("#sentence strong")).to_have_text("big")
    expect(page.locator("#next")).to_be_disabled()
    choose(page, "<b>")
    expect(page.locator("#sentence")).to_have_text("=1+1 is a(n) sum.")
    own_link = page.url

    page.goto(str(link))
    expect(page.locator("#position")).to_have_text("2 of 4")
    page.click("#back")
    expect(page.get_by_label("<b>")).to_be_checked()
    choose(page, "large")
    choose(page, "odd")
    expect(page.locator("#position")).to_have_text("3 of 4")

    phone = open_page(own_link, viewport={"width": 360, "height": 700})
    choose(phone, "dashed, raced, sped")
    choose(phone, "died, ended, left")
    expect(phone.get_by_role("heading", name="Thank you")).to_be_visible()
    assert [answer[:4] for answer in survey.answers()] == [
        (1, "Synthetic", question, option) for question, option in enumerate([0, 2, 0, 1])
    ]
    phone.click("#again")
    expect(phone.locator("#start")).to_be_visible()


def test_an_answer_that_was_not_saved_is_asked_for_again(serve, survey, open_page):
    page = open_page(f"{serve().base_url.join(survey.link_path)}#{survey.add_respondent()}")
    page.route("**/answers/*", lambda route: route.abort(), times=1)
    choose(page, "large")
    expect(page.locator("#failure")).to_contain_text("not saved")
    assert survey.answers() == []
    page.click("#next")
    expect(page.locator("#position")).to_have_text("2 of 4")
    assert len(survey.answers()) == 1


def test_a_wrong_link_says_so(client, open_page):
    page = open_page(client.base_url.join("/survey/wrong"))
    expect(page.locator("#reason")).to_contain_text("no survey at this link")
