"""A core game's parts of the campaign's pages, described without Discord. All text is plain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.present.panels import Button, Menu, Section, Summary, Tone


@dataclass(frozen=True)
class PageButton:
    label: str
    control: tuple[str | int, ...]  # the verb that a cog answers, then its fields
    tone: Tone = Tone.PLAIN
    disabled: bool = False


@dataclass(frozen=True)
class PageMenu:
    prompt: str
    control: tuple[str | int, ...]
    choices: Mapping[str, str]  # labels by value; the first 25 are shown


@dataclass(frozen=True)
class CampaignPage:
    summary: Summary
    buttons: Sequence[PageButton] = ()  # at most five
    menus: Sequence[PageMenu] = ()


@dataclass(frozen=True)
class PlayerPage:
    """A player's own page. Its orders are steps, which go to `GameCampaign.take_step`."""

    name: str
    version: str  # changes with every step, so that an older page's controls do nothing
    summary: Summary
    rows: Sequence[Menu | Sequence[Button | PageButton]]  # five fit; a menu takes one for every 25 choices


@dataclass(frozen=True)
class RosterDetails:
    """What a roster's page shows beyond its results and its reward cards."""

    pieces: Sequence[Section] = ()  # one for each fighter or unit, shown a page at a time
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()
    menu: PageMenu | None = None
