"""The graph, in Chromium, on a phone."""

from playwright.sync_api import expect

PLACE = """name => {
  const graph = document.getElementById("graph"), corner = graph.getBoundingClientRect();
  const { x, y } = graph._cyreg.cy.getElementById(name).renderedPosition();
  return [corner.x + x, corner.y + y];
}"""


def test_the_graph_follows_a_search_a_tap_and_a_swipe(browser, live_server, on):
    for topic in ("grids", "breadth-first search", "dijkstra"):
        on(topic)
    page, complaints = browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.goto(f"{live_server.url}/study/")
    page.fill("#topic-search", "广搜")
    page.locator("#matches button").first.click()
    expect(page.locator("#choice strong")).to_have_text("Breadth-first search")

    page.locator("#graph").scroll_into_view_if_needed()
    x, y = page.evaluate(PLACE, "breadth-first search")
    finger = page.context.new_cdp_session(page)
    for kind, moved in (("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchMove", 60)):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x - moved, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    expect(page.locator(".map-window")).not_to_have_js_property("scrollLeft", 0)

    page.touchscreen.tap(*page.evaluate(PLACE, "shortest paths"))
    expect(page.locator("#choice a")).to_have_attribute("href", "/study/topics/shortest%20paths/")
    page.close()
    assert complaints == []
