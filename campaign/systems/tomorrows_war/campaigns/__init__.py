"""Campaigns, which are games of their own that pause while each battle is fought.

From the bottom up: the saved state (`roster`, `state`), then `after_action` and `issuing` (what
comes after a battle, and before one), `steps` (the campaign turn), `menus` (logs and edits) and
`files` (export and import).
"""
