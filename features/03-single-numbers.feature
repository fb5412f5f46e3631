Feature: Single numbers and the zeros
  A straight bet backs one number and is named after it. The two zeros are the house's
  advantage: they can be backed like any number, but almost every other bet loses to them.

  Background:
    Given an American wheel

  @req:layout-zeros
  Rule: 0 and 00 are different numbers

    Scenario Outline: Each zero can be backed like any other number
      Then a straight bet on <number> pays 35 to 1 on <number>

      Examples:
        | number      |
        | zero        |
        | double zero |

    Scenario: A bet on 0 loses when 00 comes up
      When double zero comes up
      Then zero loses

    Scenario: A bet on 00 loses when 0 comes up
      When zero comes up
      Then double zero loses

  Rule: The Five Bet is the only combination with a zero

    @req:layout-five-bet
    Scenario: The Five Bet covers both zeros and the first row
      Then the Five Bet pays 6:1 on 0, 00, 1, 2 and 3

    @req:layout-five-bet @req:layout-zero-outcomes
    Scenario: Only two bets win on a zero
      Then bin 0 holds only 0 and the Five Bet
      And bin 00 holds only 00 and the Five Bet

  @req:layout-straight
  Rule: A straight bet pays 35:1 on its own number alone
    "Pays on" gives all of a bet's numbers: it loses on every other.

    Scenario Outline: Straight bets
      Then a straight bet on <number> pays 35 to 1 on <number>

      Examples:
        | number |
        | 1      |
        | 2      |
        | 3      |
        | 4      |
        | 5      |
        | 6      |
        | 7      |
        | 8      |
        | 9      |
        | 10     |
        | 11     |
        | 12     |
        | 13     |
        | 14     |
        | 15     |
        | 16     |
        | 17     |
        | 18     |
        | 19     |
        | 20     |
        | 21     |
        | 22     |
        | 23     |
        | 24     |
        | 25     |
        | 26     |
        | 27     |
        | 28     |
        | 29     |
        | 30     |
        | 31     |
        | 32     |
        | 33     |
        | 34     |
        | 35     |
        | 36     |
