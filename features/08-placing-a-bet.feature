Feature: Placing a bet
  A bet is a stake on one outcome. The player says how much and on what;
  the odds belong to the table.

  Background:
    Given an American wheel

  @req:bet-holds
  Rule: A bet ties one stake to one outcome

    Scenario: The stake stays where it was put
      When the player bets 25 on Red
      Then the player has 25 on Red
      And the player has 0 on Black

    Scenario: The bet takes its odds from the table
      When the player bets 25 on the split between 8 and 11
      Then the bet pays 17 to 1

    Scenario Outline: Bets on the lowest and the highest number are taken
      Given a bet of 10 on <number>
      Then the player has 10 on <number>

      Examples:
        | number |
        | 0      |
        | 36     |

  @req:bet-identity
  Rule: A second bet joins the first and never replaces it

    Scenario: The same stake twice on Red is two bets
      Given a bet of 10 on Red
      And a bet of 10 on Red
      Then the player has 2 separate bets
      And the player has 20 on Red

  @req:guard-stake
  Rule: A stake is a whole number, 1 or more
    A negative stake would make the house pay the player for losing.

    Scenario: A stake of 1 is taken
      Given a bet of 1 on Red
      Then the player has 1 on Red

    Scenario: A stake of 0 is refused
      Then a stake of 0 is refused

    Scenario: A bet of 0 on Red is refused
      Then a bet of 0 on Red is refused

    Scenario: A chip cannot be cut in half
      Then a stake of 2.50 is refused

    Scenario: A stake of -600 is refused
      Then a stake of -600 is refused
      And the refusal says "a stake must be 1 or more, not -600"

  @req:outcome-fixed @req:outcome-shared
  Rule: Betting on an outcome never changes it

    Scenario: A split pays the same after a big win
      Given a bet of 500 on Split 1-2
      When the ball lands on 2
      Then the bet has left its outcome as it was
