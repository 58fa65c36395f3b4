"""The procedures of the rules, as steps."""
