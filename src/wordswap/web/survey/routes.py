"""What respondents can reach. Results have no route: they are read from the file, on the command line."""

import secrets
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException
from fastapi.responses import FileResponse

from wordswap.errors import InputError
from wordswap.web.survey.sheet import ShownQuestion, answer_sheet
from wordswap.web.survey.store import Survey

_NO_SURVEY = "There is no survey at this link. Check that you have all of it."


def survey_router(survey_file: Path, page: Path) -> APIRouter:
    """The file is opened for each request, so a survey can be made while the server runs."""
    router = APIRouter(prefix="/survey/{key}", include_in_schema=False)

    def open_survey(key: str) -> Survey:
        try:
            survey = Survey.open(survey_file)
        except InputError as error:  # Its message names a path.
            raise HTTPException(404, _NO_SURVEY) from error
        if not secrets.compare_digest(key.encode(), survey.key.encode()):
            raise HTTPException(404, _NO_SURVEY)
        return survey

    OpenSurvey = Annotated[Survey, Depends(open_survey)]

    def find_respondent(survey: OpenSurvey, respondent_key: str) -> int:
        if (respondent := survey.find_respondent(respondent_key)) is None:
            raise HTTPException(404, "This link to resume the survey is not known.")
        return respondent

    Respondent = Annotated[int, Depends(find_respondent)]

    @router.get("")
    def survey_page() -> FileResponse:
        return FileResponse(page)

    @router.get("/about")
    def about(survey: OpenSurvey) -> dict[str, int]:
        return {"questions": len(survey.questionnaire.questions)}

    @router.post("/respondents", status_code=201)
    def join(
        survey: OpenSurvey, name: Annotated[str, Body(embed=True, max_length=100)] = ""
    ) -> dict[str, str]:
        return {"key": survey.add_respondent(name.strip())}

    @router.get("/respondents/{respondent_key}")
    def questions(survey: OpenSurvey, respondent: Respondent) -> list[ShownQuestion]:
        return answer_sheet(survey, respondent)

    @router.put("/respondents/{respondent_key}/answers/{question}", status_code=204)
    def answer(
        survey: OpenSurvey, respondent: Respondent, question: int, option: Annotated[int, Body(embed=True)]
    ) -> None:
        survey.record(respondent, question, option)

    return router
