"""What everything is drawn with: colours, the canvas and type."""
