"""Tomorrow's War, by Shawn, Robby and Peggy Carpenter.

From the bottom up: the saved state (`forces`, `ground`, `orders`, `objectives`, `battle`), then
`rules` (arithmetic that changes nothing), `procedures` (roll, change the battle and tell of it),
`pickers` (menu fields that several decisions share), `steps` (the sequence of play), `menus`
(what is open at any time) and `tactics` (the computer).
"""
