"""torchvision's own models are not modelled."""
