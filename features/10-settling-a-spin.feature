Feature: Settling a spin
  Once the ball has landed, the croupier looks at each bet in turn.
  What the player "gets back" is the total of the winning bets, stakes included.

  Background:
    Given an American wheel

  @req:bet-settles
  Rule: A bet wins if the winning bin holds its outcome, and loses otherwise

    Scenario Outline: A bet of 10 meets the ball
      Given a bet of 10 on <bet>
      When the ball lands on <number>
      Then the player gets back <returned>

      Examples: The zeros
        | bet | number | returned |
        | 0   | 0      | 360      |
        | 0   | 00     | 0        |
        | 00  | 00     | 360      |
        | 00  | 0      | 0        |

      Examples: Just inside a bet, and just outside it
        | bet       | number | returned |
        | 36        | 36     | 360      |
        | 36        | 35     | 0        |
        | Split 1-2 | 2      | 180      |
        | Split 1-2 | 3      | 0        |
        | Low       | 18     | 20       |
        | Low       | 19     | 0        |

    Scenario: 17 wins for the split that it lies in
      Given I bet 10 on the 17/20 split
      When 17 comes up
      Then the bet wins
      And the payout is 180 including the stake
      And the payout is 170 excluding the stake

    Scenario Outline: A zero takes the outside bets
      Given the player bets 10 on <bet>
      When <number> comes up
      Then the bet loses

      Examples:
        | bet              | number      |
        | Even             | zero        |
        | 1 to 18          | zero        |
        | the third column | zero        |
        | Red              | double zero |
        | the last dozen   | double zero |

    Scenario: A loser is left with nothing
      Given I bet 10 on Red
      When 2 comes up
      Then I lose my stake
      And I get nothing back

    Scenario: Saying where the ball lands decides the spin
      Given I bet 10 on Red
      When the wheel is spun
      And the ball lands on 7
      Then I get back 20

    Scenario: A real spin settles a bet the same way
      These four bets cover the wheel, and whichever wins brings back 36.

      Given the wheel is seeded with 1
      And the following bets:
        | stake | bet         |
        | 18    | Red         |
        | 18    | Black       |
        | 1     | zero        |
        | 1     | double zero |
      When the wheel is spun
      Then the player gets back 36

  @req:bet-several
  Rule: One spin settles each bet on its own

    Scenario: Three bets all win on 7
      Given a bet of 500 on 7
      And a bet of 500 on Red
      And a bet of 500 on Odd
      When the ball lands on 7
      Then the player gets back 20,000
      And all bets win

    Scenario: A zero takes Red and Black alike
      Given a bet of 10 on Red
      And a bet of 10 on Black
      When zero comes up
      Then both bets lose

    Scenario: A loser takes nothing away from a winner
      Given the following bets:
        | stake | bet   |
        | 10    | Red   |
        | 40    | Black |
      When the ball lands on 7
      Then the bet on Red wins
      But the Black bet loses
      And the money on Red brings back 20
      And the money on Black brings back 0
      And the player gets back 20
      And the house keeps 40
      And the player is 30 behind

  @req:bet-one-spin
  Rule: A bet lasts for one spin
    The croupier takes each settled bet off, and it has no effect on the next round.

    Scenario: A bet that has lost is not paid on the next spin
      Given a bet of 10 on Black
      When the ball lands on 1
      And the ball lands on 2
      Then the player gets back 0

    Scenario: Doubling up after a loss pays on the new stake alone
      Given the player bets 10 on Red
      And 2 comes up
      When the player bets 20 on Red
      And 1 comes up
      Then the player gets back 40
      And the player is 10 ahead

    Scenario: A win and then a loss cancel out
      Given the player bets 10 on Red
      And 1 comes up
      When the player bets 10 on Red
      And 2 comes up
      Then the player breaks even
