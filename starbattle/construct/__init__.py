"""What the generator works with: its options and constraints, a draft, and its loop's steps."""
