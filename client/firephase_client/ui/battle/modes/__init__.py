"""What the battle screen can be given to do. No mode knows another."""
