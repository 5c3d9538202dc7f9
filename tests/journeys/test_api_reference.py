from playwright.sync_api import expect


def test_the_reference_lists_the_routes_with_no_other_site_to_ask(server, new_page):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))

    page.goto(f"{server}/api/v1/docs/")
    page.get_by_text("/api/v1/sheets/{key}/rounds/{number}/").click()

    expect(page.get_by_text("base_revision").first).to_be_visible()
    assert [url for url in asked if not url.startswith((server, "data:"))] == []
