"""The Discord bot: commands and controls in, panels and posts out. It knows no rules."""
