Feature: Spinning the wheel
  A spin is left to chance, which makes it hard to check. A seed is a starting number
  that fixes the run of spins to come, so that the same evening can be played twice.

  Background:
    Given any wheel

  @req:wheel-spin
  Rule: Every bin can come up, and none is favoured

    Scenario: The ball never leaves the wheel
      Then in 1,000 spins, the ball always lands in a pocket

    Scenario: Every one of the 38 bins comes up about as often as the rest
      A fair wheel gives each bin about 1,000 of these spins, give or take 31.
      The limits below allow four times that much either way.

      Given the wheel is seeded with 1
      Then in 38,000 spins, every bin comes up 875 to 1,125 times

  @req:wheel-fresh-spins
  Rule: Without a seed, nobody can tell what will come up

    Scenario: Two tables open, and their evenings differ
      Then two new wheels give different spins

  @req:wheel-seed-repeats
  Rule: The same seed gives the same spins

    Scenario: Seeding again replays the spins
      Then seed 7 gives the same spins twice

  @req:wheel-seed-1
  Rule: Seed 1 gives the spins that the book prints

    Scenario: Seed 1 selects bin 8
      Then seed 1 selects bin 8

    Scenario: The first ten spins of seed 1
      Then seed 1 selects bins 8, 36, 4, 16, 7, 31, 28, 30, 24, 13

  @req:wheel-seeded-outcome
  Rule: A spin finds what was put in the winning bin
    This is the test that the book's Wheel chapter asks for.

    Scenario: A side bet in bin 8 comes up with seed 1
      Given an outcome "Lucky" at 3:1 is added to bin 8
      And the wheel is seeded with 1
      When the wheel is spun
      Then the winning bin holds "Lucky"

  @req:wheel-seed-1
  Rule: Seeds 31 and 58 reach the two ends of the wheel
    These seeds are this project's own. Seed 1 gives the book's ten spins on a wheel
    of 37 or 39 bins too, so it cannot show that both ends are there.

    Scenario: The first bin can come up
      Then seed 31 selects bin 0

    Scenario: The last bin can come up
      Then seed 58 selects bin 00

  Rule: One wheel never affects another

    @req:wheel-own-generator
    Scenario: Each wheel has its own source of chance
      Then the wheel spins with a generator of its own

    @req:wheel-independent
    Scenario: Play at the next table leaves these spins alone
      Given the wheel is seeded with 1
      When another wheel is spun 5 times
      Then the next spins select bins 8, 36, 4, 16, 7
