"""What an alignment says about each term, and the weight and credit that follow from it."""
