import itertools
import random
from datetime import date, timedelta

from connectors.console.pictures.charts import draw_chart, draw_waterfall
from connectors.console.pictures.graph import MOST_RELATIONS, draw_graph
from graph_schema.facts import Entity, Relation


def test_in_any_graph_nothing_overlaps_and_arrows_point_at_their_targets():
    chance = random.Random(1)
    for _ in range(60):
        keys = [f"e{n}" for n in range(chance.randint(2, 15))]
        entities = [Entity(key=key, type="Thing", name="word " * chance.randint(1, 30)) for key in keys]
        pairs = {tuple(chance.sample(keys, 2)) for _ in range(chance.randint(1, 60))}
        picture = draw_graph(entities, [Relation(origin=a, type="LEADS_TO", target=b) for a, b in sorted(pairs)])
        assert len(picture.arrows) == min(len(pairs), MOST_RELATIONS) == len(pairs) - picture.left_out
        boxes = {box.entity.key: box.place for box in picture.boxes}
        places = [*boxes.values(), *(arrow.label_place for arrow in picture.arrows)]
        for each in places:
            assert 0 <= each.x <= picture.width - each.width
            assert each.height / 2 <= each.y <= picture.height - each.height / 2
        for one, other in itertools.combinations(places, 2):
            assert one.x != other.x or abs(one.y - other.y) >= (one.height + other.height) / 2
        for arrow in picture.arrows:
            assert arrow.is_reversed == (boxes[arrow.origin.key].x > boxes[arrow.target.key].x)


def test_columns_are_to_scale_and_long_periods_go_by_week():
    last = date(2030, 1, 31)
    days = {last: {"a": 30, "b": 10}, last - timedelta(1): {"a": 15}, last - timedelta(400): {"a": 999}}
    chart = draw_chart(days, ["a", "b"], last - timedelta(6), last)
    assert list(chart.levels) == [0, 10, 20, 30, 40]
    assert chart.columns[-1].parts == {"a": (52.5, 127.5), "b": (10, 42.5)}
    weekly = draw_chart(days, ["a", "b"], last - timedelta(363), last)
    assert (len(weekly.columns), weekly.columns[-1].counts) == (52, {"a": 45, "b": 10})


def test_a_waterfall_nests_calls_under_their_step():
    def span(name, parent, start_ms, duration_ms, **attributes):
        timing = {"start_ns": 10**18 + start_ms * 10**6, "duration_ms": duration_ms}
        return {"name": name, "span_id": name, "parent_id": parent, "attributes": attributes, **timing}

    query = span("query", "plan", 60, 20, **{"db.system.name": "neo4j"})
    spans = [span("root", None, 0, None), span("plan", "root", 50, 150), query, span("record", "root", 200, None)]
    (plan, record), total = draw_waterfall(spans)
    assert (total, plan.left, plan.width, record.left + record.width) == (200, 25, 75, 100)
    assert [(each.kind, each.left, each.width) for each in plan.inner] == [("store", 30, 10)]
