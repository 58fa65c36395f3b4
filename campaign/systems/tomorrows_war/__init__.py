"""Tomorrow's War, by Shawn, Robby and Peggy Carpenter.

From the bottom up: the saved state (`forces`, `ground`, `orders`, `objectives`, `battle`), `marks`
(perks and lasting effects), `rules` (arithmetic that changes nothing), `procedures` (roll, change
the battle and tell of it), `pickers` (menu fields that several decisions share), `fog` (the
cards), `steps` (the sequence of play), `menus` (what is open at any time), `tactics` (the
computer) and `campaigns`.
"""
