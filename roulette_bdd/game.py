"""What one scenario has on the table. A team's own steps take it as the fixture ``game``."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .bet_names import (
    is_evident,
    kind_of,
    meant_name,
    misspelt_name,
    parse_name,
    same_name,
    unknown_name,
)
from .bet_values import kind_alone
from .failures import Part, StepFailed, amount_written, expect, missing_part, mistake, wrong_answer
from .layout import in_order
from .notes import Landing, Note, Payment, Reading, plain_amount
from .refusals import is_meant, is_not_found

if TYPE_CHECKING:  # at run time the library comes through the `library` fixture alone
    from roulette import Bet, Bin, Outcome, Wheel

NO_WHEEL = 'there is no wheel yet; begin with "Given an American wheel"'
_NO_STAKE = 'nothing is staked; add a step such as "Given a bet of 10 on Red"'
_NO_SEED = 'this spin would differ from run to run; first add "Given the wheel is seeded with 1"'
_NO_SPIN = (
    'the wheel has not been spun; after the bets, add "When the ball lands on 7" '
    'or "When the wheel is spun"'
)
_SPUN_ON = (
    'it is not clear which spin this is about; put it before "the next spin", '
    'or write "When the wheel is spun"'
)


class Settled(NamedTuple):
    bet: Bet
    back: int


class Backed(NamedTuple):
    """An outcome as it was before a bet was made on it."""

    outcome: Outcome
    name: str
    odds: int


class _Made(NamedTuple):
    bet: Bet
    stake: int
    backed: Backed


class Game:
    """The state of a scenario. Asking for a wheel or a ball too soon names the missing step."""

    def __init__(self, library: Any) -> None:
        self.library = library
        self.is_seeded = False
        self.refusal: Exception | None = None
        """The last error that a step expected the implementation to raise."""
        self.own_outcomes: dict[str, Outcome] = {}
        """The outcomes that the scenario made, by name."""
        self.on_table: list[Bet] = []
        self.notes: list[Note] = []
        self.next_action: str | None = None
        """The words of the step after this one, if that is a Given or a When."""
        self.has_spun_on = False
        """Whether a check has spun the wheel since the last landing."""
        self.drawn: Bin | None = None
        """The bin that a fixed generator picked, in a spin whose landing the next step names."""
        self._made: dict[int, _Made] = {}
        self._placed: list[Bet] = []
        self._rounds: list[list[Settled]] = []
        self._wheel: Wheel | None = None
        self._ball: Bin | None = None

    @property
    def wheel(self) -> Wheel:
        if self._wheel is None:
            raise mistake(NO_WHEEL)
        return self._wheel

    @property
    def bets(self) -> list[Bet]:
        """Every bet of the scenario, settled or not."""
        self.require_a_stake()
        return self._placed

    def require_a_stake(self) -> None:
        """A check of the bets would always pass in a scenario that never made one."""
        if not self._placed:
            raise mistake(_NO_STAKE)

    def require_settled(self, name: str | None = None) -> None:
        """The last landing cannot answer a check of a bet that still waits for the ball."""
        for bet in self.on_table:
            if name in (None, bet.outcome.name):
                cause = f"the bet on {bet.outcome.name} is still waiting for the ball"
                raise mistake(f'{cause}; after it, add a step such as "When the ball lands on 7"')

    def expect_back(self, settled: Settled, due: int, expected: str) -> None:
        """After a landing, what is said of a stake must be true of the money that came back."""
        bet, back = settled
        if back == due:
            return
        got = f"it wins {amount_written(back)}" if back else "it loses"
        got += f" on {self.ball.label}"
        if not (back and due):
            raise wrong_answer(Part.BET_SETTLE, expected, got)
        part = Part.BET_WIN_AMOUNT if back == bet.winAmount() else Part.BET_SETTLE
        raise wrong_answer(part, expected, f"{got}, and not {due:,}, stake included")

    def expect_paid(self, bets: list[Settled], odds: int, expected: str) -> None:
        for settled in bets:
            made = self._made.get(id(settled.bet))  # a faulty Bet may have changed its stake
            stake = made.stake if made else settled.bet.amountBet
            self.expect_back(settled, stake * (odds + 1), expected)

    @property
    def backed(self) -> Backed:
        """The outcome of the last bet placed, or else of the last that a check asked about."""
        if not self._made:
            raise mistake(_NO_STAKE)
        if self._placed and id(self._placed[-1]) in self._made:
            return self._made[id(self._placed[-1])].backed
        return list(self._made.values())[-1].backed

    @property
    def has_landed(self) -> bool:
        return self._ball is not None

    @property
    def ball(self) -> Bin:
        """The bin of the last landing."""
        if self._ball is None:
            raise mistake(_NO_SPIN)
        if self.has_spun_on:
            raise mistake(_SPUN_ON)
        return self._ball

    @property
    def rounds(self) -> list[list[Settled]]:
        """The bets that each landing settled."""
        self.require_a_stake()
        if not any(self._rounds):
            raise mistake(_NO_SPIN)
        return self._rounds

    @property
    def last_round(self) -> list[Settled]:
        rounds = self.rounds
        if self.has_spun_on:
            raise mistake(_SPUN_ON)
        return rounds[-1]

    def staked_on(self, typed: str) -> list[Settled]:
        """Return the bets that the last landing settled on one outcome."""
        name = self.name_in_the_round(typed)
        settled = [each for each in self.last_round if each.bet.outcome.name == name]
        self.require_settled(name)
        if not settled:
            remedy = f'add "a bet of 10 on {typed}"'
            raise mistake(f"nothing was staked on {typed} in this round; {remedy}")
        return settled

    def waiting_on(self, typed: str) -> Outcome | None:
        """Return the outcome that ``typed`` means, if a bet on it waits for the ball."""
        waiting = {bet.outcome.name: bet.outcome for bet in self.on_table}
        kind = self._kind_alone(typed)
        if kind is None:
            return waiting.get(self.outcome(typed).name)
        names = [name for name in waiting if kind_of(name) == kind]
        return waiting[self._only_one(typed, kind, names)] if names else None

    def name_in_the_round(self, typed: str) -> str:
        """A kind alone, as in "my corner bet", means the one bet of that kind in the last round."""
        kind = self._kind_alone(typed)
        if kind is None:
            return self.outcome(typed).name
        for bet in self.on_table:
            if kind_of(bet.outcome.name) == kind:
                self.require_settled(bet.outcome.name)
        staked = (each.bet.outcome.name for each in self.last_round)
        return self._only_one(typed, kind, [name for name in staked if kind_of(name) == kind])

    def _kind_alone(self, typed: str) -> str | None:
        kind = kind_alone(typed)
        return None if kind is None or same_name(typed, self._known()) else kind

    def _only_one(self, typed: str, kind: str, names: list[str]) -> str:
        if len(names) != 1:
            cause = f'"{typed}" needs exactly one {kind} bet in the round'
            remedy = f'say which, as in "{names[0]}"' if names else "place one before the landing"
            raise mistake(f"{cause}, and there were {len(names)}; {remedy}")
        self._note_reading(typed, names[0])
        return names[0]

    def settled_names(self) -> set[str]:
        """Return the outcomes on which a bet has been settled, and none is waiting."""
        settled = {each.bet.outcome.name for bets in self._rounds for each in bets}
        return settled - {bet.outcome.name for bet in self.on_table}

    def new_wheel(self) -> Any:
        """Return a wheel for checks that hold with or without the table's bets."""
        return self.library.Wheel()

    def new_outcome(self, name: str, odds: int) -> Any:
        return self.library.Outcome(name, odds)

    def use(self, wheel: Wheel, seeded: bool = False) -> None:
        if self._placed or self._ball is not None:
            raise mistake("a wheel is already in play; use a new scenario for another one")
        self._wheel = wheel
        self.is_seeded = seeded

    def new_bet(self, stake: int, name: str) -> Bet:
        return self.bet_on(stake, lambda: self.outcome(name))

    def bet_on(self, stake: int, locate: Callable[[], Outcome]) -> Bet:
        make = self.library.Bet  # first, so that a missing Bet is reported before a missing name
        outcome = locate()
        was = Backed(outcome, outcome.name, outcome.odds)
        bet: Bet = make(stake, outcome)
        self._made[id(bet)] = _Made(bet, stake, was)
        return bet

    def place(self, bet: Bet) -> None:
        self._placed.append(bet)
        self.on_table.append(bet)

    def land(self, bin: Bin) -> None:
        """Settle the bets on the table, and take them off."""
        drawn, self.drawn = self.drawn, None
        if drawn is not None and drawn.label != bin.label:
            wanted = f"The spin should select {bin.label}, as this step says"
            got = f"the generator that the scenario fixed selects {drawn.label}"
            raise wrong_answer(Part.CHOOSE, wanted, got)
        settled = [Settled(bet, bet.settle(bin)) for bet in self.on_table]
        self._rounds.append(settled)
        self._ball = bin
        self.has_spun_on = False
        self.on_table = []
        self.notes.append(Landing(getattr(bin, "label", ""), list(map(self._payment, settled))))

    def _payment(self, settled: Settled) -> Payment:
        """Describe a bet without asking it anything, which would count towards the coverage."""
        bet = settled.bet
        back = plain_amount(settled.back)
        if made := self._made.get(id(bet)):
            return Payment(made.backed.name, plain_amount(made.stake), back)
        name = getattr(getattr(bet, "outcome", None), "name", "a bet")
        return Payment(str(name), plain_amount(getattr(bet, "amountBet", None)), back)

    def seed(self, seed: int) -> None:
        self.wheel.rng.seed(seed)
        self.is_seeded = True

    def spin(self, may_vary: bool = False) -> Bin:
        wheel = self.wheel
        if not (self.is_seeded or may_vary):
            raise mistake(_NO_SEED)
        return self.own_bin(wheel.choose())

    def own_bin(self, pocket: Bin) -> Bin:
        """Return what a spin gave, which must be one of the wheel's bins."""
        if pocket not in self.wheel.bins:
            got = f"it gives something else, of the type {type(pocket).__name__}"
            raise missing_part(Part.CHOOSE, "A spin should select one of the wheel's bins", got)
        return pocket

    def bin(self, number: str) -> Bin:
        for pocket in self.wheel.bins:
            if pocket.label == number:
                return pocket
        raise wrong_answer(Part.BINS, f"The wheel should have a bin {number}", "it has none")

    def bin_objects(self) -> list[object]:
        """Return the object that stands at each position now."""
        return list(self.wheel.bins)

    def outcomes(self) -> dict[str, Outcome]:
        """Return the outcomes in the bins, by name. This uses no lookup, ``in`` or ``==``."""
        return {outcome.name: outcome for pocket in self.wheel.bins for outcome in pocket}

    def covers(self) -> dict[str, list[str]]:
        """Return the numbers of each bet, by its name."""
        covers = defaultdict(list)
        for pocket in self.wheel.bins:
            for outcome in pocket:
                covers[outcome.name].append(pocket.label)
        return covers

    def find(self, name: str) -> Outcome | None:
        """Return the outcome that a person means by ``name``, if there is one."""
        known = self._known()
        meant = meant_name(name, known)
        if meant is None:
            return None
        if not is_evident(name, meant):
            self._note_reading(name, meant)
        return known[meant]

    def _note_reading(self, typed: str, meant: str) -> None:
        numbers = self.covers()[meant] if self._wheel is not None else []
        self.notes.append(Reading(typed, meant, list(in_order(numbers))))

    def find_by_name_or_numbers(self, typed: str) -> Outcome | None:
        """A name that gives only numbers means any bet on them, whatever that is called."""
        outcome = self.find(typed)
        parsed = parse_name(typed)
        if outcome is not None or parsed is None or parsed.kind:
            return outcome
        numbers = set(parsed.numbers or parsed.ends)
        names = (name for name, cover in self.covers().items() if set(cover) == numbers)
        return self.outcomes().get(next(names, ""))

    def outcome(self, name: str) -> Outcome:
        if (outcome := self.find(name)) is None:
            raise self.missing(name)
        return outcome

    def missing(self, name: str) -> StepFailed:
        """Return the error for a name that means no bet."""
        known = self._known()
        is_typo = misspelt_name(name, known) is not None  # any other bet may be built one day
        return mistake(unknown_name(name, known), can_never_pass=is_typo)

    def _known(self) -> dict[str, Outcome]:
        if self.own_outcomes and self._wheel is None:
            return self.own_outcomes
        return self.own_outcomes | self.outcomes()

    @property
    def judged_path(self) -> Path:
        """The library's folder, or else its file."""
        folders = getattr(self.library, "__path__", ())
        return Path(next(iter(folders), getattr(self.library, "__file__", "")))

    def expect_unknown_name(self, wheel: Wheel, name: str, what: str) -> None:
        look_up = partial(wheel.getOutcome, name)
        is_usual = partial(is_not_found, name=name, judged=self.judged_path)
        self.expect_refusal(Part.GET_OUTCOME, what, look_up, is_usual=is_usual)

    def expect_refusal(
        self,
        part: Part,
        what: str,
        act: Callable[[], object],
        advice: str = "",
        is_usual: Callable[[Exception], bool] = lambda _error: False,
    ) -> None:
        """Check that ``act`` raises an error that the code means, and keep that error.

        ``is_usual`` knows an error by which Python itself would refuse, for the code.
        """
        try:
            result = act()
        except Exception as error:
            if not (is_usual(error) or is_meant(error, self.judged_path)):
                raise
            self.refusal = error
        else:
            got = f"it goes through and gives {result!r}{advice}"
            raise wrong_answer(part, f"{what} should be refused", got)

    def expect_text(self, part: Part, what: str, got: str, wanted: str) -> None:
        self.prefer(part, got == wanted, f'{what} should read "{wanted}"', f'it reads "{got}"')

    def prefer(self, part: Part, holds: bool, expected: str, got: str) -> None:
        """Check what changes no payout. In a reader's solution, the gate only notes it."""
        expect(part, holds, expected, got)
