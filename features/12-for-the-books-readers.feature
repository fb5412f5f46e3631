Feature: For the book's readers: a bet without the table
  If you came for the roulette, you can stop here: the last two features add no rule of the game.
  This one is for readers who check their own code. It repeats the rules for naming, placing and
  paying a bet with a single outcome, made on the spot. So their Bet can be judged before they
  have a table, and a mistake in their table cannot hide a mistake in their Bet.

  Rule: A bet needs only a stake and an outcome

    Background:
      Given an outcome "7" that pays 35:1
      And a bet of 10 on 7

    @req:bet-holds
    Scenario: It holds its stake
      Then the player has 10 on 7

    @req:bet-identity
    Scenario: A second one is another bet
      Given a bet of 10 on 7
      Then the player has 2 separate bets

    @req:bet-win-amount
    Scenario: It wins its stake and 35 times as much
      Then a bet of 10 on 7 wins 360

    @req:bet-lose-amount
    Scenario: It loses its stake
      Then a bet of 10 on 7 loses 10

    @req:bet-unchanged
    Scenario: It can be asked about twice
      Then asking what the bet wins or loses does not change it

  Rule: One outcome is enough to play a round

    Background:
      Given any wheel
      And an outcome "7" at 35:1 is added to bin 7

    @req:outcome-shared
    Scenario: The bet is on the outcome in the bin
      Given a bet of 10 on 7
      Then the bet shares its outcome with bin 7

    @req:outcome-fixed @req:outcome-shared
    Scenario: A win leaves the outcome alone
      Given a bet of 10 on 7
      When the ball lands on 7
      Then the bet has left its outcome as it was

    @req:bet-settles
    Scenario Outline: The ball decides
      Given a bet of 10 on 7
      When the ball lands on <number>
      Then the player gets back <returned>

      Examples:
        | number | returned |
        | 7      | 360      |
        | 20     | 0        |

    @req:bet-several
    Scenario: Two bets are both paid
      Given a bet of 10 on 7
      And a bet of 5 on 7
      When the ball lands on 7
      Then the player gets back 540

    @req:bet-one-spin
    Scenario: A lost stake is gone by the next round
      Given a bet of 10 on 7
      And the ball lands on 20
      When the player bets 5 on 7
      And the ball lands on 7
      Then the player gets back 180

    @req:bet-by-name
    Scenario Outline: A bet can be called by its name
      When the player looks up "7" and bets 10 on it
      And the ball lands on <number>
      Then the player gets back <returned>

      Examples:
        | number | returned |
        | 7      | 360      |
        | 20     | 0        |

    @req:house-edge
    Scenario: One win in 38 spins does not pay for the other 37
      Then staking 1 on 7 once for each bin gets back 36

  Rule: One outcome is enough to look a name up

    Background:
      Given any wheel
      And an outcome "Shooting Star" at 3:1 is added to bin 7

    @req:lookup-grows
    Scenario: The name of a second one is known at once
      When an outcome "Last" at 5:1 is added to bin 00
      Then looking up "Last" gives its outcome at 5:1

    @req:lookup-by-name
    Scenario: Its name gives its odds
      Then looking up "Shooting Star" gives its outcome at 3:1

    @req:lookup-locates
    Scenario: Its name leads to the outcome in the bin
      Then looking up "Shooting Star" gives the very outcome that its bins hold

    @req:lookup-unknown
    Scenario: No other name leads to it
      Then looking up "Purple" is refused
      And looking up "Shooting" is refused
      And looking up "Shooting Star Bet" is refused

    @req:lookup-own-wheel
    Scenario: No other wheel knows its name
      Then looking up "Shooting Star" on another wheel is refused
      But looking up "Shooting Star" gives its outcome at 3:1
