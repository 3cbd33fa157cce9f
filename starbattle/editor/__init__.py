"""The editor: a page that draws drafts, and a local server through which it asks the library."""
