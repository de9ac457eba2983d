"""The server: it alone holds each battle, checks every order and keeps the log."""
