"""`distutils`, for its versions."""
