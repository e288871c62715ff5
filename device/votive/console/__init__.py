"""From buttons to actions: gestures, controls and menus."""
