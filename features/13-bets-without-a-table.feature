Feature: Bets without a table
  These scenarios make up an outcome of their own, "Lucky", and need none of the table's bets.
  So a mistake in the table cannot hide a mistake in how a bet is held or paid.

  Rule: A bet needs only a stake and an outcome

    Background:
      Given an outcome "Lucky" that pays 3:1
      And a bet of 10 on "Lucky"

    @req:bet-holds
    Scenario: It holds its stake
      Then the player has 10 on "Lucky"

    @req:bet-identity
    Scenario: A second one is another bet
      Given a bet of 10 on "Lucky"
      Then the player has 2 separate bets

    @req:bet-win-amount
    Scenario: It wins its stake and three times as much
      Then a bet of 10 on "Lucky" wins 40

    @req:bet-lose-amount
    Scenario: It loses its stake
      Then a bet of 10 on "Lucky" loses 10

    @req:bet-unchanged
    Scenario: It can be asked about twice
      Then asking what the bet wins or loses does not change it

  Rule: One side bet is enough to play a round

    Background:
      Given any wheel
      And an outcome "Lucky" at 3:1 is added to bin 7

    @req:outcome-shared
    Scenario: The bet is on the outcome in the bin
      Given a bet of 10 on "Lucky"
      Then the bet shares its outcome with bin 7

    @req:outcome-fixed @req:outcome-shared
    Scenario: A win leaves the outcome alone
      Given a bet of 10 on "Lucky"
      When the ball lands on 7
      Then the bet has left its outcome as it was

    @req:bet-settles
    Scenario Outline: The ball decides
      Given a bet of 10 on "Lucky"
      When the ball lands on <number>
      Then the player gets back <returned>

      Examples:
        | number | returned |
        | 7      | 40       |
        | 8      | 0        |

    @req:bet-several
    Scenario: Two bets are both paid
      Given a bet of 10 on "Lucky"
      And a bet of 5 on "Lucky"
      When the ball lands on 7
      Then the player gets back 60

    @req:bet-one-spin
    Scenario: A lost stake is gone by the next round
      Given a bet of 10 on "Lucky"
      And the ball lands on 8
      When the player bets 5 on "Lucky"
      And the ball lands on 7
      Then the player gets back 20
