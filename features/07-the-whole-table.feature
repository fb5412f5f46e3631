Feature: The whole table
  The features before this one list every bet. These rules make sure that there are no others,
  and show the house's edge.

  Background:
    Given an American wheel

  @req:layout-complete
  Rule: The table has 153 bets and no more

    Scenario: The bets add up
      The Five Bet makes up the total.

      Then there are 38 straight bets
      And there are 57 splits
      And there are 12 streets
      And there are 22 corners
      And there are 11 lines
      And there are 3 dozens
      And there are 3 columns
      And there are 6 even-money bets
      And the table has 153 bets

    Scenario: There is no bet on 37
      Then there is no bet on 37

  @req:layout-outcome-count
  Rule: When a number from 1 to 36 comes up, at least 11 different bets win, and at most 17
    A bin holds one outcome for each bet that wins on its number.
    The book says 12 to 14, but its own list of bets gives these counts.
    A number in the middle column has the most neighbours, and so the most splits and corners.

    Scenario Outline: Bets that each number pays
      Then bins <numbers> hold <count> outcomes

      Examples:
        | numbers                              | count |
        | 34, 36                               | 11    |
        | 1, 3                                 | 12    |
        | 35                                   | 13    |
        | 2                                    | 14    |
        | 4, 7, 10, 13, 16, 19, 22, 25, 28, 31 | 14    |
        | 6, 9, 12, 15, 18, 21, 24, 27, 30, 33 | 14    |
        | 5, 8, 11, 14, 17, 20, 23, 26, 29, 32 | 17    |

  @req:house-edge
  Rule: The house edge is 2 in every 38 staked, and 3 on the Five Bet
    Imagine 38 spins in which each bin comes up once, with 1 staked every time.
    Getting back 36 is a house edge of 5.26%; getting back 35 is one of 7.89%.

    Scenario Outline: One full round of the wheel
      Then staking 1 on <bet> once for each bin gets back <returned>

      Examples:
        | bet              | returned |
        | 00               | 36       |
        | Split 17-20      | 36       |
        | Street 34-35-36  | 36       |
        | Corner 1-2-4-5   | 36       |
        | Line 4-5-6-7-8-9 | 36       |
        | Dozen 2          | 36       |
        | Column 1         | 36       |
        | Red              | 36       |
        | Five Bet         | 35       |
