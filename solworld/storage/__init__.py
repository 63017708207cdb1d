"""What solworld keeps for its users: records of plays and of matches."""
