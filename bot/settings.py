"""Settings, from the environment or `.env`. `.env.example` explains each."""

import logging
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, DotEnvSettingsSource, NoDecode, SettingsConfigDict

from bot.refusal import Refusal

log = logging.getLogger(__name__)

MOST_SHARDS = 4096
_PREFIX = "SUMPMASTER_"
_TOKEN = "DISCORD_TOKEN"
GET_A_TOKEN = "Copy the bot's token from the Bot page of https://discord.com/developers/applications"

# No message quotes a value: the token may have been pasted on the wrong line.
_MUST_BE = {
    "database": "the path of a file, without double quotes if it has backslashes",
    "log_level": "DEBUG, INFO, WARNING or ERROR",
    "shard_count": f"a whole number from 1 to {MOST_SHARDS}",
    "shard_ids": "shard numbers, each given once, such as 0,1 or 0-3",
}


def read_shards(text: str) -> list[int]:
    """Numbers and ranges, such as "0,2,4-7". Raises ValueError."""
    shards: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r" *([0-9]{1,4}) *(?:- *([0-9]{1,4}) *)?", part)
        run = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not run or set(run) & set(shards):
            raise ValueError("not a list of shards")
        shards += run
    return sorted(shards)


def shard_of(guild: int, shard_count: int) -> int:
    return (guild >> 22) % shard_count


def _default_database() -> Path:
    return platformdirs.user_data_path("sumpmaster", appauthor=False) / "sumpmaster.db"


def _whole_path(path: Path) -> Path:
    # Within double quotes, .env reads the \b of C:\Users\bob as a backspace.
    if re.search(r"[\0-\x1f]", str(path)):
        raise ValueError("a control character")
    return path.expanduser().absolute()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = Field(default=SecretStr(""), validation_alias=_TOKEN)
    database: Annotated[Path, AfterValidator(_whole_path)] = Field(default_factory=_default_database)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"
    shard_count: int | None = Field(default=None, ge=1, le=MOST_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shards(cls, typed: object) -> object:
        return read_shards(typed) if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise Refusal(
                f"{_PREFIX}SHARD_IDS needs a {_PREFIX}SHARD_COUNT above its highest number: "
                "shards count from 0."
            )
        return self

    def token(self) -> str:
        """Only `run` and `doctor` need it, so only here is it checked."""
        token = self.discord_token.get_secret_value().strip()
        if not token:
            raise Refusal(f"{_TOKEN} is not set. {GET_A_TOKEN} into .env (see .env.example).")
        if not re.fullmatch(r"[!-~]+", token):
            raise Refusal(f"{_TOKEN} holds a space or another character that no token has. {GET_A_TOKEN}")
        return token


def load() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise Refusal(f"{_PREFIX}{name.upper()} must be {_MUST_BE[name]}. See .env.example.") from None
    except UnicodeError:
        raise Refusal(".env is not UTF-8 text. Save it as UTF-8.") from None
    except RuntimeError:
        raise Refusal(f"No home folder was found for the database. Give {_PREFIX}DATABASE in full.") from None
    _warn_of_misspellings()
    return settings


def _warn_of_misspellings() -> None:
    known = {f"{_PREFIX}{name.upper()}" for name in _MUST_BE}
    given = {name.upper() for name in (*os.environ, *DotEnvSettingsSource(Settings).env_vars)}
    for name in sorted(given - known):
        if name.startswith(_PREFIX):
            log.warning("%s is not a setting, and has no effect. See .env.example.", name)
