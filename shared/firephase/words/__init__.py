"""The core's data in words, in the reader's language. Plain text only: never markup."""
