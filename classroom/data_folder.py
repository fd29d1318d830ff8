"""The folder that holds an installation's database and keys."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from classroom.problems import SetupProblem

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()


def locate() -> Path:
    if chosen := os.environ.get("TALLYHAND_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    return PACKAGE_DIR.parent / "data" if IN_CHECKOUT else user_data_path("tallyhand")


def prepare(*, demo: bool) -> Path:
    """Make the folder, private to this user, and prove that it can be written to."""
    root = locate()
    folder = root / "demo" if demo else root
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupProblem(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "set TALLYHAND_DATA_DIR to a folder that this user can write to."
        ) from None
    return folder


def key(folder: Path, name: str) -> str:
    """Read the named key, making it on first use."""
    path = folder / f"{name}.key"
    try:
        if not path.exists():
            _write_key(path)
        value = path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise SetupProblem(f"Cannot use the key file {path} ({error.strerror}).") from None
    except UnicodeDecodeError:
        value = ""
    if not value:
        raise SetupProblem(f"The key file {path} is damaged: restore it from a backup.")
    return value


def _write_key(path: Path) -> None:
    # Linking a finished file lets two first starts agree on one whole key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)
