Feature: Paying a bet
  A winner takes back the stake along with the profit.
  So a Red bet of 25 that "wins 50" leaves the player 25 ahead.

  @req:outcome-win-amount
  Rule: The profit is the stake times the odds

    Scenario Outline: Profit, without the stake
      Given an outcome "<bet>" that pays <odds>
      Then the profit from <stake> on <bet> is <profit>

      Examples:
        | bet     | odds    | stake | profit |
        | Red     | 1 to 1  | 25    | 25     |
        | Dozen 3 | 2 to 1  | 7     | 14     |
        | 17      | 35 to 1 | 10    | 350    |

  @req:bet-win-amount
  Rule: A winning bet returns its stake plus the profit

    Background:
      Given an American wheel

    Scenario: A Red bet of 25 wins 50
      Then a Red bet of 25 wins 50

    Scenario Outline: Longer odds pay more
      Then a <bet> bet of <stake> wins <returned>

      Examples:
        | bet              | stake | returned |
        | Dozen 1          | 10    | 30       |
        | Line 1-2-3-4-5-6 | 10    | 60       |
        | Five Bet         | 10    | 70       |
        | Corner 1-2-4-5   | 10    | 90       |
        | Street 1-2-3     | 10    | 120      |
        | Split 1-2        | 10    | 180      |
        | 17               | 10    | 360      |
        | 17               | 1     | 36       |

  @req:bet-lose-amount
  Rule: A losing bet costs its stake, whatever the odds

    Background:
      Given an American wheel

    Scenario: A Red bet of 25 loses 25
      Then a Red bet of 25 loses 25

    Scenario: A Split 1-2 bet of 10 loses 10
      Then a Split 1-2 bet of 10 loses 10
