Feature: The wheel
  An American wheel has 38 pockets, called bins: 0, 00 and 1 to 36.
  Each bin holds outcomes, the things a player can bet on, such as Red or Split 1-2.
  When the ball lands in a bin, every outcome in that bin wins.
  "Any wheel" is one with or without the table's bets: the rule holds either way.

  @req:wheel-38-bins
  Rule: A wheel has 38 bins

    Scenario: Every number has a bin of its own
      Given any wheel
      Then the wheel has 38 separate bins

    Scenario: The bins keep their order
      Given any wheel
      Then in 100 spins, no bin changes its position

  Rule: A bin holds what the house put in it, and nothing else
    The house may offer a side bet of its own, such as "Lucky".

    @req:wheel-starts-empty
    Scenario: A new wheel has no outcomes
      Given an empty wheel
      Then every bin is empty

    @req:wheel-add-outcome
    Scenario: An outcome goes into one bin only
      Given any wheel
      When an outcome "Lucky" at 3:1 is added to bin 7
      Then "Lucky" covers 7

    @req:wheel-add-outcome
    Scenario: A side bet can go into several bins
      Given any wheel
      When an outcome "Long Shot" at 11:1 is added to bins 0, 7 and 00
      Then "Long Shot" pays 11:1 on 0, 00 and 7

    @req:bin-set
    Scenario: Adding an outcome twice changes nothing
      Given any wheel
      And an outcome "Lucky" at 3:1 is added to bin 7
      When an outcome "Lucky" at 3:1 is added to bin 7
      Then bin 7 lists "Lucky" once

    @req:wheel-own-bins
    Scenario: A side bet at one table is not offered at the next
      Given any wheel
      When an outcome "Lucky" at 3:1 is added to bin 7
      Then another wheel has no bet on "Lucky"
