"""The few building blocks of torchvision that other people's models import."""
