from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/admin/api/state", 200), ("PUT", "/admin/api/state", 405), ("GET", "/admin/nowhere", 404)],
)
def test_the_first_requests_for_a_staff_route_get_the_replies_that_later_ones_do(site, method, path, status):
    lab = site()
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda _: lab.admin.request(method, path), range(8)))
    assert {reply.status_code for reply in replies} == {status}
    assert len({id(route) for route in lab.app.routes}) == len(lab.app.routes)


def test_annotators_and_stray_requests_load_no_staff_route(site):
    lab = site()
    lab.annotator("ann").answer(ok="yes")
    assert lab.client().get("/favicon.ico").status_code == 404
    assert not lab.app.state.has_staff_routes
