"""Fantasy Grounds' XML: one exported character, or every one in a campaign's db.xml."""

from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from prop.errors import Refused
from prop.importers.cells import class_and_level, is_attribute, level_in, meaning
from prop.importers.dialects import translated
from prop.importers.roster import Roster
from prop.rules.characters import MAX_NAME
from prop.rules.party import MAX_CHARACTERS

MAX_TAGS = 500_000
_MAX_DEPTH = 100
_MAX_NAMES = 50_000  # the parser remembers each name of a tag or an attribute
_MAX_FIELDS = 60  # kept for one character
_KEPT = ("name", "level", "background", "class", "classes", "abilities")

Fields = dict[tuple[str, ...], str]


class _Collector:
    """Takes the parser's events and keeps the few fields that matter. A whole tree is too big."""

    def __init__(self) -> None:
        self.sheets: dict[str, Fields] = {}
        self._path: list[str] = []
        self._text: list[str] = []
        self._names: set[str] = set()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(tag)
        self._text = []
        self._names.update((tag,), attributes)
        if len(self._path) > _MAX_DEPTH or len(self._names) > _MAX_NAMES:
            raise Refused("The XML is far too deep or varied. Export each character alone.")

    def data(self, text: str) -> None:
        if len(self._text) < 200:
            self._text.append(text)

    def end(self, tag: str) -> None:
        path, text = self._path[1:], "".join(self._text).strip()
        self._path.pop()
        self._text = []
        if text and len(path) > 1 and path[0] in ("character", "charsheet", "npc"):
            own = 2 if path[1].startswith("id-") else 1
            key = tuple(path[own:])
            if (
                key
                and key[0] in _KEPT
                and tag in (*_KEPT, "score")
                and len(self.sheets) <= MAX_CHARACTERS
            ):
                fields = self.sheets.setdefault("/".join(path[:own]), {})
                if key in fields:
                    raise Refused(f"{'/'.join(path)} is there twice. Export each character alone.")
                if len(fields) < _MAX_FIELDS:
                    fields[key] = text


def read_xml(text: str, roster: Roster) -> str:
    if max(text.count("<"), 2 * text.count("=")) > MAX_TAGS:
        raise roster.refusal(
            "", f"It has more than {MAX_TAGS:,} tags. Export each character alone."
        )
    found = _Collector()
    try:
        parser = DefusedXMLParser(target=found)
        parser.feed(text.lstrip())
        parser.close()
    except ParseError as error:
        raise roster.refusal("", f"The XML is broken ({error}). Export it again.") from None
    except DefusedXmlException:
        raise roster.refusal("", "The XML defines entities. Export it again.") from None
    except Refused as error:
        raise roster.refusal("", error) from None
    # A campaign's monsters are not its party.
    players = {path: each for path, each in found.sheets.items() if not path.startswith("npc/")}
    if not players:
        raise roster.refusal(
            "", "This XML holds no Fantasy Grounds character. Type the scores in, or export JSON."
        )
    for path, fields in players.items():
        try:
            _add(f"at {path}", fields, roster)
        except Refused as error:
            raise roster.refusal(f"at {path}", error) from None
    return "Fantasy Grounds"


def _add(place: str, fields: Fields, roster: Roster) -> None:
    name = fields.get(("name",), "")
    cells = {key[1]: text for key, text in fields.items() if key[::2] == ("abilities", "score")}
    scores = {
        meaning(label): roster.score(name, meaning(label), cell)
        for label, cell in zip(translated(cells), cells.values(), strict=True)
        if is_attribute(label)
    }
    class_name, level = class_and_level(fields.get(("class",)) or fields.get(("classes",), ""))
    names, levels = (
        [text for key, text in fields.items() if key[::2] == ("classes", wanted)]
        for wanted in ("name", "level")
    )
    if levels or ("level",) in fields:
        level = sum(level_in(each) or 0 for each in levels or [fields["level",]])
    class_name = ("/".join(names) or class_name)[:MAX_NAME]
    roster.add(place, name, scores, level, class_name, fields.get(("background",), ""))
