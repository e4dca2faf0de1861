"""Observability platforms: each module declares the shapes of one platform's exports."""
