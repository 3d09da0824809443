"""Values: cards, hands, money, rules, actions, events, the shoe and the table."""
