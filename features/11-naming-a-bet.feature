Feature: Naming a bet
  A player calls "Red", never "Red at even money". The wheel looks the name up and supplies
  the odds, so that they are written down in one place only.

  Background:
    Given an American wheel

  Rule: A name is enough to find the outcome

    @req:lookup-by-name
    Scenario Outline: The odds come with the name
      Then looking up "<name>" gives its outcome at <odds>

      Examples:
        | name      | odds |
        | Red       | 1:1  |
        | Split 1-2 | 17:1 |
        | 1         | 35:1 |
        | 0         | 35:1 |
        | 00        | 35:1 |

    @req:lookup-by-name
    Scenario: No bet is left out
      Then every bet on the table can be looked up by its name

    @req:lookup-grows
    Scenario: A new side bet can be called at once
      When an outcome "Lucky" at 3:1 is added to bin 7
      Then looking up "Lucky" gives its outcome at 3:1

    @req:lookup-grows
    Scenario: So can one on a zero
      When an outcome "First" at 3:1 is added to bin 0
      And an outcome "Last" at 3:1 is added to bin 00
      Then looking up "First" gives its outcome at 3:1
      And looking up "Last" gives its outcome at 3:1

  Rule: A player finds the table's outcome, and never makes one

    @req:lookup-locates
    Scenario: The name leads to the table's own outcome
      Then looking up "Red" gives the very outcome that its bins hold

    @req:bet-by-name
    Scenario Outline: A bet that is called by name is settled at the table's odds
      When the player looks up "Split 1-2" and bets 10 on it
      And the ball lands on <number>
      Then the player gets back <returned>

      Examples:
        | number | returned |
        | 2      | 180      |
        | 3      | 0        |

  Rule: An unknown name is refused, never guessed

    @req:lookup-unknown
    Scenario: There is no Purple
      Then looking up "Purple" is refused

    @req:lookup-unknown
    Scenario: Nobody can bet on Purple
      Then a bet on Purple is refused

    @req:lookup-unknown
    Scenario: Part of a name is not enough
      Given an outcome "Golden Goose" at 3:1 is added to bin 7
      Then looking up "Golden" is refused
      And looking up "Goose" is refused
      And looking up "Golden Goose Egg" is refused
      And looking up "Split" is refused

    @req:lookup-own-wheel
    Scenario: A side bet cannot be called at the next table
      When an outcome "Lucky" at 3:1 is added to bin 7
      Then looking up "Lucky" on another wheel is refused
      But looking up "Lucky" gives its outcome at 3:1

    @req:guard-suggestion
    Scenario Outline: The refusal offers the nearest name
      Then looking up "<called>" is refused
      And the refusal says "did you mean '<offered>'"

      Examples:
        | called   | offered   |
        | red      | Red       |
        | Blakc    | Black     |
        | Split1-2 | Split 1-2 |

  @req:guard-one-odds
  Rule: One name has one set of odds

    Scenario: Red cannot be added again at better odds
      Then adding Red at 2:1 to bin 2 is refused
      And the refusal says "'Red' pays 1:1, not 2:1"
      And bin 2 holds 14 outcomes

    Scenario: A winner cannot claim better odds
      When the ball lands on 7
      Then paying Red at 2:1 is refused
