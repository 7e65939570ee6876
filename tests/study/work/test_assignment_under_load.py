from collections import Counter
from concurrent.futures import ThreadPoolExecutor


def test_sixteen_at_once_leave_500_items_with_exactly_three_answers(server):
    running = server(500, "--workers", "2", num_annotators_per_item=3, mace={"enabled": True})
    people = [running.annotator(f"p{number}") for number in range(16)]
    with ThreadPoolExecutor(16) as pool:
        acknowledged = list(pool.map(lambda person: person.finish(), people))  # any other status than 200 raises
    assert sum(map(len, acknowledged)) == 1500
    assert Counter(Counter(row["item_id"] for row in running.export()).values()) == {3: 500}
