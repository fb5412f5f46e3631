@req:layout-inside @req:layout-splits
Feature: Splits
  The numbers are printed on the layout in 12 rows of 3: first 1, 2, 3, then 4, 5, 6,
  and so on down to 34, 35, 36. A chip on the line between two numbers backs them both.

  Background:
    Given an American wheel

  Rule: A split pays 17:1 on two numbers that share an edge

    Scenario Outline: Splits
      Then <bet> pays 17:1 on <numbers>

      Examples: Side by side in a row
        | bet         | numbers |
        | Split 1-2   | 1, 2    |
        | Split 2-3   | 2, 3    |
        | Split 4-5   | 4, 5    |
        | Split 5-6   | 5, 6    |
        | Split 7-8   | 7, 8    |
        | Split 8-9   | 8, 9    |
        | Split 10-11 | 10, 11  |
        | Split 11-12 | 11, 12  |
        | Split 13-14 | 13, 14  |
        | Split 14-15 | 14, 15  |
        | Split 16-17 | 16, 17  |
        | Split 17-18 | 17, 18  |
        | Split 19-20 | 19, 20  |
        | Split 20-21 | 20, 21  |
        | Split 22-23 | 22, 23  |
        | Split 23-24 | 23, 24  |
        | Split 25-26 | 25, 26  |
        | Split 26-27 | 26, 27  |
        | Split 28-29 | 28, 29  |
        | Split 29-30 | 29, 30  |
        | Split 31-32 | 31, 32  |
        | Split 32-33 | 32, 33  |
        | Split 34-35 | 34, 35  |
        | Split 35-36 | 35, 36  |

      Examples: One above the other
        | bet         | numbers |
        | Split 1-4   | 1, 4    |
        | Split 2-5   | 2, 5    |
        | Split 3-6   | 3, 6    |
        | Split 4-7   | 4, 7    |
        | Split 5-8   | 5, 8    |
        | Split 6-9   | 6, 9    |
        | Split 7-10  | 7, 10   |
        | Split 8-11  | 8, 11   |
        | Split 9-12  | 9, 12   |
        | Split 10-13 | 10, 13  |
        | Split 11-14 | 11, 14  |
        | Split 12-15 | 12, 15  |
        | Split 13-16 | 13, 16  |
        | Split 14-17 | 14, 17  |
        | Split 15-18 | 15, 18  |
        | Split 16-19 | 16, 19  |
        | Split 17-20 | 17, 20  |
        | Split 18-21 | 18, 21  |
        | Split 19-22 | 19, 22  |
        | Split 20-23 | 20, 23  |
        | Split 21-24 | 21, 24  |
        | Split 22-25 | 22, 25  |
        | Split 23-26 | 23, 26  |
        | Split 24-27 | 24, 27  |
        | Split 25-28 | 25, 28  |
        | Split 26-29 | 26, 29  |
        | Split 27-30 | 27, 30  |
        | Split 28-31 | 28, 31  |
        | Split 29-32 | 29, 32  |
        | Split 30-33 | 30, 33  |
        | Split 31-34 | 31, 34  |
        | Split 32-35 | 32, 35  |
        | Split 33-36 | 33, 36  |

    Scenario: There are 57 splits, and they all pay alike
      Then there are 57 splits
      And a split bet pays 17 to 1

  Rule: Numbers that do not touch cannot be split

    Scenario: There is no Split 3-4
      3 ends one row and 4 begins the next, on the far side of the layout.

      Then there is no bet on Split 3-4

    Scenario Outline: No other split wraps from one row to the next
      Then there is no bet on <split>

      Examples:
        | split       |
        | Split 6-7   |
        | Split 9-10  |
        | Split 12-13 |
        | Split 15-16 |
        | Split 18-19 |
        | Split 21-22 |
        | Split 24-25 |
        | Split 27-28 |
        | Split 30-31 |
        | Split 33-34 |
