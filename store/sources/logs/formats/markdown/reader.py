"""Finding the items of a Markdown log.

Any part of the outline may be the unit that repeats: a section, a list's entry or a table's row.
Each section is therefore asked whether it is one attempt, or holds several.
"""

from dataclasses import dataclass, replace

from store.model import DEAD, KEPT, UNCLEAR
from store.sources.logs.formats.markdown.fields import Labels
from store.sources.logs.formats.markdown.lists import Lists
from store.sources.logs.formats.markdown.outline import Node, read_outline, visible_lines
from store.sources.logs.formats.markdown.places import Place, is_aside, place_below
from store.sources.logs.group_headings import group_status
from store.sources.logs.item import Contents, Item
from store.sources.logs.roles import ENDINGS, Role
from store.sources.logs.status import declared_status, status_of
from store.sources.logs.titles import is_placeholder, read_title

_BRIEF = 300  # characters
_VERDICTS = {Role.STATUS, Role.RESULT, Role.FAILURE}
_PARTS = {*ENDINGS, Role.IDEA, Role.LESSON, Role.RETRY_IF, None}


@dataclass(frozen=True)
class _Section:
    """A section read both ways: as one attempt, and as holding others."""

    whole: Item
    inner: list[Item]
    above: Place
    inside: Place
    roles: list[Role | None]  # of its own fields
    is_field: bool  # its heading is a label, such as "Results"
    has_prose: bool  # beside any list, and more than a line that introduces one

    def has(self, *roles: Role) -> bool:
        return any(role in self.roles for role in roles)

    @property
    def is_topic(self) -> bool:
        """Whether it seems to be a heading over a list. One entry must say more than it does."""
        if self.is_record or not self.inner:
            return False
        return len(self.inner) > 1 or len(self.inner[0].heading) > len(self.whole.heading)

    @property
    def is_record(self) -> bool:
        """Whether it has the fields of one attempt."""
        return self.has(*ENDINGS) or sum(role in _PARTS for role in self.roles) > 1


def read_contents(text: str, context: str) -> Contents:
    return Contents(_Reader(text).whole_file(context))


class _Reader:
    def __init__(self, text: str) -> None:
        self._root = read_outline(visible_lines(text))
        self._labels = Labels(self._root)
        self._lists = Lists(text.split("\n"), self._labels)

    def whole_file(self, context: str) -> list[Item]:
        top = self._root
        sections = top.of_kind("section")
        if len(sections) == 1 and sections[0].level == 1 and not top.of_kind("entry", "table"):
            top = sections[0]
        announced = group_status(top.text)
        if announced == DEAD or (announced == UNCLEAR and not context):
            context = announced
        place = Place(context, gathers=context == DEAD, is_top=True)
        file = self._read(top, place, place)
        if "template" in top.text.lower():  # only what has been filled in counts
            return [item for item in file.inner if item.form == "section" and item.fields]
        # A file may be the account of one attempt, with its parts as headings.
        tells_of_one = top.text and file.is_record and status_of(file.whole) != UNCLEAR
        if tells_of_one and len(file.inner) < 2 and not (announced and file.inner):
            return [file.whole] if _is_filled_in(file.whole) else []
        return _doubt_the_odd_ones(file.inner)

    def _read(self, node: Node, above: Place, inside: Place) -> _Section:
        return _Section(
            whole=self._lists.item(node, above, node.text, *self._labels.read(node.children)),
            inner=self._within(node, inside),
            above=above,
            inside=inside,
            roles=[] if self._lists.holds_records(node, inside) else self._labels.roles(node),
            is_field=bool(self._labels.of(node)) and not read_title(node.text).number,
            has_prose=sum(len(each.text) for each in _plain_paragraphs(node)) > _BRIEF // 2,
        )

    def _within(self, parent: Node, place: Place) -> list[Item]:
        sections = [
            self._read(node, place, place_below(node.text, place, bool(self._labels.of(node))))
            for node in parent.of_kind("section")
            if not is_placeholder(read_title(node.text).idea)
        ]
        with_lists = sum(section.is_topic for section in sections)
        lists_repeat = 2 * with_lists > len(sections)
        below = [item for section in sections for item in _items_of(section, lists_repeat)]
        listed = self._lists.items(parent, place)
        if len(below) > len(listed):
            # A few lines above a run of sections more often explain them than add to them.
            listed = [item for item in listed if item.form == "row" or _tells_outcome(item)]
        return listed + below


