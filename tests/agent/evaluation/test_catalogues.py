import re

import pytest

from tests.support.folders import CLINIC, FREIGHT
from tests.support.grading import run_catalogue


@pytest.mark.parametrize(("folder", "least_correct"), [(CLINIC, 0.75), (FREIGHT, 0.6)], ids=["clinic", "freight"])
def test_catalogue(new_site, new_clinic, folder, least_correct):
    site = new_clinic() if folder == CLINIC else new_site(folder)
    answers, shares = run_catalogue(site, folder)
    assert shares["correct"] >= least_correct and shares["wrong"] <= 0.05 and shares["leaks"] == 0, shares
    assert [answer.id for answer in answers if answer.reason == "gate_failed"] == []
    for answer in answers:
        assert set(re.findall(r"\[([GS]\d+)\]", answer.text)) == {citation.tag for citation in answer.citations}
