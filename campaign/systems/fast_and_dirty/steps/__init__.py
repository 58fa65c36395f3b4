"""The procedures of the core rules, which roll the dice and tell what comes of them."""
