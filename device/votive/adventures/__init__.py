"""Adventures that a GM writes at home: reading one, and the library of those that can be played."""
