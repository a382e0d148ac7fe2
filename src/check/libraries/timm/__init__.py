"""The few building blocks of timm that other people's models import."""
