"""`gym`. Only its spaces are modelled."""
