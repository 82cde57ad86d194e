"""The roll engine: dice, the oracle, both rule sets, odds and tables."""
