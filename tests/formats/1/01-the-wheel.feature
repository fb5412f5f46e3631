Feature: The wheel
  An American wheel has 38 pockets, called bins: 0, 00 and 1 to 36.
  Each bin holds outcomes, the things a player can bet on, such as Red or Split 1-2.
  When the ball lands in a bin, every outcome in that bin wins.

  Rule: A wheel has 38 bins, each in a position of its own
    Positions run from 0 to 37. Each number sits at its own position, and 00 takes the last.

    Background:
      Given an American wheel

    @req:wheel-38-bins
    Scenario: No two positions share a bin
      Then the wheel has 38 separate bins

    @req:wheel-38-bins @req:wheel-get-bin
    Scenario: The numbers sit in order
      Then fetching positions 1 to 36 gives bins 1 to 36

    @req:wheel-get-bin @req:layout-zeros
    Scenario: 0 comes first and 00 comes last
      Then fetching position 0 gives bin 0
      And fetching position 37 gives bin 00

    @req:guard-bin-number
    Scenario: There is nothing after 00
      Then position 38 is refused
      And the refusal says "use 0 to 36, or 37 for 00"

    @req:guard-bin-number
    Scenario: Counting back from 0 does not reach 00
      Then position -1 is refused

  Rule: A bin holds what was put in it, and nothing else

    @req:wheel-starts-empty
    Scenario: A new wheel has no outcomes
      Given an empty wheel
      Then every bin is empty

    @req:wheel-add-outcome
    Scenario: An outcome goes into one bin only
      Given an empty wheel
      When an outcome "Lucky" at 3:1 is added to bin 7
      Then bin 7 holds only "Lucky"
      And bins 0, 00, 1-6 and 8-36 hold 0 outcomes

    @req:wheel-add-outcome
    Scenario: A side bet can go into several bins
      Given an American wheel
      When an outcome "Lucky" at 11:1 is added to bins 0, 7 and 00
      Then "Lucky" pays 11:1 on 0, 00 and 7

    @req:bin-set
    Scenario: Adding an outcome twice changes nothing
      Given an American wheel
      And an outcome "Lucky" at 3:1 is added to bin 0
      When an outcome "Lucky" at 3:1 is added to bin 0
      Then bin 0 holds only 0, the Five Bet and "Lucky"
