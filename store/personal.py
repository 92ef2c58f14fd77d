"""What belongs to one person, such as the theme. Losing it loses no research."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from store.errors import TroddenError
from store.files.json_files import Json, read_object, to_json
from store.files.safe import replace_file


def _settings_path() -> Path:
    return user_config_path("trodden") / "settings.json"


def settings() -> Json:
    try:
        return read_object(_settings_path())
    except (OSError, TroddenError):
        return {}


def remember(**values: object) -> None:
    """Keep settings for next time. A home folder that cannot be written only forgets them."""
    with suppress(TroddenError):
        replace_file(_settings_path(), to_json(settings() | values, 2).encode())
