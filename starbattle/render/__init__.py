"""Pictures of boards: terminal text, SVG, PDF and PNG. The last three draw one `Scene`."""
