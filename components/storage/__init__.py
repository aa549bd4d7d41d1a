"""Disks and object storage."""
