"""More askers can wait for the chat model than there are slots for questions."""

import threading
from concurrent.futures import ThreadPoolExecutor

from agent.service.assistant import QUESTIONS_AT_ONCE
from tests.support import slack_people
from tests.support.chat_models import ScriptedModel, reading
from tests.support.folders import library
from tests.support.serving import serving, settle
from tests.support.slack import STAFF, FakeSlack


def test_askers_from_chat_and_from_the_api_all_reach_a_slow_model(new_site):
    folder, people = library(), list(STAFF.values())[: QUESTIONS_AT_ONCE + 2]
    folder.files["people.csv"] += "".join(f"{each['email']},role.clerk,,en\n" for each in people)
    site, all_waiting = new_site(folder), threading.Barrier(2 * len(people), timeout=50)
    key = max(site.command("keys", "create", "--for-others").stdout.split(), key=len)
    with (
        ScriptedModel() as model,
        model.serving(site),
        FakeSlack() as slack,
        serving(site, **slack.variables()) as client,
    ):
        model.script(read=lambda sent: (all_waiting.wait(), reading(move="thanks"))[1])

        def ask(person):
            slack_people.deliver(slack, client, slack_people.message(slack, person["slack_id"], "Much obliged"), False)
            asked = {"question": "Much obliged", "as": person["email"]}
            return client.post("/v1/ask", json=asked, headers={"authorization": f"Bearer {key}"}).status_code

        with ThreadPoolExecutor(len(people)) as pool:
            assert set(pool.map(ask, people)) == {200}
        settle(site)
    assert (all_waiting.broken, len(model.requests)) == (False, 2 * len(people))
