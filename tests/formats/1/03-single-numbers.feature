Feature: Single numbers and the zeros
  A straight bet backs one number and is named after it. The two zeros are the house's
  advantage: they can be backed like any number, but almost every other bet loses to them.

  Background:
    Given an American wheel

  @req:layout-zeros
  Rule: 0 and 00 are different numbers

    Scenario: A bet on 0 does not cover 00
      Then 0 pays 35:1 on 0

    Scenario: A bet on 00 does not cover 0
      Then 00 pays 35:1 on 00

  Rule: The Five Bet is the only combination with a zero

    @req:layout-five-bet
    Scenario: The Five Bet covers both zeros and the first row
      Then the Five Bet pays 6:1 on 0, 00, 1, 2 and 3

    @req:layout-five-bet @req:layout-zero-outcomes
    Scenario: A zero pays two bets and no more
      Then bin 0 holds only 0 and the Five Bet
      And bin 00 holds only 00 and the Five Bet

  @req:layout-straight
  Rule: A straight bet pays 35:1 on its own number alone

    Scenario Outline: Straight bets
      Then <bet> pays 35:1 on <number>

      Examples:
        | bet | number |
        | 1   | 1      |
        | 2   | 2      |
        | 3   | 3      |
        | 4   | 4      |
        | 5   | 5      |
        | 6   | 6      |
        | 7   | 7      |
        | 8   | 8      |
        | 9   | 9      |
        | 10  | 10     |
        | 11  | 11     |
        | 12  | 12     |
        | 13  | 13     |
        | 14  | 14     |
        | 15  | 15     |
        | 16  | 16     |
        | 17  | 17     |
        | 18  | 18     |
        | 19  | 19     |
        | 20  | 20     |
        | 21  | 21     |
        | 22  | 22     |
        | 23  | 23     |
        | 24  | 24     |
        | 25  | 25     |
        | 26  | 26     |
        | 27  | 27     |
        | 28  | 28     |
        | 29  | 29     |
        | 30  | 30     |
        | 31  | 31     |
        | 32  | 32     |
        | 33  | 33     |
        | 34  | 34     |
        | 35  | 35     |
        | 36  | 36     |
