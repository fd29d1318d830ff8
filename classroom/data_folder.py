"""The folder that holds an installation's database and keys."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()


def locate() -> Path:
    if chosen := os.environ.get("TALLYHAND_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    return PACKAGE_DIR.parent / "data" if IN_CHECKOUT else user_data_path("tallyhand")


def key(folder: Path, name: str) -> str:
    """Read the named key, making it on first use."""
    path = folder / f"{name}.key"
    if not path.exists():
        # Linking a finished file lets two first starts agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
    return path.read_text().strip()
