"""A server's settings: changing them, and holding its members to them."""
