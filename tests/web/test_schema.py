import pytest

pytest.importorskip("schemathesis")

import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
@pytest.mark.parametrize("route", ["/v1/suggest", "/v1/rank", "/v1/rewrite"])
def test_generated_requests_get_documented_responses(client, route, mode):
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())

    @given(schema[route]["POST"].as_strategy(generation_mode=mode))
    @settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    def check(case):
        case.call_and_validate(base_url=str(client.base_url), checks=CHECKS)

    check()