def _plain_paragraphs(node: Node) -> list[Node]:
    return [each for each in node.of_kind("paragraph") if not each.text.startswith("**")]


def _tells_outcome(item: Item) -> bool:
    if item.text.startswith("**") and not item.fields:  # such as "**Purpose:** ..."
        return False
    is_brief = bool(item.prose) and len(item.heading) + len(item.prose) < _BRIEF
    own_status = status_of(replace(item, context=""))
    return bool(item.fields or declared_status(item) or (is_brief and own_status != UNCLEAR))


def _doubt_the_odd_ones(items: list[Item]) -> list[Item]:
    """Where sections have a regular form, an item without it may be only a remark.

    Its own words can then call it a dead end, but not the name of its file.
    """
    regular = sum(item.form == "section" and _is_formal(item) for item in items)
    if regular < 2 or 3 * regular < len(items):
        return items
    return [replace(item, context=UNCLEAR) if _is_odd(item) else item for item in items]


def _is_odd(item: Item) -> bool:
    return item.context == DEAD and not (item.gathered or _is_formal(item))


def _is_formal(item: Item) -> bool:
    """Whether it has a verdict, a date or a section's number in its heading, or has fields."""
    title = read_title(item.heading)
    return bool(item.fields or title.status or title.date or title.number)


def _items_of(section: _Section, lists_repeat: bool) -> list[Item]:
    """`lists_repeat` says that most of its neighbours hold lists of attempts."""
    if section.is_field or _holds_several(section, lists_repeat):
        return section.inner
    whole, inside = section.whole, section.inside
    title = read_title(whole.heading)
    if inside.gathers and not section.above.context:
        whole = replace(whole, context=inside.context)
    if is_aside(title.idea):
        is_attempt = section.has(Role.FAILURE) or (
            section.has(Role.IDEA) and section.has(Role.STATUS)
        )
    elif section.is_record or title.status:
        is_attempt = True
    elif inside.gathers and inside.context not in (UNCLEAR, section.above.context):
        is_attempt = False
    else:
        in_series = title.is_counted or title.date or (title.number and section.above.is_top)
        expected = section.above.gathers or in_series
        is_attempt = bool(inside.context and (expected or inside.context != UNCLEAR))
    if is_attempt and _is_filled_in(whole):
        return _with_listed_failures(whole, section.inner)
    return section.inner


def _with_listed_failures(whole: Item, inner: list[Item]) -> list[Item]:
    """An account of a success may list what failed on the way."""
    failures = [item for item in inner if item.gathered and item.context == DEAD]
    if status_of(whole) != DEAD:
        return [whole, *failures]
    return failures if len(failures) > 1 and not declared_status(whole) else [whole]


def _holds_several(section: _Section, lists_repeat: bool) -> bool:
    inner, title = section.inner, read_title(section.whole.heading)
    subsections = [item for item in inner if item.form == "section"]
    has_sections_or_rows = any(item.form != "entry" for item in inner)
    if title.is_counted and not any(read_title(item.heading).is_counted for item in inner):
        return False
    if section.is_record:
        if {DEAD, KEPT} <= {item.context for item in inner}:  # what worked, and what did not
            return True
        records = [item for item in subsections if ENDINGS & item.by_role.keys()]
        has_verdict = title.status or section.has(*_VERDICTS)
        if section.inside.gathers and inner and not (title.status or title.number):
            return len(inner) > 1 or not has_verdict
        return len(records) > 1 and (section.inside.gathers or not has_verdict)
    if section.inside.gathers:
        return bool(inner)
    if title.status and title.idea:
        return False
    if has_sections_or_rows:
        return True
    if "." in title.number:
        return False  # whoever numbers down to 2.3 has numbered the attempts
    is_only_a_list = len(inner) > 1 and not (title.number or section.has_prose)
    return bool(inner) and (lists_repeat or is_only_a_list)


def _is_filled_in(item: Item) -> bool:
    values = [value for value in (item.prose, *(value for _, value in item.fields)) if value]
    if not values:
        title = read_title(item.heading)
        return bool(title.idea and not item.fields and (title.number or title.status))
    return 2 * sum(map(is_placeholder, values)) < len(values)
