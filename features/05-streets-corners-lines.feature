@req:layout-inside
Feature: Streets, corners and lines
  One chip can back a block of three, four or six numbers.
  The more numbers it covers, the less it pays.

  Background:
    Given an American wheel

  @req:layout-streets
  Rule: A street pays 11:1 on the three numbers of a row

    Scenario Outline: Streets
      Then <bet> pays 11:1 on <numbers>

      Examples:
        | bet             | numbers    |
        | Street 1-2-3    | 1, 2, 3    |
        | Street 4-5-6    | 4, 5, 6    |
        | Street 7-8-9    | 7, 8, 9    |
        | Street 10-11-12 | 10, 11, 12 |
        | Street 13-14-15 | 13, 14, 15 |
        | Street 16-17-18 | 16, 17, 18 |
        | Street 19-20-21 | 19, 20, 21 |
        | Street 22-23-24 | 22, 23, 24 |
        | Street 25-26-27 | 25, 26, 27 |
        | Street 28-29-30 | 28, 29, 30 |
        | Street 31-32-33 | 31, 32, 33 |
        | Street 34-35-36 | 34, 35, 36 |

    Scenario: There is one street for each row
      Then there are 12 streets
      And every street pays 11 to 1

    Scenario: A street never runs past its row
      Then there is no bet on Street 1-9
      And there is no bet on Street 2-3-4

  @req:layout-corners
  Rule: A corner pays 8:1 on four numbers that meet at a point

    Scenario Outline: Corners
      Then <bet> pays 8:1 on <numbers>

      Examples:
        | bet                | numbers        |
        | Corner 1-2-4-5     | 1, 2, 4, 5     |
        | Corner 2-3-5-6     | 2, 3, 5, 6     |
        | Corner 4-5-7-8     | 4, 5, 7, 8     |
        | Corner 5-6-8-9     | 5, 6, 8, 9     |
        | Corner 7-8-10-11   | 7, 8, 10, 11   |
        | Corner 8-9-11-12   | 8, 9, 11, 12   |
        | Corner 10-11-13-14 | 10, 11, 13, 14 |
        | Corner 11-12-14-15 | 11, 12, 14, 15 |
        | Corner 13-14-16-17 | 13, 14, 16, 17 |
        | Corner 14-15-17-18 | 14, 15, 17, 18 |
        | Corner 16-17-19-20 | 16, 17, 19, 20 |
        | Corner 17-18-20-21 | 17, 18, 20, 21 |
        | Corner 19-20-22-23 | 19, 20, 22, 23 |
        | Corner 20-21-23-24 | 20, 21, 23, 24 |
        | Corner 22-23-25-26 | 22, 23, 25, 26 |
        | Corner 23-24-26-27 | 23, 24, 26, 27 |
        | Corner 25-26-28-29 | 25, 26, 28, 29 |
        | Corner 26-27-29-30 | 26, 27, 29, 30 |
        | Corner 28-29-31-32 | 28, 29, 31, 32 |
        | Corner 29-30-32-33 | 29, 30, 32, 33 |
        | Corner 31-32-34-35 | 31, 32, 34, 35 |
        | Corner 32-33-35-36 | 32, 33, 35, 36 |

    Scenario: There are no other corners
      Then there are 22 corners

  @req:layout-lines
  Rule: A line pays 5:1 on two neighbouring rows

    Scenario Outline: Lines
      Then <bet> pays 5:1 on <numbers>

      Examples:
        | bet                    | numbers                |
        | Line 1-2-3-4-5-6       | 1, 2, 3, 4, 5, 6       |
        | Line 4-5-6-7-8-9       | 4, 5, 6, 7, 8, 9       |
        | Line 7-8-9-10-11-12    | 7, 8, 9, 10, 11, 12    |
        | Line 10-11-12-13-14-15 | 10, 11, 12, 13, 14, 15 |
        | Line 13-14-15-16-17-18 | 13, 14, 15, 16, 17, 18 |
        | Line 16-17-18-19-20-21 | 16, 17, 18, 19, 20, 21 |
        | Line 19-20-21-22-23-24 | 19, 20, 21, 22, 23, 24 |
        | Line 22-23-24-25-26-27 | 22, 23, 24, 25, 26, 27 |
        | Line 25-26-27-28-29-30 | 25, 26, 27, 28, 29, 30 |
        | Line 28-29-30-31-32-33 | 28, 29, 30, 31, 32, 33 |
        | Line 31-32-33-34-35-36 | 31, 32, 33, 34, 35, 36 |

    Scenario: There are no other lines
      Then there are 11 lines
