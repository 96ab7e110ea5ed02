import pytest

from wordswap.errors import InputError
from wordswap.web.access import LOOPBACK_NAMES, Access, url_for

TOKEN = "a-token-for-this-test"


@pytest.mark.parametrize("address", ["127.0.0.1", "LOCALHOST", "::1"])
def test_loopback_needs_no_token(address):
    assert Access.for_address(address) == Access(LOOPBACK_NAMES, None)


@pytest.mark.parametrize(
    ("address", "allowed", "added"),
    [
        ("0.0.0.0", [], set()),
        ("::", ["2001:db8::1", "[2001:db8::2]:80"], {"2001:db8::1", "2001:db8::2"}),
        ("192.0.2.1", [], {"192.0.2.1"}),
        ("127.0.0.1", ["Lab.example:8000", "https://proxy.example/"], {"lab.example", "proxy.example"}),
    ],
)
def test_a_server_that_others_can_reach_gets_a_token(address, allowed, added):
    access = Access.for_address(address, allowed)
    assert access.hosts == LOOPBACK_NAMES | added
    assert access.accepts(access.token)
    assert not access.accepts("")
    assert access.token != Access.for_address(address, allowed).token


@pytest.mark.parametrize("settings", [{"token": ""}, {"token": "short"}, {"allowed": ["*"]}, {"address": ""}])
def test_weak_settings_are_refused(settings):
    with pytest.raises(InputError):
        Access.for_address(**{"address": "127.0.0.1", **settings})


def test_the_printed_url_can_be_opened():
    assert [url_for(address, 80) for address in ("0.0.0.0", "::1")] == [
        "http://localhost:80",
        "http://[::1]:80",
    ]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1234", "Origin": "http://[::1]:8000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "[::1"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_loopback_names_are_served(client, headers, status):
    assert {client.get(path, headers=headers).status_code for path in ("/", "/healthz", "/v1/methods")} == {
        status
    }


def test_the_api_needs_the_token_and_the_survey_only_its_link(serve, survey):
    client = serve(access=Access.for_address("127.0.0.1", ["lab.example"], TOKEN))
    client.headers.update({"Host": "lab.example", "Origin": "https://lab.example"})
    schema = client.get("/openapi.json").json()
    assert "HTTPBearer" in schema["components"]["securitySchemes"]
    for path in schema["paths"].keys() - {"/healthz"}:
        assert client.post(path, json={}).status_code == 401
    assert client.get("/v1/methods", headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401
    assert client.get("/v1/methods", headers={"Authorization": f"bearer {TOKEN}"}).status_code == 200
    assert client.get("/healthz").json()["status"] == "ok"
    assert client.post(f"{survey.link_path}/respondents", json={}).status_code == 201
