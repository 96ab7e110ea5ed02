import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from wordswap.web.batching import Batcher
from wordswap.web.guard import MAX_BODY_BYTES
from wordswap.web.schemas import MAX_ITEMS, MAX_TEXT_CHARACTERS

TEXT = "Café 🍣: the crew quickly repaired an enormous boat."
SUGGEST = {"text": TEXT, "target": "enormous"}
JSON = {"Content-Type": "application/json"}


def as_json(result):
    return json.loads(json.dumps(result, default=asdict))


def post(client, route, body):
    response = client.post(f"/v1/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def test_suggest_gives_what_python_gives(client, best):
    found = post(client, "suggest", SUGGEST)
    assert found == as_json(best.suggest(TEXT, "enormous"))
    assert all(TEXT[each["edit"]["start"] : each["edit"]["end"]] == each["edit"]["old"] for each in found)


def test_a_list_may_mix_methods_and_options(client, best, concat):
    options = {"k": 3, "pos": "VERB", "simpler": True, "exclude": ["hypernyms"], "allow_offensive": True}
    span = (TEXT.index("repaired"), TEXT.index(" an "))
    body = [{"text": TEXT, "target": span, **options}, {**SUGGEST, "method": "concat"}]
    expected = [best.suggest(TEXT, span, **options), concat.suggest(TEXT, "enormous")]
    assert post(client, "suggest", body) == as_json(expected)
    assert post(client, "suggest", []) == []


def test_rank_gives_what_python_gives(client, best):
    body = {"text": TEXT, "target": "repaired", "candidates": ["eat", "mend"]}
    expected = as_json(best.rank(TEXT, "repaired", ["eat", "mend"]))
    assert post(client, "rank", body) == expected
    assert post(client, "rank", [body, body]) == [expected, expected]


def test_rewrite_gives_what_python_gives(client, best):
    options = {"rate": 1, "seed": 3, "min_score": 0, "keep": ["boat"], "keep_spans": [(12, 16)]}
    expected = as_json(best.rewrite(TEXT, **options))
    assert expected["edits"]
    assert post(client, "rewrite", {"text": TEXT, **options}) == expected
    both = post(client, "rewrite", [{"text": TEXT, **options}, {"text": ""}])
    assert both == [expected, {"original": "", "text": "", "edits": []}]


def test_concurrent_clients_each_get_their_own_answer(client, best):
    targets = ["crew", "quickly", "absent", "repaired", "enormous", "boat"] * 3
    with ThreadPoolExecutor(len(targets)) as clients:
        responses = clients.map(
            lambda word: client.post("/v1/suggest", json={**SUGGEST, "target": word}), targets
        )
    expected = {word: as_json(best.suggest(TEXT, word)) for word in set(targets) - {"absent"}}
    expected["absent"] = {"detail": "The word 'absent' is not in the text."}
    assert [response.json() for response in responses] == [expected[word] for word in targets]


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("suggest", {**SUGGEST, "target": [40, 90]}, "The span 40:90 is empty or outside the text"),
        ("suggest", {**SUGGEST, "target": [-1, 3]}, "target[0]: Input should be greater"),
        ("suggest", {**SUGGEST, "target": [1, 2, 3]}, "target: "),
        ("suggest", {"text": "art and art", "target": "art"}, "0:3, 8:11"),
        ("suggest", {"text": TEXT}, "target: Field required"),
        ("suggest", {**SUGGEST, "k": 0}, "k: Input should be greater"),
        ("suggest", {**SUGGEST, "exclude": ["cousins"]}, "cousins"),
        ("suggest", {**SUGGEST, "text": "\ud800 enormous"}, "text: "),
        ("suggest", {**SUGGEST, "\ud800": 1}, "Input should be"),
        ("suggest", [SUGGEST, {**SUGGEST, "target": "absent"}], "[1]: The word 'absent'"),
        ("suggest", [SUGGEST, {**SUGGEST, "k": "2"}], "[1].k: "),
        ("suggest", [SUGGEST] * (MAX_ITEMS + 1), f"at most {MAX_ITEMS} items"),
        ("suggest", "text", "body: "),
        ("rank", {**SUGGEST, "candidates": []}, "candidates: "),
        ("rewrite", {"text": "a" * (MAX_TEXT_CHARACTERS + 1)}, f"at most {MAX_TEXT_CHARACTERS} characters"),
        ("rewrite", {"text": TEXT, "rate": float("nan")}, "rate: "),
        ("rewrite", {"text": TEXT, "keep_spans": [[5, 900]]}, "900"),
        (
            "rewrite",
            {"text": TEXT, "keep_patterns": ["b.*"]},
            "keep_patterns: Extra inputs are not permitted",
        ),
        ("rewrite", {"text": TEXT, "model": "bert-base-uncased"}, "model: Extra inputs are not permitted"),
        ("rewrite", {"text": TEXT, "method": "dropout"}, "It has: best, fast, concat."),
    ],
)
def test_a_bad_field_is_named(client, route, body, message):
    response = client.post(f"/v1/{route}", content=json.dumps(body), headers=JSON)
    assert response.status_code == 422
    assert message in response.json()["detail"]
    assert len(response.text) < 300


@pytest.mark.parametrize(
    ("content", "headers", "status", "message"),
    [
        (b'{"text": ', JSON, 400, "not JSON"),
        (b'{"text": "\xff"}', JSON, 400, "body"),
        (b"[" * 100_000, JSON, 400, "body"),
        (b"", JSON, 422, "body: Field required"),
        (b'{"text": "a"}', {"Content-Type": "text/plain"}, 415, "application/json"),
        (b" " * (MAX_BODY_BYTES + 1), JSON, 413, "2,000,000 bytes"),
        ([b" " * MAX_BODY_BYTES, b"{}"], JSON, 413, "2,000,000 bytes"),
    ],
    ids=["cut short", "not UTF-8", "nested deeply", "empty", "plain text", "large", "large in chunks"],
)
def test_a_bad_body_is_refused(client, content, headers, status, message):
    response = client.post("/v1/rewrite", content=content, headers=headers)
    assert response.status_code == status
    assert message in response.json()["detail"]


def test_a_full_queue_gets_503_and_leaves_the_other_open(serve):
    client = serve(batcher=Batcher(max_long=0))
    response = client.post("/v1/rewrite", json={"text": TEXT * 100})
    assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
    assert post(client, "suggest", SUGGEST)


def test_a_failure_is_logged_without_the_users_text(client, best, monkeypatch, caplog):
    monkeypatch.setattr(best, "suggest_many", lambda items: {}[items[0][0]])
    response = client.post("/v1/suggest", json=SUGGEST)
    assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert "enormous" not in caplog.text + response.text
