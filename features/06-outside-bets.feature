@req:layout-outside
Feature: Outside bets
  The boxes round the edge of the layout each back a third or a half of the numbers
  from 1 to 36. None of them covers 0 or 00.

  Background:
    Given an American wheel

  Rule: A third of the numbers pays 2:1

    Scenario Outline: Dozens and columns
      Then <bet> pays 2:1 on <numbers>

      Examples:
        | bet      | numbers                                     |
        | Dozen 1  | 1-12                                        |
        | Dozen 2  | 13-24                                       |
        | Dozen 3  | 25-36                                       |
        | Column 1 | 1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 31, 34 |
        | Column 2 | 2, 5, 8, 11, 14, 17, 20, 23, 26, 29, 32, 35 |
        | Column 3 | 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36 |

  Rule: Half of the numbers pays even money
    Colour does not follow odd and even: 10 and 11 are both black, 18 and 19 both red.

    Scenario Outline: Even-money bets
      Then <bet> pays even money on <numbers>

      Examples:
        | bet   | numbers                                                            |
        | Red   | 1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36  |
        | Black | 2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35 |
        | Even  | 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36 |
        | Odd   | 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35  |
        | Low   | 1-18                                                               |
        | High  | 19-36                                                              |

    Scenario: Red and Black have as many numbers as each other
      Then 18 numbers are red
      And 18 numbers are black

    Scenario: 17 belongs to three even-money bets
      Then 17 is black
      And 17 is odd
      And 17 is low

    Scenario: Colour does not follow odd and even
      Then 10 and 11 are black
      And Red includes 18 and 19

    Scenario: The ball picks one colour
      When 17 comes up
      Then Black wins
      And Red loses

  Rule: A zero loses every outside bet

    Scenario Outline: The ball lands on a zero
      When <number> comes up
      Then all outside bets lose

      Examples:
        | number      |
        | zero        |
        | double zero |

    Scenario: The zeros have a colour of their own
      Then 0 and 00 are green

    Scenario Outline: No even-money bet covers a zero
      Then <number> is neither even nor odd
      And <number> is neither red nor black
      And <number> is neither low nor high

      Examples:
        | number      |
        | zero        |
        | double zero |
