"""`packaging`, for its versions."""
