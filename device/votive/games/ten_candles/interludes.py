"""The big moments and the lines of the ritual, which take the whole screen."""

from collections.abc import Iterator

from votive.core.action import GUEST
from votive.core.words import in_quotes, labelled
from votive.games.ten_candles import cards, events, telling, words
from votive.games.ten_candles.state import CASTING, GM, State
from votive.kit import Interlude, Situation, tr


def interludes(situation: Situation[State]) -> tuple[Interlude, ...]:
    """They are the same for every audience, so they are drawn from what a guest may see."""
    public = Situation(situation.state, situation.notes, GUEST, latest=situation.latest)
    if public.state.phase == "ended" and cards.REVEALED in public.notes:
        return (_reveal(public),)
    return tuple(interlude for event in public.latest for interlude in _staged(public, event))


def _staged(public: Situation[State], event: events.AnyEvent) -> Iterator[Interlude]:
    names = CASTING.names(public)
    match event:
        case events.Rolled(roll) if roll.card == "moment" and roll.success:
            yield Interlude("hope", telling.finds_hope(names[roll.who]), _words(public, roll.who, "moment"))
        case events.Rerolled(roll) if roll.card == "brink":
            lines = (*_words(public, roll.who, "brink"), telling.outcome(roll, names))
            yield Interlude("brink", telling.driven_to_the_brink(names[roll.who]), lines)
        case events.Died(who, True):
            bequests = tuple(
                tr("{name}'s hope passes to {other}.", name=names[who], other=names[gift.who])
                for gift in public.latest
                if isinstance(gift, events.HopeChanged) and gift.by > 0
            )
            yield Interlude("martyr", telling.death(event, names), bequests)
        case events.Died(who):
            concept = cards.concept(public.state, public.notes, who)
            yield Interlude("death", telling.death(event, names), (concept,) if concept else ())
        case events.Darkened(candles) if candles:
            yield Interlude("ritual", telling.darkening(event, names))
            if candles == 1:
                yield Interlude("last-candle", tr("One candle is left."))
        case events.Ended():
            yield Interlude("last-candle", tr("The last light goes out."))
            yield from _opening()
        case events.TruthsBegan():
            yield from _opening()
        case events.SceneBegan(closing=closing) if closing:
            yield Interlude("ritual", words.closing(closing))


def _opening() -> Iterator[Interlude]:
    return (Interlude("ritual", tr(line)) for line in words.OPENING_LINES)


def _words(public: Situation[State], who: str, kind: str) -> tuple[str, ...]:
    text = cards.card(public, who, kind).text
    return (in_quotes(text),) if text else ()


def _reveal(public: Situation[State]) -> Interlude:
    state, names = public.state, CASTING.names(public)
    unused = [who for who, character in state.characters.items() if not character.brink_known]
    lines = [
        labelled(tr(words.THEM) if who == GM else names[who], text)
        for who in (*unused, GM)
        for text in _words(public, who, "brink")
    ]
    if not lines and not unused:
        lines = [tr("Every Brink came to light before the end.")]
    elif not lines:
        lines = [tr("None was written down here. Turn your cards over, and read them aloud.")]
    elif any(not _words(public, who, "brink") for who in unused):
        lines.append(tr("The rest are on paper. Turn them over, and read them aloud."))
    return Interlude("reveal", tr("The Brinks that stayed hidden"), tuple(lines))
