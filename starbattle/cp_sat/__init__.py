"""What `model.py` needs in order to run CP-SAT well. The rules themselves are not here."""
