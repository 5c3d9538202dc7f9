"""Events and rounds, sent to an installation's API."""

FIRST_ROUND = {"bids": [1, 1, 0, 0], "tricks": [1, 0, 0, 0], "base_revision": 0}  # 11, 0, 10, 10
SECOND_ROUND = {"bids": [0, 2, 1, 0], "tricks": [0, 2, 0, 0], "base_revision": 0}  # 10, 12, 0, 10


def open_table(api, names=("Ada", "Bo", "Cato", "Dina"), **event):
    """Seats them in order at the only table of the event `cup`, and returns its key."""
    api.post("events/", json={"name": "Cup", **event})
    api.post("events/cup/players/import/", files={"file": ("list.txt", "\n".join(names).encode())})
    seating = {"tables": [list(range(1, len(names) + 1))]}
    return api.post("events/cup/sittings/", json=seating).json()["tables"][0]["key"]


def saved_bids(api, sheet):
    return [row["bids"] for row in api.get(sheet).json()["rounds"]]


def send_sheet(api, table, rounds, first=1):
    """Sends (bids, tricks) or (bids, tricks, trump) as the table's phone would."""
    for number, entry in enumerate(rounds, first):
        body = dict(zip(("bids", "tricks", "trump"), entry, strict=False), base_revision=0)
        api.put(f"sheets/{table['key']}/rounds/{number}/", json=body).raise_for_status()


def send_and_confirm(api, table, rounds, first=1):
    send_sheet(api, table, rounds, first)
    api.post(f"sheets/{table['key']}/confirm/").raise_for_status()
