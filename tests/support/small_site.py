"""One table of four at the event `cup`, set up through an installation's API."""

FIRST_ROUND = {"bids": [1, 1, 0, 0], "tricks": [1, 0, 0, 0], "base_revision": 0}  # 11, 0, 10, 10
SECOND_ROUND = {"bids": [0, 2, 1, 0], "tricks": [0, 2, 0, 0], "base_revision": 0}  # 10, 12, 0, 10


def open_table(api):
    """Returns the sheet's path."""
    api.post("events/", json={"name": "Cup", "slug": "cup"})
    api.post("events/cup/players/import/", files={"file": ("list.txt", b"Ada\nBo\nCato\nDina")})
    (table,) = api.post("events/cup/sittings/", json={"tables": [[1, 2, 3, 4]]}).json()["tables"]
    return f"sheets/{table['key']}/"


def saved_bids(api, sheet):
    return [row["bids"] for row in api.get(sheet).json()["rounds"]]
