"""The parts of torchvision that tutorials and other people's models import."""
