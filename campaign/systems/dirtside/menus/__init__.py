"""The menus that build an order."""
