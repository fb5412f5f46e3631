Feature: House rules

  Background:
    Given an American wheel

  @req:split-pays
  Scenario Outline: A split meets the ball
    Given I bet "10" on the split between 17 and 20
    When the ball lands in pocket <number>
    Then I should get back <returned>

    Examples: Winners
      | number | returned |
      | 17     | 180      |
      | 20     | 180      |

    Examples: Losers
      | number | returned |
      | 18     | 0        |

  @req:zero-takes-all
  Scenario: Red and Black lose together
    Given the following bets:
      | stake | bet   |
      | 10    | Red   |
      | 10    | Black |
    When zero comes up
    Then both bets lose
