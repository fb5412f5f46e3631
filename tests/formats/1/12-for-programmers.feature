Feature: For programmers
  These rules concern the Python classes and change nothing about the game.
  If you came for the roulette, you can stop here.

  Background:
    Given an American wheel

  @req:outcome-equality
  Rule: Outcomes are told apart by name

    Scenario: Two outcomes with one name are equal
      Then outcomes "Red" at 1:1 and "Red" at 1:1 are equal

    Scenario: The same odds do not make outcomes equal
      Then outcomes "Red" at 1:1 and "Black" at 1:1 differ

    @req:guard-comparison
    Scenario: The odds play no part in the comparison
      Then outcomes "Red" at 1:1 and "Red" at 2:1 are equal

  Rule: Outcomes are shared and fixed, while each bet is an object of its own

    @req:outcome-shared
    Scenario: A bet and its bins share an outcome
      Given a bet of 10 on Split 1-2
      Then the bet shares its outcome with bins 1 and 2

    @req:outcome-fixed @req:guard-read-only
    Scenario: An Outcome is read-only
      Then changing the name or the odds of Red is refused

    @req:bet-identity @req:guard-comparison
    Scenario: Like bets do not compare equal
      Given a bet of 10 on Red
      And a bet of 10 on Red
      Then the bet differs from the one before it

  @req:wheel-replace-generator
  Rule: A test can decide the spin

    Scenario: A stand-in generator sends the ball to 17
      Given the wheel's generator is swapped for one that always picks 17
      Then the next spins select bins 17, 17, 17

  Rule: Outcomes and bets say what they are

    @req:outcome-text
    Scenario: An outcome as text
      Then the outcome Red reads "Red (1:1)"

    @req:bet-text
    Scenario: A bet as text
      Given a bet of 25 on Red
      Then the bet reads "25 on Red (1:1)"

    @req:bet-repr
    Scenario: A bet in the debugger
      Given a bet of 25 on Red
      Then the bet's repr reads "Bet(amount=25, outcome=Outcome('Red', 1))"
