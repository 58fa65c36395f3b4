"""The procedures of the rules, a step at a time."""
