"""What a campaign's screens do, with no Textual."""
