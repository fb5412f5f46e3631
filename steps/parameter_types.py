"""The parameter types of the sentences, and the decorators that know them.

An editor reads ``name`` and ``regexp`` from this file's text, as JavaScript. So both are plain
literals, with no prefix and no class such as \\d.
"""

from roulette_bdd import bet_values, values
from roulette_bdd.sentences import Parameter, step_decorators

_FIGURES = r"\S+(?: \d\S*)*"
_QUOTED = f"[{values.QUOTES}].*?[{values.QUOTES}]"
_MONEY = rf"{_FIGURES}(?: {values.MONEY_WORDS}| [^\w ])?|{_QUOTED}"

PARAMETERS = [
    Parameter(
        name="stake",
        regexp="[$£€]?(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)",
        example="10",
        read=values.money,
        lenient_regexp=_MONEY,
    ),
    Parameter(
        name="amount",
        regexp="nothing|[$£€]?(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)",
        example="20",
        read=values.money,
        lenient_regexp=_MONEY,
    ),
    Parameter(
        name="any_stake",
        regexp="[$£€]?(?:0|-?[1-9][0-9]{0,8})(?:[.][0-9]{2})?",
        example="2.50",
        read=values.any_money,
        lenient_regexp=_MONEY,
    ),
    Parameter(
        name="count",
        regexp="0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+",
        example="2",
        read=values.whole,
        lenient_regexp=_FIGURES,
    ),
    Parameter(
        name="spins",
        regexp="[1-9][0-9]?(?:[0-9]|,?[0-9]{3})?|100,?000",
        example="100",
        read=values.spins,
        lenient_regexp=_FIGURES,
    ),
    Parameter(
        name="seed",
        regexp="0|[1-9][0-9]*",
        example="1",
        read=values.whole,
        lenient_regexp=_FIGURES,
    ),
    Parameter(
        name="position",
        regexp="0|-?[1-9][0-9]*",
        example="38",
        read=values.whole,
        lenient_regexp=_FIGURES,
    ),
    Parameter(
        name="positions",
        regexp="(?:3[0-7]|[12]?[0-9])(?: to (?:3[0-7]|[12]?[0-9]))?",
        example="7",
        read=values.positions,
        lenient_regexp=".+?",
    ),
    Parameter(
        name="odds",
        regexp="even money|[1-9][0-9]*(?::| to )1",
        example="1:1",
        read=values.odds,
        lenient_regexp=r"even money|\S+(?: to \S+| ?: ?\S+)?",
    ),
    Parameter(
        name="number",
        regexp="00|3[0-6]|[12]?[0-9]|(?:double )?zero",
        example="7",
        read=values.number,
        lenient_regexp=rf"(?:the )?(?:number )?(?:{values.ZERO_WORDS}|\S+)",
    ),
    Parameter(
        name="numbers",
        example="7",
        read=values.labels,
        lenient_regexp=".+?",
        regexp="(?:(?:00|3[0-6]|[12]?[0-9]|(?:double )?zero)(?:, | and |-| to |(?= |$)))+",
    ),
    Parameter(
        name="several",
        example="1 and 3",
        read=values.several_labels,
        lenient_regexp=".+?",
        regexp="(?:(?:[0-9]{1,2}|(?:double )?zero)(?:, | and |-| to |(?= are))){2,}",
    ),
    Parameter(
        name="kind",
        example="street",
        read=bet_values.kind,
        lenient_regexp=bet_values.KIND,
        regexp="(?:straight|split|street|corner|line|dozen|column|even-money)(?:s| bets?)?",
    ),
    Parameter(
        name="trait",
        regexp="red|black|odd|even|low|high",
        example="red",
        read=bet_values.trait,
        lenient_regexp=r"\w+",
        bet="named",
    ),
    Parameter(
        name="bet",
        regexp=".+?",
        example="Red",
        read=bet_values.one_bet,
        bet="needed",
    ),
    Parameter(
        name="bare_bet",
        example="Red",
        read=bet_values.bare_bet,
        lenient_regexp=".+?",
        bet="needed",
        regexp="(?:[Tt]he )?(?:[Rr]ed|[Bb]lack|[Oo]dd|[Ee]ven|[Ll]ow|[Hh]igh|(?:double )?zero|(?:first|second|third|last) (?:dozen|column)|top line|(?:(?:Split|Street|Corner|Line|Dozen|Column) )?[0-9]+(?:[-/][0-9]+)*)",  # noqa: E501
    ),
    Parameter(
        name="bets",
        regexp=".+?",
        example="7 and Red",
        read=bet_values.names,
        bet="needed",
    ),
    Parameter(
        name="absent_bet",
        regexp=".+?",
        example="Split 3-4",
        read=bet_values.absent_bet,
        bet="absent",
    ),
    Parameter(
        name="refused_bet",
        regexp=".+?",
        example="Purple",
        read=bet_values.absent_bet,
        bet="refused",
    ),
    Parameter(
        name="name",
        regexp=".+?",
        example='"Lucky"',
        read=bet_values.name,
        bet="made",
    ),
    Parameter(
        name="exact_name",
        regexp='".*"',
        example='"Red"',
        read=values.unquoted,
        lenient_regexp=_QUOTED,
        bet="named",
    ),
    Parameter(
        name="exact",
        regexp='".*"',
        example='"text"',
        read=values.unquoted,
        lenient_regexp=_QUOTED,
    ),
    Parameter(
        name="player",
        regexp="[Tt]he player|a player|I",
        example="the player",
    ),
    Parameter(
        name="my",
        regexp="[Tt]he|my|(?:the player|a player|I)['\u2019]s",
        example="the",
    ),
    Parameter(
        name="wins",
        regexp="wins?|loses?|should win|should lose",
        example="wins",
        read=lambda text: "win" in text.lower(),
    ),
    Parameter(
        name="ahead",
        regexp="ahead|up|behind|down",
        example="ahead",
        read=lambda text: text.lower() in ("ahead", "up"),
    ),
    Parameter(
        name="including",
        regexp="including|with|excluding|not including|without|plus",
        example="including",
    ),
    Parameter(name="the_stake", regexp="(?:the|my|their) stakes?", example="the stake"),
]

given, when, then = step_decorators(PARAMETERS)
