Feature: House rules

  Background:
    Given an American wheel

  @req:split-pays
  Scenario Outline: A split meets the ball
    Given I bet "10" on the split between 17 and 20
    Then my split bet pays 17 to 1
    When the ball lands in pocket <number>
    Then I should get back <returned>
    And my split bet <ends>

    Examples: Winners
      | number | returned | ends |
      | 20     | 180      | wins |
      | 17     | 180      | wins |

    Examples: Losers
      | number | returned | ends  |
      | 18     | 0        | loses |

  @req:zero-takes-all
  Scenario: Red and Black lose together
    Given the following bets:
      | stake | bet   |
      | 10    | Red   |
      | 10    | Black |
    When zero comes up
    Then both bets lose
    And a bet on Green is refused
    And there is no bet on "Lucky Seven"

  @req:table-limit
  Scenario: 600 is too much
    Then a bet of 600 on Red is refused

  @req:table-limit
  Scenario: The limit is on show
    Then the sign says 500

  @req:table-limit
  Scenario Outline: The limit caps what a bet can win
    Then a Red bet of <stake> wins <returned>

    Examples:
      | stake | returned |
      | 500   | 1000     |
      | 600   | 1100     |
