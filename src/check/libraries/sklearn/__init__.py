"""The parts of scikit-learn that prepare a model's data."""
