from concurrent.futures import ThreadPoolExecutor

from wordswap.web.survey.sheet import answer_sheet


def test_respondents_see_no_source_and_no_masked_word(serve, survey):
    response = serve().get(f"{survey.link_path}/respondents/{survey.add_respondent()}")
    assert [question["target"] for question in response.json()] == ["big", None, "ran", None]
    for hidden in ("gold", "best", "concat", "easy", "shut", "swr"):
        assert hidden not in response.text


def test_each_respondent_keeps_an_order_of_their_own(survey):
    def order(respondent):
        return tuple(option.id for option in answer_sheet(survey, respondent)[1].options)

    assert order(1) == order(1)
    assert len({order(respondent) for respondent in range(30)}) > 1


def test_wrong_links_and_answers_are_refused(serve, survey):
    client = serve()
    answers = f"{survey.link_path}/respondents/{survey.add_respondent()}/answers"
    assert client.post("/survey/wröng/respondents", json={}).status_code == 404
    assert client.get(f"{survey.link_path}/results").status_code == 404
    assert client.put(f"{survey.link_path}/respondents/1/answers/0", json={"option": 0}).status_code == 404
    for question, option in [(4, 0), (-1, 0), (0, 2), (0, -1), (0, 10**30), (0, "first")]:
        assert client.put(f"{answers}/{question}", json={"option": option}).status_code == 422
    assert client.post(f"{survey.link_path}/respondents", json={"name": "n" * 101}).status_code == 422
    assert survey.answers() == []


def test_respondents_answering_at_once_lose_nothing(serve, survey):
    client = serve()

    def respond(number):
        key = client.post(f"{survey.link_path}/respondents", json={"name": str(number)}).json()["key"]
        for question in range(4):
            client.put(
                f"{survey.link_path}/respondents/{key}/answers/{question}", json={"option": number % 2}
            )

    with ThreadPoolExecutor(8) as respondents:
        list(respondents.map(respond, range(8)))
    stored = sorted((answer.name, answer.option) for answer in survey.answers())
    assert stored == [(str(number), number % 2) for number in range(8) for _ in range(4)]
