"""Forge of War: roll to activate until you fail, and take hits as markers or as losses."""
