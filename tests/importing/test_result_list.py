"""Reading one event's result list."""

import pytest

from tournaments.common.exceptions import Refused
from tournaments.importing.result_list import read_result_list

TIED = [(1, "Åse Lien"), (2, "Bjørn Aas"), (2, "Cato Moen"), (4, "Eva Moe")]


def ranks(text):
    return [(one.rank, one.entrant.name) for one in read_result_list(text.encode()).placed]


@pytest.mark.parametrize(
    "text",
    [
        "Plass;Navn;Poeng\n1;Åse Lien;9\n2;Bjørn Aas;7\n2;Cato Moen;7\n4;Eva Moe;3",
        "KM 2026\n\nPl.;Navn\n1.;Åse Lien\n2.;Bjørn Aas\n;Cato Moen\n4.;Eva Moe",
        "Name,Rank\nEva Moe,4\nBjørn Aas,=2\nCato Moen,2-3\nÅse Lien,1st",
        "Nr;Navn;Sum\n1;Eva Moe;-3\n2;Bjørn Aas;7,5\n3;Cato Moen;7,50\n4;Åse Lien;1 200",
        "#;Navn\n1;Åse Lien\n2;Bjørn Aas\n2;Cato Moen\n4;Eva Moe",
        "Resultater\n1. Åse Lien 245\n2. Bjørn Aas 200 p\n2. Cato Moen 200\n4. Eva Moe -5",
        "1\tÅse Lien\t9\n2\tBjørn Aas\t7\n2\tCato Moen\t7\n4\tEva Moe\t3",
        "Plass;Navn\n1;Åse Lien\n2;Bjørn Aas\n2;Cato Moen\n4;Eva Moe\nDSQ;Per Ro\n;Ida Ro",
    ],
)
def test_ties_are_kept_however_the_list_is_written(text):
    assert ranks(text) == TIED


@pytest.mark.parametrize(
    "text", ["Eva Moe\nÅse Lien", "Eva Moe og Åse Lien", "Navn\nEva Moe\nÅse Lien"]
)
def test_bare_names_count_in_their_order(text):
    assert ranks(text) == [(1, "Eva Moe"), (2, "Åse Lien")]


def test_a_doubtful_row_keeps_its_place_in_the_line():
    text = "Plass;Navn;Merknad\n1;Åse Lien;trukket seg\n2;Eva Moe;\n3;Per Ro;Diskvalifisert"
    listed = read_result_list(text.encode())
    assert [(one.rank, bool(one.doubt)) for one in listed.placed] == [(1, True), (2, False)]
    assert listed.unranked == 1


@pytest.mark.parametrize("rank", ["02.mar", "NaN", ""])
def test_a_winner_is_not_lost_to_a_rank_that_cannot_be_read(rank):
    with pytest.raises(Refused, match=f"Row 2 has the rank “{rank}”"):
        ranks(f"Plass;Navn;Klubb\n{rank};Åse Lien;Selbu\n2;Eva Moe;Selbu")
