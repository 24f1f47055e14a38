"""The picture on a campaign's pinned page."""
