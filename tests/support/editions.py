from pathlib import Path

from game.rules.edition_file import parse_edition

ROOT = Path(__file__).resolve().parents[2]
EDITIONS = {
    path.stem: parse_edition(path.read_bytes()) for path in sorted((ROOT / "seeds/editions").glob("*.toml"))
}
