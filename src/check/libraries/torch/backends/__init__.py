"""Of these, only the test for a GPU bears on a tensor."""
