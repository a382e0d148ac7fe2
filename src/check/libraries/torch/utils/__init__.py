"""`torch.utils`, which holds only other modules."""
