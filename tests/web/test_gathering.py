import asyncio
from concurrent.futures import ThreadPoolExecutor

from zuiming.web.gathering import Gatherer


def gathered(*requests):
    """Each request's answer or error, and the batches that were predicted."""
    batches = []

    def predict(texts, top):
        batches.append(list(texts))
        return [f"{top / int(text):g}" for text in texts]

    async def together():
        gatherer = Gatherer(predict)
        return await asyncio.gather(*(gatherer.predict(*request) for request in requests), return_exceptions=True)

    return asyncio.run(together()), batches


def test_requests_with_the_same_options_share_a_batch_and_get_only_their_own_records():
    answers, batches = gathered((["1", "2"], 6), (["1"], 4), ([], 6), (["3"], 6))
    assert answers == [["6", "3"], ["4"], [], ["2"]]
    assert batches == [["1", "2", "3"], ["1"]]


def test_a_failure_reaches_only_its_own_request():
    (before, failed, after), _ = gathered((["1"], 6), (["0"], 6), (["2"], 6))
    assert (before, type(failed), after) == (["6"], ZeroDivisionError, ["3"])


def test_many_clients_at_once_get_the_records_that_each_would_get_alone(start, model, theft):
    client = start()
    asked = [(theft[: 8 + number % 30], 2 + number % 2) for number in range(120)]
    with ThreadPoolExecutor(16) as clients:
        answers = clients.map(lambda one: client.post("/v1/predict", json={"texts": one[:1], "top": one[1]}), asked)
    expected = [[model.predict(text, top=top).to_dict()] for text, top in asked]
    assert [answer.json()["predictions"] for answer in answers] == expected
