"""What adjudicators decide."""
