"""The things on the table: candles, flames, cards and dice."""
