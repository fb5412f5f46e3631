Feature: Spinning the wheel
  A spin is left to chance, which makes it hard to check. A seed is a starting number
  that fixes the run of spins to come, so that the same evening can be played twice.

  @req:wheel-spin
  Rule: Every bin can come up, and none is favoured

    Background:
      Given an American wheel

    Scenario: The first bin can come up
      Then seed 31 selects bin 0

    Scenario: The last bin can come up
      Then seed 58 selects bin 00

    Scenario: Every one of the 38 bins comes up about as often as the rest
      A fair wheel gives each bin about 1,000 of these spins, give or take 31.
      The bounds are four times as wide as that.

      Given the wheel is seeded with 1
      Then in 38,000 spins, every bin comes up 875 to 1,125 times

  @req:wheel-seed-1
  Rule: Seed 1 gives the spins that the book prints

    Scenario: Seed 1 selects bin 8
      Given an American wheel
      Then seed 1 selects bin 8

    Scenario: The first ten spins of seed 1
      Given an American wheel
      Then seed 1 selects bins 8, 36, 4, 16, 7, 31, 28, 30, 24, 13

    Scenario: A wheel with a single outcome is enough to see it
      Given an empty wheel
      And an outcome "Lucky" at 1:1 is added to bin 8
      And the wheel is seeded with 1
      When the wheel is spun
      Then the winning bin holds "Lucky"

  @req:wheel-seed-repeats
  Rule: The same seed gives the same spins

    Scenario: Seeding again replays the spins
      Given an American wheel
      Then seed 7 selects bins 20, 9, 25, 3, 4
      And seed 7 selects bins 20, 9, 25, 3, 4

    Scenario Outline: A wheel can be made with its seed
      Given an American wheel made with seed <seed>
      Then the next spins select bins <spins>

      Examples:
        | seed | spins             |
        | 7    | 20, 9, 25, 3, 4   |
        | 0    | 24, 26, 2, 16, 32 |

  @req:wheel-own-generator
  Rule: One wheel never affects another

    Scenario: Play at the next table leaves these spins alone
      Given an American wheel made with seed 1
      When another wheel is spun 5 times
      Then the next spins select bins 8, 36, 4, 16, 7
