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

    Scenario: A real spin settles a bet the same way
      Seed 1 sends the ball to 8, which is black.

      Given the wheel is seeded with 1
      And a bet of 10 on Black
      When the wheel is spun
      Then the player gets back 20

  @req:bet-several
  Rule: One spin settles each bet on its own

    Scenario: Three bets all win on 7
      Given a bet of 500 on 7
      And a bet of 500 on Red
      And a bet of 500 on Odd
      When the ball lands on 7
      Then the player gets back 20,000

    Scenario: A loser takes nothing away from a winner
      Given a bet of 10 on Red
      And a bet of 40 on Black
      When the ball lands on 7
      Then the money on Red brings back 20
      But the money on Black brings back 0
      And the player gets back 20
