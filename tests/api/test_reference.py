from tournaments.api.reference import shape


def test_a_shape_reads_like_the_json_that_it_describes():
    named = {"Suit": {"enum": ["clubs", None], "nullable": True}}
    schema = {
        "required": ["bids"],
        "properties": {
            "bids": {"type": "array", "items": {"type": "integer"}, "description": "By seat."},
            "deal": {"properties": {"trump": {"$ref": "#/components/schemas/Suit"}}},
            "ended": {"type": "boolean", "default": False},
        },
    }
    assert shape(schema, named).splitlines() == [
        "{",
        "  bids: [integer]  // By seat.",
        "  deal?: {",
        '    trump?: "clubs" | null',
        "  }",
        "  ended?: boolean = false",
        "}",
    ]


def test_the_page_has_every_route_and_says_who_needs_a_token(visitor):
    page = visitor.get("/api/v1/docs/").text
    paths = visitor.get("/api/v1/schema/?format=json").json()["paths"]
    folds = dict(zip(paths, page.split("<details")[1:], strict=True))
    assert all(
        f"<code>{path.removeprefix('/api/v1/')}</code>" in fold for path, fold in folds.items()
    )

    saving = folds["/api/v1/sheets/{key}/rounds/{number}/"]
    assert ("<h3>PUT</h3>" in saving, "base_revision: integer" in saving) == (True, True)
    assert "<h3>POST, with a token</h3>" in folds["/api/v1/events/"]
    assert "stage?: integer" in folds["/api/v1/events/{slug}/standings/"]
