"""The numbers that all the environments share. Those are imported by name."""

from ktm.encoding.actions import ACTIONS, action_mask, action_of, move_of
from ktm.encoding.observation import OBSERVATION_SIZE, observation

__all__ = ["ACTIONS", "OBSERVATION_SIZE", "action_mask", "action_of", "move_of", "observation"]
