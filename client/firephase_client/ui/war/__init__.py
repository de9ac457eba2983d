"""A campaign's screens. They are imported only when there is a war to show."""
