Feature: For programmers
  These rules concern the Python classes and change nothing about the game.

  Rule: Each bin has a position of its own
    Positions run from 0 to 37. Each number sits at its own position, and 00 takes the last.

    Background:
      Given any wheel

    @req:wheel-get-bin
    Scenario: Positions 1 to 36 hold their own numbers
      Then fetching positions 1 to 36 gives bins 1 to 36

    @req:wheel-get-bin
    Scenario: 0 has the first position and 00 the last
      Then fetching position 0 gives bin 0
      And fetching position 37 gives bin 00

    @req:layout-zeros
    Scenario: The zeros keep those positions once the bets are laid out
      Given an American wheel
      Then fetching position 0 gives bin 0
      And fetching position 37 gives bin 00

    @req:guard-bin-number
    Scenario: No position follows that of 00
      Then position 38 is refused
      And the refusal says "use 0 to 36, or 37 for 00"

    @req:guard-bin-number
    Scenario: Position -1 is not a way to reach 00
      Then position -1 is refused

  @req:outcome-equality
  Rule: Outcomes are told apart by name

    Scenario: Two outcomes with one name are equal
      Then outcomes "Red" at 1:1 and "Red" at 1:1 are equal

    Scenario: The same odds do not make outcomes equal
      Then outcomes "Red" at 1:1 and "Black" at 1:1 differ

    Scenario: That holds for the whole table
      Given an American wheel
      Then every outcome on the table equals its namesake and no other

    @req:guard-comparison
    Scenario: The odds play no part in the comparison
      Then outcomes "Red" at 1:1 and "Red" at 2:1 are equal

  @req:bin-membership
  Rule: A bin can be asked whether an outcome is in it

    Scenario: Every bin is asked about one side bet
      Given any wheel
      And an outcome "Lucky" at 3:1 is added to bin 7
      Then every bin says truly which outcomes are in it

    Scenario: Every bin is asked about every bet
      Given an American wheel
      Then every bin says truly which outcomes are in it

  Rule: Outcomes are shared and fixed, while each bet is an object of its own

    Background:
      Given an American wheel

    @req:outcome-shared
    Scenario: A bet and its bins share an outcome
      Given a bet of 10 on Split 1-2
      Then the bet shares its outcome with bins 1 and 2

    @req:outcome-fixed @req:guard-read-only
    Scenario: An Outcome is read-only
      Then changing the name or the odds of Red is refused

    @req:bet-unchanged
    Scenario: A bet can be asked about twice
      Given a bet of 25 on Red
      Then asking what the bet wins or loses does not change it

    @req:bet-identity @req:guard-comparison
    Scenario: Like bets do not compare equal
      Given a bet of 10 on Red
      And a bet of 10 on Red
      Then the bet differs from the one before it

  Rule: A test can decide the spin

    @req:wheel-replace-generator
    Scenario: A stand-in generator sends the ball to 17
      Given any wheel
      When the wheel's generator is swapped for one that always picks 17
      Then the next spins select bins 17, 17, 17

    @req:guard-seeded-wheel
    Scenario Outline: A built wheel starts from the seed that it is given
      Given an American wheel made with seed <seed>
      When the wheel is spun
      Then the winning number is <first>
      And the winning bin holds <first>
      And the next spins select bins <later>

      Examples:
        | seed | first | later         |
        | 7    | 20    | 9, 25, 3, 4   |
        | 0    | 24    | 26, 2, 16, 32 |

  Rule: Outcomes and bets say what they are

    @req:outcome-text
    Scenario: An outcome as text
      Given an outcome "Red" that pays 1:1
      Then the outcome Red reads "Red (1:1)"

    @req:bet-text
    Scenario: A bet as text
      Given an outcome "Red" that pays 1:1
      And a bet of 25 on Red
      Then the bet reads "25 on Red (1:1)"

    @req:bet-repr
    Scenario: A bet in the debugger
      Given an outcome "Red" that pays 1:1
      And a bet of 25 on Red
      Then the bet's repr reads "Bet(amount=25, outcome=Outcome('Red', 1))"
