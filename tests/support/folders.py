from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
LISTS = DATA / "entry-lists"
DOUBTFUL_LISTS = DATA / "doubtful-lists"
